import type { Session } from "./generated/protocol.ts";

/** A player's newest token, and the calls on their way that will replace it. */
export class Keyring {
  readonly #changed: (session: Session) => void;
  #token: string;
  #renewals: Promise<unknown> = Promise.resolve();

  constructor(token: string, changed: (session: Session) => void) {
    this.#token = token;
    this.#changed = changed;
  }

  get token(): string {
    return this.#token;
  }

  /** One at a time, or a slow refresh could bring back a token that a sign-out has ended. */
  renew(call: (token: string) => Promise<Session>): Promise<Session> {
    const renewal = this.#renewals.then(async () => {
      const session = await call(this.#token);
      this.#token = session.token;
      this.#changed(session);
      return session;
    });
    this.#renewals = renewal.catch(() => {});
    return renewal;
  }

  adopt(session: Session | Promise<Session>): Promise<Session> {
    const coming = Promise.resolve(session);
    // It may fail before its turn, and is not unhandled for that.
    coming.catch(() => {});
    return this.renew(() => coming);
  }

  async hasReplaced(token: string): Promise<boolean> {
    await this.#renewals;
    return this.#token !== token;
  }
}
