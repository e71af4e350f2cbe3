import { signal } from "@preact/signals";
import { Api, type Session } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { arenaClientOf } from "./arena.ts";
import {
  forgetGuest,
  type Guest,
  knownGuest,
  knownGuests,
  onForgotten,
  releaseTab,
  replaceToken,
  tabGuest,
} from "./guests.ts";
import { releasePush } from "./push.ts";
import { go, PATHS, route } from "./route.ts";
import { Visit } from "./visit.ts";

/** Whoever is signed in, in this window. */
export const visit = signal<Visit | null>(null);

/** Picks up where this window was, as the page loads. */
export function resumeTab(): void {
  const guest = tabGuest();
  if (guest) continueAs(guest);
  for (const other of knownGuests()) if (other.player.id !== guest?.player.id) attendTo(other);
  onForgotten((id) => {
    const current = visit.value;
    if (current?.player.id === id && current.client.closedBy?.code === "replaced") switchPlayer();
  });
}

/** With a session that the server has just given. */
export function signIn(session: Session): void {
  enter({ live: knownGuest(session.player.id)?.live ?? [], seenAt: Date.now(), ...session });
}

export function continueAs(guest: Guest): void {
  // Another window may have played as this guest since this copy was read.
  enter(knownGuest(guest.player.id) ?? guest);
}

/** The browser still remembers the player. */
export function switchPlayer(): void {
  if (visit.value) releasePush(visit.value);
  visit.value?.client.leaveParty();
  visit.value?.client.close();
  visit.value = null;
  releaseTab();
  if (route.value === PATHS.account) go(PATHS.lobby, "replace");
}

/** The browser forgets the player. */
export function signOut({ player }: Visit): void {
  switchPlayer();
  forgetGuest(player.id);
}

function enter(guest: Guest): void {
  if (visit.value && visit.value.player.id !== guest.player.id) releasePush(visit.value);
  visit.value?.client.close();
  visit.value = new Visit(guest);
}

/** The browser's other guests may not be back before their tokens and tickets expire. */
function attendTo(guest: Guest): void {
  const api = new Api<Cards>(location.origin, guest.token);
  arenaClientOf(api, guest.player.id);
  api.refresh().then(
    (session) => replaceToken(guest, session),
    // Whatever is wrong comes up again when they are chosen.
    () => {},
  );
}
