import type { Api, MatchId } from "@tiltyard/sdk";
import { complain } from "./notice.ts";

/** Long enough for any browser to have read the file. */
const KEEP_URL_MS = 60_000;

/** A plain link cannot carry the token, so the replay is fetched and then saved. */
export function downloadReplay(api: Api, match: MatchId): void {
  api.replay(match).then((replay) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([JSON.stringify(replay)], { type: "application/json" }),
    );
    link.download = `tiltyard-${match}.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
  }, complain);
}
