import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";

/** Unlike localhost, this name is no secure context, as an address on a LAN is none. */
const HOST = "tiltyard.test";

export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

export function launchChromium() {
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH: install it or set CHROMIUM");
  const args = [
    `--host-resolver-rules=MAP ${HOST} 127.0.0.1`,
    "--no-proxy-server",
    "--disable-gpu",
  ];
  return chromium.launch({ executablePath, args });
}

/**
 * Returns a function that opens tabs of one browser profile. The test fails if any of them throws
 * or asks another host for something.
 */
export async function openProfile(browser, server, device) {
  const origin = `http://${HOST}:${server.port}`;
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(20_000);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== origin) faults.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return async () => {
    const page = await context.newPage();
    await page.goto(origin);
    return page;
  };
}
