import type { Emitter } from "./emitter.ts";
import type { Game } from "./game.ts";
import type {
  ContentHash,
  MatchEnd,
  MatchId,
  MatchSummary,
  MatchUpdate,
  Participant,
  Presence,
  Seat,
} from "./generated/protocol.ts";

/** How a match came about, and what hangs on it. */
export type MatchTerms = Pick<MatchSummary, "origin" | "rated" | "bots" | "region">;

export function termsOf({ origin, rated, bots, region }: MatchTerms): MatchTerms {
  return { origin, rated, bots, region };
}

/** How a move's wait ended. In each case the decision is over, and `state` shows what followed. */
export type MoveResult =
  /** The server acknowledged it, so it is durable. */
  | "applied"
  /** The clock or a bot moved for this seat first. */
  | "too_late"
  /** The match went on or ended, and no acknowledgement came. It was applied once or not at all. */
  | "past";

/** A snapshot: each change makes a new one. */
export interface MatchState<G extends Game> {
  readonly seq: number;
  readonly view: G["view"];
  readonly legal: readonly G["move"][];
  /** By seat. */
  readonly presence: readonly Presence[];
  /** The move that waits for its acknowledgement. */
  readonly pending: G["move"] | null;
  /** False from the loss of a connection until the server has sent this match again. */
  readonly synced: boolean;
  readonly end: MatchEnd | null;
}

export interface MatchEvents<G extends Game> {
  state: MatchState<G>;
  /** One input, after its `state`. Inputs that were made while offline are not told. */
  update: MatchUpdate<G["view"], G["event"], G["move"]>;
  end: MatchEnd;
}

/** One seat at one match. The same object lasts through every reconnect. */
export interface Match<G extends Game = Game> extends Pick<Emitter<MatchEvents<G>>, "on"> {
  readonly id: MatchId;
  readonly mode: string;
  readonly version: string;
  readonly content: ContentHash;
  readonly seat: Seat;
  /** By seat. */
  readonly players: readonly Participant[];
  readonly terms: MatchTerms;
  readonly state: MatchState<G>;
  /** Milliseconds, or null if that seat is not taking a turn with a deadline. */
  timeLeft(seat: Seat): number | null;
  /** Sends one of `state.legal`, and again after each reconnect until it is answered. */
  move(move: G["move"]): Promise<MoveResult>;
  /** Resolves when the match has ended, whether by this concession or before it. */
  concede(): Promise<MatchEnd>;
}
