import type { Poster, TournamentId, TournamentSync } from "./generated/protocol.ts";
import { START_SPREAD_MS } from "./limits.ts";
import type { Send } from "./link.ts";

/** A tournament that runs, and the player's part in it. */
export type RunningTournament = Omit<TournamentSync, "running"> & { tournament: Poster };

/** The question that opens a socket names no tournament, and its answer lists them all. */
const LATEST = undefined;

/** The tournaments that run. A socket is told of those it has asked about, so each asks anew. */
export class Follower {
  readonly #send: Send;
  readonly #changed: (running: RunningTournament[]) => void;
  /** The latest to start first. Null for one that has yet to be told of. */
  #running = new Map<TournamentId, RunningTournament | null>();
  #following = false;
  #opened = false;
  #rewardsDue = false;
  readonly #asked = new Set<TournamentId>();
  readonly #unanswered = new Set<TournamentId | typeof LATEST>();
  readonly #pauses = new Set<ReturnType<typeof setTimeout>>();
  /** A sync that was under way at the end still lists them. */
  readonly #ended = new Set<TournamentId>();

  constructor(send: Send, changed: (running: RunningTournament[]) => void) {
    this.#send = send;
    this.#changed = changed;
  }

  follow(): void {
    this.#following = true;
  }

  ask(): void {
    if (!this.#following || this.#opened) return;
    this.#opened = true;
    this.#rewardsDue = true;
    this.#unanswered.add(LATEST);
    // A countdown cannot wait for the first heartbeat.
    this.#send({ event: "ClockPing", data: { sent: Date.now() } });
    this.resend();
  }

  resend(): void {
    for (const tournament of this.#unanswered) this.#sendQuestion(tournament);
    if (this.#rewardsDue) this.#send({ event: "RewardsSync", data: {} });
  }

  dropped(): void {
    this.#opened = false;
    this.#rewardsDue = false;
    for (const pause of this.#pauses) clearTimeout(pause);
    for (const set of [this.#asked, this.#unanswered, this.#pauses, this.#ended]) set.clear();
  }

  abandon(): void {
    this.dropped();
  }

  rewardsCame(): void {
    this.#rewardsDue = false;
  }

  /** Everybody online hears of a start at once, so each waits a while before asking. */
  started(id: TournamentId): void {
    if (!this.#opened) return;
    const pause = setTimeout(() => {
      this.#pauses.delete(pause);
      this.#askAbout(id);
    }, Math.random() * START_SPREAD_MS);
    this.#pauses.add(pause);
  }

  ended(id: TournamentId): void {
    if (!this.#opened) return;
    this.#ended.add(id);
    this.#unanswered.delete(id);
    this.#running.delete(id);
    this.#tell();
  }

  told({ running, ...sync }: TournamentSync): void {
    if (!this.#opened) return;
    const { tournament } = sync;
    const ids = running.filter((id) => !this.#ended.has(id));
    this.#running = new Map(
      ids.map((id) => [
        id,
        id === tournament?.id ? { ...sync, tournament } : (this.#running.get(id) ?? null),
      ]),
    );
    if (tournament?.id === running[0] && this.#unanswered.delete(LATEST) && tournament) {
      this.#asked.add(tournament.id);
    }
    for (const id of this.#asked) {
      if (id === tournament?.id || !ids.includes(id)) this.#unanswered.delete(id);
      if (!ids.includes(id)) this.#asked.delete(id);
    }
    for (const id of ids) this.#askAbout(id);
    this.#tell();
  }

  #askAbout(id: TournamentId): void {
    if (this.#asked.has(id) || this.#ended.has(id)) return;
    this.#asked.add(id);
    this.#unanswered.add(id);
    this.#sendQuestion(id);
  }

  #sendQuestion(tournament: TournamentId | typeof LATEST): void {
    this.#send({ event: "TournamentSync", data: { tournament } });
  }

  /** Only a whole list is told, so one that is missing from it does not run. */
  #tell(): void {
    if (this.#unanswered.size > 0) return;
    this.#changed([...this.#running.values()].filter((running) => running !== null));
  }
}
