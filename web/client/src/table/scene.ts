import type { Opponent, Participant, Presence, Step } from "@tiltyard/sdk";
import type { Cards, Content, Move, View } from "@tiltyard/sdk/cards";

export type Told = Omit<Step<Cards>, "view">;

/** One moment of a fight that is played, watched or replayed. The table draws nothing else. */
export interface Scene {
  content: Content;
  version: string;
  /** By seat. An NPC's entry is not used. */
  players: readonly Participant[];
  presence?: readonly Presence[];
  view: View;
  seq: number;
  /** The inputs that led here, as far as they are known. */
  steps: readonly Told[];
  /** Inputs up to this `seq` are not animated. */
  quietUntil: number;
  over: boolean;
  /** Null for an onlooker. */
  control: Control | null;
}

export interface Control {
  legal: readonly Move[];
  pending: Move | null;
  hint: Move | null;
  make(move: Move): void;
}

/** The AI plays a rival's fighter, but under the rival's name. */
export function withRival(players: readonly Participant[], opponent?: Opponent) {
  const rival = opponent?.rival;
  return rival ? players.toSpliced(1, 1, { ...rival, bot: true }) : players;
}
