import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type {
  ContentHash,
  ErrorBody,
  GuestRequest,
  History,
  MatchId,
  Mode,
  Modes,
  Player,
  Replay,
  Session,
} from "./generated/protocol.ts";
import { HTTP_TIMEOUT_MS } from "./limits.ts";

/** Makes a new player. Keep the token: it is the only way back to that player. */
export function signInAsGuest(url: string, guest: GuestRequest = {}): Promise<Session> {
  return request(endpoint(url, "auth/guest"), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(guest),
  });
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
    return this.#get("me");
  }

  async modes(): Promise<Mode[]> {
    return (await this.#get<Modes>("modes")).modes;
  }

  content(hash: ContentHash): Promise<G["content"]> {
    return this.#get(`content/${encodeURIComponent(hash)}`);
  }

  /** Ended matches, newest first. */
  history({ limit, after }: { limit?: number; after?: MatchId } = {}): Promise<History> {
    const query = new URLSearchParams();
    if (limit !== undefined) query.set("limit", String(limit));
    if (after !== undefined) query.set("after", after);
    return this.#get(`matches?${query}`);
  }

  replay(match: MatchId): Promise<Replay<G["content"], G["loadout"], G["move"]>> {
    return this.#get(`matches/${encodeURIComponent(match)}/replay`);
  }

  #get<Body>(path: string): Promise<Body> {
    const headers = { authorization: `Bearer ${this.#token}` };
    return request(endpoint(this.#url, path), { headers });
  }
}

/** Keeps any path in `url`, for a server behind a proxy. */
export function endpoint(url: string, path: string): string {
  return `${url.replace(/\/+$/, "")}/v1/${path}`;
}

async function request<Body>(url: string, init: RequestInit): Promise<Body> {
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(url, { ...init, signal: AbortSignal.timeout(HTTP_TIMEOUT_MS) });
    body = await response.json();
  } catch (cause) {
    throw Object.assign(new TiltyardError("network", "the server cannot be reached"), { cause });
  }
  if (response.ok) return body as Body;
  const failure = (body as Partial<ErrorBody> | null)?.error;
  if (failure?.code) throw TiltyardError.from(failure);
  throw new TiltyardError("network", `the answer was HTTP ${response.status}`);
}
