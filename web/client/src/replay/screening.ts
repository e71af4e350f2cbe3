import { signal } from "@preact/signals";
import type { Engine, ReplayOf, Seat } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { Reel } from "../state/reel.ts";
import { type Scene, withRival } from "../table/scene.ts";

/** A replay, as seen from one seat at a time. */
export class Screening {
  readonly #engine: Engine<Cards>;
  readonly #reel;

  constructor(
    engine: Engine<Cards>,
    readonly replay: ReplayOf<Cards>,
    seat: Seat,
  ) {
    this.#engine = engine;
    this.#reel = signal(this.#film(seat, 0));
  }

  get reel(): Reel {
    return this.#reel.value;
  }

  get scene(): Scene {
    const { content, version, players, arena } = this.replay;
    const { moment, atEnd } = this.reel;
    const named = withRival(players, arena?.opponent);
    return { ...moment, content, version, players: named, over: atEnd, control: null };
  }

  /** The moment stays the same. */
  takeSeat(seat: Seat): void {
    this.reel.pause();
    this.#reel.value = this.#film(seat, this.reel.position.value);
  }

  /** At the end, playing starts over. */
  toggle(): void {
    const { reel } = this;
    if (reel.playing.value) {
      reel.pause();
      return;
    }
    if (reel.atEnd) reel.seek(0);
    reel.play();
  }

  #film(seat: Seat, position: number): Reel {
    const { first, steps } = this.#engine.playback(this.replay, seat);
    return new Reel(first, steps, position);
  }
}
