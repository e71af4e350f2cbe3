import type { Prize, Reward, RunningTournament } from "@tiltyard/sdk";
import { count, minutesAndSeconds } from "./words.ts";

const HOUR_MS = 3_600_000;

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export function ordinal(place: number): string {
  return `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;
}

export function places({ from, to }: Prize): string {
  return from === to ? ordinal(from) : `${ordinal(from)}–${ordinal(to)}`;
}

/** A total comes as a string, since it may be too large for a number. */
export function figure(amount: string | number | bigint): string {
  return BigInt(amount).toLocaleString();
}

export function points(amount: string | number | bigint): string {
  return `${figure(amount)} ${BigInt(amount) === 1n ? "point" : "points"}`;
}

export function timeSpan(ms: number): string {
  const hours = Math.floor(ms / HOUR_MS);
  if (hours >= 24) return `${count(Math.floor(hours / 24), "day")} ${hours % 24} h`;
  if (hours > 0) return `${hours} h ${Math.floor((ms % HOUR_MS) / 60_000)} min`;
  return minutesAndSeconds(ms);
}

/** Where the player stands, in one line. */
export function standing(running: RunningTournament): string {
  const { disqualified, levelNeeded, place, score, scoreThreshold } = running;
  if (disqualified) return "You are disqualified from this tournament.";
  if (levelNeeded !== null) return `Reach level ${levelNeeded} to take part.`;
  if (place !== null) return `You are ${ordinal(place)} with ${points(score)}.`;
  const missing = BigInt(scoreThreshold ?? 0) - BigInt(score);
  if (missing > 0) return `Earn ${points(missing)} to get a seat at a table.`;
  return "Your next points get you a seat at a table.";
}

export function rewardReason({ place, milestone }: Reward): string {
  return place === null ? `Milestone of ${points(milestone ?? 0)}` : `${ordinal(place)} place`;
}
