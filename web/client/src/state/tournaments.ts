import { signal } from "@preact/signals";
import type { Client, Credited, Me, Reward, RunningTournament, TournamentId } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import { notify, SHOWN_MS } from "./notice.ts";

/** Points, summed by tournament. */
export type Gains = ReadonlyMap<TournamentId, number>;

/** One player's tournaments and what they pay, as signals. */
export class TournamentVisit {
  /** Null until the server has told. */
  readonly running = signal<RunningTournament[] | null>(null);
  readonly unclaimed = signal<Reward[]>([]);
  /** Null until they change. */
  readonly balances = signal<Me["balances"] | null>(null);
  /** Of the last few seconds. */
  readonly freshGains = signal<Gains>(new Map());
  /** Since the last duel or fight began. */
  readonly fightGains = signal<Gains>(new Map());
  #fading: ReturnType<typeof setTimeout> | undefined;

  constructor(client: Client<Cards>) {
    client.on("tournaments", (running) => {
      this.running.value = running;
    });
    client.on("rewards", (rewards) => {
      this.unclaimed.value = rewards;
    });
    client.on("balances", (balances) => {
      this.balances.value = balances;
    });
    client.on("points", (credited) => this.#gained(credited));
    client.on("tournamentStart", ({ name }) => notify(`${name} has begun.`));
    client.on("tournamentEnd", ({ tournament: { name }, cancelled }) =>
      notify(cancelled ? `${name} has been called off.` : `${name} is over.`),
    );
    client.followTournaments();
  }

  find(id: TournamentId): RunningTournament | undefined {
    return this.running.value?.find(({ tournament }) => tournament.id === id);
  }

  fightBegan(): void {
    this.fightGains.value = new Map();
  }

  #gained({ tournament, points }: Credited): void {
    for (const gains of [this.freshGains, this.fightGains]) {
      const sum = (gains.value.get(tournament) ?? 0) + points;
      gains.value = new Map(gains.value).set(tournament, sum);
    }
    clearTimeout(this.#fading);
    this.#fading = setTimeout(() => {
      this.freshGains.value = new Map();
    }, SHOWN_MS);
  }
}
