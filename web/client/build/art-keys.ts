import { readFileSync } from "node:fs";
import type { Content } from "@tiltyard/sdk/cards";
import { parse } from "smol-toml";

const CONTENT = new URL("../../../config/cards.toml", import.meta.url);

/** The `art` of every class, power and card that the server comes with. */
export function artKeys(): string[] {
  const { classes, cards } = parse(readFileSync(CONTENT, "utf8")) as unknown as Content;
  const owners = [...classes, ...classes.map(({ power }) => power), ...cards];
  return [...new Set(owners.map(({ art }) => art))].sort();
}
