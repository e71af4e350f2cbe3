import type { Content, Loadout, Move, SeatEvent, View } from "./generated/cards.ts";

export type * from "./generated/cards.ts";

/** The types of the mode `cards`, as in `new Client<Cards>(options)`. */
export interface Cards {
  content: Content;
  loadout: Loadout;
  view: View;
  event: SeatEvent;
  move: Move;
}
