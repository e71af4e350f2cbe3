import { batch, signal } from "@preact/signals";
import type { Step } from "@tiltyard/sdk";
import type { Cards, View } from "@tiltyard/sdk/cards";
import { attempt } from "./storage.ts";

type Steps = readonly Step<Cards>[];

const SPEEDS = [1, 2, 4];
const SPEED_KEY = "tiltyard.speed";

/** How long a step stays before the next, at normal speed. A play has a card to be read. */
const MULLIGAN_MS = 300;
const NEW_TURN_MS = 700;
const PLAY_MS = 1300;

const savedSpeed = Number(attempt(() => localStorage.getItem(SPEED_KEY)));
export const speed = signal(SPEEDS.includes(savedSpeed) ? savedSpeed : 1);

export function cycleSpeed(): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + 1] ?? 1;
  attempt(() => localStorage.setItem(SPEED_KEY, String(speed.value)));
}

/** Steps that are known already, shown one by one at a pace that a person can follow. */
export class Reel {
  readonly steps;
  /** How many steps are shown. */
  readonly position;
  readonly playing = signal(false);
  /** Steps up to here were jumped over, so their effects are not animated. */
  readonly #quietUntil;
  readonly #first: View;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(first: View, steps: Steps, position: number) {
    this.#first = first;
    this.steps = signal(steps);
    this.position = signal(position);
    this.#quietUntil = signal(position);
  }

  get atEnd(): boolean {
    return this.position.value >= this.steps.value.length;
  }

  /** The part of a scene that the position decides. */
  get moment() {
    const steps = this.steps.value.slice(0, this.position.value);
    const view = steps.at(-1)?.view ?? this.#first;
    return { steps, view, seq: steps.length, quietUntil: this.#quietUntil.value };
  }

  /** Shows the next step at once, and the others in their time. */
  play(): void {
    clearTimeout(this.#timer);
    const step = this.steps.value[this.position.value];
    batch(() => {
      if (step) this.position.value += 1;
      this.playing.value = !this.atEnd;
    });
    if (step && !this.atEnd) this.#timer = setTimeout(() => this.play(), stay(step) / speed.value);
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.playing.value = false;
  }

  seek(wanted: number): void {
    const position = Math.max(0, Math.min(wanted, this.steps.value.length));
    batch(() => {
      this.pause();
      if (position !== this.position.value + 1) this.#quietUntil.value = position;
      this.position.value = position;
    });
  }

  skip(): void {
    this.seek(this.steps.value.length);
  }
}

function stay({ view, events }: Step<Cards>): number {
  if (view.turn === 0) return MULLIGAN_MS;
  return events.some(({ type }) => type === "TurnStarted") ? NEW_TURN_MS : PLAY_MS;
}
