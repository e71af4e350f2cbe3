import { loadCardsEngine } from "@tiltyard/sdk/cards";
import { expect, test } from "vitest";
import { bareLoadout, FLASKS, newGuest, takeWinnableTicket } from "./support/arena.js";
import {
  enterEncounter,
  followHint,
  newVisitor,
  pass,
  playOut,
  resumeFight,
  takeStep,
} from "./support/arena-page.js";
import { LAPTOP } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import { button, link, look, reach, verdict } from "./support/table.js";

const rig = useRig({ TILTYARD_MODES__CARDS__VERSION: "1" });

const visitor = () => newVisitor(rig, LAPTOP);
const latest = async (api) => (await api.history({ limit: 1 })).matches[0];

test("a tab that is open over a deploy finishes its fight under the old rules", async () => {
  const { page, api, player } = await visitor();
  await rig.server.equip(player, { level: rig.content.rules.max_level });
  await enterEncounter(page, rig.content.encounters[0]);
  await takeStep(page, pass);
  await rig.server.restart({ TILTYARD_MODES__CARDS__VERSION: "2" });
  await playOut(page, pass);
  expect(await verdict(page)).toBe("Defeat");

  const replay = await api.replay((await latest(api)).match);
  expect(replay).toMatchObject({ version: "1", reason: "finished", illegal: [] });
  // It went on past the turn at which the versions part.
  expect((await loadCardsEngine()).playback(replay, 0).steps.at(-1).view.turn).toBeGreaterThan(10);
  expect((await rig.server.admin("GET", "anti-cheat")).entries).toEqual([]);
  expect((await rig.server.admin("GET", "anti-cheat/rates")).byClientVersion).toMatchObject([
    { version: "1", fights: 1 },
  ]);

  await button(page, "Fight again").click();
  await button(page, "Keep hand").waitFor();
  expect((await api.ticket()).version).toBe("2");
});

test("a fight that is won by clicking is confirmed, rated and listed", async () => {
  const { page, api } = await visitor();
  const [easiest] = rig.content.encounters;
  await enterEncounter(page, easiest);
  let before;
  for (let fights = 0; fights < 8; fights++) {
    before = (await api.arena()).rating;
    await playOut(page);
    if ((await verdict(page)) === "Victory") break;
    await button(page, "Fight again").click();
    await button(page, "Keep hand").waitFor();
  }

  const { rating } = await api.arena();
  expect(await latest(api)).toMatchObject({ reason: "finished", arena: { won: true } });
  expect(await page.locator(".spoils dd").allTextContents()).toEqual([
    `${Math.round(rating)} +${Math.round(rating - before)}`,
    "None",
  ]);
  await link(page, "Arena").click();
  expect(await page.locator(".rating b").textContent()).toBe(String(Math.round(rating)));
  await link(page, "Lobby").click();
  expect(await page.locator(".recent li p").first().textContent()).toBe(
    `Victory in ${easiest.name}`,
  );
});

test("the AI's steps are shown one by one, and a reload resumes the fight", async () => {
  const { page, openTab } = await visitor();
  await enterEncounter(page, rig.content.encounters[0]);
  await takeStep(page, followHint);
  const { seq } = await look(page);
  const shown = await page.locator(".table").evaluateHandle((table) => {
    const seqs = [];
    const watcher = new MutationObserver(() => seqs.push(Number(table.dataset.seq)));
    watcher.observe(table, { attributeFilter: ["data-seq"] });
    return seqs;
  });
  await button(page, "End turn").click();
  await page.locator(`.table:not([data-seq="${seq}"]) .end-turn[aria-disabled="false"]`).waitFor();
  const seqs = await shown.jsonValue();
  expect(seqs.length).toBeGreaterThan(1);
  expect(seqs).toEqual(seqs.map((_, at) => seq + 1 + at));
  await takeStep(page, followHint);

  const sight = async (tab) => ({
    ...(await look(tab)),
    log: await tab.getByRole("log").textContent(),
  });
  const before = await sight(page);
  await page.reload();
  await reach(page, before.seq);
  expect(await sight(page)).toEqual(before);

  await page.close();
  const fresh = await openTab();
  await fresh.getByRole("button", { name: "Continue as Ada" }).click();
  await link(fresh, "Resume fight").click();
  await reach(fresh, before.seq);
  expect(await sight(fresh)).toEqual(before);
});

test("a win while the server is down is delivered when it is back", async () => {
  const guest = await visitor();
  const { page } = guest;
  const match = await takeWinnableTicket(guest);
  await resumeFight(page);
  await rig.server.stop("SIGKILL");
  await playOut(page);
  await page.getByRole("dialog", { name: "Sending…" }).waitFor();

  await rig.server.start();
  expect(await verdict(page)).toBe("Victory");
  expect(await latest(guest.api)).toMatchObject({ match, arena: { won: true } });
});

test("a win that could not be sent is delivered after a reload", async () => {
  const guest = await visitor();
  const { page } = guest;
  const match = await takeWinnableTicket(guest);
  await page.route("**/result", (route) => route.abort());
  await resumeFight(page);
  await playOut(page);
  await page.reload();
  await page.getByText("Returning to your fight").waitFor();
  expect((await guest.api.arena()).open).toBe(match);

  await page.unroute("**/result");
  expect(await verdict(page)).toBe("Victory");
  expect(await latest(guest.api)).toMatchObject({ match, arena: { won: true } });
});

test("a fight can be left and then given up, and the result names the items used", async () => {
  const { page, api, player } = await visitor();
  await rig.server.equip(player, { items: FLASKS });
  await api.saveLoadout("cards", bareLoadout(rig.content, { consumables: ["fire_flask"] }));
  const { name } = rig.content.consumables.find(({ id }) => id === "fire_flask");
  await enterEncounter(page, rig.content.encounters[0]);
  const flask = page.locator('[data-action="Consumable"][data-playable="true"]');
  while (!(await flask.count())) await takeStep(page, pass);
  await takeStep(page, () => flask.click());
  expect(await page.getByRole("log").textContent()).toContain(`Ada uses ${name}.`);

  await button(page, "Leave").click();
  await link(page, "Resume fight").waitFor();
  await button(page, "Give up").click();
  await button(page, "Yes, give up").click();
  expect(await verdict(page)).toBe("Defeat");
  await expect.poll(() => page.locator(".spoils dd").last().textContent()).toBe(name);

  await button(page, "Continue").click();
  await button(page, "Fight a rival").waitFor();
});

test("a target can be chosen, or the choice dropped, with the keyboard alone", async () => {
  const { page, api, player } = await visitor();
  await rig.server.equip(player, { items: FLASKS });
  await api.saveLoadout("cards", bareLoadout(rig.content, { consumables: ["fire_flask"] }));
  await enterEncounter(
    page,
    rig.content.encounters.find(({ enemies }) => enemies.length > 1),
  );
  const flask = page.locator('[data-action="Consumable"][data-playable="true"]');
  while (!(await flask.count())) await takeStep(page, pass);

  await flask.press("Enter");
  await page.locator(".target:focus").waitFor();
  await page.keyboard.press("Escape");
  await flask.and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".target:focus").waitFor();
  await page.keyboard.press("Tab");
  await takeStep(page, () => page.keyboard.press("Enter"));
  const second = await page.locator(".banner.foe h2").nth(1).textContent();
  expect(await page.getByRole("log").textContent()).toContain(`${second} takes`);
  expect(await page.locator(".hand:focus").count()).toBe(1);
});

test("a page that is too old is told to reload, and then meets its rival", async () => {
  await (await newGuest(rig.server, "Brom")).api.saveLoadout("cards", bareLoadout(rig.content));
  const { page, api } = await visitor();
  const asOld = (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), versions: ["0"] } });
  await page.route("**/v1/arena/matches", asOld, { times: 1 });
  await link(page, "Arena").click();
  await button(page, "Fight a rival").click();
  await page.getByRole("dialog", { name: "The game has been updated" }).waitFor();
  expect(await api.arena()).toMatchObject({ open: null, fights: 0 });

  await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  await button(page, "Fight a rival").click();
  await button(page, "Keep hand").waitFor();
  const { rival } = (await api.ticket()).opponent;
  expect(await page.locator(".banner.foe h2").textContent()).toBe(rival.nickname);
});
