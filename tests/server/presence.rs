//! Dropping out and coming back.

use futures_util::StreamExt;
use tokio::io::AsyncReadExt;

use crate::support::*;

#[tokio::test]
async fn a_reconnect_is_no_input_and_a_resent_move_is_stale() {
    let server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    table.steps(6).await;
    let mover = table.mover();
    let sent = json!({ "match": mover.id(), "seq": 6, "move": mover.some_legal_move() });
    mover.send("Move", sent.clone()).await;
    let seat = table.expect_all("MatchUpdate").await[0]["by"].as_u64().unwrap() as usize;

    // Sent straight after the `Hello`, without waiting for the match.
    let guest = table.seats[seat].guest.clone();
    let mut back = Player::open(&server.address, guest.clone()).await.unwrap();
    back.send("Hello", json!({ "token": guest.token })).await;
    back.send("Move", sent).await;
    assert_eq!(back.expect("Welcome").await["matches"], json!([table.id()]));
    assert_eq!(back.expect("MatchStart").await["seq"], 7);
    back.expect_error("stale_move").await;
    table.seats[seat] = back;
    table.play_out().await;
}

#[tokio::test]
async fn a_bot_plays_a_dropped_seat_until_its_player_returns() {
    let server = Server::new().with("modes.cards.grace_ms", 500);
    let server = server.with("modes.cards.bot_move_ms", 0).started().await;
    let mut table = Table::duel(&server).await;
    let away = table.seats.remove(0).guest.clone();
    let stayer = &mut table.seats[0];
    assert_eq!(stayer.expect("SeatUpdate").await["presence"], "away");
    assert_eq!(stayer.expect("SeatUpdate").await["presence"], "bot");
    let update = stayer.expect("MatchUpdate").await;
    assert_eq!((&update["by"], &update["cause"]), (&json!(0), &json!("bot")));

    let mut back = away.connect(&server).await;
    assert_eq!(back.expect("MatchStart").await["seq"], 1);
    assert_eq!(stayer.expect("SeatUpdate").await["presence"], "connected");
    table.seats.insert(0, back);
    table.play_out().await;
    let replay = server.replay(&table.id(), &away).await;
    assert!(
        replay["inputs"].as_array().unwrap()[1..].iter().all(|input| input["cause"] == "player")
    );
}

#[tokio::test]
async fn a_second_socket_replaces_the_first_which_is_told_why() {
    let server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    let second = table.seats[0].guest.connect(&server).await;
    let mut first = std::mem::replace(&mut table.seats[0], second);
    first.expect_error("replaced").await;
    assert_eq!(first.expect_close().await, Some(4001));

    table.seats[0].expect("MatchStart").await;
    table.step().await;
    assert!(table.seats[1].frames.iter().all(|frame| !frame.contains("SeatUpdate")));
}

#[tokio::test]
async fn a_player_who_was_away_at_the_end_learns_the_result_even_after_a_crash() {
    let mut server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    let (id, away) = (table.id(), table.seats.remove(1).guest.clone());
    table.seats[0].concede().await;
    table.seats[0].expect("MatchUpdate").await;
    server.crash_and_restart().await;

    let mut back = away.hello(&server, json!({ "resume": [id, id] })).await;
    let end = back.expect("MatchEnd").await;
    assert_eq!((&end["match"], &end["seat"], &end["winner"]), (&json!(id), &json!(1), &json!(1)));
    back.expect_nothing().await;
}

#[tokio::test]
async fn a_socket_that_answers_pings_stays_and_one_that_does_not_is_dropped() {
    let server = Server::new().with("socket.heartbeat_ms", 2000).started().await;
    let (mut dead, mut lively) = (server.player().await, server.player().await);
    for _ in 0..3 {
        assert!(lively.socket.next().await.unwrap().unwrap().is_ping());
    }
    lively.expect_nothing().await;

    let mut unanswered = Vec::new();
    dead.socket.get_mut().read_to_end(&mut unanswered).await.unwrap();
    assert_eq!(unanswered, [0x89, 0], "one empty ping, then the end");
}
