import type { Api } from "./api.ts";
import { ArenaFight } from "./arena-fight.ts";
import { Emitter } from "./emitter.ts";
import type { Engine } from "./engine.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type { FightAnswer, FightResult, MatchId, PlayerId } from "./generated/protocol.ts";
import { type FightLog, type FightStore, Logbook } from "./logbook.ts";
import { untilAnswered } from "./retry.ts";

export interface ArenaOptions<G extends Game> {
  api: Api<G>;
  /** Whose token `api` has. It keeps apart the players who share a store. */
  player: PlayerId;
  loadEngine(): Promise<Engine<G>>;
  /** Left out, a fight lasts only as long as this object. */
  store?: FightStore;
  /** Needed only if the server has several. */
  mode?: string;
}

export interface ArenaEvents {
  /** Once for each fight, also for one that an earlier run left unsent. */
  answer: FightAnswer;
}

/** No server will ever take a result that got one of these. */
const HOPELESS: readonly TiltyardError["code"][] = ["not_found", "malformed", "too_large"];

/** One player's arena fights. As soon as it is made, it sends any result that the store holds. */
export class ArenaClient<G extends Game = Game> extends Emitter<ArenaEvents> {
  readonly #options: ArenaOptions<G>;
  readonly #logbook: Logbook<G>;
  readonly #closing = new AbortController();
  #delivery: { match: MatchId; answer: Promise<FightAnswer> } | null = null;

  constructor(options: ArenaOptions<G>) {
    super();
    this.#options = options;
    this.#logbook = new Logbook(options.player, options.store);
    // A refusal comes up again at the next `start` or `resume`.
    this.#settle().catch(() => {});
  }

  /** The player's open fight if there is one, or else a new one: with no encounter, a rival. */
  async start(encounter?: string): Promise<ArenaFight<G>> {
    const { api, mode, loadEngine } = this.#options;
    // The engine comes first, so that no ticket is taken that cannot be played.
    const [engine] = await Promise.all([loadEngine(), this.#settle()]);
    const known = this.#logbook.knownContent();
    const versions = [...engine.versions];
    const wish = { mode, encounter, versions, knownContent: known?.hash };
    const { content, ...ticket } = await api.ticket(wish);
    const log = this.#logbook.begin(ticket);
    if (content) this.#logbook.keepContent({ hash: ticket.contentHash, content });
    return this.#fight(log, engine, content ?? known?.content);
  }

  /** The player's open fight where it was left, or null. A stored one needs no server. */
  async resume(): Promise<ArenaFight<G> | null> {
    const { api, mode, loadEngine } = this.#options;
    await this.#settle();
    const log = this.#logbook.read();
    const { open } = await api.arena(mode).catch((error: TiltyardError) => {
      if (!log || !error.transient) throw error;
      return { open: log.ticket.match };
    });
    if (log?.ticket.match === open) {
      const { contentHash } = log.ticket;
      const known = this.#logbook.knownContent();
      const content = known?.hash === contentHash ? known.content : await api.content(contentHash);
      const engine = await loadEngine();
      return this.#fight(this.#logbook.read(open) ?? log, engine, content);
    }
    // It has expired or was ended elsewhere, so this only fetches the answer that it got.
    if (log) await this.giveUp(log.ticket.match).catch(unlessHopeless);
    return open ? this.start() : null;
  }

  /** Loses an open fight, with no need of the engine. One that the store holds as won stays won. */
  giveUp(match: MatchId): Promise<FightAnswer> {
    const stored = this.#logbook.read(match);
    if (!stored) return this.#deliver(match, { moves: [], won: false });
    const log = { ...stored, won: stored.won ?? false };
    this.#logbook.update(log);
    return this.#deliverLog(log);
  }

  /** Stops retrying. An unsent result stays in the store. */
  close(): void {
    this.#closing.abort(new TiltyardError("closed", "the arena client was closed"));
  }

  #fight(log: FightLog<G>, engine: Engine<G>, content: G["content"]): ArenaFight<G> {
    const deliver = (ended: FightLog<G>) => this.#deliverLog(ended);
    return new ArenaFight(log, { engine, content, logbook: this.#logbook, deliver });
  }

  /** Until a finished fight's result is in, the server would hand out its ticket again. */
  async #settle(): Promise<void> {
    this.#closing.signal.throwIfAborted();
    const log = this.#logbook.read();
    const answer = log && log.won !== null ? this.#deliverLog(log) : this.#delivery?.answer;
    await answer?.catch(unlessHopeless);
  }

  #deliverLog({ ticket, moves, hashes, won }: FightLog<G>): Promise<FightAnswer> {
    return this.#deliver(ticket.match, { version: ticket.version, moves, hashes, won: !!won });
  }

  #deliver(match: MatchId, result: FightResult<G["move"]>): Promise<FightAnswer> {
    if (this.#delivery?.match !== match) {
      this.#delivery = { match, answer: this.#send(match, result) };
    }
    // An answer that is in already erases a log that a stale fight has written again.
    return this.#delivery.answer.then((answer) => {
      this.#logbook.erase(match);
      return answer;
    });
  }

  async #send(match: MatchId, result: FightResult<G["move"]>): Promise<FightAnswer> {
    const submit = () => this.#options.api.submit(match, result);
    try {
      const answer = await untilAnswered(submit, this.#closing.signal);
      this.emit("answer", answer);
      return answer;
    } catch (error) {
      if (this.#delivery?.match === match) this.#delivery = null;
      if (isHopeless(error)) this.#logbook.erase(match);
      throw error;
    }
  }
}

function isHopeless(error: unknown): boolean {
  return error instanceof TiltyardError && HOPELESS.includes(error.code);
}

function unlessHopeless(error: unknown): void {
  if (!isHopeless(error)) throw error;
}
