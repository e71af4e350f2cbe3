-- A rank index is a copy of one board's keys, with a bookmark that says which transactions it
-- holds. It catches up from the log below, so no crash between a commit and the index loses a rank.

-- NULL for a standing that has no rank. Adding 0 turns -0 into 0.
CREATE FUNCTION rank_key(score float8, reached bigint, player bigint, played integer, banned boolean)
RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN CASE WHEN played > 0 AND NOT banned
    THEN float8send(score + 0) || int8send(reached) || int8send(player) END;

-- `sign` is 1 for a key that came, and -1 for one that went.
CREATE TYPE rank_move AS (board text, season integer, key bytea, sign integer);

-- A row for each statement that changed `standings`. It costs no WAL, and a crash empties it.
CREATE UNLOGGED TABLE rank_log (
    xid   xid8        NOT NULL DEFAULT pg_current_xact_id(),
    moves rank_move[] NOT NULL
) WITH (toast_tuple_target = 8160);
ALTER TABLE rank_log ALTER moves SET STORAGE EXTERNAL;
CREATE INDEX ON rank_log (xid);

-- An era is a stretch of unbroken log. A crash empties this table too, and a restored backup has
-- another `origin`. Either begins a new era, in which no earlier bookmark holds.
CREATE UNLOGGED TABLE rank_era (
    single         boolean     PRIMARY KEY DEFAULT true CHECK (single),
    id             uuid        NOT NULL DEFAULT gen_random_uuid(),
    origin         text        NOT NULL,
    trimmed_before xid8        NOT NULL DEFAULT '0',
    next_trim      xid8        NOT NULL DEFAULT '0',
    trimmed_at     timestamptz NOT NULL DEFAULT now()
);

CREATE FUNCTION rank_origin() RETURNS text LANGUAGE sql STABLE
RETURN concat(extract(epoch FROM pg_postmaster_start_time()), '/', 'rank_log'::regclass::oid);

CREATE FUNCTION ensure_rank_era() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM rank_era WHERE origin = rank_origin();
    IF FOUND THEN
        RETURN;
    END IF;
    INSERT INTO rank_era (origin) VALUES (rank_origin()) ON CONFLICT (single) DO UPDATE
    SET id = DEFAULT, origin = excluded.origin, trimmed_before = DEFAULT, next_trim = DEFAULT
    WHERE rank_era.origin <> excluded.origin;
    IF FOUND THEN
        DELETE FROM rank_log;
    END IF;
END
$$;

CREATE FUNCTION log_rank_moves() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    moves rank_move[];
BEGIN
    IF TG_OP <> 'DELETE' THEN
        moves := ARRAY(
            SELECT (board, season, rank_key(score, reached, player, played, banned), 1)::rank_move
            FROM came
        );
    END IF;
    IF TG_OP <> 'INSERT' THEN
        moves := moves || ARRAY(
            SELECT (board, season, rank_key(score, reached, player, played, banned), -1)::rank_move
            FROM went
        );
    END IF;
    IF cardinality(moves) > 0 THEN
        INSERT INTO rank_log (moves) VALUES (moves);
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER log_inserts AFTER INSERT ON standings
REFERENCING NEW TABLE AS came EXECUTE FUNCTION log_rank_moves();
CREATE TRIGGER log_updates AFTER UPDATE ON standings
REFERENCING OLD TABLE AS went NEW TABLE AS came EXECUTE FUNCTION log_rank_moves();
CREATE TRIGGER log_deletes AFTER DELETE ON standings
REFERENCING OLD TABLE AS went EXECUTE FUNCTION log_rank_moves();

-- Stands for all that the calling statement sees.
CREATE FUNCTION bookmark() RETURNS text LANGUAGE sql STABLE
RETURN (SELECT concat(id, ' ', pg_current_snapshot()) FROM rank_era WHERE origin = rank_origin());

CREATE FUNCTION seen_by(bookmark text) RETURNS pg_snapshot LANGUAGE sql STABLE
RETURN split_part(bookmark, ' ', 2)::pg_snapshot;

-- Whether the log has all that came after the bookmark.
CREATE FUNCTION is_in_log(bookmark text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (
        SELECT FROM rank_era WHERE id::text = split_part(bookmark, ' ', 1)
            AND origin = rank_origin() AND trimmed_before <= pg_snapshot_xmin(seen_by(bookmark))
    );
END
$$;

-- Transactions do not commit in the order of their ids, so those that were open count too.
CREATE FUNCTION logged_since(seen pg_snapshot) RETURNS SETOF rank_log LANGUAGE sql STABLE AS $$
    SELECT * FROM rank_log WHERE xid >= pg_snapshot_xmax(seen)
    UNION ALL
    SELECT * FROM rank_log WHERE xid = ANY (ARRAY(SELECT pg_snapshot_xip(seen)))
$$;

-- All that a page of a board needs of the database: its players, and whether its index is current.
CREATE FUNCTION check_page(bookmark text, ids bigint[], OUT named player[], OUT is_current boolean)
LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    seen pg_snapshot := seen_by(bookmark);
BEGIN
    SELECT ARRAY(SELECT (SELECT player FROM named_players WHERE id = wanted) FROM unnest(ids) wanted),
        is_in_log(bookmark) AND NOT EXISTS (SELECT FROM logged_since(seen))
    INTO named, is_current;
END
$$;

-- A board's keys that came and went since a bookmark. `latest` is NULL if the log cannot tell.
CREATE FUNCTION rank_moves(
    bookmark text, the_board text, the_season integer,
    OUT latest text, OUT came bytea, OUT went bytea
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    seen pg_snapshot := seen_by(bookmark);
BEGIN
    SELECT CASE WHEN is_in_log(bookmark) THEN bookmark() END,
        coalesce(string_agg(key, '') FILTER (WHERE net > 0), ''),
        coalesce(string_agg(key, '') FILTER (WHERE net < 0), '')
    INTO latest, came, went
    FROM (
        SELECT m.key, sum(m.sign) AS net FROM logged_since(seen) l, unnest(l.moves) m
        WHERE m.board = the_board AND m.season = the_season GROUP BY m.key
    ) moved;
END
$$;

-- Deletes what was already old at the last trim, so a row stays for `keep_ms` or longer.
CREATE FUNCTION trim_rank_log(keep_ms bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    horizon xid8;
BEGIN
    PERFORM ensure_rank_era();
    UPDATE rank_era SET trimmed_before = next_trim, trimmed_at = now(),
        next_trim = pg_snapshot_xmin(pg_current_snapshot())
    WHERE trimmed_at NOT BETWEEN now() - keep_ms * interval '1 millisecond' AND now()
    RETURNING trimmed_before INTO horizon;
    IF FOUND THEN
        DELETE FROM rank_log WHERE xid < horizon;
    END IF;
END
$$;
