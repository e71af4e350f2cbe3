import { Emitter } from "./emitter.ts";
import type { Engine, Fight, Step } from "./engine.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type { FightAnswer, MatchId } from "./generated/protocol.ts";
import type { FightLog, FightTicket, Logbook } from "./logbook.ts";

/** A snapshot: each change makes a new one. */
export interface FightState<G extends Game> {
  /** Every input so far, the AI's too. */
  readonly steps: readonly Step<G>[];
  readonly view: G["view"];
  readonly legal: readonly G["move"][];
  /** Null while the fight goes on. It is this client's claim: `answer` is what counts. */
  readonly won: boolean | null;
}

export interface FightEvents<G extends Game> {
  state: FightState<G>;
}

export interface FightParts<G extends Game> {
  engine: Engine<G>;
  content: G["content"];
  logbook: Logbook<G>;
  deliver(log: FightLog<G>): Promise<FightAnswer>;
}

/** One ticket's fight. It is played here, stored after every move, and sent when it ends. */
export class ArenaFight<G extends Game = Game> extends Emitter<FightEvents<G>> {
  readonly id: MatchId;
  readonly ticket: FightTicket<G>;
  readonly content: G["content"];
  readonly #parts: FightParts<G>;
  readonly #answer = Promise.withResolvers<FightAnswer>();
  /** Null once the fight is over or closed. */
  #fight: Fight<G> | null = null;
  #moves: G["move"][] = [];
  #hashes: number[] = [];
  #state!: FightState<G>;

  constructor(log: FightLog<G>, parts: FightParts<G>) {
    super();
    this.id = log.ticket.match;
    this.ticket = log.ticket;
    this.content = parts.content;
    this.#parts = parts;
    // Whoever listens to the client's event instead need not handle this promise.
    this.#answer.promise.catch(() => {});
    this.#restore(log);
  }

  get state(): FightState<G> {
    return this.#state;
  }

  /** The server's word, which comes once the fight is over and the server can be reached. */
  get answer(): Promise<FightAnswer> {
    return this.#answer.promise;
  }

  /** Makes one of `state.legal`, and the AI's answers. */
  play(move: G["move"]): void {
    if (this.#catchUp()) {
      throw new TiltyardError("stale_move", "the fight has gone on in another tab", this.id);
    }
    if (!this.#fight) throw new TiltyardError("match_over", "the fight is over", this.id);
    this.#make(this.#fight, move);
    this.#commit();
  }

  /** What the AI would do in the player's seat, or null once the fight is over. */
  hint(): G["move"] | null {
    return this.#fight?.hint() ?? null;
  }

  /** Loses the fight, unless it is over already. */
  giveUp(): Promise<FightAnswer> {
    this.#catchUp();
    if (this.#fight) {
      this.#state = { ...this.#state, won: false };
      this.#commit();
    }
    return this.answer;
  }

  /** Gives up nothing: an unfinished fight can be resumed, and a result is still sent. */
  close(): void {
    if (this.#fight) this.#answer.reject(new TiltyardError("closed", "the fight was closed"));
    this.#free();
  }

  #restore({ moves, won }: FightLog<G>): void {
    const { version, seed, fighters } = this.ticket;
    const { engine, content } = this.#parts;
    const fight = engine.withRules(version, content, (rules) => rules.fight(seed, fighters));
    this.#free();
    this.#fight = fight;
    this.#moves = [];
    this.#hashes = [];
    this.#advance(fight, []);
    try {
      for (const move of moves) this.#make(fight, move);
    } catch {
      // A damaged log is good up to its first bad move.
    }
    if (won === false) this.#state = { ...this.#state, won: this.#state.won ?? false };
    this.#commit();
  }

  /** Takes over what another tab has played, so that the two never write different logs. */
  #catchUp(): boolean {
    const stored = this.#fight && this.#parts.logbook.read(this.id);
    if (!stored || (stored.moves.length <= this.#moves.length && stored.won === null)) return false;
    this.#restore(stored);
    return true;
  }

  #make(fight: Fight<G>, move: G["move"]): void {
    fight.play(move);
    this.#moves.push(structuredClone(move));
    this.#hashes.push(this.#advance(fight, this.#state.steps));
  }

  /** Returns the new state's hash. */
  #advance(fight: Fight<G>, earlier: readonly Step<G>[]): number {
    const { steps, view, legal, hash, won } = fight.progress();
    const unfinished = this.#moves.length < this.ticket.maxMoves ? null : false;
    this.#state = { steps: [...earlier, ...steps], view, legal, won: won ?? unfinished };
    return hash;
  }

  /** The store comes first: nothing is shown or sent that a crash could take back. */
  #commit(): void {
    const { won } = this.#state;
    const log = { ticket: this.ticket, moves: this.#moves, hashes: this.#hashes, won };
    this.#parts.logbook.update(log);
    if (won !== null) {
      this.#free();
      this.#state = { ...this.#state, legal: [] };
      this.#parts.deliver(log).then(this.#answer.resolve, this.#answer.reject);
    }
    this.emit("state", this.#state);
  }

  #free(): void {
    this.#fight?.free();
    this.#fight = null;
  }
}
