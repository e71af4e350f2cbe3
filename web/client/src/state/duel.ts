import { signal } from "@preact/signals";
import type { Match, MatchUpdate, Seat } from "@tiltyard/sdk";
import type { Cards, Move, SeatEvent, View } from "@tiltyard/sdk/cards";
import { complain, notify } from "./notice.ts";

export type Update = MatchUpdate<View, SeatEvent, Move>;

/** A match as signals, with the inputs seen so far, from which the log and effects are drawn. */
export class Duel {
  readonly state;
  readonly updates = signal<Update[]>([]);
  readonly foeSeat: Seat;
  /** What a full clock face stands for. A match need not have its mode's present turn length. */
  longestClockMs = 1;

  constructor(readonly match: Match<Cards>) {
    this.foeSeat = 1 - match.seat;
    this.state = signal(match.state);
    this.#measureClock();
    match.on("state", (state) => {
      this.#measureClock();
      this.state.value = state;
    });
    match.on("update", (update) => {
      this.updates.value = [...this.updates.value, update];
    });
  }

  /** While offline a move is still taken: the SDK holds it until the server is back. */
  allows(move: Move): boolean {
    const cardOf = (of: Move) => (of.type === "Play" ? of.card : null);
    return this.state.value.legal.some(
      (legal) => legal.type === move.type && cardOf(legal) === cardOf(move),
    );
  }

  /** One at a time, because the next move's worth depends on what this one does. */
  make(move: Move): void {
    if (this.state.value.pending || !this.allows(move)) return;
    this.match.move(move).then((result) => {
      if (result === "too_late") notify("Time ran out before that move arrived.");
    }, complain);
  }

  #measureClock(): void {
    const left = this.match.timeLeft(this.match.state.view.active) ?? 0;
    this.longestClockMs = Math.max(this.longestClockMs, left);
  }
}
