//! Signing in with a studio's own JWTs.

use std::sync::{Arc, Mutex};

use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::support::*;

const SECRET: &str = "a secret that the studio shares with us";

fn studio_server() -> Server {
    Server::new().with("auth.studio.issuer", "the-login").with("auth.studio.audience", "the-game")
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// A null in `changes` takes that claim out.
fn token(header: &Header, key: &EncodingKey, changes: Value) -> Value {
    let mut claims =
        json!({ "iss": "the-login", "aud": "the-game", "sub": "u-1", "exp": now() + 600 });
    let fields = claims.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    json!({ "token": jsonwebtoken::encode(header, &claims, key).unwrap() })
}

fn signed_with(secret: &str, changes: Value) -> Value {
    token(
        &Header::new(Algorithm::HS256),
        &EncodingKey::from_secret(secret.as_bytes()).unwrap(),
        changes,
    )
}

#[tokio::test]
async fn a_token_under_the_shared_key_signs_in_if_all_its_claims_hold() {
    let server = studio_server().with("auth.studio.key", SECRET).started().await;
    let sign_in = async |body| server.post("/v1/auth/studio", "", body).await;
    let first = ok(sign_in(signed_with(SECRET, json!({ "nickname": "a\0", "name": "Ada" }))).await);
    assert_eq!(first["player"]["nickname"], "Ada");
    ok(sign_in(signed_with(SECRET, json!({ "name": { "first": "Ada" } }))).await);
    let again = signed_with(SECRET, json!({ "aud": ["another", "the-game"] }));
    assert_eq!(ok(sign_in(again).await)["player"], first["player"]);

    let cases = [
        (json!({ "iss": "another" }), "invalid_token", "issuer"),
        (json!({ "aud": "another" }), "invalid_token", "audience"),
        (json!({ "exp": now() - 60 }), "expired_token", "expired"),
        (json!({ "nbf": now() + 600 }), "invalid_token", "not valid yet"),
        (json!({ "iss": null }), "invalid_token", "`iss`"),
        (json!({ "aud": null }), "invalid_token", "`aud`"),
        (json!({ "exp": null }), "invalid_token", "`exp`"),
        (json!({ "sub": null }), "invalid_token", "`sub`"),
        (json!({ "sub": "a\0" }), "invalid_token", "NUL"),
    ];
    for (changes, code, cause) in cases {
        assert_contains(refused(sign_in(signed_with(SECRET, changes)).await, 401, code), cause);
    }
    let forged = signed_with("a secret that nobody shares with us....", json!({}));
    assert_contains(refused(sign_in(forged).await, 401, "invalid_token"), "not signed");
    assert_eq!(server.sql("SELECT count(*) FROM players").await, "1");

    let guest = server.guest().await;
    let link = async |sub| {
        server.put("/v1/me/studio", &guest.token, signed_with(SECRET, json!({ "sub": sub }))).await
    };
    refused(link("u-1").await, 409, "conflict");
    assert_eq!(ok(link("u-2").await)["studio"], true);
    refused(link("u-3").await, 409, "conflict");
    let linked = signed_with(SECRET, json!({ "sub": "u-2" }));
    assert_eq!(ok(sign_in(linked.clone()).await)["player"]["id"], guest.id);
    server.ban(&guest).await;
    refused(sign_in(linked).await, 403, "banned");
}

/// An Ed25519 key whose `kid` is its seed.
fn key_pair(seed: u8) -> (Header, EncodingKey, Jwk) {
    let pkcs8 = [hex::decode("302e020100300506032b657004220420").unwrap(), vec![seed; 32]].concat();
    let key = EncodingKey::from_ed_der(&pkcs8);
    let (mut header, mut jwk) =
        (Header::new(Algorithm::EdDSA), Jwk::from_encoding_key(&key, Algorithm::EdDSA).unwrap());
    (header.kid, jwk.common.key_id) = (Some(seed.to_string()), Some(seed.to_string()));
    (header, key, jwk)
}

#[tokio::test]
async fn published_keys_sign_in_and_can_be_rotated() {
    let ((old_header, old_key, old_jwk), (new_header, new_key, new_jwk)) =
        (key_pair(1), key_pair(2));
    let leaked = json!({ "kty": "oct", "kid": "1", "k": "eHh4".repeat(11) });
    let published = Arc::new(Mutex::new((json!({ "keys": [old_jwk, leaked] }), 0)));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/jwks.json", listener.local_addr().unwrap());
    let served = Arc::clone(&published);
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            assert!(stream.read(&mut [0; 4096]).await.unwrap() > 0);
            served.lock().unwrap().1 += 1;
            let answer = format!("HTTP/1.0 200 OK\r\n\r\n{}", served.lock().unwrap().0);
            stream.write_all(answer.as_bytes()).await.unwrap();
        }
    });
    let mut server = studio_server().with("auth.studio.jwks_url", url);
    let mut command = server.command();
    command.env("NO_PROXY", "127.0.0.1");
    server.start_with(command).await;
    let sign_in = async |body| server.post("/v1/auth/studio", "", body).await;

    let player = ok(sign_in(token(&old_header, &old_key, json!({}))).await)["player"].take();
    ok(sign_in(token(&old_header, &old_key, json!({}))).await);
    assert_eq!(published.lock().unwrap().1, 1);
    refused(sign_in(token(&old_header, &new_key, json!({}))).await, 401, "invalid_token");
    refused(sign_in(signed_with(&"x".repeat(33), json!({}))).await, 401, "invalid_token");

    published.lock().unwrap().0 = json!({ "keys": [new_jwk] });
    let rotated = token(&new_header, &new_key, json!({}));
    until("the new key is known", async || sign_in(rotated.clone()).await.1["player"] == player)
        .await;
    assert!(published.lock().unwrap().1 <= 3, "an unknown kid must not fetch each time");
    refused(sign_in(token(&old_header, &old_key, json!({}))).await, 401, "invalid_token");
}
