-- The key makes each reward come once. One is found by its player, so `id` needs no index.
CREATE TABLE rewards (
    id          bigint      GENERATED ALWAYS AS IDENTITY,
    player      bigint,
    milestone   bigint, -- the score that was passed, or 0 for a place
    table_id    bigint,
    granted_at  timestamptz NOT NULL DEFAULT now(),
    claimed_at  timestamptz,
    tournament  integer,
    place       smallint,
    is_withheld boolean     NOT NULL DEFAULT false, -- an admin has taken back what earned it
    items       jsonb       NOT NULL,
    PRIMARY KEY (player, tournament, milestone)
);

CREATE VIEW shown_rewards AS
SELECT r.*, t.plan ->> 'name' AS name, t.plan ->> 'type' AS type
FROM rewards r, LATERAL (SELECT plan, phase FROM tournaments WHERE id = r.tournament OFFSET 0) t
WHERE r.claimed_at IS NOT NULL OR NOT (r.is_withheld OR t.phase = 'cancelled');

-- As webhooks get it.
CREATE FUNCTION as_json(r rewards) RETURNS json LANGUAGE sql STABLE
RETURN json_build_object(
    'id', r.id::text, 'player', r.player::text, 'tournament', r.tournament, 'table', r.table_id::text,
    'place', r.place, 'milestone', nullif(r.milestone, 0)::text, 'items', r.items
);

-- Grants the milestones that these points have passed, and returns who got one.
CREATE FUNCTION grant_milestones(t tournaments, outcomes credited[]) RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    scores  bigint[] := ARRAY(SELECT one -> 'score' FROM jsonb_array_elements(t.plan -> 'milestones') one);
    granted rewards[];
    players bigint[];
BEGIN
    IF cardinality(scores) = 0 THEN
        RETURN '{}';
    END IF;
    WITH passed AS (
        INSERT INTO rewards AS r (player, tournament, milestone, items)
        SELECT o.player, t.id, m.score, t.plan -> 'milestones' -> (m.n::integer - 1) -> 'items'
        FROM (
            SELECT player, score, (score - least(sum(points), score))::bigint AS old_score
            FROM unnest(outcomes) WHERE points > 0 GROUP BY player, score
        ) o, unnest(scores) WITH ORDINALITY m (score, n)
        WHERE m.score > o.old_score AND m.score <= o.score ORDER BY m.score
        ON CONFLICT (player, tournament, milestone) DO UPDATE SET is_withheld = false WHERE r.is_withheld
        RETURNING r, xmax = 0 AS is_new -- webhooks have heard of one that was only withheld
    )
    SELECT array_agg(r) FILTER (WHERE is_new), array_agg(DISTINCT (r).player) INTO granted, players FROM passed;
    IF granted IS NOT NULL AND is_wanted('rewards.granted') THEN
        PERFORM call_webhooks('rewards.granted', json_build_object('rewards', json_agg(as_json(one))))
        FROM generate_subscripts(granted, 1) n, LATERAL (SELECT granted[n] AS one) g GROUP BY (n - 1) / 100;
    END IF;
    RETURN coalesce(players, '{}');
END
$$;

-- Moves a tournament to its next phase, and queues the webhooks and the push that tell of it.
CREATE FUNCTION enter_phase(t tournaments, next phase, the_topic topic, push_text text, push_until timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    UPDATE tournaments SET phase = next WHERE id = t.id;
    PERFORM call_webhooks(the_topic, json_build_object(
        'tournament', (t.plan - 'bots' - 'push') || jsonb_build_object('id', t.id), 'text', push_text
    ));
    INSERT INTO broadcasts (tournament, is_for_participants, body, expires_at)
    SELECT t.id, next = 'ended',
        json_build_object('type', the_topic, 'tournament', t.id, 'title', t.plan -> 'name', 'body', push_text),
        push_until
    WHERE push_text IS NOT NULL;
    RETURN true;
END
$$;

-- This and the next three return whether this call was the one to do it.
CREATE FUNCTION start_tournament(the_tournament integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    t tournaments := lock_tournament(the_tournament);
BEGIN
    IF t.phase = 'scheduled' AND t.starts_at <= clock_timestamp() THEN
        RETURN enter_phase(
            t, 'running', 'tournament.started',
            CASE WHEN phase_now(t) = 'running' THEN t.plan #>> '{push,start}' END, t.ends_at
        );
    END IF;
    RETURN false;
END
$$;

CREATE FUNCTION cancel_tournament(the_tournament integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    t tournaments := lock_tournament(the_tournament);
BEGIN
    IF phase_now(t) <= 'running' THEN
        UPDATE tournaments SET revision = revision + 1 WHERE id = t.id;
        DELETE FROM broadcasts WHERE tournament = t.id;
        RETURN enter_phase(t, 'cancelled', 'tournament.cancelled', NULL, NULL);
    END IF;
    RETURN false;
END
$$;

-- It waits for every win to be counted and every player seated. See `publish_results`.
CREATE FUNCTION freeze_tournament(the_tournament integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    t tournaments := lock_tournament(the_tournament);
BEGIN
    UPDATE tournaments SET phase = 'settling'
    WHERE id = t.id AND phase = 'running' AND phase_now(t) = 'settling'
        AND NOT EXISTS (SELECT FROM wins WHERE tournament = t.id)
        AND NOT EXISTS (SELECT FROM entries WHERE tournament = t.id AND queued IS NOT NULL);
    RETURN FOUND;
END
$$;

CREATE FUNCTION end_tournament(the_tournament integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    t tournaments := lock_tournament(the_tournament);
BEGIN
    IF t.phase = 'settling'
        AND NOT EXISTS (SELECT FROM tournament_tables WHERE tournament = t.id AND final_players IS NULL)
    THEN
        RETURN enter_phase(t, 'ended', 'tournament.ended', t.plan #>> '{push,end}', now() + interval '24 hours');
    END IF;
    RETURN false;
END
$$;

CREATE TYPE final_table AS (id bigint, players bigint[], scores bigint[], places smallint[]);

-- The caller has held the tournament's lock since it read the tables. `prizes` are by place.
CREATE FUNCTION settle_tables(the_tournament integer, finals final_table[], prizes jsonb[])
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    is_told boolean := is_wanted('rewards.granted');
BEGIN
    UPDATE tournament_tables t SET final_players = f.players, final_scores = f.scores FROM unnest(finals) f
    WHERE t.id = f.id AND t.id = ANY (ARRAY(SELECT id FROM unnest(finals)));
    INSERT INTO rewards (player, tournament, milestone, table_id, place, items)
    SELECT seat.player, the_tournament, 0, f.id, seat.place, coalesce(prizes[seat.place], '{}')
    FROM unnest(finals) f, unnest(f.players, f.places) seat (player, place) ORDER BY seat.player;
    PERFORM call_webhooks('rewards.granted', json_build_object('rewards', ARRAY(
        SELECT as_json(r) FROM rewards r
        WHERE player = ANY (f.players) AND (tournament, milestone) = (the_tournament, 0) ORDER BY place
    )))
    FROM unnest(finals) f WHERE is_told AND cardinality(f.players) > 0;
END
$$;

-- Removes the working data of some players after `done_to`. Returns the last of them, or NULL once
-- nothing is left.
CREATE FUNCTION sweep_tournament(the_tournament integer, done_to bigint, most integer)
RETURNS bigint LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    t     tournaments := lock_tournament(the_tournament);
    swept bigint[];
    up_to bigint;
BEGIN
    IF t.id IS NULL OR t.phase < 'ended' THEN
        RETURN NULL;
    END IF;
    swept := ARRAY(SELECT player FROM entries WHERE tournament = t.id AND player > done_to ORDER BY player LIMIT most);
    up_to := coalesce(swept[most], 9223372036854775807);
    DELETE FROM entries WHERE tournament = t.id AND player > done_to AND player <= up_to;
    DELETE FROM credits WHERE tournament = t.id AND player > done_to AND player <= up_to;
    DELETE FROM allowances WHERE tournament = t.id AND player > done_to AND player <= up_to;
    IF t.phase = 'cancelled' THEN
        DELETE FROM rewards WHERE player = ANY (swept) AND tournament = t.id AND claimed_at IS NULL;
    END IF;
    IF cardinality(swept) = most THEN
        RETURN up_to;
    END IF;
    DELETE FROM wins WHERE tournament = t.id;
    DELETE FROM tournament_tables WHERE tournament = t.id AND final_players IS NULL;
    UPDATE tournaments SET is_swept = true WHERE id = t.id;
    RETURN NULL;
END
$$;

-- `prize` is NULL if the player has no such reward.
CREATE FUNCTION claim_reward(the_player bigint, the_reward bigint, OUT prize jsonb, OUT outcome payment)
LANGUAGE plpgsql AS $$
DECLARE
    shown   shown_rewards;
    claimed rewards;
BEGIN
    PERFORM FROM players WHERE id = the_player FOR NO KEY UPDATE;
    SELECT * INTO shown FROM shown_rewards WHERE player = the_player AND id = the_reward;
    prize := shown.items;
    outcome := 'repeated';
    IF NOT FOUND OR shown.claimed_at IS NOT NULL THEN
        RETURN;
    END IF;
    outcome := change_wallet(the_player, prize, 'reward: ' || shown.name, NULL);
    IF outcome = 'applied' THEN
        UPDATE rewards r SET claimed_at = now() WHERE player = the_player AND id = the_reward
        RETURNING r.* INTO STRICT claimed;
        PERFORM call_webhooks('reward.claimed', as_json(claimed));
    END IF;
END
$$;
