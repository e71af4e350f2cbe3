//! Deploys that change the rule version.

use crate::support::*;

async fn deploy_version_2(server: &mut Server) {
    server.terminate().await;
    server.set("modes.cards.version", "");
    server.start().await;
}

#[tokio::test]
async fn a_fight_is_judged_by_its_tickets_version_whatever_version_is_claimed() {
    let mut server = Server::of_small_content().with("modes.cards.version", 1).started().await;
    let mut issued = Vec::new();
    for _ in 0..3 {
        let guest = server.guest().await;
        issued.push((server.ticket(&guest, "dummy").await, guest));
    }
    deploy_version_2(&mut server).await;
    assert_eq!(server.ticket(&server.guest().await, "dummy").await["version"], "2");

    // The dummy takes so long to beat that version 2's second cards shorten the fight.
    for ((ticket, guest), (played, claimed)) in
        issued.iter().zip([("1", "1"), ("1", "2"), ("2", "2")])
    {
        let mut own = ticket.clone();
        own["version"] = json!(played);
        let mut result = server.play(&own);
        assert_eq!((&ticket["version"], &result["won"]), (&json!("1"), &json!(true)));
        result["version"] = json!(claimed);
        assert_eq!(ok(server.submit(guest, ticket, result).await)["won"], played == "1");
        assert_eq!(server.replay_of(ticket).await["version"], "1");
    }

    let log = server.anti_cheat_log().await;
    assert!(log.len() == 1 && log[0]["divergedAt"].as_u64() > Some(5), "{log:?}");
    let rates = server.admin_get("/anti-cheat/rates").await;
    let row = |version, fights: u32, wrong: u32| {
        let rate = f64::from(wrong) / f64::from(fights);
        json!({ "mode": "cards", "version": version, "fights": fights, "mismatches": wrong, "divergences": wrong, "rate": rate })
    };
    assert_eq!(rates["byVersion"], json!([row("1", 3, 1)]));
    assert_eq!(rates["byClientVersion"], json!([row("2", 2, 1), row("1", 1, 0)]));
}

#[tokio::test]
async fn a_client_that_is_too_old_finishes_its_fight_and_is_then_told_to_reload() {
    let mut server = Server::of_small_content().with("modes.cards.version", 1).started().await;
    let (guest, old) = (server.guest_carrying(&["potion"]).await, json!({ "versions": ["1"] }));
    let ticket = ok(server.ask_ticket(&guest, old.clone()).await);
    deploy_version_2(&mut server).await;
    assert_eq!(ok(server.ask_ticket(&guest, old.clone()).await)["match"], ticket["match"]);
    assert_eq!(ok(server.submit(&guest, &ticket, server.play(&ticket)).await)["won"], true);

    assert_contains(
        refused(server.ask_ticket(&guest, old.clone()).await, 409, "reload_required"),
        "reload",
    );
    assert_eq!(server.arena(&guest).await["open"], Value::Null);
    assert_eq!(server.items(&guest).await, json!({ "potion": 1 }));
    ok(server.ask_ticket(&guest, json!({ "versions": ["1", "2"] })).await);
    refused(server.ask_ticket(&guest, old).await, 409, "reload_required");
}

#[tokio::test]
async fn a_live_duel_keeps_its_version() {
    let mut server = Server::new().with("modes.cards.version", 1).started().await;
    let mut table = Table::duel(&server).await;
    table.steps(5).await;
    deploy_version_2(&mut server).await;
    assert_eq!(table.reconnect(&server).await[0]["version"], "1");
    table.play_out().await;
    assert!(
        server.replay_file(server.replay(&table.id(), &table.seats[0].guest).await.to_string()).0
    );
    table.queue("cards").await;
    assert_eq!(table.seats[0].start["version"], "2");
}

#[tokio::test]
async fn a_build_without_a_tickets_version_never_makes_it_a_loss() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let ticket = server.ticket(&guest, "dummy").await;
    server.sql("UPDATE matches SET version = '3'").await;
    let refusal =
        refused(server.submit(&guest, &ticket, server.play(&ticket)).await, 503, "unavailable");
    assert_contains(refusal, r#"no rule version "3""#);

    server.sql("UPDATE arena_tickets SET deadline = now() - interval '1 hour'").await;
    until("it is closed", async || server.arena(&guest).await["open"].is_null()).await;
    let answer = ok(server.submit(&guest, &ticket, "").await);
    assert_eq!((&answer["reason"], &answer["rating"]), (&json!("voided"), &json!(1500.0)));
    assert_eq!(server.arena(&guest).await["fights"], 0);
}
