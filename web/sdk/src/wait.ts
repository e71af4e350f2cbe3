import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type {
  ClientMessage,
  MatchId,
  PartyStatus,
  PlayerId,
  QueueStatus,
  RoomStatus,
} from "./generated/protocol.ts";
import type { Send } from "./link.ts";
import type { Match } from "./match.ts";

/** A wait in a queue. */
export interface QueueTicket {
  readonly mode: string;
  /** Null until the server holds the ticket, which takes a whole party, and again after a drop. */
  readonly status: QueueStatus | null;
  /** When the wait began, by `performance.now()`. */
  readonly since: number;
}

/** A wait for a private match. It has either an `invite` or a `rematch`. */
export interface Room {
  readonly invite: string | null;
  readonly rematch: MatchId | null;
  /** Null until the server has given a seat, and again after a drop. */
  readonly status: RoomStatus | null;
}

export interface WaitHandlers {
  ticket(ticket: QueueTicket | null): void;
  room(room: Room | null): void;
  /** The wait was ended, and not by this client. */
  withdrawn(by: PlayerId | null): void;
}

export type WaitRequest = Extract<ClientMessage, { event: "QueueJoin" | "InviteJoin" | "Rematch" }>;

interface Wish<G extends Game> {
  request: WaitRequest;
  answer: PromiseWithResolvers<Match<G> | null>;
  stage: "unsent" | "sent" | "held" | "leaving";
  withBots: boolean;
}

/** These can end a wait at any stage, and answer nothing else. */
const WAIT_ERRORS: readonly TiltyardError["code"][] = [
  "unknown_mode",
  "unknown_region",
  "invalid_loadout",
  "party_too_large",
  "already_queued",
  "already_in_match",
  "match_not_started",
];

/** These answer a move that came too late, whatever has been asked since. */
export const LATE_MOVE_ERRORS: readonly TiltyardError["code"][] = ["match_over", "stale_move"];

/** The server ends a wait with its socket, so this keeps the request and asks again. */
export class Wait<G extends Game> {
  readonly #send: Send;
  readonly #handlers: WaitHandlers;
  #wish: Wish<G> | null = null;

  constructor(send: Send, handlers: WaitHandlers) {
    this.#send = send;
    this.#handlers = handlers;
  }

  /** Whether the request is on its way, and has no answer yet. */
  get asking(): boolean {
    return this.#wish?.stage === "sent";
  }

  get forQueue(): boolean {
    return this.#wish?.request.event === "QueueJoin";
  }

  begin(request: WaitRequest): Promise<Match<G> | null> {
    if (this.#wish) throw new TiltyardError("already_queued", "this client is already waiting");
    const answer = Promise.withResolvers<Match<G> | null>();
    this.#wish = { request, answer, stage: "unsent", withBots: false };
    this.#tellUnheld(request);
    return answer.promise;
  }

  leave(): void {
    if (this.#wish?.stage === "unsent") {
      this.#take()?.resolve(null);
    } else if (this.#wish) {
      this.#wish.stage = "leaving";
      this.resend();
    }
  }

  startWithBots(): void {
    if (this.#wish?.request.event !== "InviteJoin") return;
    this.#wish.withBots = true;
    if (this.#wish.stage === "held") this.resend();
  }

  ask(): void {
    if (this.#wish?.stage !== "unsent") return;
    this.#wish.stage = "sent";
    this.resend();
  }

  resend(): void {
    const wish = this.#wish;
    if (wish?.stage === "sent") this.#send(wish.request);
    if (wish?.stage === "leaving") this.#send({ event: "QueueLeave", data: {} });
    if (wish?.stage === "held" && wish.withBots) this.#send({ event: "InviteStart", data: {} });
  }

  dropped(): void {
    if (this.#wish?.stage === "leaving") this.#take()?.resolve(null);
    if (!this.#wish || this.#wish.stage === "unsent") return;
    this.#wish.stage = "unsent";
    this.#tellUnheld(this.#wish.request);
  }

  queued(status: QueueStatus): void {
    if (!this.forQueue || !this.#hold()) return;
    const since = performance.now() - status.waitedMs;
    this.#handlers.ticket({ mode: status.mode, status, since });
  }

  /** In a party, being shown as ready is all the answer that a join gets at first. */
  partyChanged({ members }: PartyStatus, self: PlayerId | undefined): void {
    if (this.forQueue && members.some(({ player, ready }) => player.id === self && ready)) {
      this.#hold();
    }
  }

  seated(status: RoomStatus): void {
    const first = this.asking;
    if (this.forQueue || !this.#hold()) return;
    if (first) this.resend();
    this.#handlers.room({ invite: status.invite, rematch: status.rematch, status });
  }

  left(by: PlayerId | null, self: PlayerId | undefined): void {
    const stage = this.#wish?.stage;
    // Before the request has an answer, one's own leaving is that of an earlier wait.
    const withdrawn = stage === "held" || (stage === "sent" && by !== null && by !== self);
    if (withdrawn || stage === "leaving") this.#take()?.resolve(null);
    if (withdrawn) this.#handlers.withdrawn(by);
  }

  /** A player is in one place at a time, so any match ends the wait. */
  matched(match: Match<G>): void {
    const request = this.#wish?.request;
    const wanted =
      request?.event === "QueueJoin"
        ? match.mode === request.data.mode
        : match.terms.origin === "private";
    if (wanted) this.#take()?.resolve(match);
    else this.abandon(new TiltyardError("already_in_match", "another match began", match.id));
  }

  /** Returns whether the error was about the wait. */
  refused(error: TiltyardError): boolean {
    if (!this.#concerns(error)) return false;
    // A request that was sent twice is refused once, and the wait stands.
    const duplicate = error.code === "already_queued" && !this.asking;
    if (!duplicate) this.abandon(error);
    return true;
  }

  abandon(error: TiltyardError): void {
    this.#take()?.reject(error);
  }

  #concerns({ code, match }: TiltyardError): boolean {
    if (WAIT_ERRORS.includes(code)) return true;
    if (!this.#wish || this.#wish.stage === "unsent") return false;
    if (code === "mode_closed") return true;
    const { event, data } = this.#wish.request;
    if (match === undefined)
      return this.asking || (event === "InviteJoin" && code === "unknown_code");
    return event === "Rematch" && data.match === match && !LATE_MOVE_ERRORS.includes(code);
  }

  /** Returns whether the server now holds a wait that is still wanted. */
  #hold(): boolean {
    if (this.#wish?.stage === "sent") this.#wish.stage = "held";
    return this.#wish?.stage === "held";
  }

  #tellUnheld({ event, data }: WaitRequest): void {
    if (event === "QueueJoin") {
      this.#handlers.ticket({ mode: data.mode, status: null, since: performance.now() });
    } else if (event === "InviteJoin") {
      this.#handlers.room({ invite: data.code, rematch: null, status: null });
    } else {
      this.#handlers.room({ invite: null, rematch: data.match, status: null });
    }
  }

  #take(): PromiseWithResolvers<Match<G> | null> | undefined {
    const wish = this.#wish;
    this.#wish = null;
    if (wish?.request.event === "QueueJoin") this.#handlers.ticket(null);
    else if (wish) this.#handlers.room(null);
    return wish?.answer;
  }
}
