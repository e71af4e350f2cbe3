-- One row: what every node on this database shares.
CREATE TABLE installation (
    single    boolean PRIMARY KEY DEFAULT true CHECK (single),
    id        uuid    NOT NULL DEFAULT gen_random_uuid(),
    token_key bytea   NOT NULL
);

CREATE TABLE players (
    id         bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    nickname   text        NOT NULL,
    level      integer     NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Game content as JSON, under its SHA-256. It is text because jsonb would reorder it.
CREATE TABLE contents (
    hash bytea PRIMARY KEY,
    body text  NOT NULL
);

-- The tables below are written in batches that hold many matches. They have no foreign keys,
-- because one match's fault must never fail the others' commit.

-- What a match began with. A row never changes.
CREATE TABLE matches (
    id         uuid        PRIMARY KEY,
    mode       text        NOT NULL,
    version    text        NOT NULL,
    content    bytea       NOT NULL,
    seed       bytea       NOT NULL, -- 32 bytes, or 4 in the arena
    fighters   text        NOT NULL,
    players    bigint[]    NOT NULL, -- by seat; NULL is a bot
    started_at timestamptz NOT NULL DEFAULT now()
);

-- A player's history. Match ids rise with time.
CREATE TABLE match_players (
    player bigint,
    match  uuid,
    PRIMARY KEY (player, match)
);

-- The key makes a result count once. Compressing each short log would cost more than it saves.
CREATE TABLE results (
    match    uuid        PRIMARY KEY,
    places   smallint[]  NOT NULL,
    reason   text        NOT NULL,
    inputs   bytea       NOT NULL,
    ended_at timestamptz NOT NULL DEFAULT now()
) WITH (toast_tuple_target = 8160);

CREATE VIEW matches_with_nicknames AS
SELECT matches.*, ARRAY(
    SELECT (SELECT nickname FROM players WHERE id = seat.player)
    FROM unnest(matches.players) WITH ORDINALITY AS seat (player, number)
    ORDER BY seat.number
) AS nicknames
FROM matches;
