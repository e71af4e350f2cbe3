import type { ReplayOf } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { saveFile } from "../common/save-file.ts";

export function download(replay: ReplayOf<Cards>): void {
  const file = new Blob([JSON.stringify(replay)], { type: "application/json" });
  saveFile(`tiltyard-${replay.match}.json`, file);
}
