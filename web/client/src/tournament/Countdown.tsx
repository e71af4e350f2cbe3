import type { Poster } from "@tiltyard/sdk";
import { useTick } from "../state/use-tick.ts";
import type { Visit } from "../state/visit.ts";
import { timeSpan } from "../text/tournament.ts";
import { WHEN } from "../text/words.ts";

export function Countdown({ visit, of: { endDate } }: { visit: Visit; of: Poster }) {
  useTick();
  const end = new Date(endDate);
  const leftMs = end.getTime() - visit.client.serverNow();
  return (
    <time class="countdown" role="timer" dateTime={endDate} title={WHEN.format(end)}>
      <small class="muted">{leftMs > 0 ? "Ends in" : "Ended"}</small>{" "}
      <b>{leftMs > 0 ? timeSpan(leftMs) : "Counting…"}</b>
    </time>
  );
}
