import type { Seat } from "@tiltyard/sdk";
import type { Ability, CardId, Content, Move } from "@tiltyard/sdk/cards";
import { cardLivery, PLAIN_LIVERY } from "../art/livery.ts";
import { at } from "../content/lookup.ts";
import { cooldownText } from "../text/items.ts";
import { count } from "../text/words.ts";
import type { Combatant } from "./combatants.ts";

/** An ability, ready to be drawn as a card. */
export interface Face {
  ability: Ability;
  livery: string;
  bonusMet?: boolean;
}

/** A card in a hand, or a medallion on a banner. */
export interface Holding extends Face {
  /** The move that uses it, less any target. */
  action: Move;
  /** What kind of medallion it is, and how often it can be used. */
  note?: string;
  /** Why it cannot be used at any price. */
  spent?: string | false;
  cooldown?: number;
}

/** A holding, with what the player can do with it now. */
export interface Option extends Holding {
  /** The legal moves that use it: one for each target. */
  moves: Move[];
  /** Why there are none. */
  obstacle: string | null;
  hinted: boolean;
}

export function cardHolding(content: Content, card: CardId): Holding {
  const ability = at(content.cards, card);
  return { ability, livery: cardLivery(content, ability), action: { type: "Play", card } };
}

export function kitHoldings(content: Content, owner: Combatant): Holding[] {
  const { hero, power, racial, livery, active } = owner;
  const kit: Holding[] = [
    {
      ability: power,
      livery,
      action: { type: "Power" },
      note: "Power. Once a turn.",
      spent: active && hero.powerUsed && "Used this turn",
    },
  ];
  if (racial) {
    kit.push({
      ability: racial,
      livery,
      action: { type: "Racial" },
      note: "Racial ability. Once a fight.",
      spent: hero.racialUsed && "Used in this fight",
    });
  }
  const piece = hero.activeItem === null ? null : at(content.equipment, hero.activeItem);
  if (piece?.active && hero.activeItem !== null) {
    kit.push({
      ability: piece.active,
      livery: PLAIN_LIVERY,
      action: { type: "ActiveItem", item: hero.activeItem },
      note: `${piece.name}. ${cooldownText(piece.cooldown)}`,
      spent: hero.cooldown > 0 && `Ready in ${count(hero.cooldown, "turn")}`,
      cooldown: hero.cooldown,
    });
  }
  for (const item of hero.consumables) {
    kit.push({
      ability: at(content.consumables, item),
      livery: PLAIN_LIVERY,
      action: { type: "Consumable", item },
      note: "Consumable. Gone once used.",
    });
  }
  return kit;
}

/** Whether two moves are the same but for their targets. */
export function sameAction(one: Move | null | undefined, other: Move): boolean {
  const subject = (move: Move) => ("card" in move ? move.card : "item" in move ? move.item : null);
  return one?.type === other.type && subject(one) === subject(other);
}

export function targetOf(move: Move | null | undefined): Seat | undefined {
  return move && "target" in move ? move.target : undefined;
}
