//! Webhooks and Web Push, against local receivers.

use aws_lc_rs::hmac;
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use web_push_native::p256::SecretKey;

use crate::support::*;

const AUTH: [u8; 16] = [7; 16];

async fn add_webhook(server: &Server, url: String, events: Value) -> Value {
    ok(server.admin(Method::POST, "/webhooks", json!({ "url": url, "events": events })).await)
}

#[tokio::test]
async fn a_webhook_gets_signed_news_of_matches_tournaments_and_rewards() {
    let (server, receiver) =
        (Server::of_small_content().started().await, Receiver::started().await);
    receiver.answer("/hangs", 0);
    add_webhook(&server, receiver.url("/hangs"), Value::Null).await;
    add_webhook(&server, receiver.url("/matches"), json!(["match.ended"])).await;
    let secret = add_webhook(&server, receiver.url("/all"), Value::Null).await["secret"].take();
    let (cup, [mut winner, mut loser]) =
        (server.cup(json!({ "realPlayersOnly": true })).await, server.players().await);
    let end = server.beat(&mut winner, &mut loser).await;
    cup.end().await;
    let reward = server.rewards(&winner.guest).await[0].take();
    ok(server.claim(&winner.guest, &reward).await);

    let key =
        BASE64_STANDARD.decode(secret.as_str().unwrap().strip_prefix("whsec_").unwrap()).unwrap();
    let mut news = json!({});
    for call in receiver.until_called("/all", 5).await {
        let [id, time, signature] =
            ["id", "timestamp", "signature"].map(|name| &call.headers[&format!("webhook-{name}")]);
        let signed = [format!("{id}.{time}.").as_bytes(), &call.body].concat();
        let signature = BASE64_STANDARD.decode(signature.strip_prefix("v1,").unwrap()).unwrap();
        hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, &key), &signed, &signature).unwrap();
        assert!(jiff::Timestamp::now().as_second() - time.parse::<i64>().unwrap() < 300);
        news[call.json()["type"].as_str().unwrap()] = call.json()["data"].take();
    }
    assert_eq!(news["tournament.started"]["tournament"]["name"], "Winter Cup");
    assert_eq!(news["tournament.ended"]["tournament"]["id"], cup.id);
    assert_eq!(
        json!([news["match.ended"]["match"], news["match.ended"]["winners"]]),
        json!([end["match"], [winner.guest.id]])
    );
    assert_eq!(news["rewards.granted"]["rewards"], json!([news["reward.claimed"]]));
    assert_eq!(
        json!([news["reward.claimed"]["id"], news["reward.claimed"]["items"]]),
        json!([reward["id"], { "gold": 100 }])
    );
    assert_eq!(receiver.until_called("/matches", 1).await.len(), 1);
    for listed in ["/webhooks", "/audit"] {
        assert!(!server.admin_get(listed).await.to_string().contains("whsec_"));
    }
}

#[tokio::test]
async fn a_milestone_that_is_taken_back_and_earned_again_is_told_once() {
    let (server, receiver) = (Server::new().started().await, Receiver::started().await);
    add_webhook(&server, receiver.url("/hook"), json!(["rewards.granted"])).await;
    let (cup, guest) =
        (server.cup(json!({ "milestones": [{ "score": 5 }] })).await, server.guest().await);
    cup.give(&guest, 5).await;
    cup.correct(&guest, json!({ "score": 4 })).await;
    cup.give(&guest, 1).await;
    assert_eq!(each(&server.rewards(&guest).await, "/milestone"), json!(["5"]));
    until_the_outbox_is_empty(&server).await;
    assert_eq!(receiver.calls("/hook").len(), 1);
}

#[tokio::test]
async fn a_message_that_is_not_taken_comes_again_with_its_id_even_after_a_crash() {
    let (mut server, receiver) = (Server::new().started().await, Receiver::started().await);
    receiver.answer("/hook", 503);
    let id = add_webhook(&server, receiver.url("/hook"), Value::Null).await["id"].take();
    let state = async |server: &Server| server.admin_get("/webhooks").await["webhooks"][0].take();
    server.cup(json!({})).await;
    until("the failure shows", async || {
        state(&server).await["lastError"].to_string().contains("503")
    })
    .await;
    server.kill();
    receiver.answer("/hook", 204);
    server.start().await;
    until("it is delivered", async || state(&server).await["pending"] == 0).await;
    let calls = receiver.calls("/hook");
    assert!(
        calls.len() >= 2
            && calls
                .iter()
                .all(|call| call.headers["webhook-id"] == calls[0].headers["webhook-id"])
    );
    assert_eq!(state(&server).await["lastError"], Value::Null);

    let path = format!("/webhooks/{}", id.as_str().unwrap());
    assert_eq!(server.admin(Method::DELETE, &path, Value::Null).await.0, 204);
    assert_eq!(
        refused_field(
            server.admin(Method::POST, "/webhooks", json!({ "url": "studio.example" })).await
        ),
        "url"
    );
}

fn browser_key() -> SecretKey {
    SecretKey::from_slice(&[3; 32]).unwrap()
}

fn subscription(endpoint: &str) -> Value {
    let [p256dh, auth] = [&*browser_key().public_key().to_sec1_bytes(), &AUTH]
        .map(|key| BASE64_URL_SAFE_NO_PAD.encode(key));
    json!({ "endpoint": endpoint, "expirationTime": null, "keys": { "p256dh": p256dh, "auth": auth } })
}

fn opened(call: &Call) -> Value {
    serde_json::from_slice(
        &web_push_native::decrypt(call.body.clone(), &browser_key(), &AUTH.into()).unwrap(),
    )
    .unwrap()
}

async fn until_the_outbox_is_empty(server: &Server) {
    server
        .until_sql(
            "SELECT (SELECT count(*) FROM broadcasts) + (SELECT count(*) FROM deliveries)",
            "0",
        )
        .await;
}

#[tokio::test]
async fn a_push_goes_to_everybody_at_the_start_and_to_participants_at_the_end() {
    let receiver = Receiver::started().await;
    let server = Server::new()
        .with("push.private_origins", receiver.url(""))
        .with("push.contact", "mailto:ops@example.com");
    let server = server.started().await;
    let guests = server.guests::<6>().await;
    for (guest, path) in
        guests.iter().zip(["/plays", "/idles", "/left", "/gone", "/busy", "/redirects"])
    {
        let status =
            ok(server.put("/v1/push", &guest.token, subscription(&receiver.url(path))).await);
        assert_eq!(status["endpoints"], json!([receiver.url(path)]));
    }
    let [plays, _, left, gone, ..] = &guests;
    let status = ok(server.call(Method::DELETE, "/v1/push", &left.token, String::new()).await);
    for (path, status) in [("/gone", 410), ("/busy", 429), ("/redirects", 307)] {
        receiver.answer(path, status);
    }

    let cup = server.cup(json!({ "push": { "start": "Go!" } })).await;
    receiver.until_called("/busy", 1).await;
    receiver.answer("/busy", 201);
    until_the_outbox_is_empty(&server).await;
    cup.give(plays, 10).await;
    cup.end().await;
    until_the_outbox_is_empty(&server).await;
    let pushes = receiver.calls("/plays");
    let expected = json!({ "type": "tournament.started", "tournament": cup.id, "title": "Winter Cup", "body": "Go!" });
    assert_eq!((pushes.len(), opened(&pushes[0])), (2, expected));
    assert_eq!(opened(&pushes[1])["type"], "tournament.ended");
    let calls = ["/idles", "/left", "/gone", "/busy", "/redirects", "/moved"]
        .map(|path| receiver.calls(path).len());
    assert_eq!(calls, [1, 0, 1, 2, 1, 0]);
    assert_eq!(ok(server.get("/v1/push", &gone.token).await)["endpoints"], json!([]));

    let (token, key) = pushes[0].headers["authorization"]
        .strip_prefix("vapid t=")
        .unwrap()
        .split_once(", k=")
        .unwrap();
    assert_eq!(
        json!([key, pushes[0].headers["content-encoding"]]),
        json!([status["publicKey"], "aes128gcm"])
    );
    let mut validation = Validation::new(Algorithm::ES256);
    validation.set_audience(&[receiver.url("")]);
    let key = DecodingKey::from_ec_der(&BASE64_URL_SAFE_NO_PAD.decode(key).unwrap());
    assert_eq!(
        jsonwebtoken::decode::<Value>(token, &key, &validation).unwrap().claims["sub"],
        "mailto:ops@example.com"
    );
}

#[tokio::test]
async fn a_push_waits_for_no_silent_stranger_and_invites_nobody_to_what_is_over() {
    let receiver = Receiver::started().await;
    let server = Server::new().with("push.private_origins", receiver.url("")).started().await;
    let guest = server.guest().await;
    ok(server.put("/v1/push", &guest.token, subscription(&receiver.url("/silent"))).await);
    // More than are called at once.
    server.sql(
        "UPDATE push_subscriptions SET lane = -1;
        INSERT INTO push_subscriptions (player, endpoint, public_key, auth, lane)
        SELECT player, endpoint || '#' || n, public_key, auth, lane FROM push_subscriptions, generate_series(1, 300) n",
    ).await;
    ok(server
        .put("/v1/push", &server.guest().await.token, subscription(&receiver.url("/busy")))
        .await);
    receiver.answer("/silent", 0);
    receiver.answer("/busy", 503);

    let cup = server.cup(json!({})).await;
    receiver.until_called("/busy", 1).await;
    assert!(receiver.calls("/silent").len() <= 256);
    ok(cup.admin(Method::POST, "/cancel", json!({})).await);
    server.until_sql("SELECT count(*) FROM deliveries WHERE lane = 0", "0").await;
}

#[tokio::test]
async fn a_players_push_address_cannot_make_the_server_call_a_private_one() {
    let (server, receiver) =
        (Server::new().with("log", "debug").started().await, Receiver::started().await);
    let (guest, port) = (server.guest().await, receiver.port);
    let subscribe = async |body| server.put("/v1/push", &guest.token, body).await;
    for origin in [
        "http://127.0.0.1",
        "https://127.0.0.1",
        "https://2130706433",
        "https://[::ffff:127.0.0.1]",
        "http://localhost",
    ] {
        assert_eq!(
            refused_field(subscribe(subscription(&format!("{origin}:{port}/push"))).await),
            "endpoint"
        );
    }
    // Only a look-up can tell where a name leads.
    let mut named = subscription(&format!("https://localhost:{port}/push"));
    ok(subscribe(named.clone()).await);
    server.cup(json!({})).await;
    server.until_logged("the name has no public address").await;
    assert_eq!(receiver.connections(), 0);

    named["keys"]["p256dh"] = json!("BAAA");
    assert_eq!(refused_field(subscribe(named).await), "keys.p256dh");
}
