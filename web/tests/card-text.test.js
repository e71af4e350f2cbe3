import { expect, onTestFinished, test } from "vitest";
import { abilityLabel, effectsText, glossary } from "../client/src/text/ability.ts";
import { equipmentText } from "../client/src/text/items.ts";
import { verdict } from "../client/src/text/result.ts";
import { servedContent } from "./support/arena.js";
import { Server } from "./support/server.js";

const card = {
  name: "Brand",
  cost: 3,
  area: false,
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

test("an area card says whom each effect reaches", () => {
  const effects = [...card.effects, { do: "heal", amount: 2 }, { do: "draw", amount: 1 }];
  expect(abilityLabel({ ...card, effects, area: true })).toBe(
    "Brand, 3 mana. Deal 2 piercing damage to every foe, 3 times. " +
      "Inflict Burn 1 on every foe for 1 turn. Your side heals 2. Draw a card. " +
      "Combo: Your side gains Ward 2 for 2 turns.",
  );
});

test("every card, power and item that the server comes with has its text", async () => {
  const server = await Server.launch();
  onTestFinished(() => server.dispose());
  const { cards, consumables, classes, npcs, races, equipment } = await servedContent(server);
  const abilities = [
    ...cards,
    ...consumables,
    ...[...classes, ...npcs].map(({ power }) => power),
    ...races.map(({ ability }) => ability),
    ...equipment.flatMap(({ active }) => active ?? []),
  ];
  const effects = abilities.flatMap(({ effects, bonus, area }) =>
    [...effects, ...(bonus?.effects ?? [])].map((effect) => effectsText([effect], area)),
  );
  const texts = [
    ...effects,
    ...abilities.map(abilityLabel),
    ...abilities.flatMap(glossary).map((entry) => entry.join(": ")),
    ...equipment.map(equipmentText),
  ];
  expect(effects.length).toBeGreaterThanOrEqual(abilities.length);
  expect(texts.filter((text) => /undefined|null|NaN/.test(text) || !text.endsWith("."))).toEqual(
    [],
  );
});

test("a side of several heroes wins together", () => {
  const end = { places: [1, 1, 3], reason: "finished" };
  const titles = [0, 1, 2].map((seat) => verdict({ ...end, seat }).title);
  expect(titles).toEqual(["Victory", "Victory", "Defeat"]);
});

test("a voided duel is neither won nor lost", () => {
  expect(verdict({ seat: 0, places: [1, 1], reason: "voided" })).toMatchObject({
    tone: "undecided",
    title: "No contest",
  });
});
