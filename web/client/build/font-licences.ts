import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Plugin } from "vite";

const FONTS = ["alegreya-sans", "cinzel"];

/** The fonts' licence has to travel with them, and Vite collects only those of scripts. */
export function fontLicences(): Plugin {
  return {
    name: "font-licences",
    generateBundle() {
      for (const font of FONTS) {
        const path = createRequire(import.meta.url).resolve(`@fontsource/${font}/LICENSE`);
        this.emitFile({
          type: "asset",
          fileName: `licences/${font}.txt`,
          source: readFileSync(path),
        });
      }
    },
  };
}
