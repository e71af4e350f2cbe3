import type { Content, Equipment, Stats } from "@tiltyard/sdk/cards";
import { itemName } from "../content/lookup.ts";
import { abilityLabel } from "./ability.ts";
import { count, sentence } from "./words.ts";

export const STATS: Record<keyof Stats, { name: string; unit: string; meaning: string }> = {
  health: { name: "Health", unit: "", meaning: "You fall when it reaches 0." },
  armour: { name: "Armour", unit: "", meaning: "At the start of a fight." },
  strength: { name: "Strength", unit: "%", meaning: "Added to each hit dealt." },
  resilience: {
    name: "Resilience",
    unit: "%",
    meaning: "Taken off each hit. Counts only against players.",
  },
};

export const STAT_KEYS = Object.keys(STATS) as (keyof Stats)[];

/** Such as "+2 health, +8% strength.", or nothing. */
export function statsText(stats: Stats): string {
  const parts = STAT_KEYS.filter((key) => stats[key] > 0).map(
    (key) => `+${stats[key]}${STATS[key].unit} ${key}`,
  );
  return parts.length ? `${parts.join(", ")}.` : "";
}

export function cooldownText(cooldown: number): string {
  return cooldown > 1 ? `Once in ${count(cooldown, "turn")}.` : "Once a turn.";
}

export function equipmentText({ stats, active, cooldown }: Equipment): string {
  const use = active ? `${abilityLabel(active)} ${cooldownText(cooldown)}` : "";
  return `${statsText(stats)} ${use}`.trim();
}

/** The engine's refusals quote items by id. */
export function refusalText(error: unknown, content: Content): string {
  return sentence(error).replace(/`([^`]+)`/g, (_, id) => itemName(content, id));
}
