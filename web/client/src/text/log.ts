import type { Cause, Seat } from "@tiltyard/sdk";
import type { Content, SeatEvent, Source, View } from "@tiltyard/sdk/cards";
import { abilityUsed } from "../content/heroes.ts";
import { LASTING } from "./lasting.ts";
import { count } from "./words.ts";

/** With a `seat`, the text follows that player's name. */
export interface LogLine {
  seat?: Seat;
  text: string;
  weight?: "turn" | "action";
}

const SOURCES: Record<Source, string> = {
  hit: "damage",
  burn: "from Burn",
  poison: "from Poison",
  bleed: "from Bleed",
  doom: "from Doom",
  thorns: "from Thorns",
  sacrifice: "as a sacrifice",
  fatigue: "from an empty deck",
};

export function causeLines(seat: Seat, cause: Cause): LogLine[] {
  if (cause === "timeout") return [{ seat, text: "runs out of time." }];
  if (cause === "concede") return [{ seat, text: "concedes.", weight: "action" }];
  return [];
}

export function eventLines(events: readonly SeatEvent[], view: View, content: Content): LogLine[] {
  const swapped = events.filter(({ type }) => type === "Returned").length;
  const cardName = (card: number) => content.cards[card]?.name;

  function text(event: SeatEvent): string | null {
    switch (event.type) {
      case "Kept":
        return swapped ? `swaps ${count(swapped, "card")}.` : "keeps their hand.";
      case "Drew":
        return event.card === null ? null : `draws ${cardName(event.card)}.`;
      case "Gifted":
        return `gets ${cardName(event.card)} for going second.`;
      case "Overdrew":
        return `has a full hand and loses ${cardName(event.card)}.`;
      case "TurnStarted":
        return `begins round ${roundOf(event.turn)}.`;
      case "Discarded":
        return `discards ${cardName(event.card)}.`;
      case "Played":
        return `plays ${cardName(event.card)}.`;
      case "PowerUsed":
      case "RacialUsed":
      case "ActiveItemUsed":
      case "ConsumableUsed":
        return `uses ${abilityUsed(event, view, content)?.name}.`;
      case "Shattered":
        return `loses all ${event.amount} armour.`;
      case "ManaChanged":
        return `has ${event.mana} mana and ${count(event.crystals, "crystal")}.`;
      case "Damaged":
        return `takes ${event.amount} ${SOURCES[event.source]}${event.absorbed ? ` (${event.absorbed} on armour)` : ""}.`;
      case "Warded":
        return "wards off a hit.";
      case "Healed":
        return event.amount ? `heals ${event.amount}.` : null;
      case "Armoured":
        return `gains ${event.amount} armour.`;
      case "LastingGained":
        return `has ${LASTING[event.kind].name} ${event.amount} for ${count(event.turns, "turn")}.`;
      case "LastingFaded":
        return event.turns ? null : `no longer has ${LASTING[event.kind].name}.`;
      case "Defeated":
        return "falls.";
      case "Returned":
        return null;
    }
  }

  return events.flatMap((event) => {
    const line = text(event);
    return line ? [{ seat: event.seat, text: line, weight: WEIGHTS[event.type] }] : [];
  });
}

const WEIGHTS: Partial<Record<SeatEvent["type"], LogLine["weight"]>> = {
  TurnStarted: "turn",
  Played: "action",
  PowerUsed: "action",
  RacialUsed: "action",
  ActiveItemUsed: "action",
  ConsumableUsed: "action",
  Defeated: "action",
};

/** A round is one turn for each side. */
export function roundOf(turn: number): number {
  return Math.ceil(turn / 2);
}
