import { readFileSync } from "node:fs";
import { openProfile } from "./browser.js";
import { button, link } from "./table.js";

/** Its zone is off UTC by half an hour, so that a mix-up shows, and never changes its clocks. */
export const DESK = {
  viewport: { width: 1360, height: 850 },
  timezoneId: "Asia/Kolkata",
  locale: "en-GB",
};

export const MARKUP = "<img src=x>";

export const field = (within, label) => within.getByLabel(label, { exact: true });

export const card = (page, name) => page.getByRole("region", { name, exact: true });

export const row = (within, text) => within.getByRole("row").filter({ hasText: text });

export const shown = (within, text) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

/** Signed in with `key`, or else with the admin token. */
export async function openConsole(rig, { key, address = "/admin", device = DESK } = {}) {
  const page = await (await openProfile(rig, device))(address);
  await fill(page, { "Admin key": key ?? rig.server.settings.TILTYARD_ADMIN_TOKEN });
  await button(page, "Sign in").click();
  await page.getByRole("heading", { level: 1 }).filter({ hasNotText: "console" }).waitFor();
  return page;
}

export async function visit(page, screen) {
  await link(page.getByRole("navigation", { name: "Console" }), screen).click();
  await page.getByRole("heading", { name: screen, level: 1 }).waitFor();
}

export async function fill(within, values) {
  for (const [label, value] of Object.entries(values)) await field(within, label).fill(`${value}`);
}

/** Opens a dialog, fills it in, and waits for the server to agree. */
export async function carryOut(within, opener, action, values = {}) {
  await button(within, opener).click();
  const dialog = within.getByRole("dialog");
  await fill(dialog, values);
  await button(dialog, action).click();
  await dialog.waitFor({ state: "detached" });
}

/** What a screen reader says of a control that the server has refused. */
export function refusalAt(control) {
  return control
    .and(control.page().locator('[aria-invalid="true"]'))
    .evaluate(
      (input) => document.getElementById(input.getAttribute("aria-describedby")).textContent,
    );
}

export async function downloadBy(control) {
  const download = control.page().waitForEvent("download");
  await control.click();
  return readFileSync(await (await download).path(), "utf8");
}

export const downloadCsv = (page) => downloadBy(button(page, "Download CSV"));
