import { TiltyardError } from "./error.ts";
import type { ClientMessage, PartyStatus } from "./generated/protocol.ts";
import type { Send } from "./link.ts";

export interface MembershipHandlers {
  changed(party: PartyStatus | null): void;
  /** The party would not have the player back. */
  lost(error: TiltyardError): void;
}

interface Errand {
  request: Extract<ClientMessage, { event: "PartyCreate" | "PartyJoin" | "PartyLeave" }>;
  sent: boolean;
  /** Only a caller's request to get in has one. */
  answer?: PromiseWithResolvers<PartyStatus>;
}

/** A player's place in a party, which is claimed again on each new socket. */
export class Membership {
  readonly #send: Send;
  readonly #handlers: MembershipHandlers;
  #party: PartyStatus | null;
  /** The first is on its way or goes next. */
  #errands: Errand[] = [];

  constructor(party: PartyStatus | null, send: Send, handlers: MembershipHandlers) {
    this.#party = party;
    this.#send = send;
    this.#handlers = handlers;
    this.dropped();
  }

  get party(): PartyStatus | null {
    return this.#party;
  }

  /** Whether the server has the player where they want to be. */
  get settled(): boolean {
    return this.#errands.length === 0;
  }

  /** With no code, it makes a party. */
  enter(code?: string): Promise<PartyStatus> {
    if (this.#party && this.#party.code === code) return Promise.resolve(this.#party);
    if (this.#party || this.#errands.some(({ answer }) => answer)) {
      throw new TiltyardError("already_in_party", "this player is already in a party");
    }
    const answer = Promise.withResolvers<PartyStatus>();
    const request: Errand["request"] =
      code === undefined
        ? { event: "PartyCreate", data: {} }
        : { event: "PartyJoin", data: { code } };
    this.#errands.push({ request, sent: false, answer });
    return answer.promise;
  }

  leave(): void {
    this.abandon(new TiltyardError("closed", "the party was left"));
    this.#errands = [{ request: { event: "PartyLeave", data: {} }, sent: false }];
    this.#change(null);
  }

  ask(): void {
    const [errand] = this.#errands;
    if (!errand || errand.sent) return;
    errand.sent = true;
    this.resend();
  }

  resend(): void {
    const [errand] = this.#errands;
    if (errand?.sent) this.#send(errand.request);
  }

  dropped(): void {
    for (const errand of this.#errands) errand.sent = false;
    if (!this.#party || !this.settled) return;
    const { code, members, away } = this.#party;
    const data = { code, size: members.length + away };
    this.#errands.push({ request: { event: "PartyJoin", data }, sent: false });
  }

  told(party: PartyStatus): void {
    const request = this.#errands[0]?.request;
    if (request?.event === "PartyLeave") return;
    // A socket that replaces another is told of that one's party, which need not be the wanted one.
    if (request?.event !== "PartyJoin" || request.data.code === party.code) {
      this.#errands.shift()?.answer?.resolve(party);
    }
    this.#change(party);
  }

  left(): void {
    if (this.#errands[0]?.request.event === "PartyLeave") this.#errands.shift();
    this.#change(null);
  }

  /** Returns whether the error was about the party. */
  refused(error: TiltyardError): boolean {
    const [errand] = this.#errands;
    if (!errand?.sent || errand.request.event === "PartyLeave" || error.match !== undefined) {
      // A request that was sent twice is refused once, and the party stands.
      return error.code === "already_in_party";
    }
    this.#errands.shift();
    if (errand.answer) {
      errand.answer.reject(error);
    } else if (error.code !== "already_in_party") {
      this.#change(null);
      this.#handlers.lost(error);
    }
    return true;
  }

  abandon(error: TiltyardError): void {
    for (const { answer } of this.#errands.splice(0)) answer?.reject(error);
  }

  #change(party: PartyStatus | null): void {
    if (party === this.#party) return;
    this.#party = party;
    this.#handlers.changed(party);
  }
}
