import type { Ability, Bonus, Condition, Effect, Hero } from "@tiltyard/sdk/cards";
import { LASTING } from "./lasting.ts";
import { count } from "./words.ts";

interface Meaning {
  label: string;
  explanation: string;
  holds(own: Hero, foe: Hero): boolean;
}

const isWounded = (hero: Hero) => hero.health * 2 <= hero.maxHealth;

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
  foe_wounded: {
    label: "Foe wounded",
    explanation: "Needs your foe at half health or less.",
    holds: (_, foe) => isWounded(foe),
  },
  foe_burning: {
    label: "Foe burning",
    explanation: "Needs your foe to have Burn already.",
    holds: (_, foe) => foe.lasting.some(({ kind }) => kind === "burn"),
  },
  foe_poisoned: {
    label: "Foe poisoned",
    explanation: "Needs your foe to have Poison already.",
    holds: (_, foe) => foe.lasting.some(({ kind }) => kind === "poison"),
  },
};

function effectText(effect: Effect): string {
  switch (effect.do) {
    case "damage": {
      const times =
        effect.hits === 2 ? " twice" : effect.hits === 1 ? "" : `, ${effect.hits} times`;
      return `Deal ${effect.amount} ${effect.pierce ? "piercing " : ""}damage${times}.`;
    }
    case "bash":
      return "Deal damage equal to your armour.";
    case "consume":
      return `Deal the rest of the foe’s ${LASTING[effect.kind].name} at once.`;
    case "sacrifice":
      return `Lose ${effect.amount} health.`;
    case "heal":
      return `Heal ${effect.amount}.`;
    case "armour":
      return `Gain ${effect.amount} armour.`;
    case "draw":
      return effect.amount === 1 ? "Draw a card." : `Draw ${effect.amount} cards.`;
    case "mana":
      return `Gain ${effect.amount} mana this turn.`;
    case "crystal":
      return `Gain ${count(effect.amount, "empty mana crystal")}.`;
    case "lasting": {
      const { name, harmful } = LASTING[effect.kind];
      return `${harmful ? "Inflict" : "Gain"} ${name} ${effect.amount} for ${count(effect.turns, "turn")}.`;
    }
    case "cleanse":
      return "End harmful effects on you.";
    case "dispel":
      return "End the foe’s helpful effects.";
  }
}

export function effectsText(effects: Effect[]): string {
  return effects.map(effectText).join(" ");
}

export function bonusText({ when, effects }: Bonus): string {
  return `${CONDITIONS[when].label}: ${effectsText(effects)}`;
}

/** The whole card in one line, for a screen reader. */
export function abilityLabel({ name, cost, effects, bonus }: Ability): string {
  return `${name}, ${cost} mana. ${effectsText(effects)} ${bonus ? bonusText(bonus) : ""}`.trim();
}

/** Each term that the card's text uses, with its meaning. */
export function glossary({ effects, bonus }: Ability): [string, string][] {
  const terms = new Map<string, string>();
  for (const effect of [...effects, ...(bonus?.effects ?? [])]) {
    if (effect.do === "damage" && effect.pierce) terms.set("Piercing", "Ignores armour.");
    if (effect.do === "consume") {
      terms.set(
        `Rest of ${LASTING[effect.kind].name}`,
        "Its amount times the turns left. Then it ends.",
      );
    }
    if (effect.do === "lasting") {
      const { name, explain } = LASTING[effect.kind];
      terms.set(`${name} ${effect.amount}`, explain(effect.amount));
    }
  }
  if (bonus) terms.set(CONDITIONS[bonus.when].label, CONDITIONS[bonus.when].explanation);
  return [...terms];
}
