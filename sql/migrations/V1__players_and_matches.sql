-- One row: what every node on this database shares.
CREATE TABLE installation (
    single    boolean PRIMARY KEY DEFAULT true CHECK (single),
    id        uuid    NOT NULL DEFAULT gen_random_uuid(),
    token_key bytea   NOT NULL,
    push_key  bytea   NOT NULL, -- PKCS #8
    bot_rules jsonb -- NULL until an admin sets them
);

CREATE FUNCTION today() RETURNS date LANGUAGE sql STABLE RETURN (now() AT TIME ZONE 'UTC')::date;

CREATE TABLE players (
    id               bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    nickname         text        NOT NULL,
    folded_nickname  text        COLLATE "C" NOT NULL, -- in lower case, whatever the locale
    avatar           text,
    level            integer     NOT NULL DEFAULT 1,
    segments         text[]      NOT NULL DEFAULT '{}',
    created_at       timestamptz NOT NULL DEFAULT now(),
    generation       integer     NOT NULL DEFAULT 0, -- tokens of any other are void
    email            text,
    password_hash    text,
    subject          text, -- who they are to the studio's own login
    reset_hash       bytea,
    reset_expires_at timestamptz,
    banned_at        timestamptz,
    ban_reason       text,
    seen_on          date        NOT NULL DEFAULT today(),
    seen_days        bit(7)      NOT NULL DEFAULT B'1000000', -- `seen_on`, and the days before it
    returned_on      date -- when they last came back after 14 days or more
);
CREATE INDEX ON players (folded_nickname);
CREATE UNIQUE INDEX ON players (email) WHERE email IS NOT NULL;
CREATE UNIQUE INDEX ON players (subject) WHERE subject IS NOT NULL;
CREATE INDEX ON players (reset_hash) WHERE reset_hash IS NOT NULL;

-- The segments that follow from a player's visits.
CREATE FUNCTION activity(created_at timestamptz, seen_on date, seen_days bit, returned_on date)
RETURNS text[] LANGUAGE sql STABLE
RETURN ARRAY['all', CASE
    WHEN created_at > now() - interval '168 hours' THEN 'new'
    WHEN returned_on > today() - 7 THEN 'returning'
    WHEN bit_count(seen_days >> greatest(today() - seen_on, 0)) >= 3 THEN 'active'
    ELSE 'passive'
END];

CREATE FUNCTION segments_of(p players) RETURNS text[] LANGUAGE sql STABLE
RETURN p.segments || activity(p.created_at, p.seen_on, p.seen_days, p.returned_on);

-- A player as others see them.
CREATE TYPE player AS (id bigint, nickname text, avatar text);
CREATE VIEW named_players AS SELECT id, (id, nickname, avatar)::player AS player FROM players;

-- A player's latest invite to a private match.
CREATE TABLE invites (
    host       bigint      PRIMARY KEY,
    code       text        NOT NULL UNIQUE,
    mode       text        NOT NULL,
    expires_at timestamptz NOT NULL
);

-- Game content as JSON, under its SHA-256. It is text because jsonb would reorder it.
CREATE TABLE contents (
    hash bytea PRIMARY KEY,
    body text  NOT NULL
);

-- The contents that a mode has had, or has been offered.
CREATE TABLE mode_contents (
    mode      text,
    hash      bytea,
    toml      text        NOT NULL, -- the latest file that gave this content
    note      text,
    stored_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (mode, hash)
);

-- An admin's choice holds for servers that were started with the same content as theirs was.
CREATE TABLE publications (
    mode     text,
    deployed bytea,
    content  bytea NOT NULL,
    PRIMARY KEY (mode, deployed)
);

CREATE TABLE closed_modes (mode text PRIMARY KEY);

-- The tables below are written in batches that hold many matches. They have no foreign keys,
-- because one match's fault must never fail the others' commit.

CREATE TYPE origin AS ENUM ('queue', 'private', 'server', 'arena');

-- What a match began with. A row never changes.
CREATE TABLE matches (
    id         uuid        PRIMARY KEY,
    mode       text        NOT NULL,
    version    text        NOT NULL,
    content    bytea       NOT NULL,
    seed       bytea       NOT NULL, -- 32 bytes, or 4 in the arena
    fighters   text        NOT NULL,
    players    bigint[]    NOT NULL, -- by seat; NULL is a bot
    origin     origin      NOT NULL,
    rated      boolean     NOT NULL,
    region     text,
    bot_rating integer     NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now()
);

CREATE FUNCTION board_of(m matches) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE m.origin WHEN 'arena' THEN m.mode || '.arena' ELSE m.mode END;

-- A player's history. Match ids rise with time.
CREATE TABLE match_players (
    player bigint,
    match  uuid,
    PRIMARY KEY (player, match)
);

CREATE TYPE rating_change AS (
    player bigint, season integer, rating float8, change float8, old_deviation float8
);

-- The key makes a result count once. Compressing each short log would cost more than it saves.
CREATE TABLE results (
    match     uuid            PRIMARY KEY,
    places    smallint[]      NOT NULL,
    reason    text            NOT NULL,
    inputs    bytea           NOT NULL,
    changes   rating_change[] NOT NULL,
    ended_at  timestamptz     NOT NULL DEFAULT now(),
    voided_at timestamptz -- when an admin took `changes` back
) WITH (toast_tuple_target = 8160);

-- `named` has NULL for a bot, and for a player who has been deleted.
CREATE VIEW matches_with_names AS
SELECT matches.*, ARRAY(
    SELECT (SELECT player FROM named_players WHERE id = seat.holder)
    FROM unnest(matches.players) WITH ORDINALITY AS seat (holder, number)
    ORDER BY seat.number
) AS named
FROM matches;
