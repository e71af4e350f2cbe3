//! Each refusal names its cause, and changes nothing.

use futures_util::SinkExt;
use reqwest::Method;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::support::*;

fn fragments(text: &str, size: usize) -> Vec<Message> {
    let parts: Vec<_> = text.as_bytes().chunks(size).collect();
    let fragment = |(at, part): (usize, &&[u8])| {
        let kind = if at == 0 { Data::Text } else { Data::Continue };
        Message::Frame(Frame::message(part.to_vec(), OpCode::Data(kind), at + 1 == parts.len()))
    };
    parts.iter().enumerate().map(fragment).collect()
}

#[tokio::test]
async fn bad_messages_leave_the_socket_open_and_the_duel_as_it_was() {
    let server = Server::new().started().await;
    let (mut table, elsewhere) = (Table::duel(&server).await, Table::duel(&server).await);
    table.steps(2).await;
    let before = table.reconnect(&server).await;

    let event = |name: &str, data: Value| json!({ "event": name, "data": data }).to_string();
    let id = table.id();
    let moving =
        |seq: i32, r#move: Value| event("Move", json!({ "match": id, "seq": seq, "move": r#move }));
    let end_turn = json!({ "type": "EndTurn" });
    let nested = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
    let cases = [
        ("{not json".into(), "malformed", "not a JSON event"),
        (String::new(), "malformed", "not a JSON event"),
        ("42".into(), "malformed", "an object with `event` and `data`"),
        (r#"{"data":{}}"#.into(), "malformed", "missing field `event`"),
        (event("Dance", json!({})), "unknown_event", r#""Dance""#),
        (event("Move", json!({ "match": id })), "malformed", "missing field `seq`"),
        (moving(-1, end_turn.clone()), "malformed", "the data of Move"),
        (moving(1, end_turn.clone()), "stale_move", "seq 1"),
        (moving(3, end_turn.clone()), "future_move", "seq 3"),
        (moving(2, json!({ "type": "Cheat" })), "illegal_move", "`Cheat`"),
        (moving(2, json!({ "type": "Play", "card": 9999 })), "illegal_move", "not in your hand"),
        (moving(2, json!({ "type": "Mulligan", "replace": [] })), "illegal_move", "is over"),
        (
            moving(2, json!("NESTED")).replace(r#""NESTED""#, &nested),
            "illegal_move",
            "no such move",
        ),
        (
            event("Move", json!({ "match": elsewhere.id(), "seq": 0, "move": end_turn })),
            "not_your_match",
            "no seat",
        ),
        (event("Concede", json!({ "match": elsewhere.id() })), "not_your_match", "no seat"),
        (event("Concede", json!({ "match": "7" })), "malformed", "UUID"),
        (event("Hello", json!({ "token": "" })), "already_signed_in", "already"),
        (event("QueueJoin", json!({ "mode": "chess" })), "unknown_mode", "only cards"),
        (
            event(
                "QueueJoin",
                json!({ "mode": "cards", "loadout": { "spec": "\0", "race": "human" } }),
            ),
            "invalid_loadout",
            "poisoner",
        ),
        ("x".repeat(16 * 1024 + 1), "too_large", "16384 bytes"),
        ("x".repeat(3_000_000), "too_large", "16384 bytes"),
    ];
    for (frame, code, cause) in cases {
        table.seats[0].send_frame(frame).await;
        assert_contains(table.seats[0].expect_error(code).await, cause);
    }
    table.seats[0].send_frame(vec![1u8, 2, 3]).await;
    assert_contains(table.seats[0].expect_error("malformed").await, "text");
    table.seats[1].send_move(end_turn).await;
    table.seats[1].expect_error("not_your_turn").await;

    let after = table.reconnect(&server).await;
    for (before, after) in before.iter().zip(after) {
        assert_eq!((&after["seq"], &after["view"]), (&before["seq"], &before["view"]));
    }
    table.play_out().await;
}

#[tokio::test]
async fn fragments_are_joined_and_count_together_against_the_size_limit() {
    let server = Server::new().started().await;
    let mut player = server.player().await;
    let (ping, large) = (r#"{"event":"ClockPing","data":{"sent":1.5}}"#, "x".repeat(40_000));
    for (text, size) in [(&*large, 1000), (&*large, 39_000), (ping, 5)] {
        for fragment in fragments(text, size) {
            player.send_frame(fragment).await;
        }
    }
    player.expect_error("too_large").await;
    player.expect_error("too_large").await;
    assert_eq!(player.expect("ClockPong").await["sent"], 1.5);

    // A small first fragment, a large last one, and then a good message.
    let (first, last) = (fragments(ping, 5).remove(0), fragments(&large, 20_000).remove(1));
    for fragment in [first, last].into_iter().chain(fragments(ping, 30)) {
        player.send_frame(fragment).await;
    }
    player.expect_error("too_large").await;
    player.expect("ClockPong").await;
}

#[tokio::test]
async fn a_broken_frame_gets_one_error() {
    let server = Server::new().started().await;
    let cases: [(&[u8], _, _); 5] = [
        (b"\x81\xFF\x80\0\0\0\0\0\0\0", "too_large", None),
        (b"\x81\x02{}", "malformed", Some(1002)),
        (b"\x81\x81\0\0\0\0\xFF", "malformed", Some(1002)),
        (b"\x80\x80\0\0\0\0", "malformed", Some(1002)),
        (b"\x83\x80\0\0\0\0", "malformed", Some(1002)),
    ];
    for (bytes, code, close_code) in cases {
        let mut player = server.player().await;
        player.socket.get_mut().write_all(bytes).await.unwrap();
        player.socket.get_mut().shutdown().await.unwrap();
        player.expect_error(code).await;
        assert_eq!(player.expect_close().await, close_code);
    }
}

#[tokio::test]
async fn only_a_token_of_this_installation_signs_in() {
    let key = "the same key on two databases...";
    let server = Server::new().with("auth.token_key", key).started().await;
    let other = Server::new().with("auth.token_key", key).started().await;
    let (victim, forger) = (server.guest().await, server.guest().await);
    let part = |guest: &Guest, at: usize| guest.token.split('.').nth(at).unwrap().to_owned();
    let forgeries = [
        [part(&forger, 0), part(&victim, 1), part(&forger, 2)].join("."),
        // {"alg":"none"}
        format!("eyJhbGciOiJub25lIn0.{}.", part(&victim, 1)),
        other.guest().await.token,
        "nonsense".into(),
    ];
    let mut socket = Player::open(&server.address, victim.clone()).await.unwrap();
    for token in forgeries {
        socket.send("Hello", json!({ "token": token })).await;
        socket.expect_error("invalid_token").await;
        let (status, body) = server.get("/v1/me", &token).await;
        assert_eq!((status, &body["error"]["code"]), (401, &json!("invalid_token")));
    }
    socket.send("QueueJoin", json!({ "mode": "cards" })).await;
    socket.expect_error("hello_required").await;
    socket.send("Hello", json!({ "token": victim.token })).await;
    socket.expect("Welcome").await;
    assert_eq!(server.get("/admin/v1/status", &victim.token).await.0, 401);
    assert_eq!(server.get("/admin/v1/anything", "").await.0, 401);
}

#[tokio::test]
async fn a_socket_that_never_says_hello_is_closed() {
    let server = Server::new().started().await;
    let mut socket = Player::open(&server.address, Guest::default()).await.unwrap();
    assert_contains(socket.expect_error("hello_required").await, "within 10s");
    assert_eq!(socket.expect_close().await, Some(1008));
}

#[tokio::test]
async fn a_token_expires() {
    let server = Server::new().with("auth.token_seconds", 1).started().await;
    let guest = server.guest().await;
    until("it is refused", async || server.get("/v1/me", &guest.token).await.0 == 401).await;
    let mut socket = Player::open(&server.address, guest.clone()).await.unwrap();
    socket.send("Hello", json!({ "token": guest.token })).await;
    socket.expect_error("expired_token").await;
}

#[tokio::test]
async fn bad_requests_get_a_status_a_code_and_a_cause() {
    let server = Server::new().started().await;
    let token = server.guest().await.token;
    let nickname = |text: &str| json!({ "nickname": text }).to_string();
    let unknown_match = "/v1/matches/00000000-0000-7000-8000-000000000000/replay";
    let sign_ups = [
        ("{".into(), 400, "malformed", "EOF"),
        (r#"{"nickname":5}"#.into(), 400, "malformed", "expected a string"),
        (nickname("  "), 400, "invalid_nickname", "1 to 24"),
        (nickname(&"é".repeat(25)), 400, "invalid_nickname", "1 to 24"),
        (nickname("a\0b"), 400, "invalid_nickname", "U+0000"),
        (nickname("a\u{202E}b"), 400, "invalid_nickname", "U+202E"),
        (nickname(&"x".repeat(20_000)), 413, "too_large", "16384"),
    ];
    let reads = [
        ("/v1/auth/guest", 405, "method_not_allowed", "GET"),
        ("/v1/nothing", 404, "not_found", "/v1/nothing"),
        ("/v1/ws", 400, "malformed", "WebSocket"),
        ("/v1/matches?limit=101", 400, "malformed", "1 to 100"),
        ("/v1/matches?after=x", 400, "malformed", "UUID"),
        ("/v1/matches/7/replay", 400, "malformed", "UUID"),
        (unknown_match, 404, "not_found", "no such match"),
    ];
    let sign_ups = sign_ups.map(|(body, s, c, m)| (Method::POST, "/v1/auth/guest", body, s, c, m));
    let reads = reads.map(|(path, s, c, m)| (Method::GET, path, String::new(), s, c, m));
    for (method, path, body, status, code, cause) in sign_ups.into_iter().chain(reads) {
        let answer = server.call(method, path, &token, body).await;
        assert_eq!((answer.0, &answer.1["error"]["code"]), (status, &json!(code)), "{answer:?}");
        assert_contains(answer.1["error"]["message"].as_str().unwrap(), cause);
    }
    assert_eq!(server.sql("SELECT count(*) FROM players").await, "1");

    let marked_up = "<b>'; DROP--\"\\ 🃏";
    let session = server.sign_up(nickname(&format!(" {marked_up} "))).await.1;
    let me = server.get("/v1/me", session["token"].as_str().unwrap()).await.1;
    assert_eq!(me["nickname"], marked_up);
}

#[tokio::test]
async fn rates_are_limited_unless_that_is_switched_off() {
    let server =
        Server::new().with("limits.sign_ups_per_minute", 1).with("limits.sign_up_burst", 2);
    let server = server.with("limits.messages_per_second", 1).with("limits.message_burst", 5);
    let mut server = server.with("limits.enabled", true).started().await;
    let (mut flooder, mut calm) = (server.player().await, server.player().await);
    let (status, body) = server.sign_up("{}").await;
    assert_eq!((status, &body["error"]["code"]), (429, &json!("rate_limited")));

    let ping = Message::text(r#"{"event":"ClockPing","data":{"sent":0}}"#);
    for _ in 0..2000 {
        flooder.socket.feed(ping.clone()).await.unwrap();
    }
    flooder.socket.flush().await.unwrap();
    while flooder.receive().await.is_some() {}
    let count = |part| flooder.frames.iter().filter(|frame| frame.contains(part)).count();
    assert!((4..20).contains(&count("ClockPong")) && count("rate_limited") == 1000);
    assert_eq!(flooder.close_code, Some(1008));
    calm.expect_nothing().await;

    server.set("limits.enabled", false);
    server.crash_and_restart().await;
    for _ in 0..5 {
        let mut player = server.player().await;
        for _ in 0..20 {
            player.expect_nothing().await;
        }
    }
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_while_a_duel_goes_on() {
    let server = Server::new().with("workers", 1).started().await;
    let (mut table, mut deaf) = (Table::duel(&server).await, server.player().await);
    // Each is refused with an error that repeats the name.
    let request = Message::text(json!({ "event": "x".repeat(4000) }).to_string());
    let flood = async {
        let mut sent = 0;
        while deaf.socket.send(request.clone()).await.is_ok() {
            sent += request.len();
            assert!(sent < 64 << 20, "the server keeps buffering");
        }
    };
    let ((), end) = tokio::join!(flood, table.play_out());
    assert_eq!(end["reason"], "finished");
    server.until_logged("stopped reading").await;
    until("it is offline", async || server.status().await["online"] == 2).await;
}
