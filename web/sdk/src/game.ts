/** The types of one game. The SDK carries these values and never looks inside them. */
export interface Game {
  content: unknown;
  loadout: unknown;
  fighter: unknown;
  view: unknown;
  event: unknown;
  move: unknown;
}
