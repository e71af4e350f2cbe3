import { computed, effect, signal } from "@preact/signals";
import { route } from "../../../client/src/state/route.ts";
import { type Query, withQuery } from "./http.ts";

export type Section =
  | "calendar"
  | "tournaments"
  | "series"
  | "bots"
  | "segments"
  | "players"
  | "matches"
  | "replay"
  | "anti-cheat"
  | "game"
  | "notice"
  | "audit"
  | "keys"
  | "webhooks";

/** The route, which is `#/section/id?query`. */
export const place = computed(() => {
  const [path = "", search] = route.value.split("?");
  const [, section, id] = path.split("/");
  return { section: section || "calendar", id, query: new URLSearchParams(search) };
});

/** Where the replay viewer leads back to. */
export const lastScreen = signal(linkTo("matches"));

effect(() => {
  if (place.value.section !== "replay") lastScreen.value = route.value;
});

export function linkTo(section: Section, id?: string | number, query: Query = {}): string {
  return withQuery(id === undefined ? `#/${section}` : `#/${section}/${id}`, query);
}
