import type { BotSettings, Group, Plan, Tournament } from "../admin.ts";

/** What a tournament and a series have in common: a plan without its times. */
export type Design = Omit<Plan, "startsAt" | "endsAt">;

export const FIRST_GROUP: Group = {
  tableSize: 10,
  realPlayers: 4,
  scoreThreshold: 20,
  minLevel: 0,
};

export const USUAL_BOTS: BotSettings = {
  intervalSeconds: 180,
  targets: [1, 3, 5],
  startingSpread: null,
  rules: null,
};

export const PUSH_TEXTS = {
  start: "The tournament has begun.",
  end: "The tournament is over. See how you placed.",
};

export const BLANK_DESIGN: Design = {
  name: "",
  type: "",
  groups: [FIRST_GROUP],
  rewards: [{ from: 1, to: 1, items: {} }],
  milestones: [],
  realPlayersOnly: false,
  points: {
    liveWin: 10,
    privateWin: 0,
    arenaWin: 5,
    perfectBonus: 5,
    livePerHour: 200,
    arenaPerHour: 100,
    modes: [],
    client: null,
  },
  bots: USUAL_BOTS,
  push: PUSH_TEXTS,
  metadata: {},
};

export function planOf({ id, phase, series, tables, seated, ...plan }: Tournament): Plan {
  return plan;
}

/** Whether it can still be edited or cancelled. */
export function isOpen({ phase }: Tournament): boolean {
  return phase === "scheduled" || phase === "running";
}

export function minutesOf({ startsAt, endsAt }: Pick<Plan, "startsAt" | "endsAt">): number {
  return (Date.parse(endsAt) - Date.parse(startsAt)) / 60_000;
}
