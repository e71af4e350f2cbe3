import { expect, onTestFinished } from "vitest";
import { HOST } from "./chromium.js";

export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

/**
 * Returns a function that opens tabs of one browser profile. The test fails if any of them throws
 * or asks another host for something.
 */
export async function openProfile({ browser, server, host = HOST }, device) {
  const origin = `http://${host}:${server.port}`;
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
  return async (address = "/") => {
    const page = await context.newPage();
    await page.goto(new URL(address, origin).href);
    return page;
  };
}
