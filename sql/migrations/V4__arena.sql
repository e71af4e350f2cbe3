-- An arena fight is a match too: it has its rows in `matches`, `match_players` and `results`.

-- Glicko-2. Each player with a saved loadout has a row, and can be met as a rival.
CREATE TABLE arena_ratings (
    player     bigint,
    mode       text,
    rating     float8  NOT NULL,
    deviation  float8  NOT NULL,
    volatility float8  NOT NULL,
    fights     integer NOT NULL DEFAULT 0,
    PRIMARY KEY (player, mode)
);
CREATE INDEX ON arena_ratings (mode, rating, player);

CREATE TYPE verification AS ENUM ('off', 'shadow', 'enforce');

-- What a ticket pins besides its match. A row never changes.
CREATE TABLE arena_fights (
    match              uuid         PRIMARY KEY,
    player             bigint       NOT NULL,
    verification       verification NOT NULL,
    encounter          text,
    rival              bigint,
    opponent_rating    float8       NOT NULL,
    opponent_deviation float8       NOT NULL
);

-- Fights with no result yet. The key keeps a player to one.
CREATE TABLE arena_tickets (
    player     bigint      PRIMARY KEY,
    match      uuid        NOT NULL UNIQUE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON arena_tickets (expires_at);

-- `replayed_won` is NULL where no claim was checked.
CREATE TABLE arena_results (
    match          uuid        PRIMARY KEY,
    won            boolean     NOT NULL,
    rating_before  float8      NOT NULL,
    rating_after   float8      NOT NULL,
    used           text[]      NOT NULL,
    illegal        text        NOT NULL, -- JSON
    client_version text,
    claimed_won    boolean,
    replayed_won   boolean,
    diverged_at    integer,
    judged_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON arena_results (judged_at);
-- The anti-cheat log.
CREATE INDEX ON arena_results (match) WHERE claimed_won <> replayed_won OR diverged_at IS NOT NULL;

CREATE VIEW arena_fights_with_rivals AS
SELECT *, (SELECT nickname FROM players WHERE id = rival) AS rival_nickname FROM arena_fights;

CREATE VIEW ended_matches AS
SELECT m.*, r.places, r.reason, r.ended_at,
    a.won, f.encounter, f.rival, f.rival_nickname, f.opponent_rating
FROM matches_with_nicknames m
JOIN results r ON r.match = m.id
LEFT JOIN arena_fights_with_rivals f ON f.match = m.id
LEFT JOIN arena_results a ON a.match = m.id;

-- One row: when a server last looked for overdue tickets.
CREATE TABLE arena_clock AS SELECT now() AS ticked_at;
ALTER TABLE arena_clock REPLICA IDENTITY FULL;

-- Returns when the ticket expires. Stores nothing, and returns NULL, if the player has a ticket or
-- lacks the supplies.
CREATE FUNCTION issue_ticket(
    the_match new_match, fight arena_fights, brought supply[], lifetime_ms bigint
) RETURNS timestamptz LANGUAGE plpgsql AS $$
DECLARE
    expiry timestamptz := now() + lifetime_ms * interval '1 millisecond';
BEGIN
    INSERT INTO arena_tickets VALUES (fight.player, fight.match, expiry) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF cardinality(brought) > 0 AND NOT reserve_supplies(brought) THEN
        DELETE FROM arena_tickets WHERE player = fight.player;
        RETURN NULL;
    END IF;
    INSERT INTO matches (id, mode, version, content, seed, fighters, players) SELECT (the_match).*;
    INSERT INTO match_players VALUES (fight.player, fight.match);
    INSERT INTO arena_fights SELECT (fight).*;
    RETURN expiry;
END
$$;

CREATE TYPE judgement AS (
    won boolean, rating_before float8, rating float8, deviation float8, volatility float8,
    used text[], illegal text,
    client_version text, claimed_won boolean, replayed_won boolean, diverged_at integer
);

-- Closes a ticket with its result, its rating and its supplies. Only the first call does, and
-- returns true. A player's rating changes only here, so it is still the one read with the ticket.
CREATE FUNCTION settle_ticket(result new_result, j judgement)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    holder bigint;
BEGIN
    DELETE FROM arena_tickets WHERE match = result.match RETURNING player INTO holder;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    INSERT INTO results (match, places, reason, inputs) SELECT (result).*;
    INSERT INTO arena_results VALUES (
        result.match, j.won, j.rating_before, j.rating, j.used, j.illegal,
        j.client_version, j.claimed_won, j.replayed_won, j.diverged_at
    );
    UPDATE arena_ratings
    SET rating = j.rating, deviation = j.deviation, volatility = j.volatility, fights = fights + 1
    WHERE player = holder AND mode = (SELECT mode FROM matches WHERE id = result.match)
        AND result.reason <> 'voided';
    PERFORM return_supplies(
        ARRAY[result.match], ARRAY(SELECT (result.match, holder, item)::supply FROM unnest(j.used) item)
    );
    RETURN true;
END
$$;

-- A silence longer than `outage_ms` means that no server could take a result, so every ticket
-- gets that time back.
CREATE FUNCTION overdue_tickets(outage_ms bigint, most bigint)
RETURNS SETOF uuid LANGUAGE plpgsql AS $$
DECLARE
    last_tick timestamptz;
BEGIN
    SELECT ticked_at INTO last_tick FROM arena_clock FOR UPDATE;
    UPDATE arena_clock SET ticked_at = now();
    IF now() - last_tick > outage_ms * interval '1 millisecond' THEN
        UPDATE arena_tickets SET expires_at = expires_at + (now() - last_tick);
    END IF;
    RETURN QUERY SELECT match FROM arena_tickets WHERE expires_at <= now()
        ORDER BY expires_at LIMIT most;
END
$$;
