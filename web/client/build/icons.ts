import { createRequire } from "node:module";
import type { IconifyJSON } from "@iconify-json/game-icons";
import type { Plugin } from "vite";
import { SYMBOLS } from "../src/art/symbols.ts";
import { artKeys } from "./art-keys.ts";

const MODULE = "virtual:icons";

/** Provides the outlines of the icons in use, out of the four thousand in the set. */
export function icons(): Plugin {
  return {
    name: "icons",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load(id) {
      if (id !== `\0${MODULE}`) return null;
      const set: IconifyJSON = createRequire(import.meta.url)(
        "@iconify-json/game-icons/icons.json",
      );
      const outlines: Record<string, string> = {};
      for (const key of [...artKeys(), ...Object.values(SYMBOLS)]) {
        const outline = set.icons[key]?.body.match(/^<path [^>]*\bd="([^"]+)"\/>$/)?.[1];
        if (outline) outlines[key] = outline;
        else this.warn(`game-icons has no single-path icon "${key}", so the fallback is drawn`);
      }
      return `export default new Map(${JSON.stringify(Object.entries(outlines))});`;
    },
  };
}
