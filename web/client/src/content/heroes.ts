import type { Ability, Content, Hero, SeatEvent, View } from "@tiltyard/sdk/cards";
import { livery, npcLivery } from "../art/livery.ts";
import { at } from "./lookup.ts";

/** What the content says of a hero. */
export interface Identity {
  /** Only an NPC has a name of its own. */
  name: string | null;
  title: string;
  art: string;
  livery: string;
  power: Ability;
  racial: Ability | null;
}

export function identify(content: Content, { who, side }: Hero): Identity {
  if (who.type === "Npc") {
    const { name, art, power } = at(content.npcs, who.npc);
    return { name, title: "", art, livery: npcLivery(side === 0), power, racial: null };
  }
  const { art, power, specs } = at(content.classes, who.class);
  const race = at(content.races, who.race);
  const title = `${race.name} ${at(specs, who.spec).name}`;
  return { name: null, title, art, livery: livery(who.class), power, racial: race.ability };
}

/** The card, power or item whose use this event tells of. */
export function abilityUsed(event: SeatEvent, view: View, content: Content): Ability | null {
  const user = () => identify(content, at(view.heroes, event.seat));
  switch (event.type) {
    case "Played":
      return at(content.cards, event.card);
    case "PowerUsed":
      return user().power;
    case "RacialUsed":
      return user().racial;
    case "ActiveItemUsed":
      return at(content.equipment, event.item).active;
    case "ConsumableUsed":
      return at(content.consumables, event.item);
    default:
      return null;
  }
}
