import type { ClientMessage } from "./generated/protocol.ts";
import { HEARTBEAT_MS } from "./limits.ts";

/** What the SDK needs of a WebSocket. The global one fits. */
export interface Socket {
  readonly readyState: number;
  send(frame: string): void;
  close(): void;
  addEventListener(name: "open" | "error", listener: () => void): void;
  addEventListener(name: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(name: "close", listener: (event: { code: number }) => void): void;
}

export type SocketConstructor = new (url: string) => Socket;

export interface SocketHandlers<Message> {
  opened(): void;
  received(message: Message): void;
  /** With the close code, if there was one. Nothing is called after this. */
  lost(code?: number): void;
}

const OPEN = 1;

/** One socket's life: JSON frames, and a heartbeat, since a browser cannot see protocol pings. */
export class WatchedSocket<Message> {
  readonly #socket: Socket;
  readonly #heartbeat: ReturnType<typeof setInterval>;
  #handlers: SocketHandlers<Message> | null;
  #heard = true;

  constructor(socket: Socket, handlers: SocketHandlers<Message>, heartbeatMs = HEARTBEAT_MS) {
    this.#socket = socket;
    this.#handlers = handlers;
    this.#heartbeat = setInterval(() => this.#beat(), heartbeatMs);
    socket.addEventListener("open", () => this.#handlers?.opened());
    socket.addEventListener("message", ({ data }) => this.#receive(data));
    socket.addEventListener("close", ({ code }) => this.#lose(code));
    socket.addEventListener("error", () => this.#lose());
  }

  send(message: ClientMessage): void {
    if (this.#socket.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Does not wait for the closing handshake, which a dead connection never finishes. */
  close(): void {
    this.#handlers = null;
    clearInterval(this.#heartbeat);
    this.#socket.close();
  }

  #receive(frame: unknown): void {
    this.#heard = true;
    if (typeof frame !== "string") return;
    let message: Message;
    try {
      message = JSON.parse(frame);
    } catch {
      this.#lose();
      return;
    }
    this.#handlers?.received(message);
  }

  #beat(): void {
    if (this.#heard) {
      this.#heard = false;
      this.send({ event: "ClockPing", data: { sent: Date.now() } });
    } else {
      this.#lose();
    }
  }

  #lose(code?: number): void {
    const handlers = this.#handlers;
    if (!handlers) return;
    this.close();
    handlers.lost(code);
  }
}
