//! The arena, for honest players.

use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn every_shipped_encounter_is_played_without_the_server_and_confirmed_by_it() {
    let server = Server::new().started().await;
    let guest = server.guest().await;
    let encounters = server.arena(&guest).await["encounters"].take();
    let requests = encounters.as_array().unwrap().iter().map(|e| json!({ "encounter": e["id"] }));
    let requests: Vec<_> = [json!({})].into_iter().chain(requests).collect();
    for request in &requests {
        let ticket = ok(server.ask_ticket(&guest, request.clone()).await);
        let result = server.play(&ticket);
        let answer = ok(server.submit(&guest, &ticket, &result).await);
        assert_eq!((&answer["won"], &answer["reason"]), (&result["won"], &json!("finished")));
        assert_eq!(answer["ratingChange"].as_f64().unwrap() > 0.0, answer["won"] == true);

        let replay = server.replay_of(&ticket).await;
        assert_eq!((&replay["seed"], &replay["arena"]["won"]), (&ticket["seed"], &answer["won"]));
        let (succeeded, output) = server.replay_file(replay.to_string());
        assert!(succeeded && output.contains("\nTurn 2: "), "{output}");
    }
    assert_eq!(server.arena(&guest).await["fights"], requests.len());
    let history = ok(server.get("/v1/matches", &guest.token).await);
    assert_eq!(
        history["matches"][0]["arena"]["opponent"]["encounter"],
        requests.last().unwrap()["encounter"]
    );
    assert_eq!(server.anti_cheat_log().await, [] as [Value; 0]);
}

#[tokio::test]
async fn a_player_has_one_open_ticket_whatever_they_ask_for_and_however_many_ask() {
    let mut server = Server::of_small_content().started().await;
    let guest = server.guest_carrying(&["potion"]).await;
    let tickets =
        join_all(["dummy", "ogre"].repeat(8).into_iter().map(|e| server.ticket(&guest, e))).await;
    assert!(tickets.iter().all(|ticket| *ticket == tickets[0]));
    assert_eq!(server.sql("SELECT count(*) FROM matches").await, "1");
    let id = tickets[0]["match"].as_str().unwrap();
    refused(server.get(&format!("/replays/{id}"), "").await, 409, "match_live");

    server.crash_and_restart().await;
    assert_eq!(server.arena(&guest).await["open"], id);
    let again =
        ok(server.ask_ticket(&guest, json!({ "knownContent": tickets[0]["contentHash"] })).await);
    assert_eq!((&again["seed"], &again["content"]), (&tickets[0]["seed"], &Value::Null));
}

#[tokio::test]
async fn a_ticket_counts_once_and_a_repeat_gets_the_first_answer() {
    let mut server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let ticket = server.ticket(&guest, "dummy").await;
    let (win, loss) = (server.play(&ticket), json!({ "moves": [], "won": false }));
    let racing =
        [&win, &loss].repeat(8).into_iter().map(|result| server.submit(&guest, &ticket, result));
    let answers = join_all(racing).await;
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");

    server.kill_postgres();
    server.crash_and_restart().await;
    let next = server.ticket(&guest, "dummy").await;
    for repeat in [win.to_string(), loss.to_string(), "nonsense".into()] {
        assert_eq!(server.submit(&guest, &ticket, repeat).await, answers[0]);
    }
    let arena = server.arena(&guest).await;
    assert_eq!(
        [&arena["fights"], &arena["rating"], &arena["open"]],
        [&json!(1), &answers[0].1["rating"], &next["match"]]
    );
}

#[tokio::test]
async fn the_engine_and_a_tickets_content_are_sent_compressed() {
    let server = Server::new().started().await;
    let assets =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web/dist/assets")).unwrap();
    let mut names = assets.map(|file| file.unwrap().file_name().into_string().unwrap());
    let wasm = format!("assets/{}", names.find(|name| name.ends_with(".wasm")).unwrap());
    let (http, guest) =
        (reqwest::Client::builder().no_proxy().build().unwrap(), server.guest().await);
    for (method, path, most) in
        [(Method::GET, &*wasm, 250_000), (Method::POST, "v1/arena/matches", 25_000)]
    {
        let request = http.request(method, format!("http://{}/{path}", server.address));
        let answer = request.bearer_auth(&guest.token).header("accept-encoding", "gzip").send();
        let answer = answer.await.unwrap().error_for_status().unwrap();
        assert_eq!(answer.headers()["content-encoding"], "gzip");
        assert!(answer.bytes().await.unwrap().len() < most, "{path}");
    }
}

#[tokio::test]
async fn a_group_wins_together() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let ticket = server.ticket(&guest, "melee").await;
    assert_eq!(server.claim_win(&guest, &ticket, &end_turns(30)).await["won"], true);
    assert_eq!(server.replay_of(&ticket).await["places"], json!([1, 1, 3, 3]));
}

#[tokio::test]
async fn the_opponent_is_a_stored_fighter_near_the_players_rating_or_else_an_encounter() {
    let server = Server::of_small_content().started().await;
    let (rival, far, guest) = (server.guest().await, server.guest().await, server.guest().await);
    server.grant(&rival, json!({ "tabard": 1, "bomb": 1 })).await;
    ok(server.save_loadout(&far, loadout_with(&[], &[])).await);
    server.sql("UPDATE arena_rivals SET rating = 1701").await;

    let ticket = ok(server.ask_ticket(&guest, json!({})).await);
    assert_eq!(
        ticket["opponent"],
        json!({ "encounter": "dummy", "rival": null, "rating": 1400.0 })
    );
    server.claim_win(&guest, &ticket, &[]).await;
    server.sql("UPDATE standings SET score = 1500").await;

    ok(server.save_loadout(&rival, loadout_with(&["tabard"], &["bomb"])).await);
    let ticket = ok(server.ask_ticket(&guest, json!({})).await);
    assert_eq!(ticket["opponent"]["rival"]["id"], rival.id);
    let met = &ticket["fighters"][1];
    assert_eq!(
        (&met["loadout"], &met["stats"]["health"]),
        (&loadout_with(&["tabard"], &[]), &json!(24))
    );
    ok(server.submit(&guest, &ticket, server.play(&ticket)).await);

    let untouched = server.arena(&rival).await;
    assert_eq!((&untouched["rating"], &untouched["fights"]), (&json!(1500.0), &json!(0)));
    assert_eq!(server.items(&rival).await, json!({ "bomb": 1, "tabard": 1 }));
    assert_eq!(ok(server.get("/v1/matches", &rival.token).await)["matches"], json!([]));
}

#[tokio::test]
async fn a_fight_is_judged_by_the_fighters_and_content_of_its_ticket() {
    let mut server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let ticket = server.ticket(&guest, "dummy").await;
    server.grant(&guest, json!({ "tabard": 1 })).await;
    ok(server.save_loadout(&guest, loadout_with(&["tabard"], &[])).await);
    server.set_content(&CONTENT.replace("amount = 3", "amount = 1"));
    server.crash_and_restart().await;

    assert_eq!(server.ticket(&guest, "ogre").await["content"], ticket["content"]);
    assert_eq!(ok(server.submit(&guest, &ticket, server.play(&ticket)).await)["won"], true);
    assert!(server.anti_cheat_log().await.is_empty());
    assert_ne!(server.ticket(&guest, "ogre").await["content"], ticket["content"]);
}

#[tokio::test]
async fn an_expired_ticket_is_a_loss_and_gives_its_consumables_back() {
    let server = Server::of_small_content().with("modes.cards.arena_ticket_ms", 1).started().await;
    let guest = server.guest_carrying(&["potion"]).await;
    let ticket = server.ticket(&guest, "dummy").await;
    until("it expires", async || server.arena(&guest).await["fights"] == 1).await;

    let late = ok(server.submit(&guest, &ticket, server.play(&ticket)).await);
    assert_eq!((&late["won"], &late["reason"]), (&json!(false), &json!("expired")));
    assert!(late["rating"].as_f64() < Some(1500.0));
    assert_eq!(server.items(&guest).await, json!({ "potion": 1 }));
    assert_contains(
        server.replay_file(server.replay_of(&ticket).await.to_string()).1,
        "As recorded",
    );
    assert!(server.anti_cheat_log().await.is_empty());
}

#[tokio::test]
async fn a_ticket_loses_no_time_to_the_servers_downtime() {
    let mut server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let ticket = server.ticket(&guest, "dummy").await;
    server.freeze();
    let two_days_pass = "UPDATE arena_clock SET ticked_at = ticked_at - interval '2 days';
        UPDATE arena_tickets SET deadline = deadline - interval '2 days'";
    server.sql(two_days_pass).await;
    server.crash_and_restart().await;
    let looked = "SELECT ticked_at > now() - interval '1 hour' FROM arena_clock";
    until("the server looks for overdue tickets", async || server.sql(looked).await == "t").await;
    let expiry = |ticket: &Value| ticket["expiresAt"].as_str().unwrap().parse::<jiff::Timestamp>();
    assert!(expiry(&server.ticket(&guest, "dummy").await).unwrap() > expiry(&ticket).unwrap());
    assert_eq!(ok(server.submit(&guest, &ticket, server.play(&ticket)).await)["won"], true);
}

#[tokio::test]
async fn a_result_that_cannot_be_read_costs_nothing() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    refused(
        server.ask_ticket(&guest, json!({ "encounter": "dragon" })).await,
        400,
        "unknown_encounter",
    );
    refused(server.ask_ticket(&guest, json!({ "mode": "chess" })).await, 400, "unknown_mode");
    let ticket = server.ticket(&guest, "dummy").await;
    for (body, cause) in
        [("", "EOF"), (r#"{"won":true}"#, "`moves`"), (r#"{"moves":7}"#, "sequence")]
    {
        assert_contains(
            refused(server.submit(&guest, &ticket, body).await, 400, "malformed"),
            cause,
        );
    }
    let huge = json!({ "moves": end_turns(28_000), "won": true });
    refused(server.submit(&guest, &ticket, huge).await, 413, "too_large");
    assert_eq!(ok(server.submit(&guest, &ticket, server.play(&ticket)).await)["won"], true);
}

#[tokio::test]
async fn one_players_calls_have_a_rate() {
    let server = Server::of_small_content().with("limits.enabled", true);
    let server =
        server.with("limits.write_burst", 2).with("limits.writes_per_minute", 1).started().await;
    let guest = server.guest().await;
    let ticket = server.ticket(&guest, "dummy").await;
    server.ticket(&guest, "dummy").await;
    refused(server.submit(&guest, &ticket, "{}").await, 429, "rate_limited");
    server.ticket(&server.guest().await, "dummy").await;
}

#[tokio::test]
async fn any_game_has_an_arena() {
    let server = Server::of_test_games().started().await;
    let guest = server.guest().await;
    assert_contains(
        refused(server.ask_ticket(&guest, json!({})).await, 400, "unknown_mode"),
        "auction",
    );
    let ticket = ok(server.ask_ticket(&guest, json!({ "mode": "auction" })).await);
    assert_eq!(ticket["fighters"].as_array().unwrap().len(), 4);
    let result = server.play(&ticket);
    assert_eq!(ok(server.submit(&guest, &ticket, &result).await)["won"], result["won"]);
    let (succeeded, output) = server.replay_file(server.replay_of(&ticket).await.to_string());
    assert!(succeeded && output.contains("\n4. seat 0 ("), "{output}");
    assert!(server.anti_cheat_log().await.is_empty());
}

#[tokio::test]
async fn a_move_that_panics_ends_the_log_and_only_a_panic_at_setup_voids_the_fight() {
    let server = Server::of_test_games().with("workers", 1).started().await;
    let (guest, request) = (server.guest().await, json!({ "mode": "fragile" }));
    let ticket = ok(server.ask_ticket(&guest, request.clone()).await);
    let moves = ["Count", "Explode", "Count"].map(|made| json!(made));
    let answer = server.claim_win(&guest, &ticket, &moves).await;
    assert!(answer["reason"] == "abandoned" && answer["ratingChange"].as_f64() < Some(0.0));
    assert_contains(answer["illegal"][0]["reason"].as_str().unwrap(), r#""Explode" ends the log"#);
    assert_eq!(server.replay_of(&ticket).await["inputs"].as_array().unwrap().len(), 2);
    assert_eq!(server.anti_cheat_log().await.len(), 1);

    let doomed = json!("PanicsAtSetup").to_string();
    ok(server.call(Method::PUT, "/v1/loadouts/fragile", &guest.token, doomed).await);
    let ticket = ok(server.ask_ticket(&guest, request).await);
    let answer = server.claim_win(&guest, &ticket, &moves).await;
    assert!(
        answer["reason"] == "voided" && answer["won"] == false && answer["ratingChange"] == 0.0
    );
}

#[tokio::test]
async fn a_slow_verification_holds_up_no_live_match() {
    let server = Server::of_test_games().with("workers", 1).started().await;
    let (mut table, guest) = (Table::new(&server, "fragile", 2).await, server.guest().await);
    let ticket = ok(server.ask_ticket(&guest, json!({ "mode": "fragile" })).await);
    let duel = async {
        server.until_logged("dawdling").await;
        table.play_out().await
    };
    // On the one worker thread, the verification would have to end before the duel could go on.
    let log = vec![json!("Dawdle"); 5];
    tokio::select! {
        end = duel => assert_eq!(end["reason"], "finished"),
        answer = server.claim_win(&guest, &ticket, &log) => panic!("the duel waited for {answer}"),
    }
}
