//! Players who queue together.

use crate::support::*;

fn has_members(count: usize) -> impl Fn(&Value) -> bool {
    move |party| party["members"].as_array().unwrap().len() == count
}

async fn party_of_two(server: &Server) -> ([Player; 2], Value) {
    let [mut first, mut second] = server.players().await;
    first.send("PartyCreate", json!({})).await;
    let code = first.expect("Party").await["code"].take();
    let (front, back) = code.as_str().unwrap().split_at(4);
    second.send("PartyJoin", json!({ "code": format!(" {front}-{back}\n").to_lowercase() })).await;
    for member in [&mut first, &mut second] {
        member.expect_where("Party", has_members(2)).await;
    }
    ([first, second], code)
}

async fn queue_together(members: &mut [Player; 2]) {
    for member in members.iter_mut() {
        member.send("QueueJoin", json!({ "mode": "pairs" })).await;
    }
    for member in members {
        member.expect("Queued").await;
    }
}

#[tokio::test]
async fn a_party_queues_once_all_are_ready_and_stays_on_one_team() {
    let server = Server::of_test_games().started().await;
    let ([mut first, mut second], code) = party_of_two(&server).await;
    // Balance alone would part them.
    server.sql("INSERT INTO standings (player, board, season, score, deviation, volatility) SELECT id, 'pairs', 99999, 1900 + id * 100, 60, 0.06 FROM players").await;
    let mut others: [_; 3] = server.players().await;
    first.send("QueueJoin", json!({ "mode": "auction" })).await;
    assert_contains(first.expect_error("party_too_large").await, "your party has 2");
    first.send("PartyCreate", json!({})).await;
    first.expect_error("already_in_party").await;
    others[0].send("PartyJoin", json!({ "code": "00000000" })).await;
    others[0].expect_error("unknown_code").await;

    first.send("QueueJoin", json!({ "mode": "pairs" })).await;
    let party = second.expect("Party").await;
    assert_eq!(
        (&party["code"], each(&party["members"], "/ready")),
        (&code, json!(["pairs", null]))
    );
    for other in &mut others {
        other.queue("pairs").await;
    }
    first.expect_nothing().await;
    second.queue("pairs").await;
    assert_eq!(first.expect("Queued").await["rating"], 2050);

    let (party, [a, b, mut last]) = ([first.guest.id.clone(), second.guest.id.clone()], others);
    let table = Table::of([first, second, a, b]).await;
    assert!(
        table
            .seats
            .chunks(2)
            .any(|team| team.iter().all(|player| party.contains(&player.guest.id)))
    );
    last.expect_nothing().await;
}

#[tokio::test]
async fn any_member_who_cancels_drops_leaves_or_joins_withdraws_the_ticket() {
    let server = Server::of_test_games().started().await;
    let (mut members, code) = party_of_two(&server).await;
    let by_second = json!({ "by": members[1].guest.id });
    let expect_withdrawn = async |player: &mut Player, by: &Value| {
        assert_eq!(player.expect("QueueLeft").await, *by);
        assert_eq!(server.status().await["queued"], 0);
    };

    queue_together(&mut members).await;
    members[1].send("QueueLeave", json!({})).await;
    expect_withdrawn(&mut members[0], &by_second).await;
    expect_withdrawn(&mut members[1], &by_second).await;

    queue_together(&mut members).await;
    members[1].socket.close(None).await.unwrap();
    expect_withdrawn(&mut members[0], &by_second).await;
    members[0].expect_where("Party", |party| party["away"] == 1).await;
    members[0].send("QueueJoin", json!({ "mode": "pairs" })).await;
    members[0].expect_where("Party", |party| party["members"][0]["ready"] == "pairs").await;
    let mut impostor = server.player().await;
    impostor.send("PartyJoin", json!({ "code": code, "size": 2 })).await;
    expect_withdrawn(&mut members[0], &json!({ "by": impostor.guest.id })).await;
    impostor.send("PartyLeave", json!({})).await;
    impostor.expect("PartyLeft").await;
    members[1] = members[1].guest.connect(&server).await;
    members[1].send("PartyJoin", json!({ "code": code, "size": 2 })).await;
    assert_eq!(members[1].expect("Party").await["away"], 0);

    queue_together(&mut members).await;
    let mut third = server.player().await;
    third.send("PartyJoin", json!({ "code": code })).await;
    expect_withdrawn(&mut members[0], &json!({ "by": third.guest.id })).await;
    members[1].expect("QueueLeft").await;
    third.send("PartyLeave", json!({})).await;
    third.expect("PartyLeft").await;

    queue_together(&mut members).await;
    members[1].send("PartyLeave", json!({})).await;
    expect_withdrawn(&mut members[0], &by_second).await;
    members[0].queue("pairs").await;
}

#[tokio::test]
async fn a_party_forms_again_after_a_restart_and_nobody_queues_alone_meanwhile() {
    let mut server = Server::of_test_games().started().await;
    let (mut members, code) = party_of_two(&server).await;
    queue_together(&mut members).await;
    assert!(server.terminate().await.success());
    for member in &mut members {
        assert_eq!(member.expect_close().await, Some(1012));
    }
    server.start().await;

    let mut others: [_; 3] = server.players().await;
    for other in &mut others {
        other.queue("pairs").await;
    }
    for member in &mut members {
        others[0].expect_nothing().await;
        *member = member.guest.connect(&server).await;
        member.send("PartyJoin", json!({ "code": code, "size": 2 })).await;
        member.send("QueueJoin", json!({ "mode": "pairs" })).await;
        member.expect_where("Party", |party| party.to_string().contains("pairs")).await;
    }
    for member in &mut members {
        member.expect("Queued").await;
    }
    let table = Table::of(members).await;
    assert_eq!(table.seats[0].seat() / 2, table.seats[1].seat() / 2);
}

#[tokio::test]
async fn a_party_gives_up_on_a_member_who_does_not_come_back() {
    let server = Server::of_test_games().started().await;
    let ([mut stays, gone], _) = party_of_two(&server).await;
    drop(gone);
    stays.expect_where("Party", |party| party["away"] == 1).await;
    stays.send("QueueJoin", json!({ "mode": "pairs" })).await;
    assert_eq!(stays.expect("QueueLeft").await["by"], Value::Null);
    assert_eq!(stays.expect("Party").await["away"], 0);
    stays.queue("pairs").await;
}
