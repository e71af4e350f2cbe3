import { createHash } from "node:crypto";

/** The same seed gives the same rolls. */
export class Dice {
  #seed;
  #rolls = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  below(limit) {
    const digest = createHash("sha256")
      .update(`${this.#seed}/${this.#rolls++}`)
      .digest();
    return digest.readUInt32LE() % limit;
  }

  pick(list) {
    return list[this.below(list.length)];
  }
}

/** The highest level, and plenty of every item. */
export function riches({ rules, equipment, consumables }) {
  const items = Object.fromEntries([...equipment, ...consumables].map(({ id }) => [id, 500]));
  return { level: rules.max_level, items };
}

export function rollLoadout(dice, { classes, races, equipment, consumables }) {
  const slots = [...new Set(equipment.map(({ slot }) => slot))];
  const worn = slots.map((slot) => dice.pick(equipment.filter((piece) => piece.slot === slot)));
  const activeItem = worn.find(({ active }) => active);
  return {
    spec: dice.pick(dice.pick(classes).specs).id,
    race: dice.pick(races).id,
    equipment: worn.filter((piece) => !piece.active || piece === activeItem).map(({ id }) => id),
    consumables: Array.from({ length: dice.below(4) }, () => dice.pick(consumables).id),
  };
}
