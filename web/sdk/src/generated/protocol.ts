// Generated from the Rust types. Do not edit: run `scripts/generate`.

/**
 * How a player is shown. What is left out stays as it is, or gets a default.
 */
export type Appearance = { nickname?: string, avatar?: string, };

/**
 * A player's standing in one mode's arena, and what there is to fight.
 */
export type Arena = { mode: string, rating: number, fights: number, encounters: Array<EncounterOffer>,
/**
 * The player's open ticket, of whichever mode.
 */
open: MatchId | null, };

/**
 * What only an arena fight has.
 */
export type ArenaSummary = { opponent: Opponent,
/**
 * The outcome that counted. It differs from the match's places only where the server was set
 * to take the client's word.
 */
won: boolean, };

export type BalanceUpdate = Credited | { balances: { [key in string]: number }, };

/**
 * What the server keeps for a player, across all modes.
 */
export type Belongings = { level: number,
/**
 * How many there are of each item, leaving out those that are reserved for a match.
 */
items: Record<string, number>, };

/**
 * What players and spectators know of a match before its first move.
 */
export type Billing = { match: MatchId, mode: string, version: string, content: ContentHash,
/**
 * By seat.
 */
players: Array<Participant>, origin: Origin, rated: boolean,
/**
 * Whether bots had seats from the start.
 */
bots: boolean,
/**
 * Null unless it came from the queue.
 */
region: string | null, };

/**
 * What a board ranks by: a rating, or what it keeps of a player's scores.
 */
export type BoardKind = "rating" | "best" | "latest" | "sum";

export type BoardRating = { board: string, rating: number, deviation: number,
/**
 * How many rated matches are behind it.
 */
played: number, };

export type BoardSummary = { board: string, kind: BoardKind, lowestFirst: boolean,
/**
 * Those in which anybody played, newest first.
 */
seasons: Array<Season>, };

export type Boards = {
/**
 * Today's.
 */
season: Season, boards: Array<BoardSummary>, };

export type Bulletin = { text: string, };

export type Cause = "player" | "bot" | "timeout" | "concede";

export type Claimed = {
/**
 * False if an earlier call had paid it.
 */
paid: boolean, items: { [key in string]: number }, balances: { [key in string]: number }, };

export type ClientCaps = { perMessage: number, perHour: number, };

export type ClientMessage = { "event": "Hello", "data": Hello } | { "event": "QueueJoin", "data": QueueRequest } | { "event": "QueueLeave", "data": Record<symbol, never> } | { "event": "Move", "data": MoveRequest } | { "event": "Concede", "data": OfMatch } | { "event": "PartyCreate", "data": Record<symbol, never> } | { "event": "PartyJoin", "data": PartyRequest } | { "event": "PartyLeave", "data": Record<symbol, never> } | { "event": "InviteJoin", "data": SeatRequest } | { "event": "InviteStart", "data": Record<symbol, never> } | { "event": "Rematch", "data": RematchRequest } | { "event": "RematchDecline", "data": OfMatch } | { "event": "Watch", "data": OfMatch } | { "event": "Unwatch", "data": Record<symbol, never> } | { "event": "TournamentSync", "data": SyncRequest } | { "event": "RewardsSync", "data": Record<symbol, never> } | { "event": "BalanceUpdate", "data": Points } | { "event": "ClockPing", "data": ClockPing };

export type ClockPing = {
/**
 * Any number; it comes back unchanged.
 */
sent: number, };

/**
 * Names a party or an invite, in 8 characters that can be read out and typed.
 */
export type Code = string;

export type Contender = {
/**
 * A bot's is no player's.
 */
id: string, nickname: string, avatar: string | null, bot: boolean, };

/**
 * The SHA-256 of a game's content, written as 64 hex digits.
 */
export type ContentHash = string;

/**
 * What came of some points.
 */
export type Credited = { tournament: TournamentId,
/**
 * What was added: 0 for a key that had been counted, and less than was asked at a cap.
 */
points: number, score: Total,
/**
 * As it was sent. Null in news of points that others gave.
 */
key: string | null, };

export type EncounterOffer = { id: string, name: string, rating: number, };

export type EndReason = "finished" | "conceded" | "voided" | "abandoned" | "expired";

export type Entry = { rank: number, player: Player, rating?: number, score?: number, };

export type ErrorBody = { error: Failure, };

export type ErrorCode = "malformed" | "unknown_event" | "too_large" | "rate_limited" | "hello_required" | "already_signed_in" | "invalid_token" | "expired_token" | "replaced" | "unknown_mode" | "invalid_loadout" | "already_queued" | "already_in_match" | "match_not_started" | "not_your_match" | "not_your_turn" | "stale_move" | "future_move" | "illegal_move" | "match_over" | "rules_failed" | "busy" | "invalid_nickname" | "not_found" | "method_not_allowed" | "match_live" | "unavailable" | "unknown_encounter" | "unknown_item" | "reload_required" | "banned" | "forbidden" | "wrong_password" | "invalid_email" | "invalid_password" | "invalid_reset_code" | "email_taken" | "conflict" | "unknown_region" | "unknown_code" | "already_in_party" | "party_too_large" | "full" | "not_watchable" | "mode_closed" | "invalid_content" | "tournament_closed" | "not_eligible" | "insufficient_balance";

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
match?: MatchId,
/**
 * The part of the body that is at fault, such as `groups[0].realPlayers`.
 */
field?: string, };

/**
 * The outcome that counts.
 */
export type FightAnswer = { match: MatchId, won: boolean, reason: EndReason, rating: number, ratingChange: number,
/**
 * The items that were used up. The fighter's others have been given back.
 */
used: Array<string>, illegal: Array<IllegalMove>, };

/**
 * What a client says of its fight.
 */
export type FightResult<Move> = {
/**
 * The rule version that the client played by. It is recorded; the ticket's is what counts.
 */
version?: string,
/**
 * The player's own, and none of the AI's.
 */
moves: Array<Move>, won: boolean,
/**
 * The state's hash after each move and the AI's answers to it.
 */
hashes?: Array<number>, };

/**
 * What everybody is told of a match's end.
 */
export type Finale = { match: MatchId,
/**
 * By seat. Null for a seat that was not rated.
 */
ratings: Array<NewRating | null>, winner: Seat | null, places: Outcome, reason: EndReason, };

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
 * A move of a log that changed nothing.
 */
export type IllegalMove = {
/**
 * Its place in the log, counted from 0.
 */
index: number, reason: string, };

/**
 * One step of a match. Connecting and dropping are not inputs.
 */
export type Input<Move> = { seat: Seat, cause: Cause,
/**
 * Absent from a concession. Moves by a bot or the clock are recorded like any other.
 */
move?: Move, };

/**
 * A player's belongings, and what their open matches hold besides.
 */
export type Inventory = { reserved: Record<string, number>, level: number,
/**
 * How many there are of each item, leaving out those that are reserved for a match.
 */
items: Record<string, number>, };

export type Invite = { code: Code, mode: string, host: Player, expiresAt: Time, };

export type InviteRequest = {
/**
 * Needed only if the server has several.
 */
mode?: string, };

/**
 * A run of a board's ranks.
 */
export type Leaderboard = {
/**
 * How many players have a rank.
 */
total: number, entries: Array<Entry>,
/**
 * The `before` of the previous page, if there is one.
 */
previous: string | null,
/**
 * The `after` of the next page, if there is one.
 */
next: string | null, };

export type LiveMatches = {
/**
 * Newest first.
 */
matches: Array<Billing>,
/**
 * The `after` of the next page, if there is one.
 */
next: MatchId | null, };

export type Login = { email: string, password: string, };

export type MatchEnd = {
/**
 * The receiver's own.
 */
seat: Seat, match: MatchId,
/**
 * By seat. Null for a seat that was not rated.
 */
ratings: Array<NewRating | null>, winner: Seat | null, places: Outcome, reason: EndReason, };

/**
 * A UUID of version 7: it needs no trip to the database, rises with time and is hard to guess.
 */
export type MatchId = string;

/**
 * All that a seat needs to play on: sent at the start, and again after each reconnect.
 */
export type MatchStart<View, Move> = { seat: Seat,
/**
 * By seat.
 */
presence: Array<Presence>,
/**
 * How many inputs have been applied.
 */
seq: number, view: View, legal: Array<Move>, clocks: Array<SeatClock>, match: MatchId, mode: string, version: string, content: ContentHash,
/**
 * By seat.
 */
players: Array<Participant>, origin: Origin, rated: boolean,
/**
 * Whether bots had seats from the start.
 */
bots: boolean,
/**
 * Null unless it came from the queue.
 */
region: string | null, };

export type MatchSummary = { match: MatchId, mode: string, version: string,
/**
 * By seat.
 */
players: Array<Participant>,
/**
 * By seat. Null for a seat that was not rated.
 */
ratings: Array<NewRating | null>,
/**
 * An admin has taken back its `ratings`.
 */
voided: boolean, startedAt: Time, endedAt: Time,
/**
 * Null for a live match.
 */
arena: ArenaSummary | null, origin: Origin, rated: boolean,
/**
 * Whether bots had seats from the start.
 */
bots: boolean,
/**
 * Null unless it came from the queue.
 */
region: string | null, winner: Seat | null, places: Outcome, reason: EndReason, };

/**
 * One input, sent only once it is durable.
 */
export type MatchUpdate<View, Event, Move> = { match: MatchId, seq: number, by: Seat, cause: Cause, events: Array<Event>, legal: Array<Move>, clocks: Array<SeatClock>,
/**
 * Only if `Hello` asked for views.
 */
view?: View, };

/**
 * A player as they see themselves.
 */
export type Me = { level: number, email: string | null,
/**
 * Whether the studio's own login is linked.
 */
studio: boolean, balances: { [key in string]: number }, id: PlayerId, nickname: string, avatar: string | null, };

export type Milestone = { score: number, items: { [key in string]: number }, };

/**
 * What a new match of this mode is played with.
 */
export type Mode = { mode: string, version: string, content: ContentHash, seats: number,
/**
 * The first team has the first seats, and so on.
 */
teamSize: number, turnMs: number, graceMs: number,
/**
 * An admin has closed it to new matches.
 */
closed: boolean, };

export type Modes = { modes: Array<Mode>, regions: Array<string>, };

export type MoveRequest = { match: MatchId,
/**
 * The last one seen.
 */
seq: number, move: unknown, };

export type NewPassword = { email: string, password: string,
/**
 * Needed if the player has one.
 */
currentPassword?: string, };

/**
 * A player's all-time rating after a match.
 */
export type NewRating = { rating: number, change: number, };

export type OfMatch = { match: MatchId, };

/**
 * With neither an encounter nor a rival, it is a fighter of the game's own choice.
 */
export type Opponent = {
/**
 * The encounter's id.
 */
encounter: string | null,
/**
 * The player whose stored fighter the AI plays.
 */
rival: Player | null, rating: number, };

/**
 * How a match came about. An invite and a rematch are both private.
 */
export type Origin = "queue" | "private" | "server" | "arena";

/**
 * A ranking of every seat. Place 1 is the best, and tied seats share a place (1, 2, 2, 4).
 */
export type Outcome = Array<number>;

/**
 * A player's saved loadout, without the items that they no longer have, and its fighter.
 */
export type Outfitted<Loadout, Fighter> = { loadout: Loadout, fighter: Fighter, };

/**
 * Whom a seat was given to.
 */
export type Participant = {
/**
 * Null for a bot.
 */
id: PlayerId | null, nickname: string, avatar: string | null, bot: boolean, };

export type PartyMember = { player: Player,
/**
 * The mode for which they have sent `QueueJoin`.
 */
ready: string | null,
/**
 * The invite in whose room they wait.
 */
invite: Code | null, };

export type PartyRequest = { code: Code,
/**
 * From a member who is coming back. If the party is gone, it is made again for this many.
 */
size?: number, };

export type PartyStatus = { code: Code, members: Array<PartyMember>,
/**
 * How many have dropped, and are still waited for.
 */
away: number, };

export type PasswordReset = { code: string, password: string,
/**
 * Needed if the player has none.
 */
email?: string, };

/**
 * One player's rank, and the entries around it.
 */
export type Placing = {
/**
 * Null if they have none.
 */
rank: number | null, rating?: number, score?: number,
/**
 * How many players have a rank.
 */
total: number, entries: Array<Entry>,
/**
 * The `before` of the previous page, if there is one.
 */
previous: string | null,
/**
 * The `after` of the next page, if there is one.
 */
next: string | null, };

/**
 * A player as others see them.
 */
export type Player = { id: PlayerId, nickname: string, avatar: string | null, };

export type PlayerId = string;

/**
 * What anybody may know of a player.
 */
export type PlayerProfile = { player: Player, level: number,
/**
 * All-time.
 */
ratings: Array<BoardRating>,
/**
 * Their live match, if it came from the queue.
 */
playing: MatchId | null, };

export type PointRules = {
/**
 * In a match from the queue, or one that a server started.
 */
liveWin: number, privateWin: number, arenaWin: number,
/**
 * On top of a win that earns points, if the game calls it perfect.
 */
perfectBonus: number,
/**
 * The most that one player earns in an hour from live and private wins. Null is no cap.
 */
livePerHour: number | null, arenaPerHour: number | null,
/**
 * Those whose wins count. With none, all do.
 */
modes: Array<string>,
/**
 * Null refuses a client's `BalanceUpdate`.
 */
client: ClientCaps | null, };

export type Points = { tournament: TournamentId, points: number,
/**
 * Later points for the same player and tournament with the same key are not counted.
 */
key?: string, };

export type Poster = { id: TournamentId, name: string, type: string, startDate: Time, endDate: Time, metadata: Record<string, unknown>, };

/**
 * Who is playing a seat now.
 */
export type Presence = "connected" | "away" | "bot";

/**
 * For each of the places `from` to `to` of a table.
 */
export type Prize = { from: number, to: number, items: { [key in string]: number }, };

export type PushKeys = { p256dh: string, auth: string, };

export type PushRemoval = {
/**
 * Left out, all of the player's go.
 */
endpoint?: string, };

/**
 * A browser's `PushSubscription`, as its `toJSON` gives it.
 */
export type PushRequest = { endpoint: string, keys: PushKeys, };

export type PushStatus = {
/**
 * The `applicationServerKey` to subscribe with, in base64url.
 */
publicKey: string,
/**
 * Of the player's subscriptions.
 */
endpoints: Array<string>, };

export type QueueRequest = { mode: string,
/**
 * For this match only. Left out, it is the player's saved one, or else the game picks one.
 */
loadout?: unknown,
/**
 * Best first. Left out, they are all of the server's, in its order.
 */
regions?: Array<string>, };

export type QueueStatus = { mode: string, waitedMs: number,
/**
 * The player's, or their party's mean.
 */
rating: number,
/**
 * The lowest and the highest rating that the ticket accepts by now.
 */
range: [number, number],
/**
 * Those in which it waits by now.
 */
regions: Array<string>,
/**
 * 0 if no bot will come.
 */
botAfterMs: number, };

export type RatingHistory = {
/**
 * Oldest first.
 */
points: Array<RatingPoint>, };

export type RatingPoint = {
/**
 * Null for a private match or a server's, whose id would open its replay.
 */
match: MatchId | null, at: Time,
/**
 * After the match.
 */
rating: number, change: number, };

export type RematchRequest = { match: MatchId, loadout?: unknown, };

/**
 * An ended match, with all that is needed to play it again without a server.
 */
export type Replay<Content, Fighter, Move> = { seed: Seed,
/**
 * By seat.
 */
fighters: Array<Fighter>, inputs: Array<Input<Move>>,
/**
 * The moves of an arena client's log that changed nothing.
 */
illegal: Array<IllegalMove>, content: Content, match: MatchId, mode: string, version: string,
/**
 * By seat.
 */
players: Array<Participant>,
/**
 * By seat. Null for a seat that was not rated.
 */
ratings: Array<NewRating | null>,
/**
 * An admin has taken back its `ratings`.
 */
voided: boolean, startedAt: Time, endedAt: Time,
/**
 * Null for a live match.
 */
arena: ArenaSummary | null, origin: Origin, rated: boolean,
/**
 * Whether bots had seats from the start.
 */
bots: boolean,
/**
 * Null unless it came from the queue.
 */
region: string | null, winner: Seat | null, places: Outcome, reason: EndReason, };

export type Reward = { id: RewardId, tournament: TournamentId,
/**
 * The tournament's.
 */
name: string, type: string,
/**
 * Null for a milestone.
 */
place: number | null,
/**
 * The score that was passed. Null for a place.
 */
milestone: Total | null, items: { [key in string]: number }, claimed: boolean, grantedAt: Time,
/**
 * As it stood at the end. Null for a milestone, and on the socket.
 */
table: TableStandings | null, };

export type RewardId = string;

export type Rewards = {
/**
 * Newest first.
 */
rewards: Array<Reward>,
/**
 * The `after` of the next page, if there is one.
 */
next: RewardId | null, };

/**
 * Those who wait for one private match. It has either an `invite` or a `rematch`.
 */
export type RoomStatus = { mode: string, invite: Code | null,
/**
 * Of the invite. Only they can start it with bots.
 */
host: PlayerId | null, rematch: MatchId | null,
/**
 * Null where nobody waits.
 */
seats: Array<Player | null>,
/**
 * How many more players start the match.
 */
missing: number, };

/**
 * A quarter of a year in UTC, such as `2027-S1`. It follows from the time alone, so nothing has to
 * happen for one to begin.
 */
export type Season = string;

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

export type SeatRequest = { code: Code, loadout?: unknown,
/**
 * Counted from 0. Left out, it is the first with a free seat.
 */
team?: number, };

/**
 * Whoever has it knows every shuffle of a match.
 */
export type Seed = string | number;

export type ServerMessage<View, Event, Move> = { "event": "Welcome", "data": { player: Player, matches: Array<MatchId>, } } | { "event": "Queued", "data": QueueStatus } | { "event": "QueueUpdate", "data": QueueStatus } | { "event": "QueueLeft", "data": { by: PlayerId | null, } } | { "event": "Party", "data": PartyStatus } | { "event": "PartyLeft", "data": Record<symbol, never> } | { "event": "Room", "data": RoomStatus } | { "event": "RematchOffer", "data": { match: MatchId, waiting: Array<Player>, } } | { "event": "MatchStart", "data": MatchStart<View, Move> } | { "event": "MatchUpdate", "data": MatchUpdate<View, Event, Move> } | { "event": "SeatUpdate", "data": { match: MatchId, seat: Seat, presence: Presence, } } | { "event": "MatchEnd", "data": MatchEnd } | { "event": "WatchStart", "data": WatchStart<View> } | { "event": "WatchUpdate", "data": WatchUpdate<View, Event> } | { "event": "WatchEnd", "data": Finale } | { "event": "TournamentStart", "data": { tournament: Poster, } } | { "event": "TournamentEnd", "data": { tournament: Poster, cancelled: boolean, } } | { "event": "TournamentSync", "data": TournamentSync } | { "event": "RewardsSync", "data": { rewards: Array<Reward>, } } | { "event": "BalanceUpdate", "data": BalanceUpdate } | { "event": "Bulletin", "data": Bulletin } | { "event": "ClockPong", "data": { sent: number,
/**
 * Milliseconds since 1970.
 */
server: number, } } | { "event": "Error", "data": Failure };

export type Session = { token: string, expiresAt: Time, player: Player, };

/**
 * A JWT of the studio's own login.
 */
export type StudioToken = { token: string, };

export type SyncRequest = {
/**
 * Left out, it is the latest to start of those that run.
 */
tournament?: TournamentId, };

export type TableEntry = { player: Contender, score: Total, };

export type TableId = string;

export type TableStandings = { id: TableId,
/**
 * An index into the tournament's `groups`.
 */
group: number,
/**
 * Best first.
 */
entries: Array<TableEntry>, };

/**
 * All that is needed to play one fight without the server. The player has seat 0.
 */
export type Ticket<Content, Fighter> = { match: MatchId, mode: string, version: string, seed: number,
/**
 * By seat.
 */
fighters: Array<Fighter>, opponent: Opponent, verification: Verification,
/**
 * Later moves do not count.
 */
maxMoves: number,
/**
 * With no result by then, the fight is lost.
 */
expiresAt: Time, contentHash: ContentHash,
/**
 * Null if it is the request's `knownContent`.
 */
content: Content | null, };

export type TicketRequest = {
/**
 * Needed only if the server has several.
 */
mode?: string,
/**
 * Left out, the opponent is a rival or else the encounter nearest to the player's rating.
 */
encounter?: string,
/**
 * The rule versions that the client can play. It is given no ticket of any other.
 */
versions?: Array<string>,
/**
 * Content that the client has, and need not be sent.
 */
knownContent?: ContentHash, };

/**
 * RFC 3339, such as `2027-01-10T18:00:00Z`.
 */
export type Time = string;

/**
 * A whole number, written as a string because JavaScript's numbers cannot hold every one.
 */
export type Total = string;

export type TournamentId = number;

/**
 * One player's part in one tournament.
 */
export type TournamentSync = {
/**
 * Null while none runs, or if the one that was asked for does not.
 */
tournament: Poster | null,
/**
 * All that run, the latest to start first.
 */
running: Array<TournamentId>,
/**
 * Of the player's group, or of the lowest if their level meets none.
 */
scoreThreshold: number | null,
/**
 * The level that the player has yet to reach before they can take part.
 */
levelNeeded: number | null, disqualified: boolean,
/**
 * The player's own.
 */
score: Total,
/**
 * The one that their reward would go by now.
 */
place: number | null,
/**
 * The player's table, best first. Null until they have one.
 */
scores: Array<TableEntry> | null, rewards: Array<Prize>, milestones: Array<Milestone>, realPlayersOnly: boolean, points: PointRules | null, };

/**
 * What the server does about the outcome that a client claims.
 */
export type Verification = "off" | "shadow" | "enforce";

/**
 * A match as a spectator finds it.
 */
export type WatchStart<View> = { seq: number, view: View,
/**
 * How far spectators are behind the players.
 */
delayMs: number, match: MatchId, mode: string, version: string, content: ContentHash,
/**
 * By seat.
 */
players: Array<Participant>, origin: Origin, rated: boolean,
/**
 * Whether bots had seats from the start.
 */
bots: boolean,
/**
 * Null unless it came from the queue.
 */
region: string | null, };

export type WatchUpdate<View, Event> = { match: MatchId, seq: number, by: Seat, cause: Cause, events: Array<Event>, view: View, };
