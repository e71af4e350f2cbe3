//! Every fixed bound, with its reason. Rates are settings instead.

use std::time::Duration;

/// A socket message or an HTTP body. A `Hello` is about 400 bytes, and a move far less.
pub const MESSAGE_BYTES: usize = 16 * 1024;

/// What the kernel holds for a client that is not reading. Left alone, it grows to megabytes.
pub const KERNEL_SEND_BYTES: usize = 64 * 1024;

/// What we hold for a client that is not reading, before dropping it: some ten whole duels.
pub const SEND_BACKLOG_BYTES: usize = 256 * 1024;

/// Sockets and HTTP connections on one thread. Past it, new ones wait to be accepted.
pub const CONNECTIONS_PER_WORKER: usize = 250_000;

/// How long a new socket may take to say `Hello`.
pub const HELLO_TIME: Duration = Duration::from_secs(10);

/// How long a `Hello` or a `QueueJoin` waits for a database that is away. Its socket is not read meanwhile.
pub const JOINING_TIME: Duration = Duration::from_secs(10);

/// How long a closing socket may take to accept its last frames.
pub const CLOSING_TIME: Duration = Duration::from_secs(2);

/// Messages over the rate limit within one heartbeat, after which the socket is closed.
pub const REFUSALS_BEFORE_CLOSING: u32 = 1000;

/// Matches in a `Hello`'s `resume`, each of which costs a look-up.
pub const RESUME_MATCHES: usize = 16;

pub const NICKNAME_CHARS: usize = 24;

/// An avatar, a segment, a region or a score board.
pub const NAME_CHARS: usize = 32;

/// Of one player.
pub const SEGMENTS: usize = 32;

/// The most that SMTP carries, and that OpenID Connect allows a `sub`.
pub const EMAIL_BYTES: usize = 254;
pub const SUBJECT_BYTES: usize = 255;

pub const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=256;

/// Passwords that wait to be hashed, or are being hashed: a few seconds' work.
pub const PASSWORD_BACKLOG: usize = 128;

/// It goes to the player with every refusal.
pub const BAN_REASON_BYTES: usize = 500;

pub const RESET_LINK_TIME: Duration = Duration::from_secs(60 * 60);

pub const INVITE_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// After a match's end. It keeps a stranger from sending offers for ever.
pub const REMATCH_TIME: Duration = Duration::from_secs(10 * 60);

/// How long a party waits for a member who has dropped.
pub const PARTY_GRACE: Duration = Duration::from_secs(30);

/// Of one match. Its thread writes each update to every one of them.
pub const SPECTATORS: usize = 500;

/// Up to here every whole number has a float of its own.
pub const SCORE: f64 = (1u64 << 53) as f64;

/// Entries in one page of a list, and scores in one call.
pub const PAGE: u16 = 100;

/// The body of an arena result. The 2,000 moves that count, with their hashes, are about 100 KiB.
pub const RESULT_BYTES: usize = 512 * 1024;

/// Results that wait for a verifying thread, or are being verified. Each holds its body.
pub const VERIFIER_BACKLOG: usize = 256;

/// Of the version that an arena client names. More are cut off, since it is only recorded.
pub const CLIENT_VERSION_CHARS: usize = 64;

/// Of one item in one grant, so that no count can come near overflowing.
pub const GRANT_COUNT: u32 = 1_000_000;

/// Of a grant's or a score's key, and of an item's id. Both are parts of a key in PostgreSQL, where a long one
/// would fail the commit of a whole batch.
pub const GRANT_TEXT_BYTES: usize = 128;

/// Moves waiting for one duel, and refusals that it holds back for a commit. Honest seats have one
/// of either at a time.
pub const DUEL_BACKLOG: usize = 256;

/// After an outage every match may have a write waiting. One commit of them all could outlast its
/// time limit, at every try.
pub const WRITES_PER_COMMIT: usize = 2048;

/// Panics with no accepted input between them, after which a match is voided.
pub const PANICS_IN_A_ROW: u8 = 3;

/// A settings, content or replay file. The longest match's replay is about 10 MiB.
pub const FILE_BYTES: u64 = 64 << 20;

/// How long an HTTP client may take over its request's head, and again over its body.
pub const REQUEST_TIME: Duration = Duration::from_secs(10);

/// The body of an admin's call, which the audit log keeps whole. A batch with the longest keys fits.
pub const ADMIN_BODY_BYTES: usize = 256 * 1024;

/// The body of a call that uploads a content file.
pub const CONTENT_BYTES: usize = 2 << 20;

/// Points, a score or a count of an item: the largest whole number that JavaScript holds exactly.
pub const AMOUNT: i64 = (1 << 53) - 1;

/// Credits in one call, players in one change of a segment, and tournaments in one page.
pub const BATCH: u16 = 1000;

/// Enough that a commit's own cost is small beside them, and few enough to take a tenth of a second.
pub const CREDITS_PER_COMMIT: u16 = 2000;

/// Credits that wait for their commit: a few seconds' work.
pub const CREDIT_BACKLOG: usize = 100_000;

/// Seats at a table. Each `TournamentSync` lists them all, and must fit in [`SEND_BACKLOG_BYTES`].
pub const TABLE_SIZE: u16 = 1000;

/// Of one tournament. Each has an actor.
pub const GROUPS: usize = 20;

/// Rewards, milestones, bot rules, or kinds of item in one reward or payment.
pub const LIST: usize = 100;

/// The name of a tournament or a key, and a tournament's type.
pub const LABEL_BYTES: usize = 100;

/// A notice, a push, a note or a reason in the ledger.
pub const TEXT_BYTES: usize = 500;

/// As JSON. It is in every `TournamentSync`.
pub const METADATA_BYTES: usize = 8 * 1024;
pub const METADATA_DEPTH: u8 = 16;

pub const BOT_INTERVAL_SECONDS: std::ops::RangeInclusive<u32> = 1..=86_400;

/// Of a preview: six weeks at the default interval.
pub const PREVIEW_ROUNDS: u64 = 20_000;

/// Of one series. More is a slip, such as `* 18 * * *` for `0 18 * * *`.
pub const OVERLAPPING_OCCURRENCES: usize = 10;

/// Each gets its own copy of a message, in the commit of what that tells of.
pub const WEBHOOKS: usize = 20;

/// Of a webhook or a push subscription. The latter is a key in PostgreSQL.
pub const URL_BYTES: usize = 2000;

/// Of one player. A new one crowds out the oldest.
pub const PUSH_SUBSCRIPTIONS: u16 = 10;
