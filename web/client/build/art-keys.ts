import { readFileSync } from "node:fs";
import { parse } from "smol-toml";

const CONTENT = new URL("../../../config/cards.toml", import.meta.url);

/** Every `art` in the content that the server comes with. */
export function artKeys(): string[] {
  return [...new Set(artIn(parse(readFileSync(CONTENT, "utf8"))))].sort();
}

function artIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === "art" && typeof inner === "string" ? [inner] : artIn(inner),
  );
}
