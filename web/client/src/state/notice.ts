import { signal } from "@preact/signals";
import { TiltyardError } from "@tiltyard/sdk";
import { sentence } from "../text/words.ts";

export const SHOWN_MS = 5000;

export const MODE_CLOSED = "The game is closed to new duels and fights for now.";

const ENDINGS: readonly (TiltyardError["code"] | null)[] = [
  "closed",
  "replaced",
  "banned",
  "invalid_token",
  "expired_token",
];

/** An admin's change, of which the page is not told, can be behind these. */
const SURPRISES: typeof ENDINGS = ["mode_closed", "unknown_encounter", "invalid_loadout"];

/** A passing message. */
export const notice = signal<string | null>(null);

/** Set once it turns out that the server has moved on from this page's rules. */
export const outdated = signal(false);

/** Counts the signs that the game on offer has changed, for the screens to load it again. */
export const revision = signal(0);

let timer: ReturnType<typeof setTimeout> | undefined;

export function notify(text: string): void {
  notice.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    notice.value = null;
  }, SHOWN_MS);
}

/** Shows a failure, unless it is the end of the connection, which has its own screen. */
export function complain(error: unknown): void {
  const code = error instanceof TiltyardError ? error.code : null;
  if (SURPRISES.includes(code)) revision.value++;
  if (code === "reload_required") outdated.value = true;
  else if (code === "mode_closed") notify(MODE_CLOSED);
  else if (!ENDINGS.includes(code)) notify(sentence(error));
}
