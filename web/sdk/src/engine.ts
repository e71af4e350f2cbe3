import type { Bindings, BoundFight, BoundRules } from "./bindings.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type { Belongings, Cause, Replay, Seat } from "./generated/protocol.ts";

/** One input as a seat saw it, with the view that it left. */
export interface Step<G extends Game> {
  readonly seq: number;
  readonly by: Seat;
  readonly cause: Cause;
  readonly events: readonly G["event"][];
  readonly view: G["view"];
}

/** A recorded match as one seat saw it. */
export interface Playback<G extends Game> {
  readonly first: G["view"];
  readonly steps: readonly Step<G>[];
}

export interface Progress<G extends Game> {
  /** The inputs since the last call. */
  readonly steps: readonly Step<G>[];
  readonly view: G["view"];
  readonly legal: readonly G["move"][];
  readonly hash: number;
  /** Null until the rules end the fight. */
  readonly won: boolean | null;
}

export type ReplayOf<G extends Game> = Replay<G["content"], G["fighter"], G["move"]>;

const { parse, stringify } = JSON;

/** A game's rules, compiled from the code that the server runs. */
export class Engine<G extends Game = Game> {
  /** The rule versions that it can play, oldest first. */
  readonly versions: readonly string[];
  readonly #bindings: Bindings;

  /** The module must have been initialised, as `engineLoader` does. */
  constructor(bindings: Bindings) {
    this.#bindings = bindings;
    this.versions = bindings.versions();
  }

  /** A version or content that a server plays and this engine refuses means that it is too old. */
  open(version: string, content: G["content"]): Rules<G> {
    const open = () => new this.#bindings.Rules(version, stringify(content));
    return new Rules(refusedAs("reload_required", open));
  }

  /** Opens the rules for one use, and frees them. */
  withRules<Value>(version: string, content: G["content"], use: (rules: Rules<G>) => Value): Value {
    const rules = this.open(version, content);
    try {
      return use(rules);
    } finally {
      rules.free();
    }
  }

  playback(replay: ReplayOf<G>, seat: Seat): Playback<G> {
    return this.withRules(replay.version, replay.content, (rules) => rules.playback(replay, seat));
  }
}

/** One rule version with one set of content. It holds wasm memory until `free`. */
export class Rules<G extends Game = Game> {
  readonly #bound: BoundRules;

  constructor(bound: BoundRules) {
    this.#bound = bound;
  }

  /** The fighter that the server would build, or the refusal that it would give. */
  fighter(loadout: G["loadout"], belongings: Belongings): G["fighter"] {
    const build = () => this.#bound.fighter(stringify(loadout), stringify(belongings));
    return parse(refusedAs("invalid_loadout", build));
  }

  /** The fight stays usable after these rules are freed. */
  fight(seed: number, fighters: readonly G["fighter"][]): Fight<G> {
    return new Fight(refusedAs("rules_failed", () => this.#bound.fight(seed, stringify(fighters))));
  }

  playback(
    { seed, fighters, inputs }: Pick<ReplayOf<G>, "seed" | "fighters" | "inputs">,
    seat: Seat,
  ): Playback<G> {
    const play = () =>
      this.#bound.playback(stringify(seed), stringify(fighters), stringify(inputs), seat);
    return parse(refusedAs("rules_failed", play));
  }

  free(): void {
    this.#bound.free();
  }
}

/** Seat 0 against the AI, with no record kept. It holds wasm memory until `free`. */
export class Fight<G extends Game = Game> {
  readonly #bound: BoundFight;

  constructor(bound: BoundFight) {
    this.#bound = bound;
  }

  /** Makes a move, and the AI's answers. An illegal one changes nothing. */
  play(move: G["move"]): void {
    refusedAs("illegal_move", () => this.#bound.play(stringify(move)));
  }

  progress(): Progress<G> {
    return parse(this.#bound.progress());
  }

  /** What the AI would do in the player's seat, or null once the fight is over. */
  hint(): G["move"] | null {
    return parse(this.#bound.hint());
  }

  free(): void {
    this.#bound.free();
  }
}

function refusedAs<Value>(code: TiltyardError["code"], call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    // A trap is a panic in the rules, whatever was asked of them.
    const trapped = error instanceof WebAssembly.RuntimeError;
    throw new TiltyardError(trapped ? "rules_failed" : code, (error as Error).message);
  }
}
