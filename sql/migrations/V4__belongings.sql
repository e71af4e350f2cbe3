-- What a player has, leaving out what is reserved. To change a player's items, lock their row of
-- `players` first: with one lock for all of them, two changes cannot deadlock.
CREATE TABLE items (
    player bigint,
    item   text,
    count  bigint NOT NULL CHECK (count >= 0),
    PRIMARY KEY (player, item)
);

-- Items that a match holds until its result.
CREATE TABLE reserved_items (
    match  uuid,
    player bigint,
    item   text,
    count  bigint NOT NULL,
    PRIMARY KEY (match, player, item)
);
CREATE INDEX ON reserved_items (player);

-- The key makes a grant that is sent again count once.
CREATE TABLE grants (
    player bigint,
    key    text,
    PRIMARY KEY (player, key)
);

-- A player's saved choice for a mode, as JSON.
CREATE TABLE loadouts (
    player  bigint,
    mode    text,
    loadout text NOT NULL,
    PRIMARY KEY (player, mode)
);

CREATE VIEW belongings AS
SELECT id AS player, nickname, avatar, generation, ban_reason, level,
    ARRAY(SELECT item FROM items WHERE player = id AND count > 0 ORDER BY item) AS items,
    ARRAY(SELECT count FROM items WHERE player = id AND count > 0 ORDER BY item) AS counts
FROM players;

-- Every `Hello` and every join of a queue reads this. Left to itself, PostgreSQL would plan it anew
-- each time, which takes longer than running it.
CREATE FUNCTION profiles(the_mode text, the_board text, the_players bigint[])
RETURNS TABLE (
    player bigint, nickname text, avatar text, generation integer, ban_reason text,
    level integer, items text[], counts bigint[], loadout text, forms form[]
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
BEGIN
    RETURN QUERY
    SELECT b.*, (SELECT l.loadout FROM loadouts l WHERE l.player = b.player AND l.mode = the_mode),
        ARRAY(
            SELECT f.form FROM forms f WHERE f.player = b.player AND f.board = the_board
            ORDER BY f.season DESC LIMIT 2
        )
    FROM belongings b WHERE b.player = ANY (the_players);
END
$$;

-- One unit of an item, in one match.
CREATE TYPE supply AS (match uuid, player bigint, item text);

-- Reserves all of one match's supplies. If their owners lack some, it returns those instead.
CREATE FUNCTION reserve_supplies(brought supply[]) RETURNS SETOF supply LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM players WHERE id = ANY (ARRAY(SELECT player FROM unnest(brought)))
    ORDER BY id FOR NO KEY UPDATE;
    RETURN QUERY
    SELECT * FROM unnest(brought) b GROUP BY b.match, b.player, b.item
    HAVING count(*) > coalesce((SELECT count FROM items WHERE player = b.player AND item = b.item), 0);
    IF FOUND THEN
        RETURN;
    END IF;
    WITH reserved AS (
        INSERT INTO reserved_items
        SELECT match, player, item, count(*) FROM unnest(brought) GROUP BY match, player, item
        RETURNING *
    )
    UPDATE items i SET count = i.count - r.count FROM reserved r
    WHERE i.player = r.player AND i.item = r.item
        AND i.player = ANY (ARRAY(SELECT player FROM unnest(brought)));
END
$$;

-- Ends the reservations of these matches, and gives back what was not used.
CREATE FUNCTION return_supplies(ended uuid[], used supply[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    owners bigint[] := ARRAY(SELECT player FROM reserved_items WHERE match = ANY (ended));
BEGIN
    IF cardinality(owners) = 0 THEN
        RETURN;
    END IF;
    PERFORM FROM players WHERE id = ANY (owners) ORDER BY id FOR NO KEY UPDATE;
    WITH released AS (
        DELETE FROM reserved_items WHERE match = ANY (ended) RETURNING *
    )
    INSERT INTO items
    SELECT player, item, sum(greatest(count - coalesce(spent, 0), 0))
    FROM released LEFT JOIN (
        SELECT match, player, item, count(*) AS spent FROM unnest(used) GROUP BY match, player, item
    ) u USING (match, player, item)
    GROUP BY player, item
    ON CONFLICT (player, item) DO UPDATE SET count = items.count + excluded.count;
END
$$;

-- Does nothing for an unknown player, or for a key that the player's grants have had.
CREATE FUNCTION grant_items(the_player bigint, the_key text, names text[], counts bigint[])
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM players WHERE id = the_player FOR NO KEY UPDATE;
    IF FOUND AND the_key IS NOT NULL THEN
        INSERT INTO grants VALUES (the_player, the_key) ON CONFLICT DO NOTHING;
    END IF;
    IF FOUND THEN
        INSERT INTO items SELECT the_player, * FROM unnest(names, counts)
        ON CONFLICT (player, item) DO UPDATE SET count = items.count + excluded.count;
    END IF;
END
$$;
