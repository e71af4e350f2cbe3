import type { EndReason, FightAnswer, MatchEnd } from "@tiltyard/sdk";

export interface Verdict {
  tone: "victory" | "defeat" | "undecided";
  title: string;
  detail: string;
}

const NO_CONTEST: Verdict = {
  tone: "undecided",
  title: "No contest",
  detail: "The server voided it. Nobody won or lost.",
};

const DEFEATS: Partial<Record<EndReason, string>> = {
  conceded: "You conceded.",
  abandoned: "You gave up.",
  expired: "The fight was not finished in time.",
};

/** By places, since a side of several heroes has no single winner. */
export function verdict({
  seat,
  places,
  reason,
}: Pick<MatchEnd, "seat" | "places" | "reason">): Verdict {
  if (reason !== "voided" && places.every((place) => place === 1)) {
    return { tone: "undecided", title: "Draw", detail: "Honours are even." };
  }
  return fightVerdict({ won: places[seat] === 1, reason });
}

export function fightVerdict({ won, reason }: Pick<FightAnswer, "won" | "reason">): Verdict {
  if (reason === "voided") return NO_CONTEST;
  if (!won)
    return { tone: "defeat", title: "Defeat", detail: DEFEATS[reason] ?? "The day is lost." };
  const detail = reason === "conceded" ? "Your foe conceded." : "The field is yours.";
  return { tone: "victory", title: "Victory", detail };
}

export function signed(change: number): string {
  const rounded = Math.round(change);
  return `${rounded < 0 ? "−" : "+"}${Math.abs(rounded)}`;
}
