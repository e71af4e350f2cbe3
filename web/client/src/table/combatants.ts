import type { Presence, Seat } from "@tiltyard/sdk";
import type { Hero } from "@tiltyard/sdk/cards";
import { type Identity, identify } from "../content/heroes.ts";
import { at } from "../content/lookup.ts";
import type { Scene } from "./scene.ts";

export type Team = "own" | "foe";

/** All that is public about one seat. */
export interface Combatant extends Identity {
  seat: Seat;
  team: Team;
  nickname: string;
  hero: Hero;
  /** Who plays a player's hero. */
  bot: boolean;
  presence: Presence | undefined;
  handSize: number;
  deckSize: number;
  active: boolean;
}

const NUMERALS = ["I", "II", "III", "IV", "V"];

export function combatants({ content, view, players, presence, over }: Scene): Combatant[] {
  const identities = view.heroes.map((hero) => identify(content, hero));
  const names = identities.map(({ name }) => name);
  return view.heroes.map((hero, seat) => ({
    ...at(identities, seat),
    seat,
    hero,
    team: hero.side === at(view.heroes, view.seat).side ? "own" : "foe",
    nickname: npcName(names, seat) ?? players[seat]?.nickname ?? "Challenger",
    bot: hero.who.type === "Player" && (players[seat]?.bot ?? true),
    presence: presence?.[seat],
    handSize: at(view.handSizes, seat),
    deckSize: at(view.deckSizes, seat),
    active: !over && view.active === seat,
  }));
}

/** Namesakes are numbered, so that the log can tell them apart. */
function npcName(names: (string | null)[], seat: Seat): string | null {
  const name = names[seat];
  if (!name) return null;
  const namesakes = names.flatMap((other, at) => (other === name ? [at] : []));
  return namesakes.length > 1 ? `${name} ${NUMERALS[namesakes.indexOf(seat)]}` : name;
}
