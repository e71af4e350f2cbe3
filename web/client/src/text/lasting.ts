import type { LastingKind } from "@tiltyard/sdk/cards";
import { count } from "./words.ts";

interface Meaning {
  name: string;
  harmful: boolean;
  /** What it does to its bearer. */
  explain(amount: number): string;
}

export const LASTING: Record<LastingKind, Meaning> = {
  burn: { name: "Burn", harmful: true, explain: (n) => `Takes ${n} damage as each turn starts.` },
  poison: {
    name: "Poison",
    harmful: true,
    explain: (n) => `Takes ${n} damage as each turn starts, ignoring armour.`,
  },
  bleed: {
    name: "Bleed",
    harmful: true,
    explain: (n) => `Takes ${n} damage for each card played, ignoring armour.`,
  },
  doom: {
    name: "Doom",
    harmful: true,
    explain: (n) => `Takes ${n} damage as the last of these turns ends, ignoring armour.`,
  },
  exposure: {
    name: "Exposure",
    harmful: true,
    explain: (n) => `Takes ${n} more damage from each hit.`,
  },
  chill: { name: "Chill", harmful: true, explain: (n) => `Starts each turn with ${n} less mana.` },
  weakness: {
    name: "Weakness",
    harmful: true,
    explain: (n) => `Deals ${n} less damage with each hit.`,
  },
  might: { name: "Might", harmful: false, explain: (n) => `Deals ${n} more damage with each hit.` },
  thorns: {
    name: "Thorns",
    harmful: false,
    explain: (n) => `Deals ${n} damage back for each hit taken.`,
  },
  ward: {
    name: "Ward",
    harmful: false,
    explain: (n) => `Stops the next ${n === 1 ? "hit" : `${n} hits`}.`,
  },
  regrowth: { name: "Regrowth", harmful: false, explain: (n) => `Heals ${n} as each turn starts.` },
  bulwark: {
    name: "Bulwark",
    harmful: false,
    explain: (n) => `Gains ${n} armour as each turn starts.`,
  },
  insight: {
    name: "Insight",
    harmful: false,
    explain: (n) => `Draws ${count(n, "more card")} each turn.`,
  },
  focus: { name: "Focus", harmful: false, explain: (n) => `Starts each turn with ${n} more mana.` },
  companion: {
    name: "Companion",
    harmful: false,
    explain: (n) => `Hits the weakest foe for ${n} as each turn starts.`,
  },
};
