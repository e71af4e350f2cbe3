//! What an admin does with players.

use crate::support::*;

#[tokio::test]
async fn players_are_found_and_edited() {
    let server = Server::new().started().await;
    let mut guests = Vec::new();
    for nickname in ["Ünal", "ünsal", "100%_", "Bo"] {
        guests.push(Guest::of_session(&ok(server.sign_up(json!({ "nickname": nickname })).await)));
    }
    let credentials = json!({ "email": "bo@example.com", "password": "a long password" });
    ok(server.put("/v1/me/password", &guests[3].token, credentials).await);
    let find = async |query: &str| {
        each(&server.admin_get(&format!("/players?{query}")).await["players"], "/nickname")
    };
    assert_eq!(find("q=üN").await, json!(["ünsal", "Ünal"]));
    assert_eq!(find("q=BO@example.com").await, json!(["Bo"]));
    assert_eq!(find(&format!("q={}", guests[1].id)).await, json!(["ünsal"]));
    assert_eq!(find("q=%25").await, json!([]));
    assert_eq!(find(&format!("limit=2&after={}", guests[3].id)).await, json!(["100%_", "ünsal"]));
    refused(server.admin(Method::GET, "/players?q=%00", Value::Null).await, 400, "malformed");

    let path = format!("/players/{}", guests[3].id);
    let edit = async |body| server.admin(Method::PATCH, &path, body).await;
    ok(edit(json!({ "nickname": "Cy", "segments": ["whale", "beta", "whale"] })).await);
    let account = ok(edit(json!({ "level": 7 })).await);
    assert_eq!(account, server.admin_get(&path).await);
    assert_eq!(
        json!([account["nickname"], account["level"], account["segments"]]),
        json!(["Cy", 7, ["beta", "whale"]])
    );
    assert!(!account.to_string().contains("argon2"));
    assert_eq!((find("q=cy").await, find("q=bo").await), (json!(["Cy"]), json!([])));
    for bad in
        [json!({ "level": 0 }), json!({ "segments": ["Big spender"] }), json!({ "name": "x" })]
    {
        refused(edit(bad).await, 400, "malformed");
    }
    refused(server.admin(Method::PATCH, "/players/99", json!({})).await, 404, "not_found");
}

#[tokio::test]
async fn a_ban_ends_the_socket_the_calls_and_the_rank_until_it_is_lifted() {
    let server = Server::of_small_content()
        .with("modes.cards.grace_ms", 1000)
        .with("modes.cards.bot_move_ms", 0);
    let server = server.started().await;
    let [mut cheat, mut honest] = server.players().await;
    server.beat(&mut cheat, &mut honest).await;
    ok(server.save_loadout(&cheat.guest, loadout_with(&[], &[])).await);
    cheat.queue("cards").await;
    honest.queue("cards").await;
    cheat.expect("MatchStart").await;

    server.ban(&cheat.guest).await;
    assert_contains(cheat.expect_error("banned").await, "cheating");
    assert_eq!(cheat.expect_close().await, Some(4003));
    refused(server.get("/v1/matches", &cheat.guest.token).await, 403, "banned");
    let mut again = Player::open(&server.address, cheat.guest.clone()).await.unwrap();
    again.send("Hello", json!({ "token": cheat.guest.token })).await;
    again.expect_error("banned").await;

    honest.expect("MatchStart").await;
    honest.play_out().await;
    assert_eq!(each(&server.board("cards").await["entries"], "/player/id"), ids(&[&honest.guest]));
    assert_eq!(
        ok(server.ask_ticket(&honest.guest, json!({})).await)["opponent"]["rival"],
        Value::Null
    );

    ok(server
        .admin(Method::DELETE, &format!("/players/{}/ban", cheat.guest.id), Value::Null)
        .await);
    cheat.guest.connect(&server).await;
    assert_eq!(server.board("cards?season=current").await["total"], 2);
}

#[tokio::test]
async fn a_player_is_exported_whole_and_deleted_whole() {
    let server = Server::of_small_content()
        .with("modes.cards.grace_ms", 1000)
        .with("modes.cards.bot_move_ms", 0);
    let server = server.started().await;
    let mut stays = server.player().await;
    let guest = server.guest_carrying(&["potion", "potion", "bomb"]).await;
    let (mut leaves, path) = (guest.connect(&server).await, format!("/players/{}", guest.id));
    let credentials = json!({ "email": "ada@example.com", "password": "a long password" });
    ok(server.put("/v1/me/password", &guest.token, credentials).await);
    ok(server.post("/v1/invites", &guest.token, json!({})).await);
    ok(server.define_board("laps", json!({ "kind": "best", "lowestFirst": true })).await);
    ok(server.score("laps", json!([{ "player": guest.id, "score": 61.5, "key": "lap-1" }])).await);
    let duel = server.beat(&mut stays, &mut leaves).await;
    server.claim_win(&guest, &server.ticket(&guest, "ogre").await, &[]).await;

    let export = server.admin_get(&format!("{path}/export")).await;
    assert_eq!(export["account"]["email"], "ada@example.com");
    assert_eq!(each(&export["matches"], "/origin"), json!(["server", "arena"]));
    assert_eq!(export["matches"][0]["ratingChange"], -162.31);
    assert_eq!(
        export["loadouts"][0]["loadout"]["consumables"],
        json!(["potion", "potion", "bomb"])
    );
    assert_contains(each(&export["standings"], "/score").to_string(), "61.5");
    assert!(!export.to_string().contains("argon2") && !export.to_string().contains("-61.5"));

    stays.queue("cards").await;
    leaves.queue("cards").await;
    leaves.expect("MatchStart").await;
    server.ticket(&guest, "ogre").await;
    assert_eq!(server.admin(Method::DELETE, &path, Value::Null).await.0, 204);
    leaves.expect_error("invalid_token").await;
    assert_eq!(leaves.expect_close().await, Some(4003));
    refused(server.get("/v1/me", &guest.token).await, 401, "invalid_token");
    refused(server.admin(Method::DELETE, &path, Value::Null).await, 404, "not_found");
    stays.expect("MatchStart").await;
    stays.play_out().await;

    // Whatever tables there are, so that a new one cannot be forgotten.
    let leftovers = format!(
        "SELECT string_agg(table_name, ' ') FROM information_schema.columns
        JOIN information_schema.tables USING (table_schema, table_name)
        WHERE table_schema = 'public' AND table_type = 'BASE TABLE' AND column_name IN ('player', 'host')
            AND query_to_xml(format('SELECT 1 FROM %I WHERE %I::text = ''{}''', table_name, column_name), true, true, '')::text <> ''",
        guest.id
    );
    assert_eq!(server.sql(&leftovers).await, "");
    assert_eq!(server.sql("SELECT count(*) FROM matches").await, "2");
    assert_eq!(server.board("cards").await["total"], 1);
    let replay = server.replay(duel["match"].as_str().unwrap(), &stays.guest).await;
    assert_eq!(replay["players"][1]["nickname"], "Deleted player");
    assert!(server.replay_file(replay.to_string()).0);
}
