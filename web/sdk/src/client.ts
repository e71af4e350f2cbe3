import { Api } from "./api.ts";
import { Emitter } from "./emitter.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type { ClientMessage, MatchEnd, MatchId, MatchStart } from "./generated/protocol.ts";
import { endpoint } from "./http.ts";
import { MAX_RESUMED, RESEND_MS } from "./limits.ts";
import { type Incoming, Link, type Status } from "./link.ts";
import { LiveMatch } from "./live-match.ts";
import type { Match } from "./match.ts";
import { Queue, type QueueTicket } from "./queue.ts";
import type { SocketConstructor } from "./socket.ts";

export interface ClientOptions {
  /** The server's HTTP address. */
  url: string;
  token: string;
  /** The last value of the event `live`, from an earlier run. */
  resume?: readonly MatchId[];
  /** Needed where there is no global one, as in Node 20. */
  WebSocket?: SocketConstructor;
  heartbeatMs?: number;
}

export interface ClientEvents<G extends Game> {
  status: Status;
  ticket: QueueTicket | null;
  /** Once for each match: a new one, or one that the player was already in. */
  match: Match<G>;
  /** A match ended. One from `resume` may end without ever having come as a `match`. */
  end: MatchEnd;
  /** The matches not known to have ended. Store them, and pass them as `resume` next time. */
  live: MatchId[];
  /** A refusal that answers no call. */
  error: TiltyardError;
}

/** One player's connection. It connects at once, and stays connected until it is closed. */
export class Client<G extends Game = Game> extends Emitter<ClientEvents<G>> {
  readonly api: Api<G>;
  readonly #link: Link<G>;
  readonly #queue: Queue<G>;
  /** Null for a match that is known only by its id. */
  readonly #live = new Map<MatchId, LiveMatch<G> | null>();
  /** Matches that `Welcome` listed and that have yet to come. */
  #announced = new Set<MatchId>();
  #resend: ReturnType<typeof setTimeout> | undefined;
  #closedBy: TiltyardError | null = null;
  readonly #send = (message: ClientMessage): void => this.#link.send(message);

  constructor({ url, token, resume = [], heartbeatMs, ...options }: ClientOptions) {
    super();
    const WebSocket = options.WebSocket ?? globalThis.WebSocket;
    if (!WebSocket) throw new TypeError("there is no global WebSocket: pass one as an option");
    for (const id of resume) this.#live.set(id, null);
    this.api = new Api(url, token);
    this.#queue = new Queue(this.#send, (ticket) => this.emit("ticket", ticket));
    this.#link = new Link<G>({
      heartbeatMs,
      open: () => new WebSocket(endpoint(url, "v1/ws").replace(/^http/, "ws")),
      hello: () => ({ token, resume: [...this.#live.keys()].slice(-MAX_RESUMED), views: true }),
      received: (message) => this.#receive(message),
      dropped: () => this.#dropped(),
      refused: (error) => this.#close(error),
    });
  }

  get status(): Status {
    return this.#link.status;
  }

  /** Why the status is "closed". */
  get closedBy(): TiltyardError | null {
    return this.#closedBy;
  }

  /**
   * Waits for a match, through any reconnects, and resolves to null if the queue was left. With no
   * loadout, the saved one is used.
   */
  async joinQueue(mode: string, loadout?: G["loadout"]): Promise<Match<G> | null> {
    if (this.#closedBy) throw this.#closedBy;
    return this.#queue.join({ mode, loadout });
  }

  /** A match that was already being made still starts. */
  leaveQueue(): void {
    this.#queue.leave();
  }

  /** Stops waiting for a match. If the server sends it after all, it comes as a new `match`. */
  forget(id: MatchId): void {
    this.#live.get(id)?.abandon(new TiltyardError("closed", "the match was forgotten", id));
    if (this.#live.delete(id)) this.emit("live", [...this.#live.keys()]);
  }

  /** Concedes nothing: the player's matches go on. */
  close(): void {
    this.#close(new TiltyardError("closed", "the client was closed"));
  }

  #receive({ event, data }: Incoming<G>): void {
    switch (event) {
      case "Welcome":
        this.#announced = new Set(data.matches);
        this.emit("status", "online");
        break;
      case "Queued":
        this.#queue.queued(data);
        break;
      case "QueueLeft":
        this.#queue.left();
        break;
      case "MatchStart":
        this.#started(data);
        break;
      case "MatchUpdate":
        if (this.#live.get(data.match)?.updated(data) === false) this.#link.reconnect();
        break;
      case "SeatUpdate":
        this.#live.get(data.match)?.seatChanged(data.seat, data.presence);
        break;
      case "MatchEnd":
        this.#ended(data);
        break;
      case "Error":
        this.#refused(TiltyardError.from(data));
        break;
    }
    if (this.status === "online" && this.#announced.size === 0) this.#queue.open();
  }

  #started(start: MatchStart<G["view"], G["move"]>): void {
    this.#announced.delete(start.match);
    const known = this.#live.get(start.match);
    if (known) {
      known.resumed(start);
      return;
    }
    const match = new LiveMatch<G>(start, this.#send);
    this.#live.set(match.id, match);
    this.#queue.matched(match);
    this.emit("live", [...this.#live.keys()]);
    this.emit("match", match);
  }

  #ended(end: MatchEnd): void {
    const match = this.#live.get(end.match);
    const announced = this.#announced.delete(end.match);
    if (!this.#live.delete(end.match) && !announced) return;
    match?.ended(end);
    this.emit("end", end);
    this.emit("live", [...this.#live.keys()]);
  }

  #refused(error: TiltyardError): void {
    // `Welcome` may have listed it while it was still starting.
    if (error.code === "match_not_started" && error.match) this.#announced.delete(error.match);
    // The queue comes first: `already_in_match` names a match, but it answers a join.
    if (this.#queue.refused(error)) return;
    const match = error.match && this.#live.get(error.match);
    if (error.transient) {
      // Such an error need not say what it refused, so all that is unanswered goes again.
      this.#resend ??= setTimeout(() => this.#resendAll(), RESEND_MS);
    } else if (match) {
      match.refused(error);
    } else if (error.code !== "match_over" && error.code !== "stale_move") {
      this.emit("error", error);
    }
  }

  #resendAll(): void {
    this.#resend = undefined;
    this.#queue.resend();
    for (const match of this.#live.values()) match?.resend();
  }

  #dropped(): void {
    this.#queue.dropped();
    for (const match of this.#live.values()) match?.dropped();
    this.emit("status", this.status);
  }

  #close(error: TiltyardError): void {
    if (this.#closedBy) return;
    this.#closedBy = error;
    this.#link.close();
    clearTimeout(this.#resend);
    this.#queue.abandon(error);
    for (const match of this.#live.values()) match?.abandon(error);
    this.emit("status", "closed");
  }
}
