import type { Condition, Hero, LastingKind } from "@tiltyard/sdk/cards";
import { LASTING } from "./lasting.ts";

interface Meaning {
  label: string;
  explanation: string;
  /** Only for the glow on a card. The engine decides what happens. */
  holds(own: Hero, foe: Hero): boolean;
}

const isWounded = (hero: Hero) => hero.health * 2 <= hero.maxHealth;
const has = (hero: Hero, wanted: LastingKind) => hero.lasting.some(({ kind }) => kind === wanted);

function ownHas(label: string, kind: LastingKind): Meaning {
  const explanation = `Needs you to have ${LASTING[kind].name} already.`;
  return { label, explanation, holds: (own) => has(own, kind) };
}

function foeHas(label: string, kind: LastingKind): Meaning {
  const explanation = `Needs your foe to have ${LASTING[kind].name} already.`;
  return { label, explanation, holds: (_, foe) => has(foe, kind) };
}

export const CONDITIONS: Record<Condition, Meaning> = {
  combo: {
    label: "Combo",
    explanation: "Needs another card played earlier in this turn.",
    holds: (own) => own.playedCard,
  },
  armoured: {
    label: "Armoured",
    explanation: "Needs you to have armour before you play it.",
    holds: (own) => own.armour > 0,
  },
  wounded: { label: "Wounded", explanation: "Needs you at half health or less.", holds: isWounded },
  accompanied: ownHas("Accompanied", "companion"),
  mighty: ownHas("Mighty", "might"),
  foe_wounded: {
    label: "Foe wounded",
    explanation: "Needs your foe at half health or less.",
    holds: (_, foe) => isWounded(foe),
  },
  foe_burning: foeHas("Foe burning", "burn"),
  foe_poisoned: foeHas("Foe poisoned", "poison"),
  foe_chilled: foeHas("Foe chilled", "chill"),
  foe_bleeding: foeHas("Foe bleeding", "bleed"),
  foe_doomed: foeHas("Foe doomed", "doom"),
};
