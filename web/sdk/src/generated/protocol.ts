// Generated from the Rust types. Do not edit: run `scripts/generate`.

export type Cause = "player" | "bot" | "timeout" | "concede";

export type ClientMessage = { "event": "Hello", "data": Hello } | { "event": "QueueJoin", "data": QueueRequest } | { "event": "QueueLeave", "data": Record<symbol, never> } | { "event": "Move", "data": MoveRequest } | { "event": "Concede", "data": Concede } | { "event": "ClockPing", "data": ClockPing };

export type ClockPing = {
/**
 * Any number; it comes back unchanged.
 */
sent: number, };

export type Concede = { match: MatchId, };

/**
 * The SHA-256 of a game's content, written as 64 hex digits.
 */
export type ContentHash = string;

export type EndReason = "finished" | "conceded" | "voided";

export type ErrorBody = { error: Failure, };

export type ErrorCode = "malformed" | "unknown_event" | "too_large" | "rate_limited" | "hello_required" | "already_signed_in" | "invalid_token" | "expired_token" | "replaced" | "unknown_mode" | "invalid_loadout" | "already_queued" | "already_in_match" | "match_not_started" | "not_your_match" | "not_your_turn" | "stale_move" | "future_move" | "illegal_move" | "match_over" | "rules_failed" | "busy" | "invalid_nickname" | "not_found" | "method_not_allowed" | "match_live" | "unavailable";

/**
 * Why something was refused. A refusal changes nothing.
 */
export type Failure = { code: ErrorCode,
/**
 * The cause, for a person to read.
 */
message: string,
/**
 * The match that the refused message named.
 */
match?: MatchId, };

export type GuestRequest = { nickname?: string, };

export type Hello = { token: string,
/**
 * Matches that the client last knew as live. Each that has ended gets its `MatchEnd`.
 */
resume?: Array<MatchId>,
/**
 * Asks for the seat's whole view in every `MatchUpdate`.
 */
views?: boolean, };

export type History = {
/**
 * Newest first.
 */
matches: Array<MatchSummary>,
/**
 * The `after` of the next page, if there is one.
 */
next: MatchId | null, };

/**
 * One step of a match. Connecting and dropping are not inputs.
 */
export type Input<Move> = { seat: Seat, cause: Cause,
/**
 * Absent from a concession. Moves by a bot or the clock are recorded like any other, so a
 * better bot changes no replay.
 */
move?: Move, };

export type MatchEnd = { match: MatchId,
/**
 * The receiver's own.
 */
seat: Seat, winner: Seat | null, places: Outcome, reason: EndReason, };

/**
 * A UUID of version 7: it needs no trip to the database, rises with time and is hard to guess.
 */
export type MatchId = string;

/**
 * All that a seat needs to play on: sent at the start, and again after each reconnect.
 */
export type MatchStart<View, Move> = { match: MatchId, mode: string, version: string, content: ContentHash, seat: Seat,
/**
 * By seat.
 */
players: Array<Participant>,
/**
 * By seat.
 */
presence: Array<Presence>,
/**
 * How many inputs have been applied.
 */
seq: number, view: View, legal: Array<Move>, clocks: Array<SeatClock>, };

export type MatchSummary = { match: MatchId, mode: string, version: string,
/**
 * By seat.
 */
players: Array<Participant>, startedAt: string, endedAt: string, winner: Seat | null, places: Outcome, reason: EndReason, };

/**
 * One input, sent only once it is durable.
 */
export type MatchUpdate<View, Event, Move> = { match: MatchId, seq: number, by: Seat, cause: Cause, events: Array<Event>, legal: Array<Move>, clocks: Array<SeatClock>,
/**
 * Only if `Hello` asked for views.
 */
view?: View, };

/**
 * What a new match of this mode is played with.
 */
export type Mode = { mode: string, version: string, content: ContentHash, seats: number, turnMs: number, graceMs: number, };

export type Modes = { modes: Array<Mode>, };

export type MoveRequest = { match: MatchId,
/**
 * The last one seen.
 */
seq: number, move: unknown, };

/**
 * A ranking of every seat. Place 1 is the best, and tied seats share a place (1, 2, 2, 4).
 */
export type Outcome = Array<number>;

/**
 * Whom a seat was given to.
 */
export type Participant = {
/**
 * Null for a bot.
 */
id: PlayerId | null, nickname: string, bot: boolean, };

export type Player = { id: PlayerId, nickname: string, };

/**
 * A string in JSON, since JavaScript's numbers cannot hold every `i64`.
 */
export type PlayerId = string;

/**
 * Who is playing a seat now.
 */
export type Presence = "connected" | "away" | "bot";

export type QueueRequest = { mode: string,
/**
 * Left out, the game picks one.
 */
loadout?: unknown, };

/**
 * An ended match, with all that is needed to play it again without a server.
 */
export type Replay<Content, Loadout, Move> = { seed: string,
/**
 * By seat.
 */
loadouts: Array<Loadout>, inputs: Array<Input<Move>>, content: Content, match: MatchId, mode: string, version: string,
/**
 * By seat.
 */
players: Array<Participant>, startedAt: string, endedAt: string, winner: Seat | null, places: Outcome, reason: EndReason, };

/**
 * A place at a match, counted from 0.
 */
export type Seat = number;

/**
 * A seat that is taking a turn.
 */
export type SeatClock = { seat: Seat,
/**
 * The time that is left, or null if the turn has no deadline.
 */
ms: number | null, };

export type ServerMessage<View, Event, Move> = { "event": "Welcome", "data": { player: Player, matches: Array<MatchId>, } } | { "event": "Queued", "data": { mode: string, botAfterMs: number, } } | { "event": "QueueLeft", "data": Record<symbol, never> } | { "event": "MatchStart", "data": MatchStart<View, Move> } | { "event": "MatchUpdate", "data": MatchUpdate<View, Event, Move> } | { "event": "SeatUpdate", "data": { match: MatchId, seat: Seat, presence: Presence, } } | { "event": "MatchEnd", "data": MatchEnd } | { "event": "ClockPong", "data": { sent: number,
/**
 * Milliseconds since 1970.
 */
server: number, } } | { "event": "Error", "data": Failure };

export type Session = { token: string, player: Player, };
