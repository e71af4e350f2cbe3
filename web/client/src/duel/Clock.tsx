import type { Duel } from "../state/duel.ts";
import { useTick } from "../state/use-tick.ts";

const URGENT_SECONDS = 10;

export function Clock({ duel }: { duel: Duel }) {
  useTick();
  const { synced, view } = duel.state.value;
  // Offline the count would be a guess: a restarted server sets its clocks anew.
  const left = synced ? duel.match.timeLeft(view.active) : null;
  const seconds = left === null ? null : Math.ceil(left / 1000);
  return (
    <span
      class="clock"
      role="timer"
      aria-label={seconds === null ? "No clock" : `${seconds} seconds left`}
      data-urgent={seconds !== null && seconds <= URGENT_SECONDS}
      style={{ "--share": (left ?? 0) / duel.longestClockMs }}
    >
      {seconds ?? "–"}
    </span>
  );
}
