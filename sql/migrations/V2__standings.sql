-- Orders equal scores: the one that was reached first is ahead.
CREATE SEQUENCE arrivals;

-- A player's rating or score on one board, in one season.
CREATE TABLE standings (
    player       bigint,
    board        text,
    season       integer, -- 20271 is 2027-S1, and see `all_time`
    score        float8      NOT NULL, -- negated on a board that has the lowest first
    reached      bigint      NOT NULL DEFAULT nextval('arrivals'),
    played       integer     NOT NULL DEFAULT 1,
    played_at    timestamptz NOT NULL DEFAULT now(),
    banned       boolean     NOT NULL DEFAULT false,
    -- The rest is for ratings only.
    deviation    float8,
    volatility   float8,
    last_change  float8,
    beaten       bigint[], -- an entry for each win over a player that counted, since `beaten_since`
    beaten_since timestamptz,
    PRIMARY KEY (player, board, season)
) WITH (fillfactor = 85);
-- The condition always holds. It keeps this index out of plans that look for one player.
CREATE INDEX ON standings (board, season) WHERE season > 0;

CREATE FUNCTION all_time() RETURNS integer LANGUAGE sql IMMUTABLE RETURN 99999;

-- Results and scores share this lock. A ban, a deletion or a voiding has it alone, so it can change
-- many players' rows in any order, and misses no row that is being made. Take it before any row.
CREATE FUNCTION share_standings() RETURNS void LANGUAGE sql
RETURN pg_advisory_xact_lock_shared(7350, 1);
CREATE FUNCTION seize_standings() RETURNS void LANGUAGE sql
RETURN pg_advisory_xact_lock(7350, 1);

-- Ratings are kept to two decimals, so that taking a change back gives the very same number.
CREATE FUNCTION hundredths(rating float8) RETURNS float8 LANGUAGE sql IMMUTABLE
RETURN round(rating * 100) / 100;

CREATE FUNCTION is_within_a_day(since timestamptz) RETURNS boolean LANGUAGE sql STABLE
RETURN since > now() - interval '24 hours';

-- What a player's next rating is worked out from.
CREATE TYPE form AS (
    player bigint, season integer, rating float8, deviation float8, volatility float8,
    played integer, played_at timestamptz, beaten bigint[]
);

-- A player's two highest seasons here are all time, and the last that they played in.
CREATE VIEW forms AS
SELECT player, board, season, (
    player, season, score, deviation, volatility, played, played_at,
    CASE WHEN is_within_a_day(beaten_since) THEN beaten ELSE '{}' END
)::form AS form
FROM standings;

CREATE TYPE new_rating AS (
    match uuid, board text, player bigint, season integer,
    rating float8, change float8, deviation float8, volatility float8, beaten bigint[]
);

-- It adds `change` instead of setting `rating`, since an earlier match may have been voided while
-- this one was played. No player may be in two of the matches.
CREATE FUNCTION apply_ratings(ended uuid[], ratings new_rating[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO standings AS s (
        player, board, season, score, banned, deviation, volatility, last_change, beaten, beaten_since
    )
    SELECT r.player, r.board, r.season, r.rating, p.banned, r.deviation, r.volatility, r.change,
        r.beaten, CASE WHEN r.beaten <> '{}' THEN now() END
    FROM unnest(ratings) r,
        LATERAL (SELECT banned_at IS NOT NULL AS banned FROM players WHERE id = r.player OFFSET 0) p
    WHERE r.match = ANY (ended)
    ON CONFLICT (player, board, season) DO UPDATE SET
        score = hundredths(s.score + excluded.last_change),
        reached = CASE WHEN excluded.last_change = 0 THEN s.reached ELSE excluded.reached END,
        played = s.played + 1,
        played_at = now(),
        deviation = excluded.deviation,
        volatility = excluded.volatility,
        last_change = excluded.last_change,
        beaten = CASE WHEN is_within_a_day(s.beaten_since)
            THEN (excluded.beaten || s.beaten)[:250] ELSE excluded.beaten END,
        beaten_since = CASE WHEN is_within_a_day(s.beaten_since)
            THEN s.beaten_since ELSE excluded.beaten_since END;
END
$$;

CREATE TYPE board_kind AS ENUM ('rating', 'best', 'latest', 'sum');

CREATE TABLE score_boards (
    name         text       PRIMARY KEY,
    kind         board_kind NOT NULL,
    lowest_first boolean    NOT NULL
);

-- The key makes a score that is sent again count once.
CREATE TABLE score_keys (
    player bigint,
    board  text,
    key    text,
    PRIMARY KEY (player, board, key)
);
CREATE INDEX ON score_keys (board);

CREATE TYPE new_score AS (player bigint, score float8, key text);

-- A sum stays where every whole number has a float of its own.
CREATE FUNCTION combined(kind board_kind, old_score float8, new_score float8) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE kind
    WHEN 'best' THEN greatest(old_score, new_score)
    WHEN 'sum' THEN least(greatest(old_score + new_score, -(2 ^ 53)), 2 ^ 53)
    ELSE new_score
END;

-- Stores nothing if the board is unknown, which leaves both results NULL, or if a player is.
CREATE FUNCTION submit_scores(
    the_board text, seasons integer[], scores new_score[], OUT counted integer, OUT stranger bigint
) LANGUAGE plpgsql AS $$
DECLARE
    rules score_boards;
    one   new_score;
BEGIN
    PERFORM share_standings();
    -- Two calls with the same players in another order would deadlock.
    SELECT * INTO rules FROM score_boards WHERE name = the_board FOR UPDATE;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    SELECT player INTO stranger FROM unnest(scores) s
    WHERE NOT EXISTS (SELECT FROM players WHERE id = s.player OFFSET 0);
    IF FOUND THEN
        RETURN;
    END IF;
    counted := 0;
    FOREACH one IN ARRAY scores LOOP
        IF one.key IS NOT NULL THEN
            INSERT INTO score_keys VALUES (one.player, the_board, one.key) ON CONFLICT DO NOTHING;
            CONTINUE WHEN NOT FOUND;
        END IF;
        counted := counted + 1;
        INSERT INTO standings AS s (player, board, season, score, banned)
        SELECT id, the_board, unnest(seasons),
            CASE WHEN rules.lowest_first THEN -one.score ELSE one.score END, banned_at IS NOT NULL
        FROM players WHERE id = one.player
        ON CONFLICT (player, board, season) DO UPDATE SET
            score = combined(rules.kind, s.score, excluded.score),
            reached = CASE WHEN combined(rules.kind, s.score, excluded.score) = s.score
                THEN s.reached ELSE excluded.reached END,
            played = least(s.played, 2147483646) + 1,
            played_at = now();
    END LOOP;
END
$$;

-- Erases a little of a board that has been deleted, and returns whether there was any. A ban that
-- waits for the lock holds up every result, so nothing may share it for long.
CREATE FUNCTION erase_some_scores(the_board text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM share_standings();
    IF EXISTS (SELECT FROM score_boards WHERE name = the_board) THEN
        RETURN false;
    END IF;
    DELETE FROM score_keys
    WHERE ctid = ANY (ARRAY(SELECT ctid FROM score_keys WHERE board = the_board LIMIT 2000));
    IF NOT FOUND THEN
        DELETE FROM standings WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM standings WHERE board = the_board AND season > 0 AND deviation IS NULL
            ORDER BY season LIMIT 2000
        ));
    END IF;
    RETURN FOUND;
END
$$;
