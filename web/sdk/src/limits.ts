/** Short, because most drops are over at once. */
export const FIRST_RETRY_MS = 100;

/** Low, because a turn's clock may be running while the player waits. */
export const LONGEST_RETRY_MS = 2000;

/** A dead connection is noticed within two of these. */
export const HEARTBEAT_MS = 5000;

/** The pause before sending again what a busy server refused. */
export const RESEND_MS = 1000;

/** A call that takes longer has most likely lost its connection. */
export const HTTP_TIMEOUT_MS = 15_000;

/** A token is refreshed at half its life, or after this long if that is sooner. */
export const LONGEST_REFRESH_MS = 3_600_000;

/** The most matches that the server accepts in one `Hello`. */
export const MAX_RESUMED = 16;

/** The players who hear of a tournament's start ask about it over this long. */
export const START_SPREAD_MS = 2000;
