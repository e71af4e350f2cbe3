import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Plugin } from "vite";
import { artKeys } from "./art-keys.ts";

export const WEB = join(import.meta.dirname, "../..");
export const STAMP = "sources.sha256";

const FILES = [
  "package-lock.json",
  "tsconfig.json",
  "client/index.html",
  "client/vite.config.ts",
  "console/admin.html",
  "console/docs.html",
  "console/vite.config.ts",
];
const FOLDERS = [
  "client/build",
  "client/public",
  "client/src",
  "console/build",
  "console/src",
  "sdk/src",
  "sdk/wasm",
];
/** Types and stamps leave no trace in the bundle, and hidden files belong to editors and file managers. */
const IRRELEVANT = /^sdk\/src\/generated\/|^console\/src\/admin\.ts$|\.d\.ts$|\.sha256$|\/\./;

/** A hash of all that the bundle is made from. */
export function sourceHash(): string {
  const found = FOLDERS.flatMap((folder) =>
    readdirSync(join(WEB, folder), { recursive: true, encoding: "utf8" }).map(
      (name) => `${folder}/${name.replaceAll(sep, "/")}`,
    ),
  );
  const hash = createHash("sha256").update(artKeys().join());
  for (const path of [...FILES, ...found].sort()) {
    if (IRRELEVANT.test(path) || !statSync(join(WEB, path)).isFile()) continue;
    const bytes = readFileSync(join(WEB, path));
    hash.update(`\0${path}\0`);
    hash.update(path.endsWith(".wasm") ? bytes : bytes.toString().replaceAll("\r\n", "\n"));
  }
  return `${hash.digest("hex")}\n`;
}

/** Writes the hash into the bundle, which is committed and so can go stale. */
export function stamp(): Plugin {
  return {
    name: "stamp",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: STAMP, source: sourceHash() });
    },
  };
}
