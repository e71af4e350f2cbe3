import { afterAll, beforeAll } from "vitest";
import { servedContent } from "./arena.js";
import { launchChromium } from "./chromium.js";
import { Server } from "./server.js";

/** A file's `server`, its `content` and a `browser`. The arguments are those of `Server.launch`. */
export function useRig(...launch) {
  const rig = {};
  beforeAll(async () => {
    rig.server = await Server.launch(...launch);
    rig.browser = await launchChromium();
    rig.content = await servedContent(rig.server);
  });
  afterAll(() => Promise.all([rig.browser?.close(), rig.server?.dispose()]));
  return rig;
}
