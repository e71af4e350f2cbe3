import { signal } from "@preact/signals";
import { TiltyardError } from "@tiltyard/sdk";
import { sentence } from "../text/words.ts";

const SHOWN_MS = 5000;

const ENDINGS: readonly (TiltyardError["code"] | null)[] = [
  "closed",
  "replaced",
  "banned",
  "invalid_token",
  "expired_token",
];

/** A passing message at the top of the page. */
export const notice = signal<string | null>(null);

/** Set once it turns out that the server has moved on from this page's rules. */
export const outdated = signal(false);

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
  if (code === "reload_required") outdated.value = true;
  else if (!ENDINGS.includes(code)) notify(sentence(error));
}
