CREATE TYPE admin_role AS ENUM ('read_only', 'live_ops', 'game_server', 'owner');

-- Only a secret's SHA-256 is stored.
CREATE TABLE admin_keys (
    id         bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text        NOT NULL UNIQUE,
    role       admin_role  NOT NULL,
    hash       bytea       NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- A row is written before its change is tried. `status` stays NULL if the server dies meanwhile.
CREATE TABLE audit_log (
    id        bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at        timestamptz NOT NULL DEFAULT now(),
    status    smallint,
    is_points boolean     NOT NULL DEFAULT false,
    caller    text        NOT NULL,
    method    text        NOT NULL,
    path      text        NOT NULL,
    body      text
);
CREATE INDEX ON audit_log (id) WHERE NOT is_points;
CREATE INDEX ON audit_log (at) WHERE is_points;

-- Bans a player or, with no reason, lifts their ban.
CREATE FUNCTION set_ban(the_player bigint, reason text) RETURNS SETOF players LANGUAGE plpgsql AS $$
DECLARE
    begun integer[] := lock_begun_tournaments();
BEGIN
    UPDATE entries SET banned = reason IS NOT NULL WHERE tournament = ANY (begun) AND player = the_player;
    PERFORM seize_standings();
    UPDATE standings SET banned = reason IS NOT NULL WHERE player = the_player;
    RETURN QUERY
    UPDATE players SET ban_reason = reason,
        banned_at = CASE WHEN reason IS NOT NULL THEN coalesce(banned_at, now()) END
    WHERE id = the_player RETURNING *;
END
$$;

CREATE FUNCTION without_one_of_each(list bigint[], unwanted bigint[]) RETURNS bigint[]
LANGUAGE sql IMMUTABLE
RETURN ARRAY(
    SELECT id FROM unnest(list) WITH ORDINALITY AS entry (id, place)
    WHERE id <> ALL (unwanted) OR place <> array_position(list, id) ORDER BY place
);

-- Takes back what a match gave, once. False if it has not ended, and NULL if there is none.
CREATE FUNCTION void_match(the_match uuid) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    voided matches;
    given  rating_change[];
    begun  integer[];
BEGIN
    SELECT * INTO voided FROM matches WHERE id = the_match;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF NOT EXISTS (SELECT FROM results WHERE match = the_match) THEN
        RETURN false;
    END IF;
    begun := lock_begun_tournaments();
    PERFORM seize_standings();
    PERFORM take_points_back(voided, begun);
    UPDATE results SET voided_at = now() WHERE match = the_match AND voided_at IS NULL
    RETURNING changes INTO given;
    UPDATE standings s SET
        score = hundredths(s.score - c.change),
        reached = CASE WHEN c.change = 0 THEN s.reached ELSE nextval('arrivals') END,
        played = s.played - 1,
        beaten = without_one_of_each(s.beaten, ARRAY(
            SELECT o.player FROM unnest(given) o WHERE o.season = c.season AND o.change < c.change
        )),
        -- Later matches would have made a rating surer anyway, so only the last gives that back.
        deviation = CASE WHEN s.score = c.rating THEN c.old_deviation ELSE s.deviation END
    FROM unnest(given) c
    WHERE s.player = c.player AND s.board = board_of(voided) AND s.season = c.season;
    IF voided.origin = 'arena' THEN
        PERFORM refresh_rival(voided.players[1], voided.mode);
    END IF;
    RETURN true;
END
$$;

-- The player's arena fights are theirs alone, and go whole. Other matches keep the seat's id.
CREATE FUNCTION erase_history(the_player bigint, spared uuid) RETURNS void LANGUAGE sql AS $$
    WITH left_behind AS (
        DELETE FROM match_players WHERE player = the_player AND match IS DISTINCT FROM spared
        RETURNING match
    ), fights AS (
        DELETE FROM arena_fights WHERE match = ANY (ARRAY(SELECT match FROM left_behind))
        RETURNING match
    ), judged AS (
        DELETE FROM arena_results WHERE match = ANY (ARRAY(SELECT match FROM fights))
    ), ended AS (
        DELETE FROM results WHERE match = ANY (ARRAY(SELECT match FROM fights))
    )
    DELETE FROM matches WHERE id = ANY (ARRAY(SELECT match FROM fights))
$$;

CREATE FUNCTION delete_player(the_player bigint) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    begun integer[] := lock_begun_tournaments();
BEGIN
    DELETE FROM entries WHERE tournament = ANY (begun) AND player = the_player;
    DELETE FROM credits WHERE tournament = ANY (begun) AND player = the_player;
    DELETE FROM allowances WHERE tournament = ANY (begun) AND player = the_player;
    PERFORM seize_standings();
    DELETE FROM wins WHERE player = the_player;
    DELETE FROM arena_tickets WHERE player = the_player;
    DELETE FROM players WHERE id = the_player;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    PERFORM erase_history(the_player, NULL);
    DELETE FROM arena_rivals WHERE player = the_player;
    DELETE FROM standings WHERE player = the_player;
    DELETE FROM score_keys WHERE player = the_player;
    DELETE FROM invites WHERE host = the_player;
    DELETE FROM items WHERE player = the_player;
    DELETE FROM reserved_items WHERE player = the_player;
    DELETE FROM grants WHERE player = the_player;
    DELETE FROM loadouts WHERE player = the_player;
    DELETE FROM ledger WHERE player = the_player;
    DELETE FROM rewards WHERE player = the_player;
    DELETE FROM push_subscriptions WHERE player = the_player;
    RETURN true;
END
$$;

CREATE FUNCTION season_name(season integer) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN season <> all_time() THEN (season / 10)::text || '-S' || (season % 10)::text END;

-- As JSON, or NULL for an unknown player.
CREATE FUNCTION export_player(the_player bigint) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT json_build_object(
        'account', json_build_object(
            'id', id::text, 'nickname', nickname, 'avatar', avatar, 'level', level, 'email', email,
            'subject', subject, 'segments', segments, 'createdAt', created_at,
            'seenOn', seen_on, 'seenDays', seen_days, 'returnedOn', returned_on,
            'ban', CASE WHEN banned_at IS NOT NULL
                THEN json_build_object('reason', ban_reason, 'at', banned_at) END
        ),
        'items', ARRAY(
            SELECT json_build_object('item', item, 'count', count) FROM items WHERE player = p.id
        ),
        'reserved', ARRAY(
            SELECT json_build_object('item', item, 'count', count, 'match', match)
            FROM reserved_items WHERE player = p.id
        ),
        'ledger', ARRAY(
            SELECT json_build_object(
                'item', item, 'change', change, 'balance', balance, 'reason', reason, 'key', key, 'at', at
            )
            FROM ledger WHERE player = p.id ORDER BY id
        ),
        'tournaments', ARRAY(
            SELECT json_build_object(
                'tournament', tournament, 'score', score::text, 'group', group_index,
                'table', table_id::text, 'disqualified', disqualified, 'credits', ARRAY(
                    SELECT json_build_object('source', source, 'key', key, 'points', points)
                    FROM credits c WHERE (c.tournament, c.player) = (e.tournament, p.id)
                )
            )
            FROM entries e WHERE tournament = ANY (ARRAY(SELECT id FROM begun_tournaments)) AND player = p.id
        ),
        'rewards', ARRAY(
            SELECT as_json(r)::jsonb || jsonb_build_object('grantedAt', granted_at, 'claimedAt', claimed_at)
            FROM rewards r WHERE player = p.id ORDER BY r.id
        ),
        'pushEndpoints', ARRAY(SELECT endpoint FROM push_subscriptions WHERE player = p.id),
        'grantKeys', ARRAY(SELECT key FROM grants WHERE player = p.id),
        'loadouts', ARRAY(
            SELECT json_build_object('mode', mode, 'loadout', loadout::json)
            FROM loadouts WHERE player = p.id
        ),
        'invite', (
            SELECT json_build_object('mode', mode, 'expiresAt', expires_at)
            FROM invites WHERE host = p.id
        ),
        'standings', ARRAY(
            SELECT json_build_object(
                'board', board, 'season', season_name(season), 'played', played,
                'score', CASE WHEN lowest_first THEN -score ELSE score END, 'deviation', deviation,
                'volatility', volatility, 'playedAt', played_at, 'beaten', beaten::text[]
            )
            FROM standings LEFT JOIN score_boards ON name = board WHERE player = p.id
        ),
        'scoreKeys', ARRAY(
            SELECT json_build_object('board', board, 'key', key) FROM score_keys WHERE player = p.id
        ),
        'matches', ARRAY(
            SELECT json_build_object(
                'match', m.id, 'mode', m.mode, 'origin', m.origin,
                'seat', array_position(m.players, p.id) - 1, 'places', r.places, 'reason', r.reason,
                'startedAt', m.started_at, 'endedAt', r.ended_at, 'voidedAt', r.voided_at,
                'ratingChange', (
                    SELECT change FROM unnest(r.changes) c WHERE c.player = p.id AND c.season = all_time()
                ),
                'clientVersion', a.client_version, 'claimedWon', a.claimed_won,
                'replayedWon', a.replayed_won
            )
            FROM match_players mp JOIN matches m ON m.id = mp.match
            LEFT JOIN results r ON r.match = m.id LEFT JOIN arena_results a ON a.match = m.id
            WHERE mp.player = p.id ORDER BY mp.match
        )
    )::text
    FROM players p WHERE id = the_player
$$;
