import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, openProfile, PHONE } from "./support/browser.js";
import { Server } from "./support/server.js";
import {
  button,
  concede,
  findDuel,
  look,
  overflowing,
  reach,
  signIn,
  verdict,
} from "./support/table.js";

let server;
let browser;
beforeAll(async () => {
  server = await Server.launch(
    { TILTYARD_MODES__CARDS__BOT_AFTER_MS: "200", TILTYARD_MODES__CARDS__BOT_MOVE_MS: "10" },
    // With this much health, a player who only fills their hand is sure to live long enough.
    (cards) =>
      cards.replace(/^health = \d+/gm, "health = 250").replace(/^art = .*/m, 'art = "not-bundled"'),
  );
  browser = await launchChromium();
});
afterAll(() => Promise.all([browser?.close(), server?.dispose()]));

const myTurn = (page) => page.locator('.end-turn[aria-disabled="false"]').waitFor();

test("a phone fits a duel with the bot, and a tap reads a card before it is played", async () => {
  const page = await (await openProfile(browser, server, PHONE))();
  await button(page, "Enter").waitFor();
  expect(await overflowing(page)).toEqual([]);
  await signIn(page, "W".repeat(24));
  expect(await overflowing(page)).toEqual([]);

  await findDuel(page, "Knight");
  await page.locator(".mulligan .card").first().tap();
  expect(await overflowing(page)).toEqual([]);
  expect(await page.locator(".banner.foe .tag").innerText()).toBe("bot");
  await button(page, "Swap 1 card").tap();

  await myTurn(page);
  while ((await look(page)).hand.length < 10) {
    const { seq } = await look(page);

    const power = page.locator('.own .power[data-playable="true"]');
    if (await power.count()) {
      await power.tap();
      await button(page, "Play").tap();
    } else {
      await button(page, "End turn").tap();
    }
    await expect.poll(async () => (await look(page)).seq).toBeGreaterThan(seq);
    await myTurn(page);
  }
  expect(await overflowing(page)).toEqual([]);

  const before = await look(page);
  const card = page.locator('.hand [data-playable="true"]').first();
  const name = await card.locator(".card-name").textContent();
  await card.tap({ position: { x: 10, y: 50 } });
  await page.getByRole("dialog", { name }).waitFor();
  expect(await overflowing(page)).toEqual([]);
  expect(await look(page)).toEqual(before);

  await button(page, "Play").tap();
  await reach(page, before.seq + 1);
  expect(await page.getByRole("log").textContent()).toContain(`W plays ${name}.`);

  await concede(page);
  expect(await verdict(page)).toBe("Defeat");
  expect(await overflowing(page)).toEqual([]);
});

test("art that was not bundled is drawn as the fallback", async () => {
  const page = await signIn(await (await openProfile(browser, server, PHONE))(), "Ada");
  expect(await page.locator(".class .icon path").first().getAttribute("d")).toMatch(/^[Mm]/);
});

test("every card's name and text fit on it", async () => {
  const page = await signIn(await (await openProfile(browser, server, PHONE))(), "Ada");
  for (const choice of await page.getByRole("radio").all()) {
    await choice.check();
    await button(page, "See the deck").tap();
    await page.locator(".deck-list").waitFor();
    await page.evaluate(() => document.fonts.ready);
    const spilling = await page
      .locator(".card-name, .card-text")
      .evaluateAll((parts) =>
        parts
          .filter(
            (part) =>
              part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth,
          )
          .map((part) => part.textContent),
      );
    expect(spilling).toEqual([]);
    await button(page, "Close").tap();
  }
});
