import { signal } from "@preact/signals";
import { Client, type MatchEnd, type Status, type Ticket } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { Duel } from "./duel.ts";
import { forgetGuest, type Guest, knownGuests, releaseTab, saveGuest, tabGuest } from "./guests.ts";
import { complain, notify } from "./notice.ts";

export const MODE = "cards";

/** One player's stay on this page: the SDK's events, as signals that the screens read. */
export class Visit {
  readonly client: Client<Cards>;
  readonly guest;
  readonly status = signal<Status>("connecting");
  readonly ticket = signal<Ticket | null>(null);
  readonly duel = signal<Duel | null>(null);
  /** Results of duels that ended with no table showing. */
  readonly missed = signal<MatchEnd[]>([]);

  constructor(guest: Guest) {
    this.guest = signal(guest);
    saveGuest(guest);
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
      if (match.mode === MODE) this.duel.value = new Duel(match);
    });
    this.client.on("end", (end) => {
      if (end.match !== this.duel.value?.match.id) this.missed.value = [...this.missed.value, end];
    });
    this.client.on("live", (live) => this.#remember({ live }));
    this.client.on("error", complain);
  }

  chooseClass(id: string): void {
    this.#remember({ class: id });
  }

  seekDuel(classId: string): void {
    this.chooseClass(classId);
    this.duel.value = null;
    this.client.joinQueue(MODE, { class: classId }).catch(complain);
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
