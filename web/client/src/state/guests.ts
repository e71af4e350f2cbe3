import type { MatchId, Session } from "@tiltyard/sdk";
import { attempt } from "./storage.ts";

/** What this browser remembers of a player. */
export interface Guest extends Session {
  live: MatchId[];
  seenAt: number;
}

/** In sessionStorage, so that two windows can be two players. */
const TAB = "tiltyard.tab";
/** One localStorage key for each guest, so that windows do not overwrite each other's. */
const KNOWN = "tiltyard.guest.";

export function tabGuest(): Guest | null {
  return attempt(() => parse(sessionStorage.getItem(TAB)));
}

/** The most recent first. */
export function knownGuests(): Guest[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(KNOWN))
    .flatMap((key) => attempt(() => parse(localStorage.getItem(key))) ?? [])
    .sort((a, b) => b.seenAt - a.seenAt);
}

export function saveGuest(guest: Guest): void {
  const json = JSON.stringify({ ...guest, seenAt: Date.now() });
  attempt(() => sessionStorage.setItem(TAB, json));
  attempt(() => localStorage.setItem(KNOWN + guest.player.id, json));
}

export function releaseTab(): void {
  attempt(() => sessionStorage.removeItem(TAB));
}

export function forgetGuest({ player }: Guest): void {
  attempt(() => localStorage.removeItem(KNOWN + player.id));
}

function parse(json: string | null): Guest | null {
  const guest: Partial<Guest> | null = JSON.parse(json ?? "null");
  return guest?.token && guest.player && Array.isArray(guest.live) ? (guest as Guest) : null;
}
