import { createRequire } from "node:module";
import type { IconifyJSON } from "@iconify-json/game-icons";
import type { Plugin } from "vite";
import { AVATARS } from "../src/art/avatars.ts";
import { SYMBOLS } from "../src/art/symbols.ts";
import { artKeys } from "./art-keys.ts";

const MODULES: Record<string, () => string[]> = {
  "virtual:icons/symbols": () => Object.values(SYMBOLS),
  "virtual:icons/art": () => [...artKeys(), ...[...AVATARS.values()].map(({ art }) => art)],
};

/** Provides the outlines of the icons in use, out of the four thousand in the set. */
export function icons(): Plugin {
  return {
    name: "icons",
    resolveId: (id) => (Object.hasOwn(MODULES, id) ? `\0${id}` : null),
    load(id) {
      const keys = MODULES[id.slice(1)]?.();
      if (!keys) return null;
      const set: IconifyJSON = createRequire(import.meta.url)(
        "@iconify-json/game-icons/icons.json",
      );
      const outlines: Record<string, string> = {};
      for (const key of keys) {
        const outline = set.icons[key]?.body.match(/^<path [^>]*\bd="([^"]+)"\/>$/)?.[1];
        if (outline) outlines[key] = outline;
        else this.warn(`game-icons has no single-path icon "${key}", so the fallback is drawn`);
      }
      return `export default new Map(${JSON.stringify(Object.entries(outlines))});`;
    },
  };
}
