import { figure } from "../../../client/src/text/tournament.ts";
import type { Role, Tournament } from "../admin.ts";

export const ROLES: Record<Role, string> = {
  read_only: "Read-only",
  live_ops: "Live-ops",
  game_server: "Game server",
  owner: "Owner",
};

export const PHASES: Record<Tournament["phase"], string> = {
  scheduled: "Scheduled",
  running: "Running",
  settling: "Paying rewards",
  ended: "Ended",
  cancelled: "Cancelled",
};

export function itemList(items: Record<string, number>): string {
  const parts = Object.entries(items).map(([item, amount]) => `${figure(amount)} ${item}`);
  return parts.join(", ") || "Nothing";
}

export function shortHash(hash: string): string {
  return hash.slice(0, 12);
}
