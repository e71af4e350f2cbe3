import type { ErrorCode, Failure, MatchId } from "./generated/protocol.ts";

/** Failures that the SDK finds by itself. */
export type LocalErrorCode =
  /** An HTTP call got no answer that came from a Tiltyard server. */
  | "network"
  /** The call was taken back, as by `close` or `forget`, before the answer came. */
  | "closed"
  /** The match still waits for the answer to an earlier move. */
  | "move_pending";

const TRANSIENT: readonly TiltyardError["code"][] = [
  "network",
  "unavailable",
  "busy",
  "rate_limited",
];

export class TiltyardError extends Error {
  override readonly name = "TiltyardError";
  readonly code: ErrorCode | LocalErrorCode;
  /** The match that the refused message named. */
  readonly match?: MatchId;
  /** The path of the refused field, where the server names one. */
  readonly field?: string;

  constructor(code: TiltyardError["code"], message: string, match?: MatchId, field?: string) {
    super(message);
    this.code = code;
    this.match = match;
    this.field = field;
  }

  static from({ code, message, match, field }: Failure): TiltyardError {
    return new TiltyardError(code, message, match, field);
  }

  /** Whether the same request may succeed later. */
  get transient(): boolean {
    return TRANSIENT.includes(this.code);
  }
}
