-- A shard is a set of live matches with one writer. Each change of owner raises the epoch.
CREATE TABLE shards (
    id         integer     GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    node       uuid        NOT NULL,
    run        uuid        NOT NULL, -- one process of that node
    epoch      bigint      NOT NULL DEFAULT 1,
    expires_at timestamptz NOT NULL,
    last_batch bigint      NOT NULL DEFAULT 0
);

-- Each match that has not ended, as of its latest snapshot.
CREATE TABLE live_matches (
    match    uuid    PRIMARY KEY,
    shard    integer NOT NULL,
    forms    form[]  NOT NULL, -- of its players as they entered, if it is rated
    seq      integer NOT NULL DEFAULT 0,
    inputs   bytea   NOT NULL DEFAULT '',
    snapshot bytea
) WITH (toast_tuple_target = 8160);

-- The key keeps a player to one live match, across all nodes.
CREATE TABLE live_players (
    player bigint PRIMARY KEY,
    match  uuid   NOT NULL
);

-- The inputs of one commit, of many matches, packed into one row. A row is deleted once a
-- snapshot or a result holds all that is in it.
CREATE TABLE journal (
    shard  integer,
    batch  bigint,
    inputs bytea NOT NULL,
    PRIMARY KEY (shard, batch)
) WITH (toast_tuple_target = 8160);
ALTER TABLE journal ALTER inputs SET STORAGE EXTERNAL;

CREATE TYPE new_match AS (
    id uuid, mode text, version text, content bytea, seed bytea, fighters text, players bigint[],
    origin origin, rated boolean, region text, bot_rating integer, forms form[]
);
CREATE TYPE new_snapshot AS (match uuid, seq integer, inputs bytea, snapshot bytea);
CREATE TYPE new_result AS (
    match uuid, places smallint[], reason text, inputs bytea, changes rating_change[],
    winners bigint[], perfect bigint[]
);
-- Why a match was not started: `player` lacks `item` or, with no item, is in another match or has
-- played one since their ratings were read. With no player, the reason was in an answer that got lost.
CREATE TYPE objection AS (match uuid, player bigint, item text);

-- Stores one batch of a shard. Returns NULL if the caller no longer owns the shard, and otherwise
-- the objections to its starts.
--
-- Raising `last_batch` does three jobs. It checks the epoch. It locks the lease row until the
-- commit, so a new owner reads either the whole batch or a shard that will refuse it. And it
-- recognises a batch that is sent again because its answer was lost.
--
-- Plans are made once, perhaps while the tables are empty, so they are held to the indexes, and
-- rows are found by lists of keys: for a join, the planner could choose to walk a whole table.
CREATE FUNCTION commit_batch(
    the_shard integer, the_epoch bigint, the_batch bigint,
    starts new_match[], packed_inputs bytea, snapshots new_snapshot[], endings new_result[],
    brought supply[], used supply[], ratings new_rating[], trim_from bigint, trim_before bigint
) RETURNS objection[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    objections objection[] := '{}';
    refused    uuid[]      := '{}';
    ended      uuid[];
    of_one     supply[];
BEGIN
    UPDATE shards SET last_batch = the_batch
    WHERE id = the_shard AND epoch = the_epoch AND last_batch = the_batch - 1;
    IF NOT FOUND THEN
        PERFORM FROM shards WHERE id = the_shard AND epoch = the_epoch AND last_batch = the_batch;
        IF NOT FOUND THEN
            RETURN NULL;
        END IF;
        RETURN ARRAY(
            SELECT (s.id, NULL, NULL)::objection FROM unnest(starts) s
            WHERE NOT EXISTS (SELECT FROM matches WHERE id = s.id)
        );
    END IF;

    IF cardinality(endings) > 0 THEN
        PERFORM share_standings();
    END IF;

    IF cardinality(starts) > 0 THEN
        -- If another node seats the same player meanwhile, the key fails this batch; its retry
        -- then finds the player here.
        objections := ARRAY(
            SELECT (s.id, seated, NULL)::objection FROM unnest(starts) s, unnest(s.players) seated
            WHERE EXISTS (SELECT FROM live_players WHERE player = seated OFFSET 0) OR s.rated AND (
                SELECT played_at FROM standings
                WHERE (player, board, season) = (seated, s.mode, all_time())
            ) IS DISTINCT FROM (
                SELECT played_at FROM unnest(s.forms) WHERE (player, season) = (seated, all_time())
            )
        );
        IF cardinality(brought) > 0 THEN
            FOR of_one IN
                SELECT array_agg(b) FROM unnest(brought) b
                WHERE b.match NOT IN (SELECT match FROM unnest(objections)) GROUP BY b.match
            LOOP
                objections := objections || ARRAY(
                    SELECT (match, player, item)::objection FROM reserve_supplies(of_one)
                );
            END LOOP;
        END IF;
        IF cardinality(objections) > 0 THEN
            refused := ARRAY(SELECT match FROM unnest(objections));
        END IF;
        WITH started AS (
            SELECT * FROM unnest(starts) s WHERE s.id <> ALL (refused)
        ), recorded AS (
            INSERT INTO matches
            SELECT id, mode, version, content, seed, fighters, players, origin, rated, region, bot_rating
            FROM started
        ), live AS (
            INSERT INTO live_matches (match, shard, forms) SELECT id, the_shard, forms FROM started
        ), seated AS (
            INSERT INTO live_players
            SELECT player, id FROM started, unnest(players) player WHERE player IS NOT NULL
            RETURNING player, match
        )
        INSERT INTO match_players SELECT * FROM seated;
    END IF;

    IF length(packed_inputs) > 0 THEN
        INSERT INTO journal VALUES (the_shard, the_batch, packed_inputs);
    END IF;

    IF cardinality(snapshots) > 0 THEN
        UPDATE live_matches l SET seq = s.seq, inputs = s.inputs, snapshot = s.snapshot
        FROM unnest(snapshots) s
        WHERE l.match = s.match AND l.match = ANY (ARRAY(SELECT match FROM unnest(snapshots)));
    END IF;

    IF cardinality(endings) > 0 THEN
        WITH gone AS (
            DELETE FROM live_matches WHERE match = ANY (ARRAY(SELECT match FROM unnest(endings)))
            RETURNING match
        )
        SELECT ARRAY(SELECT match FROM gone) INTO ended;
        DELETE FROM live_players
        WHERE player = ANY (ARRAY(SELECT unnest(players) FROM matches WHERE id = ANY (ended)))
            AND match = ANY (ended);
        INSERT INTO results (match, places, reason, inputs, changes)
        SELECT match, places, reason, inputs, changes FROM unnest(endings) WHERE match = ANY (ended);
        PERFORM publish_results(endings, ended);
        PERFORM return_supplies(ended, used);
        IF cardinality(ratings) > 0 THEN
            PERFORM apply_ratings(ended, ratings);
        END IF;
    END IF;

    IF trim_from < trim_before THEN
        DELETE FROM journal WHERE shard = the_shard AND batch >= trim_from AND batch < trim_before;
    END IF;
    RETURN objections;
END
$$;
