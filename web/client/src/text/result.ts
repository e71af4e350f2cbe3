import type { MatchEnd } from "@tiltyard/sdk";

export interface Verdict {
  tone: "victory" | "defeat" | "undecided";
  title: string;
  detail: string;
}

export function verdict({
  seat,
  winner,
  reason,
}: Pick<MatchEnd, "seat" | "winner" | "reason">): Verdict {
  if (reason === "voided") {
    return {
      tone: "undecided",
      title: "No contest",
      detail: "The duel was voided. Nobody won or lost.",
    };
  }
  if (winner === null) return { tone: "undecided", title: "Draw", detail: "Honours are even." };
  const conceded = reason === "conceded";
  return winner === seat
    ? {
        tone: "victory",
        title: "Victory",
        detail: conceded ? "Your foe conceded." : "Your foe is unhorsed.",
      }
    : { tone: "defeat", title: "Defeat", detail: conceded ? "You conceded." : "You are unhorsed." };
}
