import type { Api } from "./api.ts";
import { TiltyardError } from "./error.ts";
import type { Game } from "./game.ts";
import type { Finale, MatchId, WatchStart, WatchUpdate } from "./generated/protocol.ts";
import { RESEND_MS } from "./limits.ts";
import type { Send } from "./link.ts";
import { Broadcast, type WatchedMatch } from "./watched-match.ts";

interface Watch<G extends Game> {
  id: MatchId;
  answer: PromiseWithResolvers<WatchedMatch<G>>;
  stage: "unsent" | "sent" | "held";
  broadcast?: Broadcast<G>;
}

/** The one match that a client watches, which is asked for again on each new socket. */
export class Spectator<G extends Game> {
  readonly #send: Send;
  readonly #api: Api<G>;
  #watch: Watch<G> | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(send: Send, api: Api<G>) {
    this.#send = send;
    this.#api = api;
  }

  watch(id: MatchId): Promise<WatchedMatch<G>> {
    this.unwatch();
    const answer = Promise.withResolvers<WatchedMatch<G>>();
    this.#watch = { id, answer, stage: "unsent" };
    return answer.promise;
  }

  unwatch(): void {
    if (this.#watch) this.#send({ event: "Unwatch", data: {} });
    this.abandon(new TiltyardError("closed", "the match is no longer watched"));
  }

  ask(): void {
    if (this.#watch?.stage !== "unsent") return;
    this.#watch.stage = "sent";
    this.resend();
  }

  resend(): void {
    if (this.#watch?.stage === "sent")
      this.#send({ event: "Watch", data: { match: this.#watch.id } });
  }

  dropped(): void {
    if (!this.#watch || this.#watch.stage === "unsent") return;
    this.#watch.stage = "unsent";
    this.#watch.broadcast?.change({ synced: false });
  }

  started(start: WatchStart<G["view"]>): void {
    const watch = this.#watch;
    if (watch?.id !== start.match) return;
    watch.stage = "held";
    watch.broadcast?.change({ seq: start.seq, view: start.view, synced: true });
    watch.broadcast ??= new Broadcast(start);
    watch.answer.resolve(watch.broadcast);
  }

  updated(update: WatchUpdate<G["view"], G["event"]>): void {
    if (this.#watch?.id === update.match) this.#watch.broadcast?.updated(update);
  }

  ended(end: Finale): void {
    if (this.#watch?.id === end.match && this.#watch.broadcast) this.#take()?.broadcast?.ended(end);
  }

  /** Returns whether the error was about watching. */
  refused(error: TiltyardError): boolean {
    const { code, match } = error;
    if (match === undefined || (code !== "not_watchable" && code !== "full")) return false;
    if (this.#watch?.id !== match) return true;
    const returning = this.#watch.broadcast && this.#watch.stage === "sent";
    if (code === "not_watchable" && returning) void this.#learnEnd(this.#watch);
    else this.abandon(error);
    return true;
  }

  abandon(error: TiltyardError): void {
    const watch = this.#take();
    watch?.answer.reject(error);
    watch?.broadcast?.change({ synced: false, stoppedBy: error });
  }

  /** The match has ended while this client was away, or else a restart has yet to bring it back. */
  async #learnEnd(watch: Watch<G>): Promise<void> {
    try {
      const { match, winner, places, reason, ratings } = await this.#api.replay(watch.id);
      this.ended({ match, winner, places, reason, ratings });
    } catch (error) {
      if (!(error instanceof TiltyardError)) throw error;
      if (this.#watch !== watch) return;
      if (!error.transient && error.code !== "match_live") return this.abandon(error);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.resend(), RESEND_MS);
    }
  }

  #take(): Watch<G> | null {
    const watch = this.#watch;
    this.#watch = null;
    clearTimeout(this.#retry);
    return watch;
  }
}
