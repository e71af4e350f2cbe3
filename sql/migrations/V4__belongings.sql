-- What a player has, leaving out what is reserved. To change a player's items, lock their row of
-- `players` first: with one lock for all of them, two changes cannot deadlock.
CREATE TABLE items (
    player bigint,
    item   text,
    count  bigint NOT NULL CHECK (count >= 0),
    PRIMARY KEY (player, item)
);

-- Every change of `items`.
CREATE TABLE ledger (
    player  bigint,
    id      bigint      GENERATED ALWAYS AS IDENTITY,
    change  bigint      NOT NULL,
    balance bigint      NOT NULL, -- after it
    at      timestamptz NOT NULL DEFAULT now(),
    item    text        NOT NULL,
    reason  text,
    key     text,
    PRIMARY KEY (player, id)
);

-- The one way to change `items`. The caller has locked the player, and checked the balance.
CREATE FUNCTION post(the_player bigint, the_item text, amount bigint, why text, the_key text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH changed AS (
        INSERT INTO items SELECT the_player, the_item, greatest(amount, 0) WHERE amount <> 0
        ON CONFLICT (player, item) DO UPDATE SET count = items.count + amount RETURNING count
    )
    INSERT INTO ledger (player, item, change, balance, reason, key)
    SELECT the_player, the_item, amount, count, why, the_key FROM changed;
END
$$;

-- Items that a match holds until its result.
CREATE TABLE reserved_items (
    match  uuid,
    player bigint,
    item   text,
    count  bigint NOT NULL,
    PRIMARY KEY (match, player, item)
);
CREATE INDEX ON reserved_items (player);

-- The key makes a change of a wallet that is sent again count once.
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
SELECT id AS player, nickname, avatar, generation, ban_reason, seen_on < today() AS is_first_today, level,
    ARRAY(SELECT item FROM items WHERE player = id AND count > 0 ORDER BY item) AS items,
    ARRAY(SELECT count FROM items WHERE player = id AND count > 0 ORDER BY item) AS counts
FROM players;

-- Every `Hello` and every join of a queue reads this. Left to itself, PostgreSQL would plan it anew
-- each time, which takes longer than running it.
CREATE FUNCTION profiles(the_mode text, the_board text, the_players bigint[])
RETURNS TABLE (
    player bigint, nickname text, avatar text, generation integer, ban_reason text, is_first_today boolean,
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
    INSERT INTO reserved_items
    SELECT match, player, item, count(*) FROM unnest(brought) GROUP BY match, player, item;
    PERFORM post(player, item, -count(*), 'brought to a match', match::text)
    FROM unnest(brought) GROUP BY match, player, item;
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
    PERFORM post(player, item, greatest(count - coalesce(spent, 0), 0), 'left from a match', match::text)
    FROM reserved_items LEFT JOIN (
        SELECT match, player, item, count(*) AS spent FROM unnest(used) GROUP BY match, player, item
    ) u USING (match, player, item)
    WHERE match = ANY (ended);
    DELETE FROM reserved_items WHERE match = ANY (ended);
END
$$;

CREATE TYPE payment AS ENUM ('applied', 'repeated', 'too_little', 'too_much', 'unknown_player');

-- Makes all of `changes`, which has amounts by item, or none. A balance stays a number that
-- JavaScript can hold.
CREATE FUNCTION change_wallet(the_player bigint, changes jsonb, why text, the_key text)
RETURNS payment LANGUAGE plpgsql AS $$
DECLARE
    lowest  bigint;
    highest bigint;
BEGIN
    PERFORM FROM players WHERE id = the_player FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RETURN 'unknown_player';
    END IF;
    IF EXISTS (SELECT FROM grants WHERE (player, key) = (the_player, the_key)) THEN
        RETURN 'repeated';
    END IF;
    SELECT min(balance), max(balance) FILTER (WHERE amount > 0) INTO lowest, highest FROM (
        SELECT c.value::bigint AS amount, c.value::bigint
            + coalesce((SELECT count FROM items WHERE (player, item) = (the_player, c.key)), 0) AS balance
        FROM jsonb_each(changes) c OFFSET 0
    ) changed;
    IF lowest < 0 THEN
        RETURN 'too_little';
    ELSIF highest >= 9007199254740992 THEN
        RETURN 'too_much';
    END IF;
    INSERT INTO grants SELECT the_player, the_key WHERE the_key IS NOT NULL;
    PERFORM post(the_player, c.key, c.value::bigint, why, the_key) FROM jsonb_each(changes) c;
    RETURN 'applied';
END
$$;
