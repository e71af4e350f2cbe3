import type { ReplayOf } from "./engine.ts";
import type { Game } from "./game.ts";
import type {
  Arena,
  ContentHash,
  FightAnswer,
  FightResult,
  GuestRequest,
  History,
  Inventory,
  MatchId,
  Mode,
  Modes,
  Outfitted,
  Player,
  Session,
  Ticket,
  TicketRequest,
} from "./generated/protocol.ts";
import { type Call, endpoint, request } from "./http.ts";

const segment = encodeURIComponent;

/** Makes a new player. Keep the token: it is the only way back to that player. */
export function signInAsGuest(url: string, guest: GuestRequest = {}): Promise<Session> {
  return request(endpoint(url, "v1/auth/guest"), { method: "POST", body: guest });
}

/** An ended match. Whoever has its id may read it, with no account. */
export function sharedReplay<G extends Game = Game>(
  url: string,
  match: MatchId,
): Promise<ReplayOf<G>> {
  return request(endpoint(url, `replays/${segment(match)}`));
}

/** One player's HTTP calls. None is retried; `TiltyardError.transient` says when to. */
export class Api<G extends Game = Game> {
  readonly #url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    this.#url = url;
    this.#token = token;
  }

  me(): Promise<Player> {
    return this.#call("me");
  }

  async modes(): Promise<Mode[]> {
    return (await this.#call<Modes>("modes")).modes;
  }

  content(hash: ContentHash): Promise<G["content"]> {
    return this.#call(`content/${segment(hash)}`);
  }

  /** Ended matches, newest first. */
  history({ limit, after }: { limit?: number; after?: MatchId } = {}): Promise<History> {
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

  #call<Answer>(path: string, call: Call = {}): Promise<Answer> {
    return request(endpoint(this.#url, `v1/${path}`), { ...call, token: this.#token });
  }
}

function query(values: Record<string, string | number | undefined>): URLSearchParams {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}
