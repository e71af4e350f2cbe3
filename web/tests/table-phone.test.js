import { expect, test } from "vitest";
import { openProfile, PHONE } from "./support/browser.js";
import { useRig } from "./support/rig.js";
import {
  button,
  concede,
  link,
  look,
  overflowing,
  reach,
  signIn,
  verdict,
} from "./support/table.js";

const rig = useRig(
  { TILTYARD_MODES__CARDS__BOT_AFTER_MS: "200", TILTYARD_MODES__CARDS__BOT_MOVE_MS: "10" },
  (cards) =>
    cards
      // A player who only fills their hand is then sure to live long enough, and to keep it.
      .replace(/^health = \d+/gm, "health = 250")
      .replaceAll('"discard"', '"draw"')
      .replace(/^art = .*/m, 'art = "not-bundled"'),
);

const myTurn = (page) => page.locator('.end-turn[aria-disabled="false"]').waitFor();

test("a phone fits a duel with the bot, and a tap reads a card before it is played", async () => {
  const page = await (await openProfile(rig, PHONE))();
  await button(page, "Enter").waitFor();
  expect(await overflowing(page)).toEqual([]);
  await signIn(page, "W".repeat(24));
  expect(await overflowing(page)).toEqual([]);

  await button(page, "Find a duel").tap();
  await page.locator(".mulligan .card").first().tap();
  expect(await overflowing(page)).toEqual([]);
  expect(await page.locator(".banner.foe .tag").innerText()).toBe("bot");
  expect(await page.locator(".bar .tag").allTextContents()).toEqual(["unrated", "bot match"]);
  await button(page, "Swap 1 card").tap();

  await myTurn(page);
  while ((await look(page)).hand.length < 10) {
    const { seq } = await look(page);
    const power = page.locator('.own [data-action="Power"][data-playable="true"]');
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
  const page = await signIn(await (await openProfile(rig, PHONE))(), "Ada");
  const outline = (selector) => page.locator(`${selector} .icon path`).first().getAttribute("d");
  // A player with no champion has the fallback for a crest.
  const fallback = await outline(".pennon");
  await link(page, "Loadout").tap();
  await expect.poll(() => outline(".classes .choice")).toBe(fallback);
  expect(await outline(".classes .choice + .choice")).not.toBe(fallback);
});

test("every card's name and text fit on it, in every deck", async () => {
  const page = await signIn(await (await openProfile(rig, PHONE))(), "Ada");
  await link(page, "Loadout").tap();
  await button(page, "Save").waitFor();
  expect(await overflowing(page)).toEqual([]);
  const [decks, spilling] = [new Set(), new Set()];
  for (const calling of await page.locator('[name="class"]').all()) {
    await calling.dispatchEvent("click");
    for (const spec of await page.locator('[name="spec"]').all()) {
      await spec.dispatchEvent("click");
      await button(page, "See the deck").dispatchEvent("click");
      decks.add(await page.getByRole("dialog").getAttribute("aria-label"));
      for (const text of await page.evaluate(spillingTexts)) spilling.add(text);
      await button(page, "Close").dispatchEvent("click");
    }
  }
  const { classes } = rig.content;
  expect(decks.size).toBe(classes.flatMap(({ specs }) => specs).length);
  expect([...spilling]).toEqual([]);
});

async function spillingTexts() {
  await document.fonts.ready;
  return [...document.querySelectorAll(".card-name, .card-text")]
    .filter(
      (part) => part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth,
    )
    .map((part) => part.textContent);
}
