import type { ReplayOf } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";

/** Long enough for any browser to have read the file. */
const KEEP_URL_MS = 60_000;

export function download(replay: ReplayOf<Cards>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(replay)], { type: "application/json" }));
  link.download = `tiltyard-${replay.match}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
