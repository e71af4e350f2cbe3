CREATE TYPE source AS ENUM ('live', 'arena', 'client', 'server');

-- The key makes points that are sent again count once. A win's key is its match.
CREATE TABLE credits (
    player     bigint,
    points     bigint NOT NULL,
    tournament integer,
    source     source,
    key        text COLLATE "C",
    PRIMARY KEY (tournament, player, source, key)
);

-- What a player has had from a capped source, in the hour that began at `since`.
CREATE TABLE allowances (
    tournament integer,
    player     bigint,
    source     source,
    since      timestamptz NOT NULL,
    used       bigint      NOT NULL,
    PRIMARY KEY (tournament, player, source)
) WITH (fillfactor = 90);

-- Points that results have earned, and that are yet to be added. This way a result's commit waits
-- for no tournament's lock.
CREATE TABLE wins (
    tournament integer,
    match      uuid,
    player     bigint,
    source     source NOT NULL,
    points     bigint NOT NULL,
    PRIMARY KEY (tournament, match, player)
);

-- Call it in the commit of the results, after `share_standings`: a tournament is frozen only after
-- `seize_standings`, so every win that is stamped before its end is there by then.
CREATE FUNCTION publish_results(endings new_result[], ended uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    running record;
BEGIN
    FOR running IN SELECT id, plan -> 'points' AS rules FROM begun_tournaments WHERE phase_now = 'running' LOOP
        INSERT INTO wins
        SELECT running.id, r.match, winner, CASE m.origin WHEN 'arena' THEN 'arena' ELSE 'live' END::source,
            earned + CASE WHEN winner = ANY (r.perfect) THEN (running.rules ->> 'perfectBonus')::bigint ELSE 0 END
        FROM unnest(endings) r, unnest(r.winners) winner,
            LATERAL (SELECT mode, origin FROM matches WHERE id = r.match OFFSET 0) m,
            CAST(running.rules ->> CASE m.origin
                WHEN 'arena' THEN 'arenaWin' WHEN 'private' THEN 'privateWin' ELSE 'liveWin' END AS bigint) earned
        WHERE r.match = ANY (ended) AND earned > 0
            AND (running.rules -> 'modes' = '[]' OR running.rules -> 'modes' ? m.mode);
    END LOOP;
    IF is_wanted('match.ended') THEN
        PERFORM call_webhooks('match.ended', json_build_object(
            'match', r.match, 'mode', m.mode, 'origin', m.origin, 'players', m.players::text[],
            'places', r.places, 'reason', r.reason, 'winners', r.winners::text[]
        ))
        FROM unnest(endings) r, LATERAL (SELECT * FROM matches WHERE id = r.match OFFSET 0) m
        WHERE r.match = ANY (ended);
    END IF;
END
$$;

CREATE TYPE new_credit AS (player bigint, source source, key text, points bigint);

CREATE TYPE fate AS ENUM (
    'counted', 'repeated', 'unknown_player', 'barred', 'below_level', 'forbidden', 'too_many'
);

-- `score` is the player's after the whole batch. `waits_in` is their group, if they wait for a seat.
CREATE TYPE credited AS (
    player bigint, source source, fate fate, points bigint, score bigint, table_id bigint,
    waits_in smallint
);

-- The caller holds the tournament's lock. The outcomes are in the order of `asked`.
CREATE FUNCTION add_points(t tournaments, asked new_credit[]) RETURNS credited[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    thresholds  bigint[] := of_groups(t.plan, 'scoreThreshold');
    levels      bigint[] := of_groups(t.plan, 'minLevel');
    ordered     bigint[] := rising(levels);
    per_message bigint   := t.plan #>> '{points,client,perMessage}';
    client_cap  bigint   := t.plan #>> '{points,client,perHour}';
    live_cap    bigint   := t.plan #>> '{points,livePerHour}';
    arena_cap   bigint   := t.plan #>> '{points,arenaPerHour}';
    hour_ago    timestamptz := now() - interval '1 hour';
    outcomes    credited[];
BEGIN
    WITH known AS (
        SELECT a.*, e.ctid AS place, coalesce(e.score, 0) AS old_score, e.table_id, e.queued,
            coalesce(e.disqualified OR e.banned, p.banned) AS is_barred,
            coalesce(e.group_index, group_at(p.level, levels, ordered)) AS group_index,
            CASE a.source WHEN 'live' THEN live_cap WHEN 'arena' THEN arena_cap WHEN 'client' THEN client_cap END AS cap
        FROM unnest(asked) WITH ORDINALITY a (player, source, key, points, n)
        LEFT JOIN LATERAL (
            SELECT ctid, * FROM entries WHERE (tournament, player) = (t.id, a.player) OFFSET 0
        ) e ON true
        LEFT JOIN LATERAL (
            SELECT level::bigint, banned_at IS NOT NULL AS banned FROM players
            WHERE id = a.player AND e.player IS NULL OFFSET 0
        ) p ON true
    ), judged AS (
        SELECT k.*, CASE
            WHEN k.source = 'client' AND per_message IS NULL THEN 'forbidden'
            WHEN k.source = 'client' AND k.points > per_message THEN 'too_many'
            WHEN k.is_barred IS NULL THEN 'unknown_player'
            WHEN (
                SELECT true FROM credits c
                WHERE (c.tournament, c.player, c.source, c.key) = (t.id, k.player, k.source, k.key)
            ) THEN 'repeated'
            WHEN k.is_barred THEN 'barred'
            WHEN k.group_index IS NULL THEN 'below_level'
            WHEN k.key IS NOT NULL
                AND row_number() OVER (PARTITION BY k.player, k.source, k.key COLLATE "C" ORDER BY k.n) > 1
            THEN 'repeated'
            ELSE 'counted'
        END::fate AS fate
        FROM known k
    ), capped AS (
        SELECT j.*, CASE
            WHEN j.fate <> 'counted' THEN 0
            WHEN j.cap IS NULL THEN j.points
            ELSE greatest(0, j.points + least(0, j.cap - coalesce((
                SELECT used FROM allowances w
                WHERE (w.tournament, w.player, w.source) = (t.id, j.player, j.source) AND since > hour_ago
            ), 0) - sum(j.points) FILTER (WHERE j.fate = 'counted' AND j.cap IS NOT NULL)
                OVER (PARTITION BY j.player, j.source ORDER BY j.n))::bigint)
        END AS given
        FROM judged j
    ), totalled AS MATERIALIZED (
        SELECT c.*, least(c.old_score + sum(c.given) OVER own, 1e18)::bigint AS score,
            c.n = max(c.n) FILTER (WHERE c.given > 0) OVER own AS is_last
        FROM capped c WINDOW own AS (PARTITION BY c.player)
    ), keyed AS (
        INSERT INTO credits SELECT player, given, t.id, source, key FROM totalled
        WHERE given > 0 AND key IS NOT NULL
    ), allowed AS (
        INSERT INTO allowances AS w
        SELECT t.id, player, source, now(), sum(given) FROM totalled
        WHERE given > 0 AND cap IS NOT NULL GROUP BY player, source
        ON CONFLICT (tournament, player, source) DO UPDATE SET
            since = CASE WHEN w.since > hour_ago THEN w.since ELSE now() END,
            used = CASE WHEN w.since > hour_ago THEN w.used ELSE 0 END + excluded.used
    ), latest AS MATERIALIZED (
        SELECT place, player, group_index, score, arrival, CASE
            WHEN table_id IS NULL AND score >= thresholds[group_index + 1] THEN coalesce(queued, arrival)
            ELSE queued END AS queued
        FROM (SELECT *, nextval('arrivals') AS arrival FROM totalled WHERE is_last ORDER BY n) stamped
    ), raised AS (
        -- Under the lock no row has moved, and its address saves a second search of the index.
        UPDATE entries e SET score = l.score, reached = l.arrival, queued = l.queued
        FROM latest l WHERE e.ctid = l.place
    ), entered AS (
        INSERT INTO entries (tournament, player, group_index, score, reached, queued)
        SELECT t.id, player, group_index, score, arrival, queued FROM latest WHERE place IS NULL
    )
    SELECT ARRAY(
        SELECT (
            player, source, fate, given, score, table_id,
            CASE WHEN table_id IS NULL AND score >= thresholds[group_index + 1] THEN group_index END
        )::credited FROM totalled ORDER BY n
    ) INTO outcomes;
    RETURN outcomes;
END
$$;

-- An admin's call whose credits are `first` to `last` of a batch, counted from 1.
CREATE TYPE points_call AS (caller text, path text, body text, first integer, last integer);

-- Each commit removes more old entries than it adds, so the log holds about two weeks of points.
CREATE FUNCTION prune_points_log(most integer) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
BEGIN
    DELETE FROM audit_log WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM audit_log WHERE is_points AND at < now() - interval '14 days'
        ORDER BY at LIMIT most FOR UPDATE SKIP LOCKED
    ));
END
$$;

-- `seen` is NULL for an unknown tournament. Unless it runs, there are no outcomes.
CREATE FUNCTION credit(
    the_tournament integer, asked new_credit[], calls points_call[],
    OUT seen phase, OUT outcomes credited[], OUT rewarded bigint[]
) LANGUAGE plpgsql AS $$
DECLARE
    t       tournaments := lock_tournament(the_tournament);
    changed boolean[];
BEGIN
    seen := phase_now(t);
    outcomes := CASE WHEN seen = 'running' THEN add_points(t, asked) ELSE '{}' END;
    rewarded := grant_milestones(t, outcomes);
    changed := ARRAY(SELECT points > 0 FROM unnest(outcomes));
    INSERT INTO audit_log (caller, method, path, body, status, is_points)
    SELECT caller, 'POST', path, body, 200, true FROM unnest(calls) c
    WHERE true = ANY (changed[c.first : c.last]);
    PERFORM prune_points_log(2 * cardinality(calls));
END
$$;

-- They were earned before the end, so they count until the tournament is frozen.
CREATE FUNCTION count_wins(
    the_tournament integer, most integer, OUT seen phase, OUT outcomes credited[], OUT rewarded bigint[]
) LANGUAGE plpgsql AS $$
DECLARE
    t     tournaments := lock_tournament(the_tournament);
    asked new_credit[];
BEGIN
    WITH taken AS (
        DELETE FROM wins WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM wins WHERE tournament = the_tournament ORDER BY match LIMIT most
        )) RETURNING *
    )
    SELECT ARRAY(SELECT (player, source, match, points)::new_credit FROM taken ORDER BY match) INTO asked;
    seen := phase_now(t);
    outcomes := CASE WHEN t.phase <= 'running' THEN add_points(t, asked) ELSE '{}' END;
    rewarded := grant_milestones(t, outcomes);
END
$$;

-- What is NULL stays as it is. It changes nothing unless the tournament runs.
CREATE FUNCTION correct_entry(
    the_tournament integer, the_player bigint, new_score bigint, is_out boolean
) RETURNS phase LANGUAGE plpgsql AS $$
DECLARE
    t     tournaments := lock_tournament(the_tournament);
    seen  phase       := phase_now(t);
    entry entries;
BEGIN
    IF seen IS DISTINCT FROM 'running' THEN
        RETURN seen;
    END IF;
    UPDATE entries SET score = coalesce(new_score, score), disqualified = coalesce(is_out, disqualified),
        reached = CASE WHEN new_score <> score THEN nextval('arrivals') ELSE reached END
    WHERE (tournament, player) = (t.id, the_player) RETURNING * INTO entry;
    UPDATE entries SET queued = CASE
        WHEN NOT disqualified AND score >= (of_groups(t.plan, 'scoreThreshold'))[group_index + 1]
        THEN coalesce(queued, nextval('arrivals')) END
    WHERE (tournament, player) = (t.id, the_player) AND table_id IS NULL;
    PERFORM grant_milestones(
        t, ARRAY[(the_player, NULL, NULL, entry.score, entry.score, NULL, NULL)::credited]
    ) WHERE NOT entry.disqualified;
    UPDATE rewards SET is_withheld = entry.disqualified OR milestone > entry.score
    WHERE (player, tournament) = (the_player, t.id) AND entry.player IS NOT NULL;
    RETURN seen;
END
$$;

-- The caller holds the locks of `begun`. A tournament that is frozen keeps the points.
CREATE FUNCTION take_points_back(voided matches, begun integer[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM wins WHERE tournament = ANY (begun) AND match = voided.id;
    WITH taken AS (
        DELETE FROM credits
        WHERE tournament = ANY (ARRAY(SELECT id FROM tournaments WHERE id = ANY (begun) AND phase <= 'running'))
            AND player = ANY (voided.players) AND source IN ('live', 'arena') AND key = voided.id::text
        RETURNING *
    ), lowered AS (
        UPDATE entries e SET score = greatest(e.score - taken.points, 0), reached = nextval('arrivals')
        FROM taken WHERE (e.tournament, e.player) = (taken.tournament, taken.player) RETURNING e.*
    )
    UPDATE rewards r SET is_withheld = true FROM lowered
    WHERE (r.player, r.tournament) = (lowered.player, lowered.tournament) AND r.milestone > lowered.score;
END
$$;
