import { livery, PLAIN_LIVERY } from "../art/livery.ts";
import { SYMBOLS } from "../art/symbols.ts";
import { byId, callingOf } from "../content/lookup.ts";
import type { Offer } from "../state/mode.ts";
import { refusalText } from "../text/items.ts";

/** How the player's champion is announced, whether or not they have one. */
export function announce({ content, champion, misfit }: Omit<Offer, "version" | "closed">) {
  const calling = champion && callingOf(content, champion.loadout.spec);
  if (!champion || !calling) {
    const detail = misfit
      ? `The game has changed. ${refusalText(misfit, content)}`
      : "Until you choose, the herald picks for you.";
    return { name: "No champion", detail, art: SYMBOLS.unknown, livery: PLAIN_LIVERY };
  }
  const race = byId(content.races, champion.loadout.race)?.name ?? "";
  return {
    name: calling.spec.name,
    detail: `Level ${champion.level} ${race} ${calling.class.name}`,
    art: calling.class.art,
    livery: livery(calling.classId),
  };
}
