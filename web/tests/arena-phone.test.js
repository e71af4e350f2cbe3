import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { bareLoadout, FLASKS } from "./support/arena.js";
import { enterEncounter, newVisitor, pass, playOut, takeStep } from "./support/arena-page.js";
import { PHONE } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import { button, link, look, overflowing, verdict } from "./support/table.js";

/** No encounter that the server comes with has the full six heroes. */
const melee = (npc) => `
[[encounters]]
id = "test_melee"
name = "Test Melee"
blurb = "Three against three."
art = "crossed-swords"
rating = 1500
allies = ["${npc}", "${npc}"]
enemies = ["${npc}", "${npc}", "${npc}"]
`;

const rig = useRig({}, (cards) => cards + melee(parse(cards).npcs[0].id));

test("six heroes fit on a phone, and a move lands on the foe who was tapped", async () => {
  const { page, api, player } = await newVisitor(rig, PHONE, "W".repeat(24));
  await rig.server.equip(player, { items: FLASKS });
  await api.saveLoadout("cards", bareLoadout(rig.content, { consumables: ["fire_flask"] }));
  await link(page, "Arena").tap();
  await button(page, "Fight a rival").waitFor();
  expect(await overflowing(page)).toEqual([]);
  await enterEncounter(page, rig.content.encounters.at(-1));
  const flask = page.locator('[data-action="Consumable"][data-playable="true"]');
  while (!(await flask.count())) await takeStep(page, pass);
  expect(await page.locator(".banner:visible").count()).toBe(6);

  const before = await look(page);
  async function aim() {
    await flask.tap();
    await button(page, "Choose a target").tap();
    await button(page, "Cancel").waitFor();
  }
  await aim();
  expect(await overflowing(page)).toEqual([]);
  await button(page, "Cancel").tap();
  expect(await page.locator(".target").count()).toBe(0);
  expect(await look(page)).toEqual(before);

  const foes = () =>
    page
      .locator(".banner.foe .portrait")
      .evaluateAll((portraits) =>
        portraits.map((portrait) =>
          [...portrait.querySelectorAll(".stat")].map((stat) => stat.ariaLabel).join(),
        ),
      );
  const unhurt = await foes();
  await aim();
  expect(await page.locator(".banner.foe .target").count()).toBe(3);
  await takeStep(page, () => page.getByRole("button", { name: "Aim at" }).nth(1).tap());
  expect((await foes()).map((stats, at) => stats !== unhurt[at])).toEqual([false, true, false]);

  await playOut(page, pass);
  const title = await verdict(page);
  expect(await overflowing(page)).toEqual([]);
  const [{ arena, places }] = (await api.history()).matches;
  expect(title).toBe(arena.won ? "Victory" : "Defeat");
  const beaten = page.locator(`.team.${places[0] === 1 ? "foe" : "own"} [data-fallen="true"]`);
  expect(await beaten.count()).toBe(3);

  await link(page, "Watch the replay").tap();
  await page.getByRole("slider").waitFor();
  expect(await page.locator("option").count()).toBe(6);
  expect(await overflowing(page)).toEqual([]);
  await button(page, "Share").tap();
  await button(page, "Copy").waitFor();
  expect(await overflowing(page)).toEqual([]);
});
