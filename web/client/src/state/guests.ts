import type { MatchId, PartyStatus, PlayerId, Session } from "@tiltyard/sdk";
import { attempt } from "./storage.ts";

/** What this browser remembers of a player. */
export interface Guest extends Session {
  live: MatchId[];
  seenAt: number;
}

/** In sessionStorage, so that two windows can be two players. */
const TAB = "tiltyard.tab";
/** In sessionStorage too: a party should outlast a reload, but not the evening. */
const PARTY = "tiltyard.party";
/** One localStorage key for each guest, so that windows do not overwrite each other's. */
const KNOWN = "tiltyard.guest.";

export function tabGuest(): Guest | null {
  return attempt(() => parse(sessionStorage.getItem(TAB)));
}

export function knownGuest(id: PlayerId): Guest | null {
  return attempt(() => parse(localStorage.getItem(KNOWN + id)));
}

/** The most recent first. */
export function knownGuests(): Guest[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(KNOWN))
    .flatMap((key) => knownGuest(key.slice(KNOWN.length)) ?? [])
    .sort((a, b) => b.seenAt - a.seenAt);
}

export function saveGuest(guest: Guest): void {
  const json = JSON.stringify({ ...guest, seenAt: Date.now() });
  attempt(() => sessionStorage.setItem(TAB, json));
  attempt(() => localStorage.setItem(KNOWN + guest.player.id, json));
}

/** With no new session, the guest is forgotten. A token that has been replaced since is left be. */
export function replaceToken({ token, player }: Session, session: Session | null): void {
  const known = knownGuest(player.id);
  if (known?.token !== token) return;
  if (!session) forgetGuest(player.id);
  else
    attempt(() =>
      localStorage.setItem(KNOWN + player.id, JSON.stringify({ ...known, ...session })),
    );
}

export function forgetGuest(id: PlayerId): void {
  attempt(() => localStorage.removeItem(KNOWN + id));
}

/** Tells of each guest whom another window forgets. */
export function onForgotten(listener: (id: PlayerId) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(KNOWN) && newValue === null) listener(key.slice(KNOWN.length));
  });
}

/** Null unless `id` was in it. */
export function tabParty(id: PlayerId): PartyStatus | null {
  return attempt(() => {
    const party: PartyStatus | null = JSON.parse(sessionStorage.getItem(PARTY) ?? "null");
    return party?.members.some(({ player }) => player.id === id) ? party : null;
  });
}

export function saveParty(party: PartyStatus | null): void {
  attempt(() => sessionStorage.setItem(PARTY, JSON.stringify(party)));
}

export function releaseTab(): void {
  for (const key of [TAB, PARTY]) attempt(() => sessionStorage.removeItem(key));
}

function parse(json: string | null): Guest | null {
  const guest: Partial<Guest> | null = JSON.parse(json ?? "null");
  return guest?.token && guest.player && Array.isArray(guest.live) ? (guest as Guest) : null;
}
