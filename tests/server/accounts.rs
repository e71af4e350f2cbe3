//! Passwords, tokens and what a player can change.

use crate::support::*;

const EMAIL: &str = "ada@example.com";
const PASSWORD: &str = "caf\u{e9} au lait";

async fn set_password(server: &Server, guest: &Guest, body: Value) -> (u16, Value) {
    server.put("/v1/me/password", &guest.token, body).await
}

async fn member(server: &Server) -> Guest {
    let body = json!({ "email": EMAIL, "password": PASSWORD });
    Guest::of_session(&ok(set_password(server, &server.guest().await, body).await))
}

async fn login(server: &Server, email: &str, password: &str) -> (u16, Value) {
    server.post("/v1/auth/login", "", json!({ "email": email, "password": password })).await
}

async fn expect_signed_out(server: &Server, player: &mut Player) {
    assert_contains(player.expect_error("invalid_token").await, "signed out");
    assert_eq!(player.expect_close().await, Some(4003));
    refused(server.get("/v1/me", &player.guest.token).await, 401, "invalid_token");
    let mut again = Player::open(&server.address, player.guest.clone()).await.unwrap();
    again.send("Hello", json!({ "token": player.guest.token })).await;
    again.expect_error("invalid_token").await;
}

#[tokio::test]
async fn a_guest_adds_a_password_and_keeps_everything() {
    let mut server = Server::of_small_content().started().await;
    let [mut guest, mut other] = server.players().await;
    server.grant(&guest.guest, json!({ "potion": 2 })).await;
    server.beat(&mut guest, &mut other).await;
    let body = json!({ "email": " Ada@Example.com\n", "password": PASSWORD });
    ok(set_password(&server, &guest.guest, body.clone()).await);
    guest.expect_nothing().await;
    refused(set_password(&server, &other.guest, body).await, 409, "email_taken");
    let stored = server.sql("SELECT password_hash FROM players WHERE email IS NOT NULL").await;
    assert!(stored.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{stored}");
    assert!(!server.log().contains(PASSWORD));

    server.crash_and_restart().await;
    // The same letter, as another keyboard sends it.
    let back =
        Guest::of_session(&ok(login(&server, "ADA@example.com", "cafe\u{301} au lait").await));
    assert_eq!(back.id, guest.guest.id);
    assert_eq!(server.items(&back).await, json!({ "potion": 2 }));
    assert_eq!(server.rating("cards", &back).await, 1662.31);
    assert_eq!(ok(server.get("/v1/me", &back.token).await)["email"], EMAIL);

    let wrong = refused(login(&server, EMAIL, "cafe au lait").await, 401, "wrong_password");
    assert_eq!(
        refused(login(&server, "eve@example.com", PASSWORD).await, 401, "wrong_password"),
        wrong
    );
    for (email, password, code) in [
        ("ada", PASSWORD, "invalid_email"),
        ("a\0@b", PASSWORD, "invalid_email"),
        ("a b@c", PASSWORD, "invalid_email"),
        ("b@c", "1234567", "invalid_password"),
        ("b@c", &"x".repeat(257), "invalid_password"),
    ] {
        let body = json!({ "email": email, "password": password });
        refused(set_password(&server, &other.guest, body).await, 400, code);
    }
}

#[tokio::test]
async fn changing_a_password_takes_the_old_one_and_ends_the_other_tokens() {
    let server = Server::new().started().await;
    let mut player = member(&server).await.connect(&server).await;
    let change = |current: Value| json!({ "email": EMAIL, "password": "a new password", "currentPassword": current });
    for current in [Value::Null, json!("a guess or two")] {
        refused(set_password(&server, &player.guest, change(current)).await, 401, "wrong_password");
    }
    let renewed = ok(set_password(&server, &player.guest, change(json!(PASSWORD))).await);
    expect_signed_out(&server, &mut player).await;
    Guest::of_session(&renewed).connect(&server).await;
    refused(login(&server, EMAIL, PASSWORD).await, 401, "wrong_password");
    ok(login(&server, EMAIL, "a new password").await);
}

#[tokio::test]
async fn attempts_are_limited_for_an_email_and_for_an_address() {
    let server = Server::new().with("limits.enabled", true).with("limits.logins_per_minute", 1);
    let server = server.with("limits.guess_burst", 2).with("limits.login_burst", 6).started().await;
    member(&server).await;
    for email in [EMAIL, "ADA@example.com "] {
        refused(login(&server, email, "a guess or two").await, 401, "wrong_password");
    }
    assert_contains(refused(login(&server, EMAIL, PASSWORD).await, 429, "rate_limited"), "email");
    for email in ["b@example.com", "c@example.com"] {
        refused(login(&server, email, PASSWORD).await, 401, "wrong_password");
    }
    assert_contains(
        refused(login(&server, "d@example.com", PASSWORD).await, 429, "rate_limited"),
        "address",
    );
}

#[tokio::test]
async fn signing_out_ends_every_token_for_good_and_leaves_a_guest_a_way_in() {
    let mut server = Server::new().started().await;
    let guest = server.guest().await;
    let session = ok(server.post("/v1/auth/refresh", &guest.token, json!({})).await);
    let expiry: jiff::Timestamp = session["expiresAt"].as_str().unwrap().parse().unwrap();
    assert_eq!((expiry.as_second() - jiff::Timestamp::now().as_second() + 3600) / 86_400, 30);
    let mut elsewhere = Guest::of_session(&session).connect(&server).await;

    let kept =
        Guest::of_session(&ok(server.post("/v1/auth/sign-out", &guest.token, json!({})).await));
    expect_signed_out(&server, &mut elsewhere).await;
    server.crash_and_restart().await;
    refused(server.post("/v1/auth/refresh", &guest.token, json!({})).await, 401, "invalid_token");
    assert_eq!(kept.connect(&server).await.guest.id, guest.id);
}

#[tokio::test]
async fn a_reset_link_works_once_and_not_after_its_time() {
    let server = Server::new().with("public_url", "https://play.example.com/").started().await;
    let mut player = member(&server).await.connect(&server).await;
    let issue = async |guest: &Guest| {
        ok(server
            .admin(Method::POST, &format!("/players/{}/reset-link", guest.id), json!({}))
            .await)
    };
    let reset = async |link: &Value, email: Value| {
        let body = json!({ "code": link["code"], "password": "a new password", "email": email });
        server.post("/v1/auth/reset", "", body).await
    };
    let (replaced, link) = (issue(&player.guest).await, issue(&player.guest).await);
    let code = link["code"].as_str().unwrap();
    assert_eq!(link["link"], format!("https://play.example.com/#/reset/{code}"));
    assert!(
        !server.log().contains(code)
            && !server.sql("SELECT players::text FROM players").await.contains(code)
    );

    refused(reset(&replaced, Value::Null).await, 400, "invalid_reset_code");
    assert_eq!(ok(reset(&link, Value::Null).await)["player"]["id"], player.guest.id);
    expect_signed_out(&server, &mut player).await;
    refused(reset(&link, Value::Null).await, 400, "invalid_reset_code");
    ok(login(&server, EMAIL, "a new password").await);

    let late = issue(&player.guest).await;
    server.sql("UPDATE players SET reset_expires_at = reset_expires_at - interval '1 hour'").await;
    refused(reset(&late, Value::Null).await, 400, "invalid_reset_code");

    let guest = server.guest().await;
    let link = issue(&guest).await;
    refused(reset(&link, Value::Null).await, 400, "invalid_email");
    refused(reset(&link, json!(EMAIL)).await, 409, "email_taken");
    assert_eq!(ok(reset(&link, json!("bo@example.com")).await)["player"]["id"], guest.id);
}

#[tokio::test]
async fn a_new_nickname_and_avatar_show_without_a_new_token_or_socket() {
    let server = Server::new().started().await;
    let [mut player, mut other] = server.players().await;
    let token = player.guest.token.clone();
    let change =
        async |body: Value| server.call(Method::PATCH, "/v1/me", &token, body.to_string()).await;
    refused(change(json!({ "nickname": "a\nb" })).await, 400, "invalid_nickname");
    refused(change(json!({ "avatar": "https://example.com/a.png" })).await, 400, "malformed");
    ok(change(json!({ "nickname": " Ada ", "avatar": "fox" })).await);

    server.beat(&mut player, &mut other).await;
    let shown = json!({ "id": player.guest.id, "nickname": "Ada", "avatar": "fox", "bot": false });
    assert_eq!(other.start["players"][0], shown);
    let me = ok(change(json!({ "avatar": "" })).await);
    assert_eq!((&me["nickname"], &me["avatar"]), (&json!("Ada"), &Value::Null));
}
