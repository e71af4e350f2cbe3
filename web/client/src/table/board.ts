import type { Participant, Presence, Seat } from "@tiltyard/sdk";
import type { Ability, CardId, Class, Content, Hero, Move } from "@tiltyard/sdk/cards";
import { cardLivery, livery } from "../art/livery.ts";
import type { Duel } from "../state/duel.ts";
import { CONDITIONS } from "../text/ability.ts";

export interface Side {
  which: "own" | "foe";
  seat: Seat;
  player: Participant;
  presence: Presence;
  hero: Hero;
  class: Class;
  livery: string;
  handSize: number;
  deckSize: number;
  active: boolean;
}

/** A card or a power, ready to be drawn. */
export interface Face {
  ability: Ability;
  livery: string;
  bonusMet?: boolean;
}

/** A face that this player holds. */
export interface Option extends Face {
  move: Move;
  /** Why it cannot be played now. */
  obstacle: string | null;
}

/** The duel as it stands, with ids looked up in the content and seats told apart. */
export class Board {
  readonly own: Side;
  readonly foe: Side;
  readonly state;

  constructor(
    readonly duel: Duel,
    readonly content: Content,
  ) {
    this.state = duel.state.value;
    this.own = this.#side("own", duel.match.seat);
    this.foe = this.#side("foe", duel.foeSeat);
  }

  side(seat: Seat): Side {
    return seat === this.own.seat ? this.own : this.foe;
  }

  card(id: CardId): Face {
    const ability = at(this.content.cards, id);
    return { ability, livery: cardLivery(this.content, ability) };
  }

  powerOf(side: Side): Face {
    return { ability: side.class.power, livery: side.livery };
  }

  get hand(): Option[] {
    return this.state.view.hand.map((card) =>
      this.#option(this.card(card), { type: "Play", card }),
    );
  }

  get power(): Option {
    return this.#option(this.powerOf(this.own), { type: "Power" });
  }

  #option(face: Face, move: Move): Option {
    const { bonus } = face.ability;
    const bonusMet =
      this.own.active && !!bonus && CONDITIONS[bonus.when].holds(this.own.hero, this.foe.hero);
    return { ...face, move, bonusMet, obstacle: this.#obstacle(move) };
  }

  #obstacle(move: Move): string | null {
    if (this.duel.allows(move)) return null;
    if (this.state.end) return "The duel is over";
    if (!this.own.active || this.state.view.turn === 0) return "Not your turn";
    return move.type === "Power" && this.own.hero.powerUsed ? "Used this turn" : "Not enough mana";
  }

  #side(which: Side["which"], seat: Seat): Side {
    const { view, presence, end } = this.state;
    const hero = at(view.heroes, seat);
    return {
      which,
      seat,
      hero,
      player: at(this.duel.match.players, seat),
      presence: at(presence, seat),
      class: at(this.content.classes, hero.class),
      livery: livery(hero.class),
      handSize: at(view.handSizes, seat),
      deckSize: at(view.deckSizes, seat),
      active: !end && view.active === seat,
    };
  }
}

function at<Item>(list: readonly Item[], index: number): Item {
  const item = list[index];
  if (item === undefined) throw new RangeError(`the server named item ${index} of ${list.length}`);
  return item;
}
