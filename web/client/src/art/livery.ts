import type { Ability, ClassId, Content } from "@tiltyard/sdk/cards";

const COLOURS = ["azure", "gules", "vert", "purpure"];

/** The CSS class for a class's colours. It goes by position, so any content gets colours. */
export function livery(id: ClassId): string {
  return `livery-${COLOURS[id % COLOURS.length]}`;
}

/** A card wears a class's colours only if no other class has it. */
export function cardLivery({ classes }: Content, card: Ability): string {
  const [owner, other] = classes.flatMap(({ deck }, id) => (deck[card.id] ? [id] : []));
  return owner === undefined || other !== undefined ? "livery-plain" : livery(owner);
}
