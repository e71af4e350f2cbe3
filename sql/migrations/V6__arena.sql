-- An arena fight is a match too: it has its rows in `matches`, `match_players` and `results`.

-- Each player with a saved loadout can be met as a rival. This copies their all-time standing in the
-- arena, because an index on the score there would slow every result.
CREATE TABLE arena_rivals (
    player    bigint,
    mode      text,
    rating    float8 NOT NULL,
    deviation float8 NOT NULL,
    PRIMARY KEY (player, mode)
);
CREATE INDEX ON arena_rivals (mode, rating, player);

CREATE FUNCTION refresh_rival(the_player bigint, the_mode text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE arena_rivals SET rating = s.score, deviation = s.deviation FROM standings s
    WHERE (arena_rivals.player, mode) = (the_player, the_mode)
        AND (s.player, s.board, s.season) = (the_player, the_mode || '.arena', all_time());
END
$$;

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
    player   bigint      PRIMARY KEY,
    match    uuid        NOT NULL UNIQUE,
    deadline timestamptz NOT NULL -- in arena time
);
CREATE INDEX ON arena_tickets (deadline);

-- Arena time is the real time less `downtime`, so it stands still while no server could take a
-- result. There is one row. `ticked_at` is when a server last looked for overdue tickets.
CREATE TABLE arena_clock (
    single    boolean     PRIMARY KEY DEFAULT true CHECK (single),
    ticked_at timestamptz NOT NULL DEFAULT now(),
    downtime  interval    NOT NULL DEFAULT '0'
);
INSERT INTO arena_clock DEFAULT VALUES;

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
-- The anti-cheat log.
CREATE INDEX ON arena_results (judged_at, match)
WHERE claimed_won <> replayed_won OR diverged_at IS NOT NULL;

-- Checked fights by the hour, so that a mismatch rate reads no results. Each connection counts in
-- rows of its own, so no commit waits for another's.
CREATE TABLE arena_tallies (
    hour           timestamptz,
    mode           text,
    version        text,
    client_version text, -- empty if the client named none
    connection     integer,
    fights         integer NOT NULL,
    mismatches     integer NOT NULL,
    divergences    integer NOT NULL,
    PRIMARY KEY (hour, mode, version, client_version, connection)
);

CREATE VIEW arena_fights_with_rivals AS
SELECT *, (SELECT n.player FROM named_players n WHERE n.id = rival) AS named_rival FROM arena_fights;

CREATE VIEW ended_matches AS
SELECT m.*, r.places, r.reason, r.changes, r.ended_at, r.voided_at,
    a.won, f.encounter, f.rival, f.named_rival, f.opponent_rating
FROM matches_with_names m
JOIN results r ON r.match = m.id
LEFT JOIN arena_fights_with_rivals f ON f.match = m.id
LEFT JOIN arena_results a ON a.match = m.id;

-- Returns when the ticket expires. Stores nothing, and returns NULL, if the player has a ticket or
-- lacks the supplies.
CREATE FUNCTION issue_ticket(
    the_match new_match, fight arena_fights, brought supply[], lifetime_ms bigint
) RETURNS timestamptz LANGUAGE plpgsql AS $$
DECLARE
    expiry timestamptz := now() + lifetime_ms * interval '1 millisecond';
BEGIN
    INSERT INTO arena_tickets SELECT fight.player, fight.match, expiry - downtime FROM arena_clock
    ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF cardinality(brought) > 0 THEN
        PERFORM FROM reserve_supplies(brought);
        IF FOUND THEN
            DELETE FROM arena_tickets WHERE player = fight.player;
            RETURN NULL;
        END IF;
    END IF;
    INSERT INTO matches
    SELECT id, mode, version, content, seed, fighters, players, origin, rated, region, bot_rating
    FROM unnest(ARRAY[the_match]);
    INSERT INTO match_players VALUES (fight.player, fight.match);
    INSERT INTO arena_fights SELECT (fight).*;
    RETURN expiry;
END
$$;

CREATE TYPE judgement AS (
    won boolean, rating_before float8, rating float8, used text[], illegal text,
    client_version text, claimed_won boolean, replayed_won boolean, diverged_at integer
);

-- Closes a ticket with its result, its rating and its supplies. Only the first call does, and
-- returns true. Its plans are made once, as those of `commit_batch` are.
CREATE FUNCTION settle_ticket(result new_result, j judgement, ratings new_rating[])
RETURNS boolean LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    holder bigint;
    played matches;
BEGIN
    PERFORM share_standings();
    DELETE FROM arena_tickets WHERE match = result.match RETURNING player INTO holder;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    SELECT * INTO played FROM matches WHERE id = result.match;
    INSERT INTO results (match, places, reason, inputs, changes)
    VALUES (result.match, result.places, result.reason, result.inputs, result.changes);
    PERFORM publish_results(ARRAY[result], ARRAY[result.match]);
    INSERT INTO arena_results VALUES (
        result.match, j.won, j.rating_before, j.rating, j.used, j.illegal,
        j.client_version, j.claimed_won, j.replayed_won, j.diverged_at
    );
    PERFORM apply_ratings(ARRAY[result.match], ratings);
    PERFORM refresh_rival(holder, played.mode);
    IF j.replayed_won IS NOT NULL THEN
        INSERT INTO arena_tallies AS t VALUES (
            date_trunc('hour', now()), played.mode, played.version, coalesce(j.client_version, ''),
            pg_backend_pid(), 1, (j.claimed_won <> j.replayed_won)::int, num_nonnulls(j.diverged_at)
        )
        ON CONFLICT ON CONSTRAINT arena_tallies_pkey DO UPDATE
        SET fights = t.fights + 1, mismatches = t.mismatches + excluded.mismatches,
            divergences = t.divergences + excluded.divergences;
    END IF;
    PERFORM return_supplies(
        ARRAY[result.match], ARRAY(SELECT (result.match, holder, item)::supply FROM unnest(j.used) item)
    );
    RETURN true;
END
$$;

-- A silence longer than `outage_ms` counts as downtime. It is kept in seconds, since the length
-- of a day depends on the time zone.
CREATE FUNCTION overdue_tickets(outage_ms bigint, most bigint)
RETURNS SETOF uuid LANGUAGE plpgsql AS $$
DECLARE
    arena_now timestamptz;
BEGIN
    UPDATE arena_clock SET ticked_at = now(), downtime = downtime + CASE
        WHEN now() - ticked_at > outage_ms * interval '1 millisecond'
        THEN make_interval(secs => extract(epoch FROM now() - ticked_at)) ELSE '0' END
    RETURNING now() - downtime INTO arena_now;
    RETURN QUERY SELECT match FROM arena_tickets WHERE deadline <= arena_now
        ORDER BY deadline LIMIT most;
END
$$;
