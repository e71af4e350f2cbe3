import { withApi } from "./arena.js";
import { openProfile } from "./browser.js";
import { button, link, look, sessionOf, signIn } from "./table.js";

/** A new guest in a new browser profile, at the lobby. */
export async function newVisitor(rig, device, nickname = "Ada") {
  const openTab = await openProfile(rig, device);
  const page = await signIn(await openTab(), nickname);
  return { page, openTab, ...withApi(rig.server, await sessionOf(page)) };
}

export async function enterEncounter(page, { name }) {
  await link(page, "Arena").click();
  await button(page, `Fight: ${name}`).click();
  await button(page, "Keep hand").waitFor();
}

export async function resumeFight(page) {
  await link(page, "Arena").click();
  await page.locator(".standing").getByRole("link", { name: "Resume fight" }).click();
  await page.locator(".table").waitFor();
}

/** Makes a move by `act`, and skips the AI's steps. Returns false if the fight was over. */
export async function takeStep(page, act) {
  if (await page.getByRole("region", { name: "Result" }).count()) return false;
  const { seq } = await look(page);
  await act(page);
  await page.locator(`.table:not([data-seq="${seq}"])`).waitFor();
  // In one go, because the button leaves the page if the last step ends the fight.
  await page.evaluate(() => document.querySelector('[aria-label="Skip"]')?.click());
  return true;
}

/** Asks for a hint, and clicks what the page then marks. */
export async function followHint(page) {
  await button(page, "Hint").click();
  if (await page.locator(".mulligan").count()) return page.locator(".mulligan > .button").click();
  await page.locator('[data-hinted="true"]').first().click();
  const target = page.locator('.target[data-hinted="true"]');
  if (await target.count()) await target.click();
}

export function pass(page) {
  return page.getByRole("button", { name: /^(Keep hand|End turn)$/ }).click();
}

export async function playOut(page, act = followHint) {
  while (await takeStep(page, act));
}
