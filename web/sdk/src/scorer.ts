import type { TiltyardError } from "./error.ts";
import type { Credited, Points } from "./generated/protocol.ts";
import type { Send } from "./link.ts";

const REFUSALS: readonly TiltyardError["code"][] = [
  "forbidden",
  "not_eligible",
  "tournament_closed",
  "not_found",
  "malformed",
  "too_large",
];

/** Points that the client reports. They go one at a time, since a refusal does not name its key. */
export class Scorer {
  readonly #send: Send;
  readonly #queue: { points: Points; answer: PromiseWithResolvers<Credited> }[] = [];
  /** Whether the first is on its way. */
  #sent = false;

  constructor(send: Send) {
    this.#send = send;
  }

  add({ key = randomKey(), ...points }: Points): Promise<Credited> {
    const answer = Promise.withResolvers<Credited>();
    this.#queue.push({ points: { ...points, key }, answer });
    return answer.promise;
  }

  ask(): void {
    if (this.#sent || this.#queue.length === 0) return;
    this.#sent = true;
    this.resend();
  }

  resend(): void {
    const [first] = this.#queue;
    if (first && this.#sent) this.#send({ event: "BalanceUpdate", data: first.points });
  }

  dropped(): void {
    this.#sent = false;
  }

  credited(credited: Credited): void {
    const points = this.#queue[0]?.points;
    if (points?.key === credited.key && points.tournament === credited.tournament) {
      this.#take()?.resolve(credited);
    }
  }

  /** Returns whether the error was about points. */
  refused(error: TiltyardError): boolean {
    if (!this.#sent || error.match !== undefined || !REFUSALS.includes(error.code)) return false;
    this.#take()?.reject(error);
    return true;
  }

  abandon(error: TiltyardError): void {
    while (this.#queue.length > 0) this.#take()?.reject(error);
  }

  #take(): PromiseWithResolvers<Credited> | undefined {
    this.#sent = false;
    return this.#queue.shift()?.answer;
  }
}

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");
}
