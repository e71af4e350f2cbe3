import { type Signal, useSignal } from "@preact/signals";
import type { Seat } from "@tiltyard/sdk";
import type { Move } from "@tiltyard/sdk/cards";
import { at } from "../content/lookup.ts";
import { CONDITIONS } from "../text/condition.ts";
import { type Combatant, combatants, type Team } from "./combatants.ts";
import {
  cardHolding,
  type Face,
  type Holding,
  kitHoldings,
  type Option,
  sameAction,
  targetOf,
} from "./options.ts";
import type { Scene, Told } from "./scene.ts";

export type Inspected =
  | { what: "hand"; slot: number }
  | { what: "kit"; seat: Seat; action: Move }
  | { what: "hero"; seat: Seat }
  | { what: "played"; face: Face };

/** What the player is in the middle of. An aim lasts only for the `seq` that it was taken at. */
type Attention = Inspected | { what: "aim"; action: Move; seq: number } | null;

/** Older inputs have finished their animations, so they can leave the page. */
const ANIMATED_INPUTS = 4;

export function useBoard(scene: Scene): Board {
  return new Board(scene, useSignal<Attention>(null));
}

/** A scene with its ids looked up in the content, and what the player can do in it. */
export class Board {
  readonly combatants: Combatant[];
  /** The seat whose view this is. */
  readonly own: Combatant;
  readonly #attention: Signal<Attention>;

  constructor(
    readonly scene: Scene,
    attention: Signal<Attention>,
  ) {
    this.combatants = combatants(scene);
    this.own = this.seat(scene.view.seat);
    this.#attention = attention;
  }

  seat(seat: Seat): Combatant {
    return at(this.combatants, seat);
  }

  team(team: Team): Combatant[] {
    return this.combatants.filter((combatant) => combatant.team === team);
  }

  get ownTurn(): boolean {
    return this.own.active && this.scene.control !== null;
  }

  get animated(): readonly Told[] {
    return this.scene.steps
      .slice(-ANIMATED_INPUTS)
      .filter(({ seq }) => seq > this.scene.quietUntil);
  }

  get hand(): Option[] {
    const { content, view } = this.scene;
    return view.hand.map((card) => this.#option(cardHolding(content, card), this.own));
  }

  kit(owner: Combatant): Option[] {
    return kitHoldings(this.scene.content, owner).map((holding) => this.#option(holding, owner));
  }

  /** The card or medallion of one's own that `move` uses. */
  optionOf(move: Move): Option | undefined {
    return [...this.hand, ...this.kit(this.own)].find(({ action }) => sameAction(move, action));
  }

  get inspected(): Inspected | null {
    const attention = this.#attention.value;
    return attention?.what === "aim" ? null : attention;
  }

  /** The option that waits for a target. */
  get aiming(): Option | undefined {
    const attention = this.#attention.value;
    if (attention?.what !== "aim" || attention.seq !== this.scene.seq) return undefined;
    return this.scene.over ? undefined : this.optionOf(attention.action);
  }

  inspect(inspected: Inspected | null): void {
    this.#attention.value = inspected;
  }

  /** Uses it, or asks for a target if there are several. */
  choose({ moves: [move, another], action }: Option): void {
    if (another) this.#attention.value = { what: "aim", action, seq: this.scene.seq };
    else if (move) this.make(move);
  }

  allows(action: Move): boolean {
    return this.scene.control?.legal.some((move) => sameAction(move, action)) ?? false;
  }

  make(move: Move): void {
    this.#attention.value = null;
    if (this.allows(move)) this.scene.control?.make(move);
  }

  bonusHolds({ ability: { bonus } }: Face, foe: Combatant): boolean {
    return !!bonus && CONDITIONS[bonus.when].holds(this.own.hero, foe.hero);
  }

  #option(holding: Holding, owner: Combatant): Option {
    const control = owner === this.own ? this.scene.control : null;
    const moves = control?.legal.filter((move) => sameAction(move, holding.action)) ?? [];
    const judgedBy = (moves.length ? moves : [holding.action]).map((move) => this.#foeOf(move));
    return {
      ...holding,
      moves,
      obstacle: moves.length ? null : holding.spent || this.#obstacle(),
      hinted: sameAction(control?.hint, holding.action),
      bonusMet: !!control && owner.active && judgedBy.some((foe) => this.bonusHolds(holding, foe)),
    };
  }

  #obstacle(): string {
    if (this.scene.over) return "The fight is over";
    return this.own.active && this.scene.view.turn > 0 ? "Not enough mana" : "Not your turn";
  }

  /** A move that is aimed at nobody has its condition judged by the weakest foe. */
  #foeOf(move: Move): Combatant {
    const target = targetOf(move);
    if (target !== undefined) return this.seat(target);
    const toughness = ({ hero }: Combatant) => (hero.health ? hero.health + hero.armour : Infinity);
    return this.team("foe").reduce((one, other) =>
      toughness(other) < toughness(one) ? other : one,
    );
  }
}
