import { signal } from "@preact/signals";
import type { MatchId } from "@tiltyard/sdk";

/** In the hash, because the server has the page at `/` only. */
export const PATHS = {
  lobby: "#/",
  loadout: "#/loadout",
  arena: "#/arena",
  fight: "#/fight",
} as const;

const REPLAY = "#/replay/";

export const route = signal(location.hash);

/** The lobby or the arena: where the screens that are reached from both lead back to. */
export const hall = signal<string>(PATHS.lobby);

function arrive(): void {
  route.value = location.hash;
  if (route.value === PATHS.arena || route.value === PATHS.lobby) hall.value = route.value;
  scrollTo(0, 0);
}

addEventListener("hashchange", arrive);
arrive();

/** The route changes at once, so that no screen is drawn with the old route and the new state. */
export function go(path: string, how: "assign" | "replace" = "assign"): void {
  location[how](path);
  arrive();
}

export function replayPath(match: MatchId): string {
  return REPLAY + match;
}

export function replayedMatch(): MatchId | null {
  return route.value.startsWith(REPLAY) ? route.value.slice(REPLAY.length) : null;
}
