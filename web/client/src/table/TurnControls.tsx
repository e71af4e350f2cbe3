import { useTick } from "../state/use-tick.ts";
import type { Board } from "./board.ts";

const URGENT_SECONDS = 10;

export function TurnControls({ board }: { board: Board }) {
  const { duel, state } = board;
  const mayEnd = duel.allows({ type: "EndTurn" });
  return (
    <section class="turn" aria-label="Turn" data-own={board.own.active}>
      <Clock board={board} />
      <p role="status">{status(board)}</p>
      {state.view.turn > 0 && (
        <button
          type="button"
          class="button primary end-turn"
          aria-disabled={!mayEnd || state.pending !== null}
          data-spent={mayEnd && state.legal.length === 1}
          data-waiting={!mayEnd}
          onClick={() => duel.make({ type: "EndTurn" })}
        >
          End turn
        </button>
      )}
    </section>
  );
}

function status({ own, foe, state }: Board): string {
  if (!state.synced && state.pending) return "Move held until reconnected";
  if (own.active) return "Your turn";
  return foe.presence === "away" && !foe.player.bot
    ? "Waiting for your foe to return"
    : "Foe’s turn";
}

function Clock({ board: { duel, state } }: { board: Board }) {
  useTick();
  // Offline the count would be a guess: a restarted server sets its clocks anew.
  const left = state.synced ? duel.match.timeLeft(state.view.active) : null;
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
