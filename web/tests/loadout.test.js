import { expect, test } from "vitest";
import { FLASKS } from "./support/arena.js";
import { enterEncounter, newVisitor, pass, takeStep } from "./support/arena-page.js";
import { LAPTOP } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import { button, link } from "./support/table.js";

const rig = useRig();

test("granted items can be chosen, previewed, saved and used, and others are locked", async () => {
  const { content } = rig;
  const { page, api, player } = await newVisitor(rig, LAPTOP);
  const rare = content.equipment.filter(({ common }) => !common).sort((a, b) => a.level - b.level);
  const [granted, tooHigh] = [rare.find(({ active }) => active), rare.at(-1)];
  const missing = rare.find((piece) => piece !== granted);
  const level = tooHigh.level - 1;
  await rig.server.equip(player, { level, items: { ...FLASKS, [granted.id]: 1, [tooHigh.id]: 1 } });
  const witch = content.classes.find(({ id }) => id === "witch");
  const [spec, race] = [witch.specs.at(-1), content.races.at(-1)];
  const [draught, flask] = Object.keys(FLASKS).map((id) =>
    content.consumables.find((item) => item.id === id),
  );

  await link(page, "Loadout").click();
  const choice = ({ name }) =>
    page.locator(".choice").filter({ has: page.locator("b").getByText(name, { exact: true }) });
  for (const entry of [witch, spec, race, granted]) await choice(entry).getByRole("radio").check();
  expect(await choice(missing).textContent()).toContain(`You do not have ${missing.name}.`);
  expect(await choice(tooHigh).textContent()).toContain(`needs level ${tooHigh.level}.`);
  expect(await choice(tooHigh).getByRole("radio").isDisabled()).toBe(true);
  const more = ({ name }) => button(page, `Carry one more ${name}`);
  for (const item of [flask, flask, draught]) await more(item).click();
  // One is still owned, but the pouch is full.
  expect(await more(draught).isDisabled()).toBe(true);
  expect(await page.locator('[data-stat="resilience"]').textContent()).toContain(
    "only against players",
  );

  const previewed = await page.locator(".summary .stats b").allTextContents();
  await button(page, "Save").click();
  await page.getByText(`Level ${level} ${race.name} ${witch.name}`).waitFor();
  await link(page, "Change loadout").waitFor();
  const { loadout, fighter } = await api.loadout("cards");
  expect(loadout).toEqual({
    spec: spec.id,
    race: race.id,
    equipment: [granted.id],
    consumables: [flask.id, flask.id, draught.id],
  });
  const { health, armour, strength, resilience } = fighter.stats;
  expect(previewed).toEqual([`${health}`, `${armour}`, `${strength}%`, `${resilience}%`]);

  await enterEncounter(page, content.encounters[0]);
  const medallion = (action) => page.locator(`.banner.own [data-action="${action}"]`);
  for (const action of ["Racial", "ActiveItem"]) {
    while ((await medallion(action).getAttribute("data-playable")) === "false")
      await takeStep(page, pass);
    await takeStep(page, () => medallion(action).click());
  }
  expect(await medallion("Racial").getAttribute("aria-description")).toBe("Used in this fight");
  expect(await medallion("ActiveItem").locator(".cooldown").textContent()).toBe(
    `${granted.cooldown}`,
  );
  expect(await medallion("Consumable").count()).toBe(3);
});
