import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Unlike localhost, this name is no secure context, as an address on a LAN is none. */
export const HOST = "tiltyard.test";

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
