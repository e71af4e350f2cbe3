import { signal } from "@preact/signals";

/** The width at which the style sheets stand the table upright. */
const query = matchMedia("(max-width: 56rem)");

export const narrow = signal(query.matches);

query.addEventListener("change", ({ matches }) => {
  narrow.value = matches;
});
