import { expect, test } from "vitest";
import { newGuest } from "./support/arena.js";
import { newVisitor } from "./support/arena-page.js";
import { LAPTOP } from "./support/browser.js";
import {
  card,
  carryOut,
  downloadCsv,
  field,
  fill,
  MARKUP,
  openConsole,
  refusalAt,
  row,
  shown,
  visit,
} from "./support/console.js";
import { day, drag, dragEnd, entry, turnToNextMonth } from "./support/console-calendar.js";
import { newPlayer } from "./support/players.js";
import { useRig } from "./support/rig.js";
import { button, link } from "./support/table.js";
import { HOUR_MS, startTournament } from "./support/tournaments.js";

const rig = useRig();

async function stored(name) {
  const { tournaments } = await rig.server.admin("GET", "tournaments?limit=1000");
  return tournaments.find((one) => one.name === name);
}

test("a tournament is made on the calendar, played, ended and claimed", async () => {
  const name = `${MARKUP} Cup`;
  const desk = await openConsole(rig);
  const month = await turnToNextMonth(desk);
  await drag(day(desk, 20), day(desk, 21));
  await fill(desk, { Name: name, "Table size": 5, "Real players": 2, "Score threshold": 10 });
  await fill(card(desk, "Rewards"), { Amount: 250, Item: "gold" });
  // More than any bot can begin with.
  await fill(desk, { "Live win": 100 });
  await button(desk, "Create tournament").click();
  await entry(desk, name).click();
  expect(await stored(name)).toMatchObject({
    phase: "scheduled",
    startsAt: `${month}-19T18:30:00Z`,
    endsAt: `${month}-21T18:30:00Z`,
  });

  const { page } = await newVisitor(rig, LAPTOP, "Ada");
  await fill(desk, { Starts: "2020-01-01T00:00" });
  await button(desk, "Save changes").click();
  await shown(page, "Earn 10 points to get a seat at a table.");
  await button(page, "Find a duel").click();
  const foe = await newPlayer(rig.server.url);
  await (await foe.client.joinQueue("cards")).concede();
  await button(page, "Lobby").click();

  await link(desk, "Tables").click();
  const cells = () => row(desk, "Ada").getByRole("cell").allInnerTexts();
  await expect.poll(cells).toEqual(["1", "Ada", "250 gold", "100", "Correct"]);
  expect(await desk.getByText("bot", { exact: true }).count()).toBe(4);
  await desk.clock.setSystemTime(Date.now() + HOUR_MS);
  await carryOut(desk, "End now", "End and pay rewards");

  await link(page, "Rewards, 1 to claim").click();
  await button(page.getByRole("listitem").filter({ hasText: "1st place" }), "Claim").click();
  await shown(card(page, "Your purse"), "250 gold");

  await shown(desk, /^Ended$/);
  await link(desk, "Ada").click();
  await shown(card(desk, "Ledger"), "+250");
  await link(desk, "Rewards").click();
  await shown(row(desk, name), /^Claimed$/);
  expect(await desk.locator("img").count()).toBe(0);
});

test("a tournament is moved and resized in the month, and cancelled", async () => {
  const desk = await openConsole(rig);
  const month = await turnToNextMonth(desk);
  await rig.server.admin("POST", "tournaments", {
    name: "Joust",
    startsAt: `${month}-10T10:00:00+05:30`,
    endsAt: `${month}-10T14:00:00+05:30`,
    groups: [{ tableSize: 5, realPlayers: 2, scoreThreshold: 20, minLevel: 0 }],
  });
  async function expectTimes(start, end) {
    const times = { startsAt: `${month}-${start}:00Z`, endsAt: `${month}-${end}:00Z` };
    await expect.poll(() => stored("Joust")).toMatchObject(times);
  }

  await drag(entry(desk, "Joust"), day(desk, 12));
  await expectTimes("12T04:30", "12T08:30");

  await entry(desk, "Joust").click();
  expect(await field(desk, "Starts").inputValue()).toBe(`${month}-12T10:00`);
  await field(desk, "Show times in").selectOption("UTC");
  await expect.poll(() => field(desk, "Starts").inputValue()).toBe(`${month}-12T04:30`);
  await visit(desk, "Calendar");
  await dragEnd(entry(desk, "Joust"), day(desk, 13));
  await expectTimes("12T04:30", "13T08:30");

  await shown(desk, /Joust now runs .* 13 /);
  await entry(desk, "Joust").hover();
  expect(await entry(desk, "Joust").getAttribute("title")).toMatch(/^Joust\n.* 12 .* 13 /);

  await entry(desk, "Joust").click();
  await carryOut(desk, "Cancel tournament", "Yes, cancel it");
  await visit(desk, "Calendar");
  await desk.locator(".entry.cancelled").first().waitFor();
  expect((await stored("Joust")).phase).toBe("cancelled");
});

test("a tournament is planned and moved by the hour in the week", async () => {
  const desk = await openConsole(rig);
  await turnToNextMonth(desk);
  await desk.getByRole("tab", { name: "Week" }).click();
  await desk.getByRole("button", { name: "Next" }).click();
  const slot = (time) => desk.locator(`[data-time="${time}:00"]`).last();
  await drag(slot("08:00"), slot("10:00"));
  await fill(desk, { Name: "Sprint" });
  await button(desk, "Create tournament").click();
  await entry(desk, "Sprint").waitFor();
  const before = await stored("Sprint");

  await drag(entry(desk, "Sprint"), slot("16:00"));
  await shown(desk, "Sprint now runs");
  const after = await stored("Sprint");
  const hoursLater = (time) => (Date.parse(after[time]) - Date.parse(before[time])) / HOUR_MS;
  expect([hoursLater("startsAt"), hoursLater("endsAt")]).toEqual([6, 6]);
});

test("nonsense is refused at its field, in plain words", async () => {
  const desk = await openConsole(rig, { address: "/admin/#/tournaments/new" });
  async function refusalOf(control, value) {
    const sound = await control.inputValue();
    await control.fill(value);
    await button(desk, "Create tournament").click();
    const refusal = await refusalAt(control);
    expect(await control.evaluate((input) => input === document.activeElement)).toBe(true);
    await control.fill(sound);
    await desk.getByRole("alert").waitFor({ state: "detached" });
    return refusal;
  }
  await fill(desk, { Name: "Nonsense" });
  await button(desk, "Add a reward").click();
  const from = field(desk, "From place").last();

  expect(await refusalOf(field(desk, "Real players"), "11")).toBe(
    "Must be 1 to 10, the table's size.",
  );
  expect(await refusalOf(field(desk, "Ends"), "2020-01-01T00:00")).toBe("Must be after the start.");
  expect(await refusalOf(from, "1")).toBe("Overlaps the reward for places 1 to 1.");
  expect(await refusalOf(field(desk, "Live win"), "99999999999")).toBe("Is empty or out of range.");
  expect(await refusalOf(field(desk, "Name"), "x".repeat(1000))).toBe("Is too long.");
  expect(await stored("Nonsense")).toBeUndefined();
});

test("a series is made, changed and stopped", async () => {
  const desk = await openConsole(rig);
  await link(desk, "New series").click();
  await fill(desk, { Name: "Weekly", At: "09:15" });
  await field(desk, "Tue").check();
  await shown(card(desk, "Next tournaments"), /^Tue.*09:15/);
  await button(desk, "Create series").click();
  await shown(desk, "Every Tue, Fri at 09:15");

  await link(desk, "Weekly").click();
  await fill(desk, { Lasts: 1 });
  await button(desk, "Save series").click();
  await shown(row(desk, "Weekly"), "1 day");
  expect((await rig.server.admin("GET", "series")).series).toMatchObject([
    { cron: "15 9 * * TUE,FRI", duration: "1d" },
  ]);
  await visit(desk, "Calendar");
  await turnToNextMonth(desk);
  await shown(entry(desk, "↻ Weekly"), "09:15");

  await visit(desk, "Series");
  await carryOut(desk, "Stop", "Stop the series");
  await shown(desk, "There is no series yet.");
});

test("a live table follows the points, and a player is corrected and disqualified", async () => {
  const cup = await startTournament(rig.server);
  const { player } = await newGuest(rig.server, "=1+1");
  const desk = await openConsole(rig, { address: `/admin#/tournaments/${cup.id}` });
  await shown(desk, "Nobody has reached the threshold yet.");
  await cup.give(player, 40);
  await shown(row(desk, "=1+1"), "40");

  await carryOut(desk, "Correct", "Save correction", { Points: 75 });
  await shown(row(desk, "=1+1"), "75");
  expect(await downloadCsv(desk)).toContain(`"'=1+1"`);

  await button(desk, "Correct").click();
  await field(desk, "Disqualified").check();
  await button(desk, "Save correction").click();
  await shown(card(desk, "Disqualified players"), "=1+1");
  await expect.poll(() => row(desk, "=1+1").count()).toBe(1);
  const entered = await rig.server.admin("GET", `tournaments/${cup.id}/players/${player.id}`);
  expect(entered).toMatchObject({ score: "75", disqualified: true });

  await button(desk, "Review").click();
  await field(desk, "Disqualified").uncheck();
  await button(desk, "Save correction").click();
  await shown(row(desk, "=1+1"), "75");
});

test("a player's page gives points, and undoes a disqualification", async () => {
  const cup = await startTournament(rig.server, { name: "Amends" });
  const { player } = await newGuest(rig.server, "Brom");
  const desk = await openConsole(rig, { address: `/admin#/players/${player.id}?tab=tournaments` });
  const amends = row(desk, "Amends");
  await carryOut(amends, "Give points", "Add the points", { Points: 35 });
  await shown(amends, /^35$/);

  await cup.disqualify(player);
  await desk.reload();
  await shown(amends, "Disqualified");
  await button(amends, "Correct").click();
  await field(desk, "Disqualified").uncheck();
  await button(desk, "Save correction").click();
  await shown(desk, "The correction is made.");
  const entered = await rig.server.admin("GET", `tournaments/${cup.id}/players/${player.id}`);
  expect(entered).toMatchObject({ score: "35", disqualified: false });
});

test("changes that are not saved are not left without asking", async () => {
  const cup = await startTournament(rig.server);
  const desk = await openConsole(rig, { address: `/admin#/tournaments/${cup.id}?tab=settings` });
  const asked = [];
  desk.on("dialog", (question) => {
    asked.push(question.message());
    return question.dismiss();
  });
  await fill(desk, { "Table size": 8 });
  await link(desk, "Tables").click();
  await expect.poll(() => asked).toEqual(["Leave without saving your changes?"]);

  await button(desk, "Save changes").click();
  await shown(desk, "Winter Cup is saved.");
  await visit(desk, "Calendar");
  expect(asked).toHaveLength(1);
  expect((await rig.server.admin("GET", `tournaments/${cup.id}`)).groups[0].tableSize).toBe(8);
});

test("the preview follows bot rules that are not saved yet", async () => {
  const desk = await openConsole(rig, { address: "/admin#/bots" });
  const outcome = desk.getByText("Player 1 ends 1st with 380 points");
  const lead = async () => Number((await outcome.innerText()).match(/(\d+) ahead/)[1]);
  const drawing = () => desk.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  expect(await lead()).toBeLessThan(30);
  const chased = await drawing();

  const forActive = desk.getByRole("group", { name: "Rule 4" });
  await fill(forActive, { "Most points": 1 });
  await expect.poll(lead).toBeGreaterThan(200);
  expect(await drawing()).not.toBe(chased);
  await field(desk, "Show").selectOption("Lead over the next bot");
  await desk.getByRole("img", { name: "Lead over the next bot, by the hour" }).waitFor();
  const storedCap = async () => (await rig.server.admin("GET", "bot-rules")).rules[3].maxPoints;
  expect(await storedCap()).toBeNull();

  await button(desk, "Save rules").click();
  await expect.poll(storedCap).toBe(1);
});
