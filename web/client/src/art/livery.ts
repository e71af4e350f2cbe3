import type { Ability, ClassId, Content } from "@tiltyard/sdk/cards";

const COLOURS = [
  "azure",
  "gules",
  "vert",
  "olive",
  "slate",
  "or",
  "tenne",
  "rose",
  "celeste",
  "purpure",
];

/** For what belongs to no class. */
export const PLAIN_LIVERY = "livery-plain";

/** The CSS class for a class's colours. It goes by position, so any content gets colours. */
export function livery(id: ClassId): string {
  return `livery-${COLOURS[id % COLOURS.length]}`;
}

export function npcLivery(isAlly: boolean): string {
  return isAlly ? "livery-argent" : "livery-sanguine";
}

/** A card wears a class's colours only if no other class has it. */
export function cardLivery({ classes }: Content, card: Ability): string {
  const [owner, other] = classes.flatMap((entry, id) =>
    [entry, ...entry.specs].some(({ deck }) => deck[card.id]) ? [id] : [],
  );
  return owner === undefined || other !== undefined ? PLAIN_LIVERY : livery(owner);
}
