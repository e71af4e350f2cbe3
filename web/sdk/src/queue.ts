import { Deferred } from "./deferred.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type { ClientMessage, QueueRequest } from "./generated/protocol.ts";
import type { Match } from "./match.ts";

/** A wait for a match. */
export interface QueueTicket {
  readonly mode: string;
  /** Null until the server holds the ticket, and again after a drop. 0 if no bot will come. */
  readonly botAfterMs: number | null;
}

interface Wait<G extends Game> {
  request: QueueRequest;
  answer: Deferred<Match<G> | null>;
  stage: "unsent" | "sent" | "queued" | "leaving";
}

const JOIN_ERRORS: readonly TiltyardError["code"][] = [
  "unknown_mode",
  "invalid_loadout",
  "already_queued",
  "already_in_match",
  "match_not_started",
];

/** The server drops a ticket with its socket, so this keeps the request and joins again. */
export class Queue<G extends Game> {
  readonly #send: (message: ClientMessage) => void;
  readonly #changed: (ticket: QueueTicket | null) => void;
  #wait: Wait<G> | null = null;
  #open = false;

  constructor(
    send: (message: ClientMessage) => void,
    changed: (ticket: QueueTicket | null) => void,
  ) {
    this.#send = send;
    this.#changed = changed;
  }

  join(request: QueueRequest): Promise<Match<G> | null> {
    if (this.#wait) throw new TiltyardError("already_queued", "this client is already in a queue");
    const answer = new Deferred<Match<G> | null>();
    this.#wait = { request, answer, stage: "unsent" };
    this.resend();
    this.#changed({ mode: request.mode, botAfterMs: null });
    return answer.promise;
  }

  leave(): void {
    if (this.#wait?.stage === "unsent") {
      this.#take()?.resolve(null);
    } else if (this.#wait) {
      this.#wait.stage = "leaving";
      this.resend();
    }
  }

  /** Called once all of the player's matches are in: one of them may have ended the wait. */
  open(): void {
    if (this.#open) return;
    this.#open = true;
    this.resend();
  }

  resend(): void {
    if (!this.#wait || !this.#open || this.#wait.stage === "queued") return;
    if (this.#wait.stage === "leaving") {
      this.#send({ event: "QueueLeave", data: {} });
    } else {
      this.#wait.stage = "sent";
      this.#send({ event: "QueueJoin", data: this.#wait.request });
    }
  }

  dropped(): void {
    this.#open = false;
    this.left();
    if (!this.#wait || this.#wait.stage === "unsent") return;
    this.#wait.stage = "unsent";
    this.#changed({ mode: this.#wait.request.mode, botAfterMs: null });
  }

  queued(ticket: QueueTicket): void {
    if (this.#wait?.stage !== "sent") return;
    this.#wait.stage = "queued";
    this.#changed(ticket);
  }

  left(): void {
    if (this.#wait?.stage === "leaving") this.#take()?.resolve(null);
  }

  matched(match: Match<G>): void {
    if (this.#wait?.request.mode === match.mode) this.#take()?.resolve(match);
  }

  /** Returns whether the error was about the queue. */
  refused(error: TiltyardError): boolean {
    if (!JOIN_ERRORS.includes(error.code)) return false;
    // A join that was sent twice is refused once, and the ticket stands.
    const duplicate = error.code === "already_queued" && this.#wait?.stage !== "sent";
    if (!duplicate) this.abandon(error);
    return true;
  }

  abandon(error: TiltyardError): void {
    this.#take()?.reject(error);
  }

  #take(): Deferred<Match<G> | null> | undefined {
    const answer = this.#wait?.answer;
    this.#wait = null;
    if (answer) this.#changed(null);
    return answer;
  }
}
