import { expect, test } from "vitest";
import { abilityLabel, glossary } from "../client/src/text/ability.ts";
import { verdict } from "../client/src/text/result.ts";

const card = {
  name: "Brand",
  cost: 3,
  effects: [
    { do: "damage", amount: 2, hits: 3, pierce: true },
    { do: "lasting", kind: "burn", amount: 1, turns: 1 },
  ],
  bonus: { when: "combo", effects: [{ do: "lasting", kind: "ward", amount: 2, turns: 2 }] },
};

test("a card's text is made from its effects", () => {
  expect(abilityLabel(card)).toBe(
    "Brand, 3 mana. Deal 2 piercing damage, 3 times. Inflict Burn 1 for 1 turn. " +
      "Combo: Gain Ward 2 for 2 turns.",
  );
  expect(glossary(card).map(([term]) => term)).toEqual(["Piercing", "Burn 1", "Ward 2", "Combo"]);
});

test("a voided duel is neither won nor lost", () => {
  expect(verdict({ seat: 0, winner: null, reason: "voided" })).toMatchObject({
    tone: "undecided",
    title: "No contest",
  });
});
