import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type { ClientMessage, ErrorCode, Hello, ServerMessage } from "./generated/protocol.ts";
import { retryDelay } from "./retry.ts";
import { type Socket, WatchedSocket } from "./socket.ts";

export type Status = "connecting" | "online" | "reconnecting" | "closed";

export type Incoming<G extends Game> = ServerMessage<G["view"], G["event"], G["move"]>;

export interface LinkOptions<G extends Game> {
  heartbeatMs?: number;
  open(): Socket;
  hello(): Hello;
  received(message: Incoming<G>): void;
  dropped(): void;
  /** The server will not have this token back. No socket is opened until `reconnect`. */
  refused(error: TiltyardError): void;
}

const FINAL_ERRORS: readonly ErrorCode[] = ["replaced", "invalid_token", "expired_token", "banned"];
const CLOSE_REPLACED = 4001;
const CLOSE_SIGNED_OUT = 4003;

export type Send = (message: ClientMessage) => void;

/** Keeps a signed-in socket open, by opening another whenever one is lost. */
export class Link<G extends Game> {
  readonly #options: LinkOptions<G>;
  #socket: WatchedSocket<Incoming<G>> | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  #status: Status = "connecting";

  constructor(options: LinkOptions<G>) {
    this.#options = options;
    this.#connect();
  }

  get status(): Status {
    return this.#status;
  }

  /** Drops the message while offline. Its sender sends it again after the next `Welcome`. */
  send(message: ClientMessage): void {
    if (this.#status === "online") this.#socket?.send(message);
  }

  reconnect(): void {
    this.#hangUp();
    this.#status = "reconnecting";
    this.#retry = setTimeout(() => this.#connect(), retryDelay(this.#failures++));
    this.#options.dropped();
  }

  close(): void {
    this.#status = "closed";
    this.#hangUp();
  }

  #hangUp(): void {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#socket = null;
  }

  #connect(): void {
    this.#socket = new WatchedSocket<Incoming<G>>(
      this.#options.open(),
      {
        opened: () => this.#socket?.send({ event: "Hello", data: this.#options.hello() }),
        received: (message) => this.#receive(message),
        lost: (code) => this.#lose(code),
      },
      this.#options.heartbeatMs,
    );
  }

  #receive(message: Incoming<G>): void {
    if (message.event === "Welcome") {
      this.#status = "online";
      this.#failures = 0;
    }
    if (message.event === "Error" && FINAL_ERRORS.includes(message.data.code)) {
      this.#giveUp(TiltyardError.from(message.data));
    } else if (message.event === "Error" && this.#status !== "online") {
      // The `Hello` was refused for now, so no `Welcome` will come on this socket.
      this.reconnect();
    } else {
      this.#options.received(message);
    }
  }

  #lose(code?: number): void {
    if (code === CLOSE_REPLACED) {
      this.#giveUp(new TiltyardError("replaced", "this player connected elsewhere"));
    } else if (code === CLOSE_SIGNED_OUT) {
      this.#giveUp(new TiltyardError("invalid_token", "this player was signed out"));
    } else {
      this.reconnect();
    }
  }

  #giveUp(error: TiltyardError): void {
    this.#hangUp();
    this.#options.refused(error);
  }
}
