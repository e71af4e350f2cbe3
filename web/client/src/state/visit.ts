import { signal } from "@preact/signals";
import { Client, type MatchEnd, type QueueTicket, type Status } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { ArenaVisit, arenaClientOf } from "./arena.ts";
import { Duel } from "./duel.ts";
import { forgetGuest, type Guest, knownGuests, releaseTab, saveGuest, tabGuest } from "./guests.ts";
import { MODE } from "./mode.ts";
import { complain, notify } from "./notice.ts";
import { go, PATHS } from "./route.ts";

/** One player's stay on this page: the SDK's events, as signals that the screens read. */
export class Visit {
  readonly client: Client<Cards>;
  readonly arena: ArenaVisit;
  readonly guest;
  readonly status = signal<Status>("connecting");
  readonly ticket = signal<QueueTicket | null>(null);
  readonly duel = signal<Duel | null>(null);
  /** Results of duels that ended with no table showing. */
  readonly missed = signal<MatchEnd[]>([]);

  constructor(guest: Guest) {
    this.guest = signal(guest);
    saveGuest(guest);
    this.arena = new ArenaVisit(guest);
    this.client = new Client<Cards>({
      url: location.origin,
      token: guest.token,
      resume: guest.live,
    });
    this.client.on("status", (status) => this.#statusChanged(status));
    this.client.on("ticket", (ticket) => {
      this.ticket.value = ticket;
    });
    this.client.on("match", (match) => {
      if (match.mode !== MODE) return;
      this.duel.value = new Duel(match);
      // Its clock is running, so it comes before whatever the page was showing.
      go(PATHS.lobby, "replace");
    });
    this.client.on("end", (end) => {
      if (end.match !== this.duel.value?.match.id) this.missed.value = [...this.missed.value, end];
    });
    this.client.on("live", (live) => this.#remember({ live }));
    this.client.on("error", complain);
  }

  seekDuel(): void {
    this.duel.value = null;
    this.client.joinQueue(MODE).catch(complain);
  }

  /** Back to the lobby, with no more waiting for a duel that the server has not sent. */
  leaveTable(): void {
    for (const id of this.guest.value.live) this.client.forget(id);
    this.duel.value = null;
  }

  #remember(changes: Partial<Guest>): void {
    this.guest.value = { ...this.guest.value, ...changes };
    saveGuest(this.guest.value);
  }

  #statusChanged(status: Status): void {
    this.status.value = status;
    const code = this.client.closedBy?.code;
    if (code === "invalid_token" || code === "expired_token") {
      forgetGuest(this.guest.value);
      signOut();
      notify("That sign-in is no longer valid. Please choose a name again.");
    }
  }
}

export const visit = signal<Visit | null>(null);

export function enter(guest: Guest): void {
  visit.value?.client.close();
  // Another window may have played as this guest since this copy was read.
  const latest = knownGuests().find(({ token }) => token === guest.token);
  visit.value = new Visit(latest ?? guest);
  // The browser's other guests may not be back before their tickets expire.
  for (const other of knownGuests()) if (other.player.id !== guest.player.id) arenaClientOf(other);
}

export function resumeTab(): void {
  const guest = tabGuest();
  if (guest) enter(guest);
}

export function signOut(): void {
  visit.value?.client.close();
  visit.value = null;
  releaseTab();
}
