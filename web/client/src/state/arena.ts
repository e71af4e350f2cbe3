import { signal } from "@preact/signals";
import {
  type Api,
  ArenaClient,
  type ArenaFight,
  type FightAnswer,
  type MatchId,
  type Player,
  type PlayerId,
  untilAnswered,
} from "@tiltyard/sdk";
import { type Cards, loadCardsEngine } from "@tiltyard/sdk/cards";
import { PacedFight } from "./fight.ts";
import { MODE } from "./mode.ts";
import { complain } from "./notice.ts";
import { go, PATHS } from "./route.ts";
import { attempt } from "./storage.ts";

/** Making one sends any result that the guest left unsent in this browser. */
export function arenaClientOf(api: Api<Cards>, player: PlayerId): ArenaClient<Cards> {
  return new ArenaClient<Cards>({
    api,
    player,
    mode: MODE,
    loadEngine: loadCardsEngine,
    store: attempt(() => localStorage) ?? undefined,
  });
}

/** One player's dealings with the arena, as signals. */
export class ArenaVisit {
  readonly fight = signal<PacedFight | null>(null);
  /** A call is on its way, and the buttons wait for it. */
  readonly busy = signal(false);
  /** Answers that came with no table showing. */
  readonly missed = signal<FightAnswer[]>([]);
  readonly #client: ArenaClient<Cards>;
  readonly #player: () => Player;

  constructor(api: Api<Cards>, player: () => Player) {
    this.#player = player;
    this.#client = arenaClientOf(api, player().id);
    this.#client.on("answer", (answer) => {
      if (answer.match !== this.fight.value?.fight.id) this.#miss(answer);
    });
  }

  start(encounter?: string): Promise<void> {
    return this.#exclusively(async () => {
      this.#show(await this.#client.start(encounter));
      go(PATHS.fight);
    });
  }

  /** Goes to the arena's screen if there is nothing to resume. */
  async resume(unwanted: AbortSignal): Promise<void> {
    const fight = await untilAnswered(() => this.#client.resume(), unwanted).catch((error) => {
      if (!unwanted.aborted) complain(error);
    });
    if (unwanted.aborted) fight?.close();
    else if (fight) this.#show(fight);
    else go(PATHS.arena, "replace");
  }

  giveUp(match: MatchId): Promise<void> {
    return this.#exclusively(() => this.#client.giveUp(match));
  }

  /** The fight stays open, and a result that is on its way still goes. */
  leave(): void {
    const paced = this.fight.value;
    const unseen = paced && !paced.reel.atEnd && paced.answer.value;
    if (unseen) this.#miss(unseen);
    paced?.close();
    this.fight.value = null;
  }

  #miss(answer: FightAnswer): void {
    this.missed.value = [...this.missed.value, answer];
  }

  #show(fight: ArenaFight<Cards>): void {
    this.fight.value?.close();
    this.fight.value = new PacedFight(fight, this.#player());
  }

  async #exclusively(call: () => Promise<unknown>): Promise<void> {
    if (this.busy.value) return;
    this.busy.value = true;
    await call().catch(complain);
    this.busy.value = false;
  }
}
