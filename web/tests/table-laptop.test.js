import { expect, test } from "vitest";
import { LAPTOP, openProfile } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import {
  button,
  concede,
  look,
  playOneMove,
  reach,
  signIn,
  startDuel,
  verdict,
} from "./support/table.js";

const rig = useRig();

/** Two tabs of one profile, at the first turn of a duel. */
async function duellists(names = ["Ada", "Brom"]) {
  const openTab = await openProfile(rig, LAPTOP);
  const pages = [];
  for (const name of names) pages.push(await signIn(await openTab(), name));
  await startDuel(pages);
  return { pages, openTab };
}

test("a duel outlives a killed server, ends alike for both, and can be played again", async () => {
  const { pages } = await duellists();
  expect(await pages[0].evaluate(() => isSecureContext)).toBe(false);
  for (let moves = 0; moves < 10; moves++) await playOneMove(pages);
  const before = await Promise.all(pages.map(look));

  await rig.server.stop("SIGKILL");
  for (const page of pages) await page.getByText("Reconnecting…").waitFor();
  await rig.server.start();
  for (const page of pages) await page.getByRole("timer", { name: "seconds left" }).waitFor();
  expect(await Promise.all(pages.map(look))).toEqual(before);

  while (await playOneMove(pages));
  const verdicts = await Promise.all(pages.map(verdict));
  expect(verdicts.toSorted()).toEqual(["Defeat", "Victory"]);
  const winner = await look(pages[verdicts.indexOf("Victory")]);
  const loser = await look(pages[verdicts.indexOf("Defeat")]);
  expect(loser.own).toContainEqual(expect.stringMatching(/^Health 0 of/));
  expect([winner.own, winner.foe]).toEqual([loser.foe, loser.own]);

  const fetched = await pages[0].evaluate(() =>
    performance
      .getEntriesByType("resource")
      .map(({ name }) => name)
      .join(),
  );
  expect(fetched).toContain(".js");
  expect(fetched).not.toContain(".wasm");

  for (const page of pages) await button(page, "Play again").click();
  for (const page of pages) await button(page, "Keep hand").waitFor();
  expect((await look(pages[0])).seq).toBe(0);
});

test("a nickname made of markup stays text, from the table to the history", async () => {
  const markup = "<img src=x><b>Eve</b>";
  const { pages } = await duellists(["Ada", markup]);
  const [ada, eve] = pages;
  expect(await ada.locator(".banner.foe h2").textContent()).toBe(markup);
  expect(await ada.getByRole("log").textContent()).toContain(`${markup} keeps their hand.`);
  expect(await ada.locator("img").count()).toBe(0);

  await concede(eve);
  await button(ada, "Lobby").click();
  expect(await ada.locator(".recent li p").textContent()).toBe(`Victory against ${markup}`);
  expect(await ada.locator("img").count()).toBe(0);

  await ada.locator(".recent li a").click();
  expect(await ada.locator(".banner.foe h2").textContent()).toBe(markup);
  expect(await ada.locator("option").allTextContents()).toContain(markup);
  expect(await ada.locator("img").count()).toBe(0);
});

test("a click plays a card, the foe is shown it, and a reload keeps the duel", async () => {
  const { pages } = await duellists();
  const [first, second] = (await look(pages[0])).myTurn ? pages : pages.toReversed();
  await button(first, "End turn").click();
  await reach(second, 3);
  const { name } = rig.content.cards.find(({ id }) => id === "favour");
  await second.getByRole("button", { name }).click();
  await reach(first, 4);
  expect(await first.locator(".plays .card-name").textContent()).toBe(name);

  await reach(second, 4);
  const before = await look(second);
  await second.reload();
  await reach(second, 4);
  expect(await look(second)).toEqual(before);
});

test("a fresh tab can take a duel over, and learns how one ended while away", async () => {
  const { pages, openTab } = await duellists();
  const [ada, brom] = pages;
  const second = await openTab();
  await second.getByRole("button", { name: "Continue as Ada" }).click();
  await reach(second, 2);
  await ada.getByText("Signed in elsewhere").waitFor();

  await second.close();
  await brom.locator(".banner.foe").getByText("away").waitFor();
  await concede(brom);
  expect(await verdict(brom)).toBe("Defeat");

  const third = await openTab();
  await third.getByRole("button", { name: "Continue as Ada" }).click();
  await third.getByText("While you were away").waitFor();
  expect(await verdict(third)).toBe("Victory");
});

test("a wait shows its rating and range, and can be cancelled", async () => {
  const openTab = await openProfile(rig, LAPTOP);
  const page = await signIn(await openTab(), "Ada");
  await button(page, "Find a duel").click();
  await page.getByText("The duel begins when another player joins.").waitFor();
  expect(await page.locator(".figures dd").allTextContents()).toEqual([
    expect.stringMatching(/^\d+:\d\d$/),
    "1500",
    "0–6500",
  ]);
  await button(page, "Cancel").click();
  await button(page, "Find a duel").waitFor();
  expect((await rig.server.admin("GET", "status")).queued).toBe(0);
});
