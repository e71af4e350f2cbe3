//! Credits, debits and the ledger.

use futures_util::future::join_all;

use crate::support::*;

async fn pay(server: &Server, whom: &str, changes: Value, key: impl ToString) -> (u16, Value) {
    let change = json!({ "changes": changes, "key": key.to_string(), "reason": "shop" });
    server.admin(Method::POST, &format!("/{whom}/wallet"), change).await
}

#[tokio::test]
async fn racing_debits_never_overdraw_and_the_ledger_adds_up() {
    let server = Server::new().started().await;
    let guest = server.guest().await;
    let player = format!("players/{}", guest.id);
    let credits =
        join_all([(); 10].map(|()| pay(&server, &player, json!({ "gold": 100 }), "gift"))).await;
    assert_eq!(credits.into_iter().map(ok).filter(|wallet| wallet["applied"] == true).count(), 1);
    let debits =
        join_all((0..50).map(|key| pay(&server, &player, json!({ "gold": -7, "hat": 1 }), key)))
            .await;
    let (made, refusals): (Vec<_>, Vec<_>) =
        debits.into_iter().partition(|(status, _)| *status == 200);
    refusals.into_iter().for_each(|answer| drop(refused(answer, 409, "insufficient_balance")));
    assert_eq!((made.len(), server.balances(&guest).await), (14, json!({ "gold": 2, "hat": 14 })));

    let ledger = server.admin_get(&format!("/{player}/ledger?limit=100")).await["entries"].take();
    let mut gold = 0;
    for entry in ledger.as_array().unwrap().iter().rev().filter(|entry| entry["item"] == "gold") {
        gold += entry["change"].as_i64().unwrap();
        assert_eq!(json!([entry["balance"], entry["reason"]]), json!([gold, "shop"]));
    }
    assert_eq!(gold, 2);

    // A refusal does not use its key up.
    refused(
        pay(&server, &player, json!({ "gold": (1u64 << 53) - 1 }), "again").await,
        409,
        "conflict",
    );
    assert_eq!(
        ok(pay(&server, &player, json!({ "gold": -2 }), "again").await)["balances"]["gold"],
        0
    );
    refused(pay(&server, "players/99", json!({ "gold": 1 }), "k").await, 404, "not_found");
    assert_eq!(refused_field(pay(&server, &player, json!({ "gold": 1 }), "").await), "key");
    assert_eq!(
        refused_field(pay(&server, &player, json!({ "gold": 1.5 }), "k").await),
        "changes.gold"
    );
    assert_eq!(refused_field(pay(&server, &player, json!({ "gold ": 1 }), "k").await), "changes");
}

#[tokio::test]
async fn a_whole_segment_is_paid_once_for_a_key() {
    let server = Server::new().started().await;
    let mut player = server.player().await;
    server.fill_players(449).await;
    let paid = |applied: u32, repeated: u32, refused: u32| json!({ "applied": applied, "repeated": repeated, "refused": refused });
    ok(server.admin(Method::POST, "/segments/vip/players", json!({ "add": ["1", "300"] })).await);
    assert_eq!(
        ok(pay(&server, "segments/vip", json!({ "gold": 5 }), "sorry").await),
        paid(2, 0, 0)
    );
    assert_eq!(player.expect("BalanceUpdate").await["balances"], json!({ "gold": 5 }));

    let racing =
        join_all([(); 3].map(|()| pay(&server, "segments/all", json!({ "gold": 1 }), "sorry")))
            .await;
    assert_eq!(
        racing.into_iter().map(|answer| ok(answer)["applied"].as_u64().unwrap()).sum::<u64>(),
        448
    );
    assert_eq!(
        ok(pay(&server, "segments/new", json!({ "gold": -2 }), "tax").await),
        paid(2, 0, 448)
    );
    assert_eq!(
        server.sql("SELECT sum(count) || ' ' || (SELECT sum(change) FROM ledger) FROM items").await,
        "454 454"
    );
}
