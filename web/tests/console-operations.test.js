import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { followHints, newGuest, openArena } from "./support/arena.js";
import { openProfile, PHONE } from "./support/browser.js";
import {
  card,
  carryOut,
  DESK,
  downloadBy,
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
import { newPlayer, until } from "./support/players.js";
import { useRig } from "./support/rig.js";
import { button, heading, link } from "./support/table.js";
import { startTournament } from "./support/tournaments.js";

const rig = useRig();

const CARDS = readFileSync(new URL("../../config/cards.toml", import.meta.url), "utf8");

test("content is checked, published and rolled back, and a mode is closed", async () => {
  const { api } = await newGuest(rig.server);
  const offered = async () => (await api.modes())[0];
  const deployed = (await offered()).content;
  const desk = await openConsole(rig, { address: "/admin#/game" });
  const file = field(desk, "Content file");
  async function upload(toml) {
    await file.setInputFiles({ name: "new.toml", mimeType: "", buffer: Buffer.from(toml) });
    await button(desk, "Check and store").click();
  }

  expect(await downloadBy(button(desk, "Download"))).toBe(CARDS);
  await button(desk, "Upload content").click();
  await upload(CARDS.replace(/cost = \d/, 'cost = "much"'));
  expect(await refusalAt(file)).toMatch(/^new\.toml:\d+:\d+: /);
  await upload(CARDS.replace('name = "Goblin"', 'name = "Kobold"'));
  await shown(desk, "passed the checks");
  expect((await offered()).content).toBe(deployed);

  await carryOut(desk, "Publish", "Publish now");
  await shown(row(desk, "new.toml"), "Live");
  expect(JSON.stringify(await api.content((await offered()).content))).toContain("Kobold");
  await carryOut(desk, "Roll back", "Roll back now");
  expect((await offered()).content).toBe(deployed);

  await carryOut(desk, "Close to new matches", "Close the mode");
  expect((await offered()).closed).toBe(true);
  await carryOut(desk, "Reopen", "Reopen the mode");
  expect((await offered()).closed).toBe(false);
});

test("a notice reaches those who are online", async () => {
  const player = await newPlayer(rig.server.url);
  await until(() => player.received.length > 0);
  const desk = await openConsole(rig, { address: "/admin#/notice" });
  await fill(desk, { Text: "Back in five minutes." });
  await button(desk, "Send to everyone online").click();
  await expect.poll(() => JSON.stringify(player.bulletin)).toContain("Back in five minutes.");
});

test("a segment is made and paid, and the ledger shows it as text", async () => {
  const { player } = await newGuest(rig.server, MARKUP);
  const desk = await openConsole(rig, { address: "/admin#/segments" });
  await button(desk, "New segment").click();
  await fill(desk, { Name: "vip", "Player ids": `player\n${player.id}` });
  await button(desk, "Add to segment").click();
  await shown(desk, "1 player added.");
  expect(await field(desk, "Player ids").inputValue()).toBe("player");
  await button(desk, "Go back").click();

  await link(desk, "vip").click();
  await carryOut(desk, "Pay everyone", "Apply", { Amount: 50, Item: "gold", Reason: MARKUP });
  await link(desk, MARKUP).click();
  await button(desk, "Change balance").click();
  await fill(desk, { Amount: -80, Item: "gold", Reason: "Refund" });
  await button(desk, "Apply").click();
  await shown(desk, "The player has too little");
  await fill(desk, { Amount: -20 });
  await button(desk, "Apply").click();
  await shown(card(desk, "Balances"), "30 gold");
  await shown(row(card(desk, "Ledger"), MARKUP), "+50");
  expect(await downloadCsv(desk)).toContain('"gold",-20,30,"Refund"');
  expect(await desk.locator("img").count()).toBe(0);
  await visit(desk, "Audit log");
  await link(row(desk, "Refused"), `Player ${player.id}`).waitFor();
});

test("a false claim is in the anti-cheat log, and its replay opens", async () => {
  const guest = await newGuest(rig.server, "Mallory");
  const submit = guest.api.submit.bind(guest.api);
  guest.api.submit = (match, result) => submit(match, { ...result, won: !result.won });
  await followHints(await openArena(guest).start()).answer;

  const desk = await openConsole(rig, { address: "/admin#/anti-cheat" });
  await shown(card(desk, "Mismatch rate by rule version"), "100%");
  await link(row(desk, "Mallory"), "Replay").click();
  await shown(desk.locator(".banner.own"), "Mallory");
  await desk.keyboard.press("End");
  await desk.locator('.table:not([data-seq="0"])').waitFor();
  await button(desk, "Back to the console").click();
  await heading(desk, "Anti-cheat").waitFor();
  expect(await desk.locator(".shell").evaluate((shell) => getComputedStyle(shell).display)).toBe(
    "grid",
  );
});

test("a key is made, its changes are in the audit log, and revoking it shuts it out", async () => {
  const owner = await openConsole(rig, { address: "/admin#/keys" });
  await button(owner, "New key").click();
  await fill(owner, { Name: "maria" });
  await field(owner, "Role").selectOption("Live-ops");
  await button(owner, "Create key").click();
  const key = await field(owner, "Secret").inputValue();
  await button(owner, "Done").click();

  const maria = await openConsole(rig, { key, address: "/admin#/notice" });
  await fill(maria, { Text: MARKUP });
  await button(maria, "Send to everyone online").click();
  await shown(maria, "The notice is sent.");
  await maria.reload();
  await visit(maria, "Audit log");
  await shown(row(maria, "Send a notice"), /^maria$/);
  expect(await link(maria, "Keys").count()).toBe(0);

  await carryOut(row(owner, "maria"), "Revoke", "Revoke the key");
  await link(maria, "Players").click();
  await shown(maria, "The server no longer takes your key.");
});

test("a webhook is added and removed", async () => {
  const desk = await openConsole(rig, { address: "/admin#/webhooks" });
  const address = `${rig.server.url}/events`;
  await button(desk, "New webhook").click();
  await fill(desk, { Address: address });
  await button(desk, "Create webhook").click();
  expect(await field(desk, "Secret").inputValue()).toMatch(/^whsec_/);
  await button(desk, "Done").click();
  await carryOut(row(desk, address), "Remove", "Remove the webhook");
  await shown(desk, "There is no webhook yet.");
});

test("a read-only key is offered no change", async () => {
  const cup = await startTournament(rig.server);
  const { player } = await newGuest(rig.server, "Ada");
  await cup.give(player, 40);
  await rig.server.admin("POST", "segments/watched/players", { add: [player.id] });
  const { secret } = await rig.server.admin("POST", "keys", { name: "analyst", role: "read_only" });
  const desk = await openConsole(rig, { key: secret });
  async function offersOn(route, lastToLoad) {
    await desk.evaluate((hash) => location.assign(hash), `#/${route}`);
    await shown(desk.getByRole("main"), lastToLoad);
    return desk.locator("main :is(.button, .link, .remove):visible").allInnerTexts();
  }

  expect(await offersOn("calendar", "Winter Cup")).toEqual([]);
  expect(await offersOn(`tournaments/${cup.id}`, "Ada")).toEqual(["Download CSV", "Find a player"]);
  expect(await offersOn(`tournaments/${cup.id}?tab=settings`, "Table size")).toEqual([
    "Preview a table",
  ]);
  expect(await field(desk, "Table size").isDisabled()).toBe(true);
  expect(await offersOn("series", "There is no series yet.")).toEqual([]);
  expect(await offersOn("bots", "Player 1 ends")).not.toContain("Save rules");
  expect(await offersOn(`players/${player.id}`, "Nothing has been paid")).toEqual(["Download CSV"]);
  expect(await offersOn(`players/${player.id}?tab=tournaments`, "Winter Cup")).toEqual([]);
  expect(await offersOn("segments/watched", "Ada")).toEqual(["Download CSV"]);
  expect(new Set(await offersOn("game", "Came with the server"))).toEqual(new Set(["Download"]));
  for (const screen of ["Notice", "Keys", "Webhooks"]) {
    expect(await link(desk, screen).count()).toBe(0);
  }
});

test("a phone has the menu folded away, and no screen is wider than it", async () => {
  const phone = await openConsole(rig, { device: PHONE });
  for (const [screen, lastToLoad] of [
    ["Bot rules", "Player 1 ends"],
    ["Players", "Joined"],
    ["Calendar", "Today"],
  ]) {
    await link(phone, screen).waitFor({ state: "hidden" });
    await button(phone, "Menu").click();
    await link(phone, screen).click();
    await shown(phone, lastToLoad);
    const width = await phone.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBe(PHONE.viewport.width);
  }
});

test("the page of the API shows a route and calls it, with nothing from another host", async () => {
  const page = await (await openProfile(rig, DESK))("/docs");
  await page.getByText("/healthz", { exact: true }).first().click();
  const answer = page.waitForResponse("**/healthz");
  await page.getByRole("button", { name: "Try" }).click();
  expect((await answer).status()).toBe(200);
  await page.getByText("/admin/v1/bot-preview", { exact: true }).first().click();
  await shown(page, "How a table would unfold");
  await shown(page, "pointsPerHour");
});
