import { signal } from "@preact/signals";

/** In the hash, because the server has the page at `/` only. */
export const PATHS = {
  lobby: "#/",
  loadout: "#/loadout",
  arena: "#/arena",
  fight: "#/fight",
  ranks: "#/ranks",
  live: "#/live",
  rewards: "#/rewards",
  account: "#/account",
} as const;

/** The screens whose path goes on to say what they show, such as a match's id. */
type Topic = "replay" | "watch" | "player" | "ranks" | "invite" | "party" | "reset" | "tournament";

export const route = signal<string>(PATHS.lobby);

/** The lobby or the arena: where the screens that are reached from both lead back to. */
export const hall = signal<string>(PATHS.lobby);

/** The last screen with a list of matches: where a replay or a watched match leads back to. */
export const stands = signal<string>(PATHS.lobby);

function arrive(): void {
  const path = location.hash || PATHS.lobby;
  const inHall = path === PATHS.arena || path === PATHS.lobby;
  route.value = path;
  if (inHall) hall.value = path;
  if (inHall || path === PATHS.live || subjectOf("player") !== null) stands.value = path;
  scrollTo(0, 0);
}

addEventListener("hashchange", arrive);
arrive();

/** The route changes at once, so that no screen is drawn with the old route and the new state. */
export function go(path: string, how: "assign" | "replace" = "assign"): void {
  location[how](path);
  arrive();
}

export function pathTo(topic: Topic, subject: string): string {
  return `#/${topic}/${subject}`;
}

/** What the route names, if it is of this topic. */
export function subjectOf(topic: Topic): string | null {
  const start = pathTo(topic, "");
  return route.value.startsWith(start) ? route.value.slice(start.length) : null;
}
