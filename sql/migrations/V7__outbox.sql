-- Messages to the outside. Each is written in the commit of the change that it tells of.

CREATE TYPE topic AS ENUM (
    'tournament.started', 'tournament.ended', 'tournament.cancelled',
    'rewards.granted', 'reward.claimed', 'match.ended'
);

CREATE TABLE webhooks (
    id           bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    url          text        NOT NULL,
    secret       bytea       NOT NULL,
    events       topic[]     NOT NULL,
    last_error   text,
    delivered_at timestamptz
);

CREATE TABLE push_subscriptions (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    player     bigint NOT NULL,
    endpoint   text   NOT NULL UNIQUE,
    public_key bytea  NOT NULL,
    auth       bytea  NOT NULL,
    lane       bigint NOT NULL
);
CREATE INDEX ON push_subscriptions (player);

-- A push to many. It becomes deliveries a few at a time, as fast as they are sent.
CREATE TABLE broadcasts (
    id                   bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tournament           integer     NOT NULL,
    is_for_participants  boolean     NOT NULL,
    body                 text        NOT NULL,
    expires_at           timestamptz NOT NULL,
    reached_subscription bigint      NOT NULL DEFAULT 0
);

CREATE TABLE deliveries (
    id           uuid        PRIMARY KEY DEFAULT gen_random_uuid(),
    lane         bigint      NOT NULL, -- a webhook, 0 for the known push services, or -1 for the rest
    subscription bigint,
    invites_to   integer, -- a tournament, if the message is of no use once that is over
    body         text        NOT NULL,
    attempts     integer     NOT NULL DEFAULT 0,
    due_at       timestamptz NOT NULL DEFAULT clock_timestamp(),
    expires_at   timestamptz NOT NULL
);
CREATE INDEX ON deliveries (lane, due_at);

CREATE FUNCTION is_wanted(the_topic topic) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM webhooks WHERE the_topic = ANY (events));
END
$$;

CREATE FUNCTION call_webhooks(the_topic topic, data json) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO deliveries (lane, body, expires_at)
    SELECT id, json_build_object('type', the_topic, 'timestamp', now(), 'data', data),
        now() + interval '72 hours'
    FROM webhooks WHERE the_topic = ANY (events);
END
$$;

-- Makes deliveries of the oldest broadcast, unless enough are due already. False if it did nothing.
CREATE FUNCTION fan_out(most integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    oldest broadcasts;
    ids    bigint[];
BEGIN
    SELECT * INTO oldest FROM broadcasts ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
    IF NOT FOUND OR EXISTS (SELECT FROM deliveries WHERE lane = 0 AND due_at <= now() OFFSET most) THEN
        RETURN false;
    END IF;
    ids := ARRAY(
        SELECT id FROM push_subscriptions
        WHERE id > oldest.reached_subscription AND oldest.expires_at > now() ORDER BY id LIMIT most
    );
    INSERT INTO deliveries (lane, subscription, invites_to, body, expires_at)
    SELECT s.lane, s.id, CASE WHEN NOT oldest.is_for_participants THEN oldest.tournament END,
        oldest.body, oldest.expires_at
    FROM push_subscriptions s
    WHERE s.id = ANY (ids) AND (SELECT banned_at IS NULL FROM players WHERE id = s.player) AND (
        NOT oldest.is_for_participants OR (
            SELECT true FROM rewards r
            WHERE (r.player, r.tournament, r.milestone) = (s.player, oldest.tournament, 0)
        )
    );
    IF cardinality(ids) < most THEN
        DELETE FROM broadcasts WHERE id = oldest.id;
    ELSE
        UPDATE broadcasts SET reached_subscription = ids[most] WHERE id = oldest.id;
    END IF;
    RETURN true;
END
$$;

-- With no `retry_seconds`, the delivery is done with.
CREATE TYPE attempt AS (
    delivery uuid, error text, retry_seconds float8, lapsed_subscription bigint
);

CREATE FUNCTION record_attempts(the_lane bigint, made attempt[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM deliveries
    WHERE id = ANY (ARRAY(SELECT delivery FROM unnest(made) WHERE retry_seconds IS NULL));
    UPDATE deliveries d SET due_at = now() + make_interval(secs => a.retry_seconds)
    FROM unnest(made) a
    WHERE d.id = a.delivery AND d.id = ANY (ARRAY(SELECT delivery FROM unnest(made)));
    DELETE FROM push_subscriptions WHERE id = ANY (ARRAY(SELECT lapsed_subscription FROM unnest(made)));
    UPDATE webhooks SET last_error = (made[cardinality(made)]).error, delivered_at = CASE
        WHEN EXISTS (SELECT FROM unnest(made) WHERE error IS NULL) THEN now() ELSE delivered_at END
    WHERE id = the_lane;
END
$$;

CREATE FUNCTION is_over(the_tournament integer) RETURNS boolean LANGUAGE plpgsql STRICT AS $$
BEGIN
    RETURN (SELECT phase_now(t) > 'running' FROM tournaments t WHERE id = the_tournament);
END
$$;

-- Each is left to the caller for `lease_seconds`, and is then due again. It drops those that have
-- expired or have lost their receiver, and gives them with no `url`.
CREATE FUNCTION take_deliveries(the_lane bigint, most integer, lease_seconds float8)
RETURNS TABLE (
    id uuid, body text, attempts integer, expires_at timestamptz,
    subscription bigint, url text, secret bytea, public_key bytea
) LANGUAGE sql AS $$
    WITH due AS (
        SELECT d.id, d.body, d.attempts, d.expires_at, d.subscription,
            CASE WHEN d.expires_at > now() AND is_over(d.invites_to) IS NOT TRUE
                THEN coalesce(w.url, s.endpoint) END AS url,
            coalesce(w.secret, s.auth), s.public_key
        FROM (
            SELECT * FROM deliveries WHERE lane = the_lane AND due_at <= now()
            ORDER BY due_at LIMIT most FOR UPDATE SKIP LOCKED
        ) d
        LEFT JOIN webhooks w ON w.id = d.lane
        LEFT JOIN LATERAL (SELECT * FROM push_subscriptions WHERE id = d.subscription OFFSET 0) s ON true
    ), dropped AS (
        DELETE FROM deliveries WHERE id = ANY (ARRAY(SELECT id FROM due WHERE url IS NULL))
    ), leased AS (
        UPDATE deliveries
        SET attempts = attempts + 1, due_at = now() + make_interval(secs => lease_seconds)
        WHERE id = ANY (ARRAY(SELECT id FROM due WHERE url IS NOT NULL))
    )
    SELECT * FROM due
$$;
