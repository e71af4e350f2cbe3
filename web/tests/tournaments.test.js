import { expect, onTestFinished, test } from "vitest";
import { enterEncounter, newVisitor, pass, playOut } from "./support/arena-page.js";
import { LAPTOP, PHONE } from "./support/browser.js";
import { newPlayer } from "./support/players.js";
import { useRig } from "./support/rig.js";
import { button, heading, link, overflowing, verdict } from "./support/table.js";
import { HOUR_MS, startTournament } from "./support/tournaments.js";

const rig = useRig();

const MARKUP = "<img src=x>WWWWWWWWWWWWW";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const shown = (page, text) => page.getByText(text).first().waitFor();
const ownRow = (page) => page.locator('tr[aria-current="true"] td').allTextContents();

async function startDuelWith(page, foe) {
  await button(page, "Find a duel").click();
  const match = await foe.client.joinQueue("cards");
  await page.locator(".table").waitFor();
  return match;
}

test("a player earns a seat, passes a milestone, and claims both rewards", async () => {
  const { page, player } = await newVisitor(rig, PHONE, MARKUP);
  const cup = await startTournament(rig.server, {
    name: MARKUP,
    metadata: { description: "<img src=y> Snow on the lists." },
    milestones: [{ score: 50, items: { gems: 3 } }],
  });
  await shown(page, "Earn 20 points to get a seat at a table.");
  await (await startDuelWith(page, await newPlayer(rig.server.url))).concede();
  await page.locator("dialog.result").getByText("+10 points").waitFor();
  await button(page, "Lobby").click();
  await page.getByRole("link", { name: "Earn 10 points" }).click();
  await shown(page, "10 of 20 points");
  await shown(page, "<img src=y> Snow on the lists.");
  expect(await region(page, "Earning points").textContent()).toContain("Win a duel +10");

  await cup.give(player, 50);
  await expect.poll(() => ownRow(page)).toEqual(["1", MARKUP, "100 gold", "60"]);
  expect(await page.getByRole("row").getByText("bot", { exact: true }).count()).toBe(4);
  expect(await region(page, "Milestones").textContent()).toContain("reached");
  await link(page, "Rewards, 1 to claim").waitFor();
  expect(await overflowing(page)).toEqual([]);
  expect(await page.locator("img").count()).toBe(0);

  await cup.end();
  await link(page, "Rewards, 2 to claim").waitFor();
  await shown(page, "You finished 1st.");
  await link(page, "See your rewards").click();
  await button(page, "Final table").click();
  await expect.poll(() => ownRow(page)).toEqual(["1", MARKUP, "", "60"]);
  expect(await overflowing(page)).toEqual([]);
  await button(page, "Close").click();
  for (const reason of ["1st place", "Milestone of 50 points"]) {
    await button(page.getByRole("listitem").filter({ hasText: reason }), "Claim").click();
  }
  await link(page, "Rewards").waitFor();
  await expect
    .poll(() => region(page, "Your purse").locator(".tag").allTextContents())
    .toEqual(["3 gems", "100 gold"]);
});

test("each of several tournaments says where the player stands, by the server's clock", async () => {
  const { page, player } = await newVisitor(rig, PHONE);
  const groups = [{ tableSize: 5, realPlayers: 2, scoreThreshold: 0, minLevel: 9 }];
  await startTournament(rig.server, { name: "Veterans ".repeat(6).trim(), groups });
  const open = await startTournament(rig.server, { name: "Open", realPlayersOnly: true });
  await open.give(player, 20);
  await page.clock.setSystemTime(Date.now() + 48 * HOUR_MS);
  await page.reload();

  await page.getByRole("link", { name: "Reach level 9 to take part." }).click();
  const countdown = region(page, "Tournament").getByRole("timer");
  expect(await countdown.textContent()).toMatch(/^Ends in 2 h 2\d min$/);
  expect(await overflowing(page)).toEqual([]);
  await link(page, "Open").click();
  await shown(page, "You are 1st with 20 points.");
  expect((await page.locator(".rank").allTextContents()).sort().join("")).toBe("1––––");
  await open.disqualify(player);
  await shown(page, "You are disqualified");
  await open.cancel();
  await shown(page, "Open has been called off.");
  await heading(page, "This tournament is not running").waitFor();
});

test("a closed game is said plainly, and a bulletin stays until it is dismissed", async () => {
  const { page } = await newVisitor(rig, PHONE);
  const close = (closed) => rig.server.admin("PATCH", "modes/cards", { closed });
  await button(page, "Find a duel").click();
  await shown(page, "The duel begins when another player joins.");
  await close(true);
  onTestFinished(() => close(false));
  const sign = page.getByRole("main").getByText("The game is closed to new duels and fights");
  await sign.waitFor();

  await close(false);
  await rig.server.admin("POST", "notices", { text: MARKUP.repeat(4) });
  await shown(page, MARKUP);
  await sign.waitFor({ state: "detached" });
  expect(await overflowing(page)).toEqual([]);
  await button(page, "Dismiss").click();
  await page.getByText(MARKUP).waitFor({ state: "detached" });
});

test("an open page saves a loadout, fights and duels after other content is published", async () => {
  const { page, api } = await newVisitor(rig, LAPTOP);
  const race = (name) =>
    page
      .locator(".choice")
      .filter({ has: page.getByText(name, { exact: true }) })
      .getByRole("radio");
  const rename = (from, to) => (toml) =>
    toml
      .replace(`id = "${from.toLowerCase()}"`, `id = "${to.toLowerCase()}"`)
      .replace(`name = "${from}"`, `name = "${to}"`);
  await link(page, "Loadout").click();
  await race("Goblin").check();
  await rig.server.publishCards(rename("Goblin", "Kobold"));
  await button(page, "Save").click();
  await shown(page, "Not saved.");
  await race("Kobold").check();
  await button(page, "Save").click();
  await link(page, "Change loadout").waitFor();

  await enterEncounter(page, rig.content.encounters[0]);
  const latest = await rig.server.publishCards((toml) =>
    rename("Dwarf", "Gnome")(rename("Goblin", "Kobold")(toml)),
  );
  await playOut(page, pass);
  expect(await verdict(page)).toBe("Defeat");
  await button(page, "Fight again").click();
  await button(page, "Keep hand").waitFor();
  expect((await api.ticket()).contentHash).toBe(latest);
  expect((await rig.server.admin("GET", "anti-cheat")).entries).toEqual([]);

  await page.evaluate(() => location.assign("#/"));
  const match = await startDuelWith(page, await newPlayer(rig.server.url));
  expect(match.content).toBe(latest);
  await match.concede();
  expect(await verdict(page)).toBe("Victory");
});
