import { batch, signal } from "@preact/signals";
import type { ArenaFight, FightAnswer, Player } from "@tiltyard/sdk";
import type { Cards, Move } from "@tiltyard/sdk/cards";
import { type Scene, withRival } from "../table/scene.ts";
import { complain } from "./notice.ts";
import { Reel } from "./reel.ts";

/** An arena fight as signals. The AI answers at once, so the table runs behind the fight. */
export class PacedFight {
  readonly reel: Reel;
  readonly answer = signal<FightAnswer | null>(null);
  /** Why the server will not take the result. */
  readonly refusal = signal<unknown>(null);
  readonly #state;
  readonly #hint = signal<Move | null>(null);
  readonly #player: Player;

  constructor(
    readonly fight: ArenaFight<Cards>,
    player: Player,
  ) {
    const { view, steps } = fight.state;
    this.#player = player;
    this.#state = signal(fight.state);
    this.reel = new Reel(view, steps, steps.length);
    fight.on("state", (state) =>
      batch(() => {
        this.#state.value = state;
        this.#hint.value = null;
        this.reel.steps.value = state.steps;
        this.reel.play();
      }),
    );
    fight.answer.then(
      (answer) => {
        this.answer.value = answer;
      },
      (error) => {
        this.refusal.value = error;
      },
    );
  }

  /** True as soon as the result is settled, though the table may have steps left to show. */
  get decided(): boolean {
    return this.#state.value.won !== null;
  }

  get scene(): Scene {
    const { content, ticket } = this.fight;
    const { atEnd, moment } = this.reel;
    return {
      ...moment,
      content,
      version: ticket.version,
      players: withRival([{ ...this.#player, bot: false }], ticket.opponent),
      over: atEnd && this.decided,
      control: {
        legal: atEnd ? this.#state.value.legal : [],
        pending: null,
        hint: this.#hint.value,
        make: (move) => this.#make(move),
      },
    };
  }

  askHint(): void {
    this.#hint.value = this.fight.hint();
  }

  giveUp(): void {
    void this.fight.giveUp();
    this.reel.skip();
  }

  close(): void {
    this.reel.pause();
    this.fight.close();
  }

  #make(move: Move): void {
    try {
      this.fight.play(move);
    } catch (error) {
      complain(error);
      this.reel.skip();
    }
  }
}
