import { signal } from "@preact/signals";
import type { Match } from "@tiltyard/sdk";
import type { Cards, Content, Move } from "@tiltyard/sdk/cards";
import type { Scene, Told } from "../table/scene.ts";
import { complain, notify } from "./notice.ts";

/** A match as signals, with the inputs seen so far, from which the log and effects are drawn. */
export class Duel {
  readonly state;
  /** What a full clock face stands for. A match need not have its mode's present turn length. */
  longestClockMs = 1;
  readonly #steps = signal<Told[]>([]);

  constructor(readonly match: Match<Cards>) {
    this.state = signal(match.state);
    this.#measureClock();
    match.on("state", (state) => {
      this.#measureClock();
      this.state.value = state;
    });
    match.on("update", (update) => {
      this.#steps.value = [...this.#steps.value, update];
    });
  }

  scene(content: Content): Scene {
    const { view, seq, legal, pending, presence, end } = this.state.value;
    const { version, players } = this.match;
    return {
      content,
      version,
      players,
      presence,
      view,
      seq,
      steps: this.#steps.value,
      quietUntil: 0,
      over: end !== null,
      control: { legal, pending, hint: null, make: (move) => this.#make(move) },
    };
  }

  /**
   * One at a time, because the next move's worth depends on what this one does. While offline a
   * move is still taken: the SDK holds it until the server is back.
   */
  #make(move: Move): void {
    if (this.state.value.pending) return;
    this.match.move(move).then((result) => {
      if (result === "too_late") notify("Time ran out before that move arrived.");
    }, complain);
  }

  #measureClock(): void {
    const left = this.match.timeLeft(this.match.state.view.active) ?? 0;
    this.longestClockMs = Math.max(this.longestClockMs, left);
  }
}
