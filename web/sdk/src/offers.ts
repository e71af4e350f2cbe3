import type { MatchId, Player } from "./generated/protocol.ts";
import type { Send } from "./link.ts";

export interface RematchOffer {
  readonly match: MatchId;
  /** The players who are asking. */
  readonly waiting: readonly Player[];
}

/** The rematches that other players are asking for. */
export class Offers {
  readonly #send: Send;
  readonly #changed: (offers: RematchOffer[]) => void;
  readonly #open = new Map<MatchId, RematchOffer>();
  readonly #unsentDeclines = new Set<MatchId>();

  constructor(send: Send, changed: (offers: RematchOffer[]) => void) {
    this.#send = send;
    this.#changed = changed;
  }

  told(offer: RematchOffer): void {
    if (offer.waiting.length === 0 || this.#unsentDeclines.has(offer.match)) {
      this.remove(offer.match);
    } else {
      this.#open.set(offer.match, offer);
      this.#changed([...this.#open.values()]);
    }
  }

  decline(match: MatchId): void {
    this.#unsentDeclines.add(match);
    this.remove(match);
  }

  sendDeclines(): void {
    for (const match of this.#unsentDeclines)
      this.#send({ event: "RematchDecline", data: { match } });
    this.#unsentDeclines.clear();
  }

  remove(match: MatchId): void {
    if (this.#open.delete(match)) this.#changed([...this.#open.values()]);
  }

  /** Those that still stand are told again on the next socket. */
  dropped(): void {
    for (const match of [...this.#open.keys()]) this.remove(match);
  }
}
