import type { Ability, Effect } from "@tiltyard/sdk/cards";
import { CONDITIONS } from "./condition.ts";
import { LASTING } from "./lasting.ts";
import { count } from "./words.ts";

function effectText(effect: Effect, area: boolean): string {
  const toFoes = area ? " to every foe" : "";
  const foe = area ? "every foe" : "the foe";
  const gain = area ? "Your side gains" : "Gain";
  switch (effect.do) {
    case "damage": {
      const times =
        effect.hits === 2 ? " twice" : effect.hits === 1 ? "" : `, ${effect.hits} times`;
      return `Deal ${effect.amount} ${effect.pierce ? "piercing " : ""}damage${toFoes}${times}.`;
    }
    case "bash":
      return `Deal damage equal to your armour${toFoes}.`;
    case "consume":
      return `Deal the rest of ${foe}’s ${LASTING[effect.kind].name} at once.`;
    case "shatter":
      return `Destroy ${foe}’s armour.`;
    case "discard":
      return `Make ${foe} discard ${cards(effect.amount)}.`;
    case "dispel":
      return `End ${foe}’s helpful effects.`;
    case "lasting": {
      const { name, harmful } = LASTING[effect.kind];
      const span = `${effect.kind === "doom" ? "due in" : "for"} ${count(effect.turns, "turn")}`;
      if (!harmful) return `${gain} ${name} ${effect.amount} ${span}.`;
      return `Inflict ${name} ${effect.amount}${area ? " on every foe" : ""} ${span}.`;
    }
    case "heal":
      return `${area ? "Your side heals" : "Heal"} ${effect.amount}.`;
    case "armour":
      return `${gain} ${effect.amount} armour.`;
    case "cleanse":
      return `End harmful effects on ${area ? "your side" : "you"}.`;
    case "sacrifice":
      return `Lose ${effect.amount} health.`;
    case "draw":
      return `Draw ${cards(effect.amount)}.`;
    case "mana":
      return `Gain ${effect.amount} mana this turn.`;
    case "crystal":
      return `Gain ${count(effect.amount, "empty mana crystal")}.`;
  }
}

function cards(amount: number): string {
  return amount === 1 ? "a card" : `${amount} cards`;
}

export function effectsText(effects: Effect[], area: boolean): string {
  return effects.map((effect) => effectText(effect, area)).join(" ");
}

/** All that it does, with its bonus. */
export function abilityText({ effects, bonus, area }: Ability): string {
  const further = bonus && ` ${CONDITIONS[bonus.when].label}: ${effectsText(bonus.effects, area)}`;
  return effectsText(effects, area) + (further ?? "");
}

/** The whole card in one line. */
export function abilityLabel(ability: Ability): string {
  return `${ability.name}, ${ability.cost} mana. ${abilityText(ability)}`;
}

/** Each term that the card's text uses, with its meaning. */
export function glossary({ effects, bonus }: Ability): [string, string][] {
  const terms = new Map<string, string>();
  for (const effect of [...effects, ...(bonus?.effects ?? [])]) {
    if (effect.do === "damage" && effect.pierce) terms.set("Piercing", "Ignores armour.");
    if (effect.do === "discard") terms.set("Discard", "Cards are lost from the hand at random.");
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
