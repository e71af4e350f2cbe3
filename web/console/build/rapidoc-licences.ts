import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Plugin } from "vite";

/** RapiDoc comes with its libraries built in, so Vite does not find their licences. */
export function rapidocLicences(): Plugin {
  return {
    name: "rapidoc-licences",
    generateBundle() {
      const script = createRequire(import.meta.url).resolve("rapidoc");
      const source = readFileSync(`${script}.LICENSE.txt`);
      this.emitFile({ type: "asset", fileName: "licences/rapidoc.txt", source });
    },
  };
}
