import * as bindings from "../wasm/cards.js";
import type { Engine } from "./engine.ts";
import { engineLoader } from "./engine-loader.ts";
import type { Content, Fighter, Loadout, Move, SeatEvent, View } from "./generated/cards.ts";

export type * from "./generated/cards.ts";

/** The types of the mode `cards`, as in `new Client<Cards>(options)`. */
export interface Cards {
  content: Content;
  loadout: Loadout;
  fighter: Fighter;
  view: View;
  event: SeatEvent;
  move: Move;
}

/** Reads the wasm at its first call. A live duel never needs it. */
export const loadCardsEngine: () => Promise<Engine<Cards>> = engineLoader(
  bindings,
  new URL("../wasm/cards_bg.wasm", import.meta.url),
);
