import type { Game } from "./game.ts";
import type { ContentHash, MatchId, PlayerId, Ticket } from "./generated/protocol.ts";

/** Where fights outlast a reload. `localStorage` fits. */
export interface FightStore {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

export type FightTicket<G extends Game> = Omit<Ticket<never, G["fighter"]>, "content">;

export interface FightLog<G extends Game> {
  ticket: FightTicket<G>;
  moves: G["move"][];
  hashes: number[];
  /** Null while the fight goes on. After that, the log is a result that waits to be sent. */
  won: boolean | null;
}

export interface KnownContent<G extends Game> {
  hash: ContentHash;
  content: G["content"];
}

/** Apart from the logs, because it is large and they are written after every move. */
const CONTENT_KEY = "tiltyard.content";

/** One player's place in a store, which other players and other tabs may share. */
export class Logbook<G extends Game> {
  readonly #store: FightStore;
  readonly #key: string;

  constructor(player: PlayerId, store: FightStore = memoryStore()) {
    this.#store = store;
    // A player has one ticket at a time.
    this.#key = `tiltyard.fight.${player}`;
  }

  /** The stored log; with `match`, only if it is that fight's. */
  read(match?: MatchId): FightLog<G> | null {
    const log = this.#get<FightLog<G>>(this.#key);
    const whole = log?.ticket?.match && Array.isArray(log.moves) && log.won !== undefined;
    return whole && (!match || log.ticket?.match === match) ? (log as FightLog<G>) : null;
  }

  /** For the ticket that the server calls open: it takes the place of any other. */
  begin(ticket: FightTicket<G>): FightLog<G> {
    const log = { moves: [], hashes: [], won: null, ...this.read(ticket.match), ticket };
    this.#set(this.#key, log);
    return log;
  }

  /** A tab that has fallen a whole fight behind must not overwrite the newer one. */
  update(log: FightLog<G>): void {
    const stored = this.read();
    if (!stored || stored.ticket.match === log.ticket.match) this.#set(this.#key, log);
  }

  erase(match: MatchId): void {
    if (this.read(match)) attempt(() => this.#store.removeItem(this.#key));
  }

  knownContent(): KnownContent<G> | null {
    const { hash, content } = this.#get<KnownContent<G>>(CONTENT_KEY) ?? {};
    return hash && content ? { hash, content } : null;
  }

  keepContent(known: KnownContent<G>): void {
    this.#set(CONTENT_KEY, known);
  }

  #get<Value>(key: string): Partial<Value> | null {
    return attempt(() => JSON.parse(this.#store.getItem(key) ?? "null"));
  }

  #set(key: string, value: unknown): void {
    attempt(() => this.#store.setItem(key, JSON.stringify(value)));
  }
}

/** A store can be blocked, full or garbled, and the fight in memory must go on. */
function attempt<Value>(use: () => Value): Value | null {
  try {
    return use();
  } catch {
    return null;
  }
}

function memoryStore(): FightStore {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}
