import { Emitter } from "./emitter.ts";
import type { ReplayOf } from "./engine.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type {
  Appearance,
  Arena,
  Boards,
  Claimed,
  ContentHash,
  FightAnswer,
  FightResult,
  History,
  Inventory,
  Invite,
  Leaderboard,
  LiveMatches,
  MatchId,
  Me,
  Mode,
  Modes,
  NewPassword,
  Outfitted,
  Placing,
  PlayerId,
  PlayerProfile,
  PushRequest,
  PushStatus,
  RatingHistory,
  RatingPoint,
  RewardId,
  Rewards,
  Session,
  Ticket,
  TicketRequest,
  TournamentId,
  TournamentSync,
} from "./generated/protocol.ts";
import { type Call, endpoint, request } from "./http.ts";
import { Keyring } from "./keyring.ts";

const segment = encodeURIComponent;

export interface Paging {
  limit?: number;
  /** The `next` of the page before. */
  after?: string;
}

export interface BoardPaging extends Paging {
  /** Such as "2027-S1", or "current". Left out, the board is all-time. */
  season?: string;
  /** The `previous` of the page after. */
  before?: string;
}

export interface PlacingQuery extends Pick<BoardPaging, "season"> {
  /** Left out, it is the caller. */
  player?: PlayerId;
  /** How many entries on each side of the player's. */
  around?: number;
}

export interface RewardPaging extends Paging {
  /** Leaves out those that have been claimed. */
  unclaimed?: boolean;
}

export interface ApiEvents {
  /** The token was replaced. Store the new one. */
  session: Session;
}

/** An ended match. Whoever has its id may read it, with no account. */
export function sharedReplay<G extends Game = Game>(
  url: string,
  match: MatchId,
): Promise<ReplayOf<G>> {
  return request(endpoint(url, `replays/${segment(match)}`));
}

/** One player's HTTP calls. `TiltyardError.transient` says when to try one again. */
export class Api<G extends Game = Game> extends Emitter<ApiEvents> {
  readonly #url: string;
  readonly #keyring: Keyring;

  constructor(url: string, token: string) {
    super();
    this.#url = url;
    this.#keyring = new Keyring(token, (session) => this.emit("session", session));
  }

  get token(): string {
    return this.#keyring.token;
  }

  /** Whether there is a newer token than this one, once the calls that may give one have ended. */
  hasReplaced(token: string): Promise<boolean> {
    return this.#keyring.hasReplaced(token);
  }

  /** Takes a session of the same player that was got elsewhere, as from `resetPassword`. */
  adopt(session: Session | Promise<Session>): Promise<Session> {
    return this.#keyring.adopt(session);
  }

  refresh(): Promise<Session> {
    return this.#renew("auth/refresh", { method: "POST" });
  }

  /** Ends every token and socket of the player. Discard the new session to sign out here too. */
  signOutEverywhere(): Promise<Session> {
    return this.#renew("auth/sign-out", { method: "POST" });
  }

  /** A change takes `currentPassword`, and ends the player's other tokens and sockets. */
  setPassword(credentials: NewPassword): Promise<Session> {
    return this.#renew("me/password", { method: "PUT", body: credentials });
  }

  me(): Promise<Me> {
    return this.#call("me");
  }

  /** What is left out stays as it is. An empty `avatar` clears it. */
  setAppearance(appearance: Appearance): Promise<Me> {
    return this.#call("me", { method: "PATCH", body: appearance });
  }

  /** `token` is a JWT of the studio's own login. */
  linkStudio(token: string): Promise<Me> {
    return this.#call("me/studio", { method: "PUT", body: { token } });
  }

  async modes(): Promise<Mode[]> {
    return (await this.#call<Modes>("modes")).modes;
  }

  async regions(): Promise<string[]> {
    return (await this.#call<Modes>("modes")).regions;
  }

  content(hash: ContentHash): Promise<G["content"]> {
    return this.#call(`content/${segment(hash)}`);
  }

  /** Ended matches, newest first. */
  history({ limit, after }: Paging = {}): Promise<History> {
    return this.#call(`matches?${query({ limit, after })}`);
  }

  replay(match: MatchId): Promise<ReplayOf<G>> {
    return this.#call(`matches/${segment(match)}/replay`);
  }

  belongings(): Promise<Inventory> {
    return this.#call("belongings");
  }

  /** Null if the player has saved none. */
  loadout(mode: string): Promise<Outfitted<G["loadout"], G["fighter"]> | null> {
    return this.#call(`loadouts/${segment(mode)}`);
  }

  saveLoadout(mode: string, loadout: G["loadout"]): Promise<Outfitted<G["loadout"], G["fighter"]>> {
    return this.#call(`loadouts/${segment(mode)}`, { method: "PUT", body: loadout });
  }

  /** `mode` is needed only if the server has several. */
  arena(mode?: string): Promise<Arena> {
    return this.#call(`arena?${query({ mode })}`);
  }

  /** The player's open ticket, whatever was asked, or else a new one. */
  ticket(wish: TicketRequest = {}): Promise<Ticket<G["content"], G["fighter"]>> {
    return this.#call("arena/matches", { method: "POST", body: wish });
  }

  /** The first result for a ticket counts, and any later one gets the same answer. */
  submit(match: MatchId, result: FightResult<G["move"]>): Promise<FightAnswer> {
    return this.#call(`arena/matches/${segment(match)}/result`, { method: "POST", body: result });
  }

  /** It replaces the player's earlier invite. `mode` is needed only if the server has several. */
  createInvite(mode?: string): Promise<Invite> {
    return this.#call("invites", { method: "POST", body: { mode } });
  }

  invite(code: string): Promise<Invite> {
    return this.#call(`invites/${segment(code)}`);
  }

  /** Live matches that came from the queue, newest first. */
  liveMatches({ mode, limit, after }: Paging & { mode?: string } = {}): Promise<LiveMatches> {
    return this.#call(`live?${query({ mode, limit, after })}`);
  }

  boards(): Promise<Boards> {
    return this.#call("leaderboards");
  }

  leaderboard(board: string, paging: BoardPaging = {}): Promise<Leaderboard> {
    return this.#call(`leaderboards/${segment(board)}?${query({ ...paging })}`);
  }

  /** A player's rank, and the entries around it. */
  placing(board: string, { player, season, around }: PlacingQuery = {}): Promise<Placing> {
    const whose = player === undefined ? "me" : `players/${segment(player)}`;
    return this.#call(`leaderboards/${segment(board)}/${whose}?${query({ season, around })}`);
  }

  profile(player: PlayerId): Promise<PlayerProfile> {
    return this.#call(`players/${segment(player)}`);
  }

  /** The latest 100 rated matches, oldest first. */
  async ratingHistory(player: PlayerId, board: string): Promise<RatingPoint[]> {
    const path = `players/${segment(player)}/ratings/${segment(board)}`;
    return (await this.#call<RatingHistory>(path)).points;
  }

  /** Any player's ended matches from the queue and the arena, newest first. */
  historyOf(player: PlayerId, { limit, after }: Paging = {}): Promise<History> {
    return this.#call(`players/${segment(player)}/matches?${query({ limit, after })}`);
  }

  /** With no id, the latest to start of those that run. */
  tournament(id?: TournamentId): Promise<TournamentSync> {
    return this.#call(`tournaments/sync?${query({ tournament: id })}`);
  }

  /** Newest first, with their final tables. */
  rewards(paging: RewardPaging = {}): Promise<Rewards> {
    return this.#call(`rewards?${query({ ...paging })}`);
  }

  /** It pays once, however often it is called. */
  claim(reward: RewardId): Promise<Claimed> {
    return this.#call(`rewards/${segment(reward)}/claim`, { method: "POST" });
  }

  async balances(): Promise<Me["balances"]> {
    return (await this.me()).balances;
  }

  pushStatus(): Promise<PushStatus> {
    return this.#call("push");
  }

  /** Takes a browser's `PushSubscription`, or what its `toJSON` gives. */
  subscribePush(subscription: PushRequest | { toJSON(): unknown }): Promise<PushStatus> {
    return this.#call("push", { method: "PUT", body: subscription });
  }

  /** With no endpoint, all of the player's subscriptions end. */
  unsubscribePush(endpoint?: string): Promise<PushStatus> {
    return this.#call("push", { method: "DELETE", body: { endpoint } });
  }

  async #call<Answer>(path: string, call: Call = {}): Promise<Answer> {
    const { token } = this;
    try {
      return await this.#request(path, { ...call, token });
    } catch (error) {
      // This player's own sign-out or change of password may have overtaken the call.
      const ended = error instanceof TiltyardError && error.code === "invalid_token";
      if (ended && (await this.hasReplaced(token))) return this.#call(path, call);
      throw error;
    }
  }

  #renew(path: string, call: Call): Promise<Session> {
    return this.#keyring.renew((token) => this.#request(path, { ...call, token }));
  }

  #request<Answer>(path: string, call: Call): Promise<Answer> {
    return request(endpoint(this.#url, `v1/${path}`), call);
  }
}

function query(values: Record<string, string | number | boolean | undefined>): URLSearchParams {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}
