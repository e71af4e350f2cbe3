// Generated from the Rust types. Do not edit: run `scripts/generate`.

/**
 * A player as an admin sees them.
 */
export type Account = { level: number, email: string | null,
/**
 * Who they are to the studio's own login.
 */
subject: string | null, segments: Array<string>,
/**
 * The segments that follow from their visits.
 */
activity: Array<string>, ban: Ban | null, createdAt: Time, id: PlayerId, nickname: string, avatar: string | null, };

/**
 * What is left out stays as it is.
 */
export type AccountEdit = { nickname?: string, avatar?: string, level?: number, segments?: Array<string>, };

export type Accounts = {
/**
 * Newest first.
 */
players: Array<Account>,
/**
 * The `after` of the next page, if there is one.
 */
next: PlayerId | null, };

export type AdminKey = { id: KeyId, name: string, role: Role, createdAt: Time, };

export type AdminKeys = { keys: Array<AdminKey>, };

export type AntiCheatLog = {
/**
 * Newest first.
 */
entries: Array<Suspicion>,
/**
 * The `after` of the next page, if there is one.
 */
next: MatchId | null, };

/**
 * What only an arena fight has.
 */
export type ArenaSummary = { opponent: Opponent,
/**
 * The outcome that counted. It differs from the match's places only where the server was set
 * to take the client's word.
 */
won: boolean, };

export type AuditEntry = { id: AuditId, at: Time,
/**
 * The name of their key.
 */
caller: string, method: string, path: string,
/**
 * As it was sent. Null for a content file, and where it may hold a secret.
 */
body: string | null,
/**
 * Of the answer. Null if the server stopped first: the change may or may not have been made.
 */
status: number | null, };

export type AuditId = string;

export type AuditLog = {
/**
 * Newest first.
 */
entries: Array<AuditEntry>,
/**
 * The `after` of the next page, if there is one.
 */
next: AuditId | null, };

export type Balances = { balances: { [key in string]: number }, };

export type Ban = { reason: string, at: Time, };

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

export type BotRules = { rules: Array<ChaseRule>, };

export type BotSettings = {
/**
 * Between two rounds of one table.
 */
intervalSeconds: number,
/**
 * The place that each subgroup watches.
 */
targets: Array<number>,
/**
 * Active bots begin up to this far above the threshold. Null is the threshold again, or 10 if
 * that is more.
 */
startingSpread: number | null,
/**
 * Null is the server's.
 */
rules: Array<ChaseRule> | null, };

export type Bulletin = { text: string, };

/**
 * Whose key a call has.
 */
export type Caller = { name: string, role: Role, };

/**
 * How hard bots chase the players of some segments.
 */
export type ChaseRule = {
/**
 * It matches a player who is in all of these.
 */
segments: Array<string>,
/**
 * Of the rules that match, the highest wins, and of equals the first.
 */
priority: number,
/**
 * In a round, each bot closes a share of its gap that is drawn from this range.
 */
minPercent: number, maxPercent: number,
/**
 * The most that a bot gains in a round.
 */
maxPoints: number | null, };

export type ClientCaps = { perMessage: number, perHour: number, };

export type Contender = {
/**
 * A bot's is no player's.
 */
id: string, nickname: string, avatar: string | null, bot: boolean, };

export type ContentFile = {
/**
 * As it was uploaded or deployed, comments included.
 */
toml: string, };

/**
 * The SHA-256 of a game's content, written as 64 hex digits.
 */
export type ContentHash = string;

export type ContentUpload = {
/**
 * The text of a content file.
 */
toml: string,
/**
 * To know it by, such as the file's name.
 */
note?: string, };

/**
 * What is left out stays as it is.
 */
export type Correction = { score?: number, disqualified?: boolean, };

export type DisqualifiedPlayers = { players: Array<Player>,
/**
 * The `after` of the next page, if there is one.
 */
next: PlayerId | null, };

export type EndReason = "finished" | "conceded" | "voided" | "abandoned" | "expired";

export type Group = { tableSize: number, realPlayers: number, scoreThreshold: number, minLevel: number, };

export type History = {
/**
 * Newest first.
 */
matches: Array<MatchSummary>,
/**
 * The `after` of the next page, if there is one.
 */
next: MatchId | null, };

export type KeyId = string;

export type Ledger = {
/**
 * Newest first.
 */
entries: Array<LedgerEntry>,
/**
 * The `after` of the next page, if there is one.
 */
next: LedgerId | null, };

export type LedgerEntry = { id: LedgerId, item: string, change: number,
/**
 * After the change.
 */
balance: number, reason: string | null, key: string | null, at: Time, };

export type LedgerId = string;

export type LiveMatches = {
/**
 * Newest first.
 */
matches: Array<Billing>,
/**
 * The `after` of the next page, if there is one.
 */
next: MatchId | null, };

export type ManagedMode = {
/**
 * The content that this server was started with.
 */
deployed: ContentHash,
/**
 * The latest that it has had, newest first.
 */
contents: Array<StoredContent>, mode: string, version: string, content: ContentHash, seats: number,
/**
 * The first team has the first seats, and so on.
 */
teamSize: number, turnMs: number, graceMs: number,
/**
 * An admin has closed it to new matches.
 */
closed: boolean, };

export type ManagedModes = { modes: Array<ManagedMode>, };

/**
 * A UUID of version 7: it needs no trip to the database, rises with time and is hard to guess.
 */
export type MatchId = string;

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

export type Milestone = { score: number, items: { [key in string]: number }, };

/**
 * The checked fights of one mode and version.
 */
export type MismatchRate = { mode: string, version: string | null, fights: number,
/**
 * Those whose claimed outcome was not the replayed one.
 */
mismatches: number,
/**
 * Those in which a state hash differed, whatever their outcome.
 */
divergences: number,
/**
 * `mismatches` over `fights`.
 */
rate: number, };

export type MismatchRates = {
/**
 * By the ticket's rule version.
 */
byVersion: Array<MismatchRate>,
/**
 * By the one that the client named.
 */
byClientVersion: Array<MismatchRate>, };

/**
 * What is left out stays as it is.
 */
export type ModeEdit = {
/**
 * One of the mode's `contents`.
 */
content?: ContentHash, closed?: boolean, };

export type NewKey = {
/**
 * The bearer token. It is shown this once.
 */
secret: string, id: KeyId, name: string, role: Role, createdAt: Time, };

/**
 * A player's all-time rating after a match.
 */
export type NewRating = { rating: number, change: number, };

export type NewWebhook = {
/**
 * `whsec_…`, to check signatures with. It is shown this once.
 */
secret: string, id: WebhookId, url: string, events: Array<Topic>,
/**
 * Messages that it has yet to take, counted up to 100,000.
 */
pending: number,
/**
 * Null if the latest attempt went well.
 */
lastError: string | null, deliveredAt: Time | null, };

export type Occurrence = { startsAt: Time, endsAt: Time, };

export type Occurrences = {
/**
 * The next ten.
 */
occurrences: Array<Occurrence>, };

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
 * Whom a seat was given to.
 */
export type Participant = {
/**
 * Null for a bot.
 */
id: PlayerId | null, nickname: string, avatar: string | null, bot: boolean, };

export type Phase = "scheduled" | "running" | "settling" | "ended" | "cancelled";

export type Plan<When = Time> = { name: string,
/**
 * A free label.
 */
type: string, startsAt: When, endsAt: When,
/**
 * A group is known by its index in this list.
 */
groups: Array<Group>, rewards: Array<Prize>, milestones: Array<Milestone>,
/**
 * Whether a reward's place leaves the bots out.
 */
realPlayersOnly: boolean, points: PointRules, bots: BotSettings, push: PushTexts, metadata: Record<string, unknown>, };

/**
 * A player as others see them.
 */
export type Player = { id: PlayerId, nickname: string, avatar: string | null, };

export type PlayerId = string;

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

/**
 * Each inner list has a score for each of `minutes`.
 */
export type Preview = { minutes: Array<number>,
/**
 * In the order of the request.
 */
players: Array<Array<number>>,
/**
 * The active ones.
 */
bots: Array<Array<number>>,
/**
 * Each player's at the end, bots included.
 */
places: Array<number>, };

export type PreviewPlayer = { pointsPerHour: number, segments: Array<string>, };

/**
 * One table to play through, with players who earn at a steady rate.
 */
export type PreviewRequest = { group: Group, bots: BotSettings, minutes: number,
/**
 * No more than the group's `realPlayers`. They all join at the start, at the threshold.
 */
players: Array<PreviewPlayer>, seed: number, };

/**
 * For each of the places `from` to `to` of a table.
 */
export type Prize = { from: number, to: number, items: { [key in string]: number }, };

/**
 * What a push says under the tournament's name.
 */
export type PushTexts = {
/**
 * To everybody. Null sends none.
 */
start: string | null,
/**
 * To those who had a table.
 */
end: string | null, };

/**
 * A tournament that recurs.
 */
export type Recurrence = {
/**
 * Five fields, such as `0 18 * * FRI`.
 */
cron: string,
/**
 * An IANA name, such as `Europe/Berlin`.
 */
timeZone: string,
/**
 * Such as `2d`, `90m` or `P1W`. A day is one of the calendar, so it may have 23 or 25 hours.
 */
duration: string,
/**
 * Its `startsAt` and `endsAt` are optional, and bound the times at which one may begin.
 */
plan: Plan<Time | null>, };

export type ResetLink = { code: string, link: string, expiresAt: Time, };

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

export type Role = "read_only" | "live_ops" | "game_server" | "owner";

/**
 * A place at a match, counted from 0.
 */
export type Seat = number;

export type SegmentChange = { add: Array<PlayerId>, remove: Array<PlayerId>, };

export type SegmentChanged = { added: number, removed: number,
/**
 * Those of `add` who do not exist, or are in too many segments.
 */
skipped: Array<PlayerId>, };

/**
 * Counts of players.
 */
export type SegmentPaid = { applied: number,
/**
 * They had had the key.
 */
repeated: number,
/**
 * They had too little for a debit, or too much for a credit.
 */
refused: number, };

export type SegmentSize = { segment: string, players: number,
/**
 * Whether it follows from visits.
 */
derived: boolean, };

export type Segments = { segments: Array<SegmentSize>, };

export type Series = { id: SeriesId,
/**
 * When `recurrence` was set. It has no earlier occurrence.
 */
since: Time,
/**
 * Five fields, such as `0 18 * * FRI`.
 */
cron: string,
/**
 * An IANA name, such as `Europe/Berlin`.
 */
timeZone: string,
/**
 * Such as `2d`, `90m` or `P1W`. A day is one of the calendar, so it may have 23 or 25 hours.
 */
duration: string,
/**
 * Its `startsAt` and `endsAt` are optional, and bound the times at which one may begin.
 */
plan: Plan<Time | null>, };

export type SeriesId = string;

export type SeriesList = { series: Array<Series>, };

/**
 * What this node is doing.
 */
export type Status = { online: number, queued: number, matches: number, };

export type StoredContent = { hash: ContentHash, note: string | null, storedAt: Time, };

/**
 * A fight whose claimed outcome, or one of whose state hashes, is not what its moves give.
 */
export type Suspicion = { match: MatchId, player: Player, mode: string, verification: Verification,
/**
 * The ticket's rule version, by which the fight was judged.
 */
version: string,
/**
 * The one that the client named.
 */
clientVersion: string | null, claimedWon: boolean, replayedWon: boolean,
/**
 * The place of the first move whose state hash differs, counted from 0.
 */
divergedAt: number | null, at: Time, };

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

export type Tables = {
/**
 * Oldest first.
 */
tables: Array<TableStandings>,
/**
 * The `after` of the next page, if there is one.
 */
next: TableId | null, };

/**
 * RFC 3339, such as `2027-01-10T18:00:00Z`.
 */
export type Time = string;

export type Topic = "tournament.started" | "tournament.ended" | "tournament.cancelled" | "rewards.granted" | "reward.claimed" | "match.ended";

/**
 * A whole number, written as a string because JavaScript's numbers cannot hold every one.
 */
export type Total = string;

export type Tournament = { id: TournamentId, phase: Phase, series: SeriesId | null, tables: number,
/**
 * How many players have a table.
 */
seated: number, name: string,
/**
 * A free label.
 */
type: string, startsAt: Time, endsAt: Time,
/**
 * A group is known by its index in this list.
 */
groups: Array<Group>, rewards: Array<Prize>, milestones: Array<Milestone>,
/**
 * Whether a reward's place leaves the bots out.
 */
realPlayersOnly: boolean, points: PointRules, bots: BotSettings, push: PushTexts, metadata: Record<string, unknown>, };

/**
 * A player in a tournament that runs.
 */
export type TournamentEntry = { score: Total, group: number, table: TableId | null, disqualified: boolean, };

export type TournamentId = number;

export type Tournaments = {
/**
 * Newest first.
 */
tournaments: Array<Tournament>,
/**
 * The `after` of the next page, if there is one.
 */
next: TournamentId | null, };

/**
 * What the server does about the outcome that a client claims.
 */
export type Verification = "off" | "shadow" | "enforce";

export type Wallet = {
/**
 * False if the key had been used.
 */
applied: boolean, balances: { [key in string]: number }, };

/**
 * All of it is made, or none.
 */
export type WalletChange = {
/**
 * A negative amount is a debit.
 */
changes: { [key in string]: number },
/**
 * A later change for the same player with the same key is not made.
 */
key: string,
/**
 * For the ledger.
 */
reason?: string, };

export type Webhook = { id: WebhookId, url: string, events: Array<Topic>,
/**
 * Messages that it has yet to take, counted up to 100,000.
 */
pending: number,
/**
 * Null if the latest attempt went well.
 */
lastError: string | null, deliveredAt: Time | null, };

export type WebhookId = string;

export type WebhookRequest = { url: string,
/**
 * Left out, it gets all.
 */
events?: Array<Topic>, };

export type Webhooks = { webhooks: Array<Webhook>, };
