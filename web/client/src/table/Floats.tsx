import type { Seat, SeatEvent } from "@tiltyard/sdk/cards";
import { LASTING } from "../text/lasting.ts";
import type { Board } from "./board.ts";

/** The numbers that rise from a crest. The log says the same to a screen reader. */
export function Floats({ board, seat }: { board: Board; seat: Seat }) {
  return (
    <div class="floats" aria-hidden="true">
      {board.animated.flatMap(({ seq, events }) =>
        events
          .filter((event) => event.seat === seat)
          .flatMap((event) => float(event) ?? [])
          .map(({ kind, text }, order) => (
            <span
              key={`${seq}-${order}`}
              class={`float kind-${kind}`}
              style={{ "--order": order, "--sway": ((seq + order) % 3) - 1 }}
              data-word={/[a-z]/.test(text)}
            >
              {text}
            </span>
          )),
      )}
    </div>
  );
}

/** The `seq` of the latest damage. As a key, it restarts the animation with each blow. */
export function lastBlow(board: Board, seat: Seat): number | undefined {
  return board.animated.findLast(({ events }) =>
    events.some((event) => event.type === "Damaged" && event.seat === seat && event.amount > 0),
  )?.seq;
}

function float(event: SeatEvent): { kind: string; text: string } | null {
  switch (event.type) {
    case "Damaged":
      return { kind: event.source, text: event.amount ? `−${event.amount}` : "0" };
    case "Healed":
      return event.amount ? { kind: "regrowth", text: `+${event.amount}` } : null;
    case "Armoured":
      return { kind: "bulwark", text: `+${event.amount}` };
    case "Warded":
      return { kind: "ward", text: "Warded" };
    case "Shattered":
      return { kind: "bulwark", text: "Shattered" };
    case "Discarded":
      return { kind: "fatigue", text: "Discard" };
    case "Overdrew":
      return { kind: "fatigue", text: "Hand full" };
    case "LastingGained":
      return { kind: event.kind, text: LASTING[event.kind].name };
    default:
      return null;
  }
}
