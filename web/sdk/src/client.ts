import { Api } from "./api.ts";
import { Emitter } from "./emitter.ts";
import { TiltyardError } from "./error.ts";
import { Follower, type RunningTournament } from "./follower.ts";
import type { Game } from "./game.ts";
import type {
  BalanceUpdate,
  Credited,
  MatchEnd,
  MatchId,
  MatchStart,
  Me,
  PartyStatus,
  PlayerId,
  Poster,
  Reward,
  Session,
  TournamentId,
} from "./generated/protocol.ts";
import { endpoint } from "./http.ts";
import { MAX_RESUMED, RESEND_MS } from "./limits.ts";
import { type Incoming, Link, type Send, type Status } from "./link.ts";
import { LiveMatch } from "./live-match.ts";
import type { Match } from "./match.ts";
import { Membership } from "./membership.ts";
import { parseCode, parseMatchId } from "./names.ts";
import { Offers, type RematchOffer } from "./offers.ts";
import { keepFresh } from "./refresh.ts";
import { Scorer } from "./scorer.ts";
import type { SocketConstructor } from "./socket.ts";
import { Spectator } from "./spectator.ts";
import { LATE_MOVE_ERRORS, type QueueTicket, type Room, Wait, type WaitRequest } from "./wait.ts";
import type { WatchedMatch } from "./watched-match.ts";

export interface ClientOptions {
  /** The server's HTTP address. */
  url: string;
  token: string;
  /** The last value of the event `live`, from an earlier run. */
  resume?: readonly MatchId[];
  /** The last value of the event `party`, from an earlier run. */
  party?: PartyStatus | null;
  /** Whether to keep the token fresh. True unless set. */
  refresh?: boolean;
  /** In place of the global one, as for a proxy or a test. */
  WebSocket?: SocketConstructor;
  heartbeatMs?: number;
}

export interface ClientEvents<G extends Game> {
  status: Status;
  /** The token was replaced. Store the new one. */
  session: Session;
  ticket: QueueTicket | null;
  room: Room | null;
  /** A wait was ended from elsewhere, as by a party's member or a declined rematch. */
  withdrawn: { by: PlayerId | null };
  /** Store it, and pass it as `party` next time. */
  party: PartyStatus | null;
  offers: RematchOffer[];
  /** Once for each match: a new one, or one that the player was already in. */
  match: Match<G>;
  /** A match ended. One from `resume` may end without ever having come as a `match`. */
  end: MatchEnd;
  /** The matches not known to have ended. Store them, and pass them as `resume` next time. */
  live: MatchId[];
  /** All that run, the latest to start first. It takes `followTournaments`. */
  tournaments: RunningTournament[];
  tournamentStart: Poster;
  tournamentEnd: { tournament: Poster; cancelled: boolean };
  /** The player has gained points in a tournament. */
  points: Credited;
  /** Those that wait to be claimed, without their tables. */
  rewards: Reward[];
  /** All that the player has, after a change. */
  balances: Me["balances"];
  /** An admin's notice to everybody online. */
  bulletin: string;
  /** A refusal that answers no call. */
  error: TiltyardError;
}

export interface JoinOptions<G extends Game> {
  /** For this match only. Left out, the saved one is used. */
  loadout?: G["loadout"];
}

export interface QueueOptions<G extends Game> extends JoinOptions<G> {
  /** Best first. Left out, they are all of the server's. */
  regions?: string[];
}

export interface InviteOptions<G extends Game> extends JoinOptions<G> {
  /** Counted from 0. Left out, it is the first with a free seat. */
  team?: number;
}

/** One player's connection. It connects at once, and stays connected until it is closed. */
export class Client<G extends Game = Game> extends Emitter<ClientEvents<G>> {
  readonly api: Api<G>;
  readonly #link: Link<G>;
  readonly #wait: Wait<G>;
  readonly #membership: Membership;
  readonly #offers: Offers;
  readonly #spectator: Spectator<G>;
  readonly #follower: Follower;
  readonly #scorer: Scorer;
  readonly #stopRefreshing: (() => void) | undefined;
  /** Null for a match that is known only by its id. */
  readonly #live = new Map<MatchId, LiveMatch<G> | null>();
  /** Matches that `Welcome` listed and that have yet to come. */
  #announced = new Set<MatchId>();
  #self: PlayerId | undefined;
  /** The one in the latest `Hello`. */
  #presentedToken: string;
  #resend: ReturnType<typeof setTimeout> | undefined;
  #closedBy: TiltyardError | null = null;
  #serverAheadMs = 0;
  readonly #send: Send = (message) => this.#link.send(message);

  constructor({
    url,
    token,
    resume = [],
    party = null,
    refresh = true,
    ...options
  }: ClientOptions) {
    super();
    const WebSocket = options.WebSocket ?? globalThis.WebSocket;
    for (const id of resume) this.#live.set(id, null);
    this.#presentedToken = token;
    this.api = new Api(url, token);
    this.api.on("session", (session) => this.emit("session", session));
    this.#wait = new Wait(this.#send, {
      ticket: (ticket) => this.emit("ticket", ticket),
      room: (room) => this.emit("room", room),
      withdrawn: (by) => this.emit("withdrawn", { by }),
    });
    this.#membership = new Membership(party, this.#send, {
      changed: (party) => this.emit("party", party),
      // The ticket was the party's, and must not go on as one player's.
      lost: (error) =>
        this.#wait.forQueue ? this.#wait.abandon(error) : this.emit("error", error),
    });
    this.#offers = new Offers(this.#send, (offers) => this.emit("offers", offers));
    this.#spectator = new Spectator(this.#send, this.api);
    this.#follower = new Follower(this.#send, (running) => this.emit("tournaments", running));
    this.#scorer = new Scorer(this.#send);
    this.#link = new Link<G>({
      heartbeatMs: options.heartbeatMs,
      open: () => new WebSocket(endpoint(url, "v1/ws").replace(/^http/, "ws")),
      hello: () => {
        this.#presentedToken = this.api.token;
        const resume = [...this.#live.keys()].slice(-MAX_RESUMED);
        return { token: this.#presentedToken, resume, views: true };
      },
      received: (message) => this.#receive(message),
      dropped: () => this.#dropped(),
      refused: (error) => void this.#turnedAway(error),
    });
    this.#stopRefreshing = refresh ? keepFresh(this.api) : undefined;
  }

  get status(): Status {
    return this.#link.status;
  }

  /** Why the status is "closed". */
  get closedBy(): TiltyardError | null {
    return this.#closedBy;
  }

  get party(): PartyStatus | null {
    return this.#membership.party;
  }

  /** Waits for a match, through any reconnects. It resolves to null if the wait is withdrawn. */
  async joinQueue(
    mode: string,
    { loadout, regions }: QueueOptions<G> = {},
  ): Promise<Match<G> | null> {
    return this.#await({ event: "QueueJoin", data: { mode, loadout, regions } });
  }

  /** Takes a seat in an invite's room, and waits as `joinQueue` does. The host calls it too. */
  async joinInvite(
    code: string,
    { loadout, team }: InviteOptions<G> = {},
  ): Promise<Match<G> | null> {
    return this.#await({ event: "InviteJoin", data: { code: parseCode(code), loadout, team } });
  }

  /** Starts the match of the invite that was joined, with bots in its free seats. */
  startWithBots(): void {
    this.#wait.startWithBots();
  }

  /** Offers a rematch or accepts one, and waits as `joinQueue` does. */
  async rematch(id: MatchId, { loadout }: JoinOptions<G> = {}): Promise<Match<G> | null> {
    const match = parseMatchId(id);
    const started = await this.#await({ event: "Rematch", data: { match, loadout } });
    // The server does not withdraw an offer that has been taken up.
    if (started) this.#offers.remove(match);
    return started;
  }

  declineRematch(id: MatchId): void {
    this.#offers.decline(parseMatchId(id));
    this.#ask();
  }

  /** Ends any wait, in a room too. A match that was already being made still starts. */
  leaveQueue(): void {
    this.#wait.leave();
    this.#ask();
  }

  async createParty(): Promise<PartyStatus> {
    return this.#asking(() => this.#membership.enter());
  }

  async joinParty(code: string): Promise<PartyStatus> {
    return this.#asking(() => this.#membership.enter(parseCode(code)));
  }

  /** It withdraws the party's ticket too. */
  leaveParty(): void {
    if (this.party && this.#wait.forQueue) this.#wait.leave();
    this.#membership.leave();
    this.#ask();
  }

  /** A client watches one match, so this ends any earlier watching. */
  async watch(id: MatchId): Promise<WatchedMatch<G>> {
    return this.#asking(() => this.#spectator.watch(parseMatchId(id)));
  }

  unwatch(): void {
    this.#spectator.unwatch();
  }

  /** From now on, `tournaments` and `rewards` are kept up to date, through any reconnects. */
  followTournaments(): void {
    this.#follower.follow();
    this.#ask();
  }

  /** Sent until it is answered, and counted once. Give a `key` if a later run may send it again. */
  async sendPoints(tournament: TournamentId, points: number, key?: string): Promise<Credited> {
    return this.#asking(() => this.#scorer.add({ tournament, points, key }));
  }

  /** `Date.now()` by the server's clock. It is the device's until the first ping is answered. */
  serverNow(): number {
    return Date.now() + this.#serverAheadMs;
  }

  /** Stops waiting for a match. If the server sends it after all, it comes as a new `match`. */
  forget(id: MatchId): void {
    this.#live.get(id)?.abandon(new TiltyardError("closed", "the match was forgotten", id));
    if (this.#live.delete(id)) this.emit("live", [...this.#live.keys()]);
  }

  /** Concedes nothing: the player's matches go on. */
  close(): void {
    this.#close(new TiltyardError("closed", "the client was closed"));
  }

  #await(request: WaitRequest): Promise<Match<G> | null> {
    return this.#asking(() => this.#wait.begin(request));
  }

  #asking<Answer>(wish: () => Promise<Answer>): Promise<Answer> {
    if (this.#closedBy) throw this.#closedBy;
    const answer = wish();
    this.#ask();
    return answer;
  }

  /**
   * Sends what is wanted and has not been asked for on this socket. The party goes before the wait,
   * or its members would queue alone. They take turns with each other and with points, since they
   * share their error codes.
   */
  #ask(): void {
    if (this.status !== "online") return;
    this.#offers.sendDeclines();
    this.#spectator.ask();
    this.#follower.ask();
    if (!this.#wait.asking && this.#membership.settled) this.#scorer.ask();
    if (!this.#wait.asking) this.#membership.ask();
    // A match that has yet to come may have ended the wait.
    if (this.#membership.settled && this.#announced.size === 0) this.#wait.ask();
  }

  #receive({ event, data }: Incoming<G>): void {
    switch (event) {
      case "Welcome":
        this.#self = data.player.id;
        this.#announced = new Set(data.matches);
        this.emit("status", "online");
        break;
      case "Queued":
      case "QueueUpdate":
        this.#wait.queued(data);
        break;
      case "QueueLeft":
        this.#wait.left(data.by, this.#self);
        break;
      case "Party":
        this.#wait.partyChanged(data, this.#self);
        this.#membership.told(data);
        break;
      case "PartyLeft":
        this.#membership.left();
        break;
      case "Room":
        this.#wait.seated(data);
        break;
      case "RematchOffer":
        this.#offers.told(data);
        break;
      case "MatchStart":
        this.#started(data);
        break;
      case "MatchUpdate":
        if (this.#live.get(data.match)?.updated(data) === false) this.#link.reconnect();
        break;
      case "SeatUpdate":
        this.#live.get(data.match)?.seatChanged(data.seat, data.presence);
        break;
      case "MatchEnd":
        this.#ended(data);
        break;
      case "WatchStart":
        this.#spectator.started(data);
        break;
      case "WatchUpdate":
        this.#spectator.updated(data);
        break;
      case "WatchEnd":
        this.#spectator.ended(data);
        break;
      case "TournamentStart":
        this.#follower.started(data.tournament.id);
        this.emit("tournamentStart", data.tournament);
        break;
      case "TournamentSync":
        this.#follower.told(data);
        break;
      case "TournamentEnd":
        this.#follower.ended(data.tournament.id);
        this.emit("tournamentEnd", data);
        break;
      case "RewardsSync":
        this.#follower.rewardsCame();
        this.emit("rewards", data.rewards);
        break;
      case "BalanceUpdate":
        this.#balanceChanged(data);
        break;
      case "Bulletin":
        this.emit("bulletin", data.text);
        break;
      case "ClockPong":
        this.#serverAheadMs = data.server - (data.sent + Date.now()) / 2;
        break;
      case "Error":
        this.#refused(TiltyardError.from(data));
        break;
    }
    this.#ask();
  }

  #started(start: MatchStart<G["view"], G["move"]>): void {
    this.#announced.delete(start.match);
    const known = this.#live.get(start.match);
    if (known) {
      known.resumed(start);
      return;
    }
    const match = new LiveMatch<G>(start, this.#send);
    this.#live.set(match.id, match);
    this.#wait.matched(match);
    this.emit("live", [...this.#live.keys()]);
    this.emit("match", match);
  }

  #ended(end: MatchEnd): void {
    const match = this.#live.get(end.match);
    const announced = this.#announced.delete(end.match);
    if (!this.#live.delete(end.match) && !announced) return;
    match?.ended(end);
    this.emit("end", end);
    this.emit("live", [...this.#live.keys()]);
  }

  #balanceChanged(update: BalanceUpdate): void {
    if ("balances" in update) {
      this.emit("balances", update.balances);
    } else {
      this.#scorer.credited(update);
      if (update.points > 0) this.emit("points", update);
    }
  }

  #refused(error: TiltyardError): void {
    if (error.transient) {
      // Such an error need not say what it refused, so all that is unanswered goes again.
      this.#resend ??= setTimeout(() => this.#resendAll(), RESEND_MS);
      return;
    }
    // `Welcome` may have listed it while it was still starting.
    if (error.code === "match_not_started" && error.match) this.#announced.delete(error.match);
    // A live match comes last: `already_in_match` names one, but it answers a join.
    const askers = [this.#spectator, this.#scorer, this.#membership, this.#wait];
    if (askers.some((asker) => asker.refused(error))) return;
    const match = error.match && this.#live.get(error.match);
    if (match) match.refused(error);
    else if (!LATE_MOVE_ERRORS.includes(error.code)) this.emit("error", error);
  }

  #resendAll(): void {
    this.#resend = undefined;
    for (const part of this.#parts()) part?.resend();
  }

  #dropped(): void {
    for (const part of this.#parts()) part?.dropped();
    this.#offers.dropped();
    this.emit("status", this.status);
  }

  /** A sign-out ends the socket and gives a new session, and either can arrive first. */
  async #turnedAway(error: TiltyardError): Promise<void> {
    const renewed = error.code !== "replaced" && (await this.api.hasReplaced(this.#presentedToken));
    if (renewed && !this.#closedBy) this.#link.reconnect();
    else this.#close(error);
  }

  #close(error: TiltyardError): void {
    if (this.#closedBy) return;
    this.#closedBy = error;
    this.#link.close();
    this.#stopRefreshing?.();
    clearTimeout(this.#resend);
    for (const part of this.#parts()) part?.abandon(error);
    this.emit("status", "closed");
  }

  /** All that has requests of its own on the socket. */
  #parts() {
    const askers = [this.#membership, this.#wait, this.#spectator, this.#follower, this.#scorer];
    return [...askers, ...this.#live.values()];
  }
}
