//! Belongings, loadouts, and the consumables that matches use up.

use futures_util::future::join_all;

use crate::support::*;

/// A duel whose first seat, whichever player has it, is about to play. Both bring their loadouts.
async fn duel_of(server: &Server, guests: [&Guest; 2]) -> Table {
    let seats = join_all(guests.map(|guest| guest.connect(server))).await;
    let mut table = Table { seats };
    table.queue("cards").await;
    table.steps(2).await;
    table
}

#[tokio::test]
async fn a_fighter_is_built_from_what_the_server_stores() {
    let server = Server::of_small_content().started().await;
    let (guest, wish) = (server.guest().await, loadout_with(&["sword", "tabard"], &[]));
    let refusal =
        async || refused(server.save_loadout(&guest, wish.clone()).await, 400, "invalid_loadout");
    assert_eq!(refusal().await, "you do not have `sword`");
    server.grant(&guest, json!({ "sword": 1, "tabard": 1 })).await;
    assert_eq!(refusal().await, "`sword` needs level 2");
    assert_eq!(ok(server.get("/v1/loadouts/cards", &guest.token).await), Value::Null);

    ok(server.admin(Method::PATCH, &format!("/players/{}", guest.id), json!({ "level": 3 })).await);
    let saved = ok(server.save_loadout(&guest, wish.clone()).await);
    let stats = json!({ "health": 28, "armour": 0, "strength": 50, "resilience": 30 });
    assert_eq!(
        saved["fighter"],
        json!({ "type": "Player", "loadout": wish, "level": 3, "stats": stats })
    );
    assert_eq!(ok(server.get("/v1/loadouts/cards", &guest.token).await), saved);
    assert_eq!(server.ticket(&guest, "dummy").await["fighters"][0], saved["fighter"]);

    let table = duel_of(&server, [&guest, &server.guest().await]).await;
    let own = table.seats.iter().position(|player| player.guest.id == guest.id).unwrap();
    let heroes = &table.seats[0].start["view"]["heroes"];
    assert_eq!(
        [&heroes[own]["health"], &heroes[own]["resilience"], &heroes[1 - own]["health"]],
        [28, 30, 20]
    );
}

#[tokio::test]
async fn a_client_cannot_name_its_own_level_or_stats_or_items() {
    let server = Server::of_small_content().started().await;
    let mut player = server.player().await;
    let with = |field: &str, value| json!({ "spec": "squire", "race": "human", field: value });
    for wish in
        [with("level", json!(10)), with("stats", json!({})), with("consumables", json!(["bomb"]))]
    {
        refused(server.save_loadout(&player.guest, wish.clone()).await, 400, "invalid_loadout");
        player.send("QueueJoin", json!({ "mode": "cards", "loadout": wish })).await;
        player.expect_error("invalid_loadout").await;
    }
}

#[tokio::test]
async fn a_grant_is_checked_and_counts_once_for_each_key() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let path = format!("/players/{}/items", guest.id);
    let grant = |body| server.admin(Method::POST, &path, body);
    let keys = ["a", "b"].repeat(5).into_iter();
    let answers =
        join_all(keys.map(|key| grant(json!({ "items": { "potion": 2 }, "key": key })))).await;
    assert!(answers.iter().all(|(status, _)| *status == 200));

    refused(grant(json!({ "items": { "potion": 1, "poton": 1 } })).await, 400, "unknown_item");
    for bad in [
        json!({ "items": { "potion": 0 } }),
        json!({ "items": { "potion": -1 } }),
        json!({ "items": {}, "key": "\0" }),
    ] {
        refused(grant(bad).await, 400, "malformed");
    }
    refused(
        server.admin(Method::POST, "/players/999/items", json!({ "items": { "bomb": 1 } })).await,
        404,
        "not_found",
    );
    let by_player = server
        .call(
            Method::POST,
            &format!("/admin/v1{path}"),
            &guest.token,
            r#"{"items":{"bomb":1}}"#.into(),
        )
        .await;
    refused(by_player, 401, "invalid_token");
    let belongings = server.admin_get(&format!("/players/{}/belongings", guest.id)).await;
    assert_eq!(belongings, json!({ "level": 1, "items": { "potion": 4 }, "reserved": {} }));
    assert_eq!(server.sql("SELECT count(*) FROM items").await, "1");
}

#[tokio::test]
async fn a_duel_spends_what_was_used_and_gives_back_the_rest_across_a_crash() {
    let mut server = Server::of_small_content().started().await;
    let carried = ["potion", "potion", "bomb"];
    let guests = [server.guest_carrying(&carried).await, server.guest_carrying(&carried).await];
    let mut table = duel_of(&server, guests.each_ref()).await;
    assert_eq!(server.items(&guests[0]).await, json!({}));
    for item in [0, 1] {
        server.crash_and_restart().await;
        table.reconnect(&server).await;
        table.seats[0].send_move(json!({ "type": "Consumable", "item": item })).await;
        table.expect_all("MatchUpdate").await;
    }
    assert_eq!(table.expect_all("MatchEnd").await[0]["winner"], 0);
    let [winner, loser] = [0, 1].map(|seat| &table.seats[seat].guest);
    assert_eq!(server.items(winner).await, json!({ "potion": 1 }));
    assert_eq!(server.items(loser).await, json!({ "potion": 2, "bomb": 1 }));

    // The saved loadout goes without what is gone, until there is more.
    let carrying = async || {
        ok(server.get("/v1/loadouts/cards", &winner.token).await)["loadout"]["consumables"].take()
    };
    assert_eq!(carrying().await, json!(["potion"]));
    server.grant(winner, json!({ "bomb": 5 })).await;
    assert_eq!(carrying().await, json!(["potion", "bomb"]));
}

#[tokio::test]
async fn one_consumable_is_never_in_two_fights() {
    let server = Server::of_small_content().started().await;
    let (guest, other) =
        (server.guest_carrying(&["bomb"]).await, server.guest_carrying(&["potion"]).await);
    let mut table =
        Table { seats: vec![guest.connect(&server).await, other.connect(&server).await] };

    // The ticket takes the bomb from under a fighter who is already waiting with it.
    table.seats[0].queue("cards").await;
    let ticket = server.ticket(&guest, "dummy").await;
    assert_eq!(ticket["fighters"][0]["loadout"]["consumables"], json!(["bomb"]));
    table.seats[1].queue("cards").await;
    assert_contains(
        table.seats[0].expect_error("match_not_started").await,
        "no longer have `bomb`",
    );
    assert_eq!(server.items(&other).await, json!({ "potion": 1 }));

    // The other player has stayed in the queue.
    table.seats[0].queue("cards").await;
    table.expect_all("MatchStart").await;
    table.seats.sort_by_key(|player| player.start["seat"].as_u64());
    let own = table.seats.iter().position(|player| player.guest.id == guest.id).unwrap();
    assert_eq!(table.seats[0].start["view"]["heroes"][own]["consumables"], json!([]));
    assert_eq!(
        ok(server.submit(&guest, &ticket, server.play(&ticket)).await)["used"],
        json!(["bomb"])
    );
    assert_eq!(server.items(&guest).await, json!({}));

    // And the other way round.
    assert_eq!(
        server.ticket(&other, "dummy").await["fighters"][0]["loadout"]["consumables"],
        json!([])
    );
}

#[tokio::test]
async fn a_loadout_keeps_a_consumable_that_is_only_reserved() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest_carrying(&["bomb"]).await;
    server.ticket(&guest, "dummy").await;
    let belongings = ok(server.get("/v1/belongings", &guest.token).await);
    assert_eq!(belongings, json!({ "level": 1, "items": {}, "reserved": { "bomb": 1 } }));
    let read = ok(server.get("/v1/loadouts/cards", &guest.token).await)["loadout"].take();
    assert_eq!(read, loadout_with(&[], &["bomb"]));
    ok(server.save_loadout(&guest, read).await);
}

#[tokio::test]
async fn a_bot_that_stands_in_for_a_player_leaves_their_consumables_alone() {
    let server = Server::of_small_content().with("modes.cards.grace_ms", 0);
    let server = server.with("modes.cards.bot_move_ms", 0).started().await;
    let (gone, staying) = (server.guest_carrying(&["bomb"]).await, server.guest().await);
    let mut table = duel_of(&server, [&gone, &staying]).await;
    table.seats.retain(|player| player.guest.id == staying.id);
    table.seats[0].play_out().await;
    assert_eq!(server.items(&gone).await, json!({ "bomb": 1 }));
}

#[tokio::test]
async fn a_voided_duel_gives_everything_back() {
    let mut server = Server::of_small_content().started().await;
    let guests =
        [server.guest_carrying(&["potion"]).await, server.guest_carrying(&["potion"]).await];
    let mut table = duel_of(&server, guests.each_ref()).await;
    table.seats[0].send_move(json!({ "type": "Consumable", "item": 0 })).await;
    table.expect_all("MatchUpdate").await;
    server.sql("UPDATE matches SET fighters = '[]'").await;
    server.crash_and_restart().await;
    for guest in &guests {
        until("it is back", async || server.items(guest).await == json!({ "potion": 1 })).await;
    }
}

#[tokio::test]
async fn a_loadout_that_new_content_breaks_is_named_and_met_by_nobody() {
    let mut server = Server::of_small_content().started().await;
    let guest = server.guest_carrying(&[]).await;
    server.set_content(&CONTENT.replace("squire", "page"));
    server.crash_and_restart().await;
    let refusal = refused(server.ask_ticket(&guest, json!({})).await, 400, "invalid_loadout");
    assert_eq!(
        refusal,
        "your saved loadout no longer fits: there is no specialisation `squire` among [page]"
    );
    assert_eq!(
        ok(server.ask_ticket(&server.guest().await, json!({})).await)["opponent"]["rival"],
        Value::Null
    );
}
