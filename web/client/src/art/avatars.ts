/** The avatars that this page knows, by the names that the server keeps. */
export const AVATARS: ReadonlyMap<string, { art: string; livery: string }> = new Map([
  ["fox", { art: "fox-head", livery: "livery-tenne" }],
  ["wolf", { art: "wolf-head", livery: "livery-slate" }],
  ["lion", { art: "lion", livery: "livery-gules" }],
  ["bear", { art: "bear-head", livery: "livery-olive" }],
  ["eagle", { art: "eagle-head", livery: "livery-azure" }],
  ["owl", { art: "owl", livery: "livery-purpure" }],
  ["stag", { art: "stag-head", livery: "livery-vert" }],
  ["boar", { art: "boar", livery: "livery-or" }],
  ["raven", { art: "raven", livery: "livery-celeste" }],
  ["dragon", { art: "dragon-head", livery: "livery-gules" }],
  ["unicorn", { art: "unicorn", livery: "livery-rose" }],
  ["griffin", { art: "griffin-symbol", livery: "livery-azure" }],
  ["rose", { art: "rose", livery: "livery-rose" }],
  ["oak", { art: "oak-leaf", livery: "livery-vert" }],
  ["tower", { art: "white-tower", livery: "livery-purpure" }],
]);
