import { signal } from "@preact/signals";
import type { WatchedMatch } from "@tiltyard/sdk";
import type { Cards, Content } from "@tiltyard/sdk/cards";
import type { Scene, Told } from "../table/scene.ts";

/** A watched match as signals, with the inputs seen so far. */
export class Viewing {
  readonly state;
  readonly #steps = signal<Told[]>([]);

  constructor(readonly match: WatchedMatch<Cards>) {
    this.state = signal(match.state);
    match.on("state", (state) => {
      this.state.value = state;
    });
    match.on("update", (update) => {
      this.#steps.value = [...this.#steps.value, update];
    });
  }

  scene(content: Content): Scene {
    const { view, seq, end } = this.state.value;
    const { version, players } = this.match;
    const steps = this.#steps.value;
    return {
      content,
      version,
      players,
      view,
      seq,
      steps,
      quietUntil: 0,
      over: !!end,
      control: null,
    };
  }
}
