import { join } from "node:path";
import { createServer } from "vite";
import { launchChromium } from "../tests/support/chromium.js";
import { measure } from "./measure.js";

const local = (path) => join(import.meta.dirname, path);

/** Vite serves the same module to the page, and passes its calls on to the server. */
async function measureInChromium() {
  const vite = await createServer({ root: local("../client"), logLevel: "error" });
  const browser = await launchChromium();
  try {
    await vite.listen();
    const page = await browser.newPage();
    const module = `${vite.resolvedUrls.local[0]}@fs${local("measure.js")}`;
    await page.goto(module);
    return await page.evaluate(`import("${module}").then((m) => m.measure(origin, localStorage))`);
  } finally {
    await Promise.all([browser.close(), vite.close()]);
  }
}

const node = await measure(process.env.SERVER_URL ?? "http://127.0.0.1:7350");
const chromium = await measureInChromium();
const row = (name) => [
  name,
  { node: +node[name].toFixed(2), chromium: +chromium[name].toFixed(2) },
];
console.table(Object.fromEntries(Object.keys(node).map(row)));
