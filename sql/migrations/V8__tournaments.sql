-- A tournament that recurs. Its coming occurrences are rows of `tournaments`.
CREATE TABLE series (
    id         bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    recurrence jsonb       NOT NULL,
    since      timestamptz NOT NULL, -- when `recurrence` was set
    due_at     timestamptz NOT NULL DEFAULT '-infinity' -- when to lay out more
);

CREATE TYPE phase AS ENUM ('scheduled', 'running', 'settling', 'ended', 'cancelled');

CREATE TABLE tournaments (
    id         integer     GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    plan       jsonb       NOT NULL,
    starts_at  timestamptz NOT NULL, -- both as in `plan`
    ends_at    timestamptz NOT NULL,
    -- As far as the calendar has brought it. See `phase_now`.
    phase      phase       NOT NULL DEFAULT 'scheduled',
    revision   integer     NOT NULL DEFAULT 0, -- counts an admin's changes
    series     bigint      REFERENCES series ON DELETE SET NULL,
    occurrence timestamptz, -- the start that its series gave it
    tables     integer     NOT NULL DEFAULT 0,
    seated     integer     NOT NULL DEFAULT 0,
    is_swept   boolean     NOT NULL DEFAULT false, -- its working data is gone
    UNIQUE (series, occurrence)
);
CREATE INDEX ON tournaments (starts_at) WHERE NOT is_swept;
CREATE INDEX ON tournaments (ends_at);

-- The clock opens and closes a tournament, however late the calendar is.
CREATE FUNCTION phase_now(t tournaments) RETURNS phase LANGUAGE sql
RETURN CASE
    WHEN t.phase > 'running' THEN t.phase
    WHEN t.ends_at <= clock_timestamp() THEN 'settling'
    WHEN t.starts_at <= clock_timestamp() THEN 'running'
    ELSE t.phase
END;

-- Those that may have working data. The sub-select lets the index take the time.
CREATE VIEW begun_tournaments AS
SELECT *, phase_now(t) FROM tournaments t
WHERE NOT is_swept AND starts_at <= (SELECT clock_timestamp());

-- Whoever changes a tournament, its entries or its tables holds this lock. Take several in the
-- order of their ids, and before any other lock.
CREATE FUNCTION lock_tournament(the_tournament integer) RETURNS tournaments LANGUAGE plpgsql AS $$
DECLARE
    locked tournaments;
BEGIN
    PERFORM pg_advisory_xact_lock(7351, the_tournament);
    SELECT * INTO locked FROM tournaments WHERE id = the_tournament;
    RETURN locked;
END
$$;

CREATE FUNCTION lock_begun_tournaments() RETURNS integer[] LANGUAGE plpgsql AS $$
DECLARE
    ids integer[] := ARRAY(SELECT id FROM begun_tournaments ORDER BY id);
BEGIN
    PERFORM lock_tournament(id) FROM unnest(ids) id;
    RETURN ids;
END
$$;

-- One number of each group. Group 0 is element 1.
CREATE FUNCTION of_groups(plan jsonb, setting text) RETURNS bigint[] LANGUAGE sql IMMUTABLE
RETURN ARRAY(SELECT (one ->> setting)::bigint FROM jsonb_array_elements(plan -> 'groups') one);

CREATE FUNCTION rising(numbers bigint[]) RETURNS bigint[] LANGUAGE sql IMMUTABLE
RETURN ARRAY(SELECT unnest(numbers) ORDER BY 1);

-- The group with the highest of `levels` that `level` meets, or NULL. `ordered` is `rising(levels)`.
CREATE FUNCTION group_at(level bigint, levels bigint[], ordered bigint[]) RETURNS smallint
LANGUAGE sql IMMUTABLE
RETURN array_position(levels, ordered[width_bucket(level, ordered)]) - 1;

-- No index holds `score` or `reached`, so a point changes no index.
CREATE TABLE entries (
    player       bigint,
    score        bigint   NOT NULL,
    reached      bigint   NOT NULL, -- from `arrivals`
    table_id     bigint,
    queued       bigint, -- from `arrivals`, while they wait for a seat
    tournament   integer,
    group_index  smallint NOT NULL,
    disqualified boolean  NOT NULL DEFAULT false,
    banned       boolean  NOT NULL DEFAULT false,
    PRIMARY KEY (tournament, player)
) WITH (fillfactor = 90);
CREATE INDEX ON entries (table_id) WHERE table_id IS NOT NULL;
CREATE INDEX ON entries (tournament, group_index, queued) WHERE queued IS NOT NULL;
CREATE INDEX ON entries (tournament, player) WHERE disqualified;

-- The bots' names and first scores follow from `seed`. A settled table is its rewards' snapshot.
CREATE TABLE tournament_tables (
    id            bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tournament    integer     NOT NULL,
    group_index   smallint    NOT NULL,
    size          smallint    NOT NULL,
    quota         smallint    NOT NULL CHECK (quota <= size),
    seated        smallint    NOT NULL DEFAULT 0 CHECK (seated <= quota),
    threshold     bigint      NOT NULL,
    spread        bigint, -- NULL is the default
    seed          integer     NOT NULL DEFAULT floor(random() * 2147483647),
    bots_moved_at timestamptz NOT NULL DEFAULT now(),
    bot_scores    bigint[], -- NULL until they have moved
    final_players bigint[], -- best first
    final_scores  bigint[]
) WITH (fillfactor = 45);
CREATE INDEX ON tournament_tables (tournament, id);
CREATE UNIQUE INDEX ON tournament_tables (tournament, group_index) WHERE seated < quota;

CREATE TYPE standing_table AS (
    id bigint, tournament integer, group_index smallint, size smallint, quota smallint,
    seated smallint, threshold bigint, spread bigint, seed integer, bots_moved_at timestamptz,
    bot_scores bigint[], is_final boolean, players bigint[], scores bigint[], named player[]
);

-- Each table with its best `most` players, or with all for NULL.
CREATE FUNCTION standing_tables(most integer, with_names boolean)
RETURNS SETOF standing_table LANGUAGE sql STABLE AS $$
    SELECT t.id, t.tournament, t.group_index, t.size, t.quota, t.seated, t.threshold, t.spread, t.seed,
        t.bots_moved_at, t.bot_scores, t.final_players IS NOT NULL,
        coalesce(t.final_players, live.players, '{}'), coalesce(t.final_scores, live.scores, '{}'),
        ARRAY(
            SELECT (SELECT n.player FROM named_players n WHERE n.id = one)
            FROM unnest(coalesce(t.final_players, live.players)) one WHERE with_names
        )
    FROM tournament_tables t, LATERAL (
        SELECT array_agg(player) AS players, array_agg(score) AS scores FROM (
            SELECT player, score FROM entries
            WHERE table_id = t.id AND NOT disqualified AND NOT banned AND t.final_players IS NULL
            ORDER BY score DESC, reached LIMIT most
        ) ranked
    ) live
$$;

-- Seats those of one group who have waited longest.
CREATE FUNCTION seat_waiting(
    the_tournament integer, the_group smallint, most integer, OUT joined bigint[], OUT filled bigint[]
) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_sort = off
AS $$
DECLARE
    t       tournaments := lock_tournament(the_tournament);
    rules   jsonb       := t.plan -> 'groups' -> the_group::integer;
    places  tid[];
    current tournament_tables;
    done    integer     := 0;
    opened  integer     := 0;
    taking  integer;
BEGIN
    filled := '{}';
    SELECT coalesce(array_agg(player), '{}'), array_agg(ctid) INTO joined, places FROM (
        SELECT player, ctid FROM entries
        WHERE (tournament, group_index) = (t.id, the_group) AND queued IS NOT NULL AND t.phase <= 'running'
        ORDER BY queued LIMIT most
    ) waiting;
    SELECT * INTO current FROM tournament_tables
    WHERE (tournament, group_index) = (t.id, the_group) AND seated < quota;
    WHILE done < cardinality(joined) LOOP
        IF current.id IS NULL THEN
            INSERT INTO tournament_tables (tournament, group_index, size, quota, threshold, spread)
            VALUES (
                t.id, the_group, (rules ->> 'tableSize')::smallint, (rules ->> 'realPlayers')::smallint,
                (rules ->> 'scoreThreshold')::bigint, (t.plan #>> '{bots,startingSpread}')::bigint
            ) RETURNING * INTO current;
            opened := opened + 1;
        END IF;
        taking := least(current.quota - current.seated, cardinality(joined) - done);
        -- By key, a plan made while there were few entries reads all of the tournament's.
        UPDATE entries SET table_id = current.id, queued = NULL
        WHERE ctid = ANY (places[done + 1 : done + taking]);
        UPDATE tournament_tables SET seated = seated + taking WHERE id = current.id;
        filled := filled || current.id;
        done := done + taking;
        current := NULL;
    END LOOP;
    IF done > 0 THEN
        UPDATE tournaments SET tables = tables + opened, seated = seated + done WHERE id = t.id;
    END IF;
END
$$;

CREATE TYPE part AS (
    player bigint, score bigint, group_index smallint, table_id bigint, disqualified boolean
);

-- All that these players' `TournamentSync` needs. With no tournament, it is the latest to start.
CREATE FUNCTION parts_in(
    the_tournament integer, the_players bigint[],
    OUT running integer[], OUT chosen integer, OUT its_plan jsonb, OUT parts part[],
    OUT their_tables standing_table[]
) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    levels  bigint[];
    ordered bigint[];
BEGIN
    running := ARRAY(
        SELECT id FROM begun_tournaments WHERE phase_now = 'running' ORDER BY starts_at DESC, id DESC
    );
    SELECT id, plan INTO chosen, its_plan FROM tournaments
    WHERE id = coalesce(the_tournament, running[1]) AND id + 0 = ANY (running);
    levels := of_groups(its_plan, 'minLevel');
    ordered := rising(levels);
    WITH entered AS MATERIALIZED (
        SELECT p.id, e.score, coalesce(e.group_index, group_at(p.level, levels, ordered)), e.table_id, e.disqualified
        FROM players p LEFT JOIN LATERAL (
            SELECT * FROM entries WHERE (tournament, player) = (chosen, p.id) OFFSET 0
        ) e ON true
        WHERE p.id = ANY (the_players)
    )
    SELECT ARRAY(SELECT ROW(entered.*)::part FROM entered), ARRAY(
        SELECT s FROM standing_tables(NULL, true) s WHERE s.id = ANY (ARRAY(SELECT table_id FROM entered))
    ) INTO parts, their_tables;
END
$$;

-- Rises by 1 in each interval. Steps of the golden ratio spread any run of tables evenly over it.
CREATE FUNCTION bot_round(elapsed interval, seconds integer, table_id bigint) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN floor(date_part('epoch', elapsed) / seconds + table_id * 0.6180339887498949::float8);

CREATE TYPE bot_move AS (table_id bigint, last_moved_at timestamptz, scores bigint[]);

-- A table whose bots have moved since it was read is left as it is.
CREATE FUNCTION move_bots(the_tournament integer, moves bot_move[], moved_at timestamptz)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF phase_now(lock_tournament(the_tournament)) = 'running' THEN
        UPDATE tournament_tables t SET bot_scores = m.scores, bots_moved_at = moved_at
        FROM unnest(moves) m
        WHERE t.id = m.table_id AND t.bots_moved_at = m.last_moved_at
            AND t.id = ANY (ARRAY(SELECT table_id FROM unnest(moves)));
    END IF;
END
$$;

-- False if the tournament is no longer at the revision and in the phase that the caller saw.
CREATE FUNCTION replan(the_tournament integer, seen_revision integer, seen_phase phase, new_plan jsonb)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    t          tournaments := lock_tournament(the_tournament);
    thresholds bigint[]    := of_groups(new_plan, 'scoreThreshold');
BEGIN
    IF (t.revision, phase_now(t)) IS DISTINCT FROM (seen_revision, seen_phase) THEN
        RETURN false;
    END IF;
    UPDATE tournaments SET plan = new_plan, revision = revision + 1,
        starts_at = (new_plan ->> 'startsAt')::timestamptz, ends_at = (new_plan ->> 'endsAt')::timestamptz
    WHERE id = t.id;
    IF thresholds <> of_groups(t.plan, 'scoreThreshold') THEN
        UPDATE entries SET queued = reached
        WHERE tournament = t.id AND table_id IS NULL AND queued IS NULL AND NOT disqualified
            AND score >= thresholds[group_index + 1];
    END IF;
    RETURN true;
END
$$;

-- Adds the occurrences that a series lacks, unless it has been changed since the caller read it.
CREATE FUNCTION lay_out(the_series bigint, seen_since timestamptz, plans jsonb[], next_look timestamptz)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    starts timestamptz[] := ARRAY(SELECT one ->> 'startsAt' FROM unnest(plans) one);
BEGIN
    UPDATE series SET due_at = next_look WHERE id = the_series AND since = seen_since;
    IF FOUND THEN
        -- One that a change of the series has spared stands in for the nearest of the new times.
        UPDATE tournaments t SET occurrence = moved.start FROM (
            SELECT DISTINCT ON (start) id, start FROM tournaments, LATERAL (
                SELECT start, greatest(start - occurrence, occurrence - start) AS distance
                FROM unnest(starts) start ORDER BY distance, start LIMIT 1
            ) nearest
            WHERE series = the_series AND occurrence BETWEEN now() AND starts[cardinality(starts)]
                AND distance <= interval '12 hours'
            ORDER BY start, distance
        ) moved
        WHERE t.id = moved.id AND t.occurrence <> moved.start
            AND NOT EXISTS (SELECT FROM tournaments WHERE (series, occurrence) = (the_series, moved.start));
        -- `ON CONFLICT` would use up an id for each that is there.
        INSERT INTO tournaments (plan, starts_at, ends_at, series, occurrence)
        SELECT one, start, (one ->> 'endsAt')::timestamptz, the_series, start
        FROM unnest(plans) one, CAST(one ->> 'startsAt' AS timestamptz) start
        WHERE NOT EXISTS (SELECT FROM tournaments WHERE (series, occurrence) = (the_series, start))
        ORDER BY start;
    END IF;
END
$$;

-- With no `new_recurrence` it deletes the series. Either way, occurrences that are yet to begin go
-- too, though a change spares those that an admin has touched.
CREATE FUNCTION change_series(the_series bigint, new_recurrence jsonb, changed_at timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    coming integer[];
BEGIN
    PERFORM FROM series WHERE id = the_series FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    coming := ARRAY(SELECT id FROM tournaments WHERE series = the_series AND starts_at > changed_at ORDER BY id);
    PERFORM lock_tournament(id) FROM unnest(coming) id;
    DELETE FROM tournaments WHERE id = ANY (coming) AND starts_at > clock_timestamp()
        AND (revision = 0 OR new_recurrence IS NULL);
    IF new_recurrence IS NULL THEN
        DELETE FROM series WHERE id = the_series;
    ELSE
        UPDATE series SET recurrence = new_recurrence, since = changed_at, due_at = DEFAULT
        WHERE id = the_series;
    END IF;
    RETURN true;
END
$$;
