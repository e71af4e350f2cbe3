import { signal } from "@preact/signals";
import {
  Client,
  type MatchEnd,
  type MatchId,
  type PartyStatus,
  type Player,
  type PlayerId,
  type QueueTicket,
  type RematchOffer,
  type Room,
  type Status,
} from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { ArenaVisit } from "./arena.ts";
import { Duel } from "./duel.ts";
import { type Guest, replaceToken, saveGuest, saveParty, tabParty } from "./guests.ts";
import { MODE } from "./mode.ts";
import { complain, notify, revision } from "./notice.ts";
import { go, PATHS, pathTo, subjectOf } from "./route.ts";
import { TournamentVisit } from "./tournaments.ts";

/** One player's stay on this page: the SDK's events, as signals that the screens read. */
export class Visit {
  readonly client: Client<Cards>;
  readonly arena: ArenaVisit;
  readonly tournaments: TournamentVisit;
  readonly guest;
  readonly status = signal<Status>("connecting");
  readonly ticket = signal<QueueTicket | null>(null);
  readonly room = signal<Room | null>(null);
  readonly party;
  readonly offers = signal<RematchOffer[]>([]);
  readonly duel = signal<Duel | null>(null);
  /** Results of duels that ended with no table showing. */
  readonly missed = signal<MatchEnd[]>([]);
  /** The ended duel whose rematch the foe has turned down. */
  readonly declined = signal<MatchId | null>(null);
  readonly bulletin = signal<string | null>(null);

  constructor(guest: Guest) {
    this.guest = signal(guest);
    this.party = signal<PartyStatus | null>(tabParty(guest.player.id));
    saveGuest(guest);
    this.client = new Client<Cards>({
      url: location.origin,
      token: guest.token,
      resume: guest.live,
      party: this.party.value,
    });
    this.arena = new ArenaVisit(this.client.api, () => this.player);
    this.tournaments = new TournamentVisit(this.client);
    this.#followSession();
    this.#followWaits();
    this.#followMatches();
    this.client.on("bulletin", (text) => {
      this.bulletin.value = text;
      // It is how an admin tells of new cards, or that the game is open again.
      revision.value++;
    });
    this.client.on("error", complain);
  }

  get player(): Player {
    return this.guest.value.player;
  }

  /** A party queues as one team, and a duel's team is one player. */
  get mayQueue(): boolean {
    const party = this.party.value;
    return !party || party.members.length + party.away === 1;
  }

  seekDuel(): void {
    this.duel.value = null;
    this.client.joinQueue(MODE).catch(complain);
  }

  hostDuel(): Promise<void> {
    return this.client.api.createInvite(MODE).then(({ code }) => this.acceptInvite(code), complain);
  }

  acceptInvite(code: string): void {
    this.duel.value = null;
    this.client.joinInvite(code).catch(complain);
  }

  askRematch(match: MatchId): void {
    this.declined.value = null;
    this.client.rematch(match).catch(complain);
  }

  /** Back to the lobby, with no more waiting for a rematch or a duel that has not been sent. */
  leaveTable(): void {
    for (const id of this.guest.value.live) this.client.forget(id);
    this.client.leaveQueue();
    this.duel.value = null;
  }

  remember(changes: Partial<Guest>): void {
    this.guest.value = { ...this.guest.value, ...changes };
    saveGuest(this.guest.value);
  }

  #followSession(): void {
    // Once closed, the stored guest may be another window's, or have been forgotten on purpose.
    this.client.on("session", (session) => this.client.closedBy || this.remember(session));
    this.client.on("status", (status) => {
      this.status.value = status;
      // A banned player's token is kept, since a ban can be lifted.
      const code = this.client.closedBy?.code;
      if (code === "invalid_token" || code === "expired_token")
        replaceToken(this.guest.value, null);
    });
  }

  #followWaits(): void {
    this.client.on("ticket", (ticket) => {
      this.ticket.value = ticket;
    });
    this.client.on("room", (room) => {
      // With the invite in the address, a reload leads back to its room.
      if (room?.invite && !this.room.value) go(pathTo("invite", room.invite), "replace");
      const over = !room && !this.client.closedBy && subjectOf("invite") !== null;
      if (over) go(PATHS.lobby, "replace");
      this.room.value = room;
    });
    this.client.on("withdrawn", ({ by }) => this.#withdrawn(by));
    this.client.on("party", (party) => {
      this.party.value = party;
      saveParty(party);
    });
    this.client.on("offers", (offers) => {
      this.offers.value = offers;
    });
  }

  #followMatches(): void {
    this.client.on("match", (match) => {
      if (match.mode !== MODE) return;
      this.duel.value = new Duel(match);
      // Its clock is running, so it comes before whatever the page was showing.
      go(PATHS.lobby, "replace");
    });
    this.client.on("end", (end) => {
      if (end.match !== this.duel.value?.match.id) this.missed.value = [...this.missed.value, end];
    });
    for (const table of [this.duel, this.arena.fight]) {
      table.subscribe((laid) => laid && this.tournaments.fightBegan());
    }
    this.client.on("live", (live) => this.remember({ live }));
  }

  #withdrawn(by: PlayerId | null): void {
    const played = this.duel.value?.match;
    if (played?.players.some(({ id }) => id !== null && id === by)) this.declined.value = played.id;
    else if (by !== null && by !== this.player.id) notify("Another player ended the wait.");
    else notify("The wait has ended.");
  }
}
