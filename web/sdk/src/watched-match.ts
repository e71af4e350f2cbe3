import { Emitter } from "./emitter.ts";
import type { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type {
  ContentHash,
  Finale,
  MatchId,
  Participant,
  WatchStart,
  WatchUpdate,
} from "./generated/protocol.ts";
import { type MatchTerms, termsOf } from "./match.ts";

/** A snapshot: each change makes a new one. */
export interface WatchState<G extends Game> {
  readonly seq: number;
  /** The game's public view. */
  readonly view: G["view"];
  /** False from the loss of a connection until the server has sent this match again. */
  readonly synced: boolean;
  readonly end: Finale | null;
  /** Why no more will come of a match that has not been seen to end. */
  readonly stoppedBy: TiltyardError | null;
}

export interface WatchEvents<G extends Game> {
  state: WatchState<G>;
  /** One input, after its `state`. Inputs that were made while offline are not told. */
  update: WatchUpdate<G["view"], G["event"]>;
  end: Finale;
}

/** A match as a spectator sees it. The same object lasts through every reconnect. */
export type WatchedMatch<G extends Game = Game> = Omit<
  Broadcast<G>,
  "change" | "updated" | "ended"
>;

/** A `WatchedMatch`, with the methods by which the client feeds it. */
export class Broadcast<G extends Game> extends Emitter<WatchEvents<G>> {
  readonly id: MatchId;
  readonly mode: string;
  readonly version: string;
  readonly content: ContentHash;
  /** By seat. */
  readonly players: readonly Participant[];
  readonly terms: MatchTerms;
  /** How far spectators are behind the players. */
  readonly delayMs: number;
  #state: WatchState<G>;

  constructor(start: WatchStart<G["view"]>) {
    super();
    this.id = start.match;
    this.mode = start.mode;
    this.version = start.version;
    this.content = start.content;
    this.players = start.players;
    this.terms = termsOf(start);
    this.delayMs = start.delayMs;
    this.#state = { seq: start.seq, view: start.view, synced: true, end: null, stoppedBy: null };
  }

  get state(): WatchState<G> {
    return this.#state;
  }

  change(changes: Partial<WatchState<G>>): void {
    this.#state = { ...this.#state, ...changes };
    this.emit("state", this.#state);
  }

  /** Each update has the whole view, so a gap does no harm. */
  updated(update: WatchUpdate<G["view"], G["event"]>): void {
    if (update.seq <= this.#state.seq) return;
    this.change({ seq: update.seq, view: update.view });
    this.emit("update", update);
  }

  ended(end: Finale): void {
    this.change({ end });
    this.emit("end", end);
  }
}
