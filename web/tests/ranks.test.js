import { expect, test } from "vitest";
import { newVisitor } from "./support/arena-page.js";
import { fillBoard } from "./support/boards.js";
import { LAPTOP, PHONE } from "./support/browser.js";
import { beat, KEEP, newDuel, newPlayer, until } from "./support/players.js";
import { useRig } from "./support/rig.js";
import { button, heading, link, overflowing, reach, verdict } from "./support/table.js";

const rig = useRig();

const MARKUP = "<img src=x>WWWWWWWWWWWWW";

const visit = (page, path) => page.goto(new URL(path, page.url()).href);

async function expectRanks(page, from, to) {
  const ranks = Array.from({ length: to - from + 1 }, (_, at) => String(from + at));
  await expect.poll(() => page.locator(".rank").allTextContents()).toEqual(ranks);
}

test("a leaderboard shows the top and one's own place, and pages both ways", async () => {
  const { page, player } = await newVisitor(rig, PHONE, MARKUP);
  await fillBoard(rig.server, "laps", 24);
  await rig.server.admin("POST", "leaderboards/laps/scores", {
    scores: [{ player: player.id, score: 835 }],
  });
  await link(page, "Ranks").click();
  await page.getByLabel("Board", { exact: true }).selectOption("Laps");
  await expectRanks(page, 1, 10);
  await page.getByText("You are ranked 18 of 25.").waitFor();
  expect(await button(page, "Previous").isDisabled()).toBe(true);

  await button(page, "Around me").click();
  await expectRanks(page, 14, 22);
  expect(await page.locator('tr[aria-current="true"] td').allTextContents()).toEqual([
    "18",
    MARKUP,
    "835",
  ]);
  expect(await overflowing(page)).toEqual([]);
  await button(page, "Next").click();
  await expectRanks(page, 23, 25);
  await button(page, "Previous").click();
  await expectRanks(page, 13, 22);

  await page.getByLabel("Season").selectOption({ index: 1 });
  await expectRanks(page, 1, 10);
  const season = await page.getByLabel("Season").inputValue();
  await link(page, "Knight 2").click();
  await heading(page, "Knight 2").waitFor();
  await page.goBack();
  expect(await page.getByLabel("Season").inputValue()).toBe(season);
});

test("a profile charts the rating, lists each change, and leaves a voided match out of the chart", async () => {
  const [ada, brom] = [await newPlayer(rig.server.url), await newPlayer(rig.server.url)];
  await ada.client.api.setAppearance({ nickname: MARKUP, avatar: "constructor" });
  const ids = [await beat(ada, brom), await beat(brom, ada), await beat(ada, brom)];
  await rig.server.admin("POST", `matches/${ids[2]}/void`);
  const [won, lost] = ada.ends.map(({ ratings, seat }) => ratings[seat]);

  const { page } = await newVisitor(rig, PHONE);
  await visit(page, `#/player/${ada.id}`);
  await page
    .getByRole("figure", { name: `From 1500 to ${Math.round(lost.rating)} in 2 fights` })
    .waitFor();
  await expect
    .poll(() => page.locator(".recent .rating-change b").allTextContents())
    .toEqual([
      expect.stringMatching(/^\+/),
      `−${-Math.round(lost.change)}`,
      `+${Math.round(won.change)}`,
    ]);
  expect(await page.locator(".recent li").first().textContent()).toContain("voided");
  const heights = await page
    .locator(".plot > a")
    .evaluateAll((dots) => dots.map(({ offsetTop }) => offsetTop));
  expect(heights[0]).toBeLessThan(heights[1]);

  expect(await page.locator(".record h2").textContent()).toBe(MARKUP);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator(".record .avatar").innerHTML()).toBe(
    await page.locator(".bar .avatar").innerHTML(),
  );
  expect(await overflowing(page)).toEqual([]);

  await visit(page, "#/player/nobody");
  await heading(page, "No such player").waitFor();
});

test.each([
  ["laptop", LAPTOP],
  ["phone", PHONE],
])("a spectator on a %s finds a duel, sees no hand, and is told who won", async (_, device) => {
  const [first, second] = await newDuel([rig.server.url, rig.server.url]);
  const { page } = await newVisitor(rig, device);
  await link(page, "Watch").click();
  await page.locator(".live li .player").first().click();
  await page.locator(".record").getByRole("link", { name: "Watch" }).waitFor();
  await page.goBack();
  await page.locator(".live").getByRole("link", { name: "Watch" }).waitFor();
  expect(await overflowing(page)).toEqual([]);
  await page.locator(".live").getByRole("link", { name: "Watch" }).click();
  await reach(page, 0);

  await first.match.move(KEEP);
  await until(() => second.match.state.seq === 1);
  await second.match.move(KEEP);
  await reach(page, 2);
  const backs = await Promise.all(
    [".own-hand", ".foe-hand"].map((hand) => page.locator(`${hand} .card-back`).count()),
  );
  expect(backs).toEqual(second.match.state.view.handSizes);
  expect(await page.locator(".hand .card").count()).toBe(0);
  expect(await page.getByRole("log").textContent()).not.toContain("draws");
  expect(await overflowing(page)).toEqual([]);

  await first.match.concede();
  expect(await verdict(page)).toBe("Wins");
  expect(await page.locator(".spoils dd").allTextContents()).toEqual(["1338 −162", "1662 +162"]);
  await page.reload();
  await heading(page, "Nothing to watch").waitFor();
});
