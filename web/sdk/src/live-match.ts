import { Emitter } from "./emitter.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type {
  ContentHash,
  MatchEnd,
  MatchId,
  MatchStart,
  MatchUpdate,
  Participant,
  Presence,
  Seat,
} from "./generated/protocol.ts";
import type { Send } from "./link.ts";
import {
  type Match,
  type MatchEvents,
  type MatchState,
  type MatchTerms,
  type MoveResult,
  termsOf,
} from "./match.ts";

type Start<G extends Game> = MatchStart<G["view"], G["move"]>;
type Update<G extends Game> = MatchUpdate<G["view"], G["event"], G["move"]>;

/** A `Match`, with the methods by which the client feeds it. */
export class LiveMatch<G extends Game> extends Emitter<MatchEvents<G>> implements Match<G> {
  readonly id: MatchId;
  readonly mode: string;
  readonly version: string;
  readonly content: ContentHash;
  readonly seat: Seat;
  readonly players: readonly Participant[];
  readonly terms: MatchTerms;
  readonly #send: Send;
  #state: MatchState<G>;
  #deadlines: Map<Seat, number>;
  /** `unseen` is set once inputs were made while offline: this move may be among them. */
  #move: { seq: number; unseen: boolean; answer: PromiseWithResolvers<MoveResult> } | null = null;
  #concession: PromiseWithResolvers<MatchEnd> | null = null;
  #abandoned: TiltyardError | null = null;

  constructor(start: Start<G>, send: Send) {
    super();
    this.id = start.match;
    this.mode = start.mode;
    this.version = start.version;
    this.content = start.content;
    this.seat = start.seat;
    this.players = start.players;
    this.terms = termsOf(start);
    this.#send = send;
    this.#deadlines = deadlines(start);
    const { seq, view, legal, presence } = start;
    this.#state = { seq, view, legal, presence, pending: null, synced: true, end: null };
  }

  get state(): MatchState<G> {
    return this.#state;
  }

  timeLeft(seat: Seat): number | null {
    const deadline = this.#deadlines.get(seat);
    return deadline === undefined ? null : Math.max(0, deadline - performance.now());
  }

  async move(move: G["move"]): Promise<MoveResult> {
    if (this.#state.end) return "past";
    if (this.#abandoned) throw this.#abandoned;
    if (this.#move) throw new TiltyardError("move_pending", "a move is on its way", this.id);
    const answer = Promise.withResolvers<MoveResult>();
    this.#move = { seq: this.#state.seq, unseen: false, answer };
    this.#change({ pending: move });
    this.#sendMove();
    return answer.promise;
  }

  async concede(): Promise<MatchEnd> {
    if (this.#state.end) return this.#state.end;
    if (this.#abandoned) throw this.#abandoned;
    this.#concession ??= Promise.withResolvers();
    this.#sendConcession();
    return this.#concession.promise;
  }

  /** Safe at any time: a move keeps its first `seq`, so the server takes it at most once. */
  resend(): void {
    this.#sendMove();
    this.#sendConcession();
  }

  dropped(): void {
    if (this.#state.synced) this.#change({ synced: false });
  }

  resumed(start: Start<G>): void {
    const { seq, view, legal, presence } = start;
    if (this.#move && seq > this.#state.seq) this.#move.unseen = true;
    this.#deadlines = deadlines(start);
    this.#state = { ...this.#state, seq, view, legal, presence, synced: true };
    this.resend();
    this.emit("state", this.#state);
  }

  /** Returns false if an update is missing before this one. */
  updated(update: Update<G>): boolean {
    const { seq, view = this.#state.view, legal, by, cause } = update;
    if (seq <= this.#state.seq) return true;
    if (seq !== this.#state.seq + 1) return false;
    if (by === this.seat && cause !== "concede") {
      const overtaken = this.#move?.unseen ? "past" : "too_late";
      this.#takeMove()?.resolve(cause === "player" ? "applied" : overtaken);
    }
    this.#deadlines = deadlines(update);
    this.#change({ seq, view, legal });
    this.emit("update", update);
    return true;
  }

  seatChanged(seat: Seat, presence: Presence): void {
    this.#change({ presence: this.#state.presence.with(seat, presence) });
  }

  refused(error: TiltyardError): void {
    // The `MatchEnd` settles everything.
    if (error.code === "match_over") return;
    if (error.code === "stale_move") {
      // Errors name no `seq`. While nothing has followed the move, this answers an older copy.
      if (this.#move?.seq === this.#state.seq) return;
      this.#takeMove()?.resolve("past");
    } else if (this.#move) {
      this.#takeMove()?.reject(error);
    } else {
      this.#concession?.reject(error);
      this.#concession = null;
    }
    this.emit("state", this.#state);
  }

  ended(end: MatchEnd): void {
    this.#takeMove()?.resolve("past");
    this.#concession?.resolve(end);
    this.#deadlines.clear();
    this.#change({ legal: [], end });
    this.emit("end", end);
  }

  abandon(error: TiltyardError): void {
    this.#abandoned = error;
    this.#takeMove()?.reject(error);
    this.#concession?.reject(error);
    this.#change({ synced: false });
  }

  #sendMove(): void {
    if (!this.#move || !this.#state.synced) return;
    const data = { match: this.id, seq: this.#move.seq, move: this.#state.pending };
    this.#send({ event: "Move", data });
  }

  #sendConcession(): void {
    if (!this.#concession || !this.#state.synced) return;
    this.#send({ event: "Concede", data: { match: this.id } });
  }

  #takeMove(): PromiseWithResolvers<MoveResult> | undefined {
    const answer = this.#move?.answer;
    this.#move = null;
    this.#state = { ...this.#state, pending: null };
    return answer;
  }

  #change(changes: Partial<MatchState<G>>): void {
    this.#state = { ...this.#state, ...changes };
    this.emit("state", this.#state);
  }
}

/** On the monotonic clock, so a device with the wrong time still counts down rightly. */
function deadlines({ clocks }: Pick<Start<Game>, "clocks">): Map<Seat, number> {
  const now = performance.now();
  return new Map(clocks.flatMap(({ seat, ms }) => (ms === null ? [] : [[seat, now + ms]])));
}
