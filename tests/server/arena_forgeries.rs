//! What a modified client can and cannot get.

use serde_json::from_value;
use tiltyard_core::Rng;

use crate::support::*;

fn moves_of(result: &Value) -> Vec<Value> {
    from_value(result["moves"].clone()).unwrap()
}

fn drink(item: u8) -> Value {
    json!({ "type": "Consumable", "item": item })
}

#[track_caller]
fn assert_lost(answer: &Value, reason: &str) {
    assert_eq!((&answer["won"], &answer["reason"]), (&json!(false), &json!(reason)), "{answer}");
    assert!(answer["ratingChange"].as_f64() < Some(0.0));
}

#[tokio::test]
async fn a_claimed_win_needs_the_finishing_blow() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    for kept in [|_| 0, |all| all / 2, |all| all - 1] {
        let ticket = server.ticket(&guest, "dummy").await;
        let moves = moves_of(&server.play(&ticket));
        let kept: fn(usize) -> usize = kept;
        assert_lost(
            &server.claim_win(&guest, &ticket, &moves[..kept(moves.len())]).await,
            "abandoned",
        );
    }
    let ticket = server.ticket(&guest, "ogre").await;
    assert_lost(
        &server.claim_win(&guest, &ticket, &moves_of(&server.play(&ticket))).await,
        "finished",
    );
    assert_eq!(server.anti_cheat_log().await.len(), 4);
}

#[tokio::test]
async fn a_win_counts_even_if_the_client_denies_it() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let ticket = server.ticket(&guest, "dummy").await;
    let mut result = server.play(&ticket);
    result["won"] = json!(false);
    assert_eq!(ok(server.submit(&guest, &ticket, result).await)["won"], true);
}

#[tokio::test]
async fn fighters_content_and_seed_are_the_servers_whatever_the_client_played_with() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let forgeries = [
        ("/fighters/0/stats", json!({ "health": 60_000, "strength": 255 })),
        ("/fighters/1/npc", json!("dummy")),
        ("/content/npcs/1/stats/health", json!(1)),
        ("/content/cards/1/effects/0", json!({ "do": "damage", "amount": 255, "hits": 9 })),
    ];
    for (path, value) in forgeries {
        let mut ticket = server.ticket(&guest, "ogre").await;
        *ticket.pointer_mut(path).unwrap() = value;
        let mut result = server.play(&ticket);
        assert_eq!(result["won"], true, "{path}");
        for field in ["fighters", "content", "seed"] {
            result[field] = ticket[field].clone();
        }
        assert_eq!(ok(server.submit(&guest, &ticket, result).await)["won"], false, "{path}");
        let entry = &server.anti_cheat_log().await[0];
        assert!(entry["match"] == ticket["match"] && entry["divergedAt"].is_u64(), "{entry}");
    }

    let asked = json!({ "encounter": "ogre", "seed": 1, "fighters": [], "verification": "off" });
    let mut ticket = ok(server.ask_ticket(&guest, asked).await);
    assert!(ticket["seed"] != 1 && ticket["verification"] == "enforce");
    ticket["seed"] = json!(1);
    ok(server.submit(&guest, &ticket, server.play(&ticket)).await);
    let entry = &server.anti_cheat_log().await[0];
    assert_eq!((&entry["match"], &entry["divergedAt"]), (&ticket["match"], &json!(0)));
}

#[tokio::test]
async fn an_item_must_be_carried_and_does_only_what_the_catalogue_says() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest_carrying(&["potion"]).await;
    server.grant(&guest, json!({ "bomb": 1 })).await;
    let boosted =
        json!({ "type": "Consumable", "item": 0, "effects": [{ "do": "damage", "amount": 99 }] });
    let sword = json!({ "type": "ActiveItem", "item": 0 });
    let moves = [end_turns(0), vec![drink(1), boosted, sword, drink(0), drink(0)]].concat();

    let answer = server.claim_win(&guest, &server.ticket(&guest, "dummy").await, &moves).await;
    assert_lost(&answer, "abandoned");
    let causes = [
        (1, "do not carry"),
        (2, "unknown field `effects`"),
        (3, "not your active item"),
        (5, "do not carry"),
    ];
    assert_eq!(answer["illegal"].as_array().unwrap().len(), causes.len());
    for (note, (index, cause)) in answer["illegal"].as_array().unwrap().iter().zip(causes) {
        assert!(
            note["index"] == index && note["reason"].as_str().unwrap().contains(cause),
            "{note}"
        );
    }
    assert_eq!(
        (&answer["used"], server.items(&guest).await),
        (&json!(["potion"]), json!({ "bomb": 1 }))
    );
}

#[tokio::test]
async fn the_client_cannot_move_for_the_ai() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let pass = json!({ "seat": 1, "cause": "bot", "move": { "type": "EndTurn" } });
    let concede = json!({ "seat": 1, "cause": "concede" });
    let moves: Vec<_> =
        end_turns(9).into_iter().flat_map(|own| [own, pass.clone(), concede.clone()]).collect();
    let ticket = server.ticket(&guest, "ogre").await;
    assert_lost(&server.claim_win(&guest, &ticket, &moves).await, "finished");

    // Nor does a replay pass in which the AI has been made to hold back.
    let ticket = server.ticket(&guest, "ogre").await;
    server.claim_win(&guest, &ticket, &end_turns(1)).await;
    let mut replay = server.replay_of(&ticket).await;
    replay["inputs"].as_array_mut().unwrap().retain(|input| input["move"]["type"] != "Power");
    let (succeeded, output) = server.replay_file(replay.to_string());
    assert!(!succeeded && output.contains("where the arena has"), "{output}");
}

#[tokio::test]
async fn illegal_moves_are_noted_and_late_ones_ignored_and_2000_count() {
    let server = Server::of_small_content().started().await;
    let guest = server.guest().await;
    let junk = json!({ "type": "Play", "card": 999 });
    for (length, won) in [(2000, true), (2001, false)] {
        let ticket = server.ticket(&guest, "dummy").await;
        let winning = moves_of(&server.play(&ticket));
        let padding = vec![junk.clone(); length - winning.len()];
        let moves = [&padding[..], &winning, &end_turns(3000)].concat();
        let answer = server.claim_win(&guest, &ticket, &moves).await;
        assert_eq!(
            (&answer["won"], answer["illegal"].as_array().unwrap().len()),
            (&json!(won), padding.len())
        );

        let replay = server.replay_of(&ticket).await;
        assert_eq!(replay["illegal"], answer["illegal"]);
        assert_contains(
            server.replay_file(replay.to_string()).1,
            "Move 7 of the client's log changed nothing",
        );
    }
}

#[tokio::test]
async fn a_ticket_belongs_to_one_player_and_a_log_to_one_ticket() {
    let server = Server::of_small_content().started().await;
    let (owner, thief) = (server.guest_carrying(&["bomb"]).await, server.guest().await);
    let (ticket, thiefs) =
        (server.ticket(&owner, "dummy").await, server.ticket(&thief, "dummy").await);
    let result = server.play(&ticket);
    refused(server.submit(&thief, &ticket, &result).await, 404, "not_found");
    refused(server.submit(&Guest::default(), &ticket, &result).await, 401, "invalid_token");
    assert_eq!(ok(server.submit(&owner, &ticket, &result).await)["used"], json!(["bomb"]));
    refused(server.submit(&thief, &ticket, &result).await, 404, "not_found");
    assert_lost(&ok(server.submit(&thief, &thiefs, &result).await), "abandoned");
}

#[tokio::test]
async fn shadow_logs_and_off_does_not_and_a_ticket_keeps_the_mode_that_it_was_issued_in() {
    let mut server = Server::of_small_content();
    let mut issued = Vec::new();
    for verification in ["", "shadow", "off"] {
        server.set("modes.cards.arena_verification", verification);
        server.start().await;
        let guest = server.guest().await;
        issued.push((server.ticket(&guest, "ogre").await, guest));
        server.kill();
    }
    server.start().await;
    for ((ticket, guest), won) in issued.iter().zip([false, true, true]).rev() {
        let result = json!({ "version": "9.9", "moves": end_turns(5), "won": true, "hashes": [7] });
        let answer = ok(server.submit(guest, ticket, result).await);
        assert_eq!(
            (&answer["won"], answer["ratingChange"].as_f64() > Some(0.0)),
            (&json!(won), won)
        );
        let (succeeded, output) = server.replay_file(server.replay_of(ticket).await.to_string());
        assert!(succeeded && output.contains("counted as a win") == won, "{output}");
    }

    let page = server.admin_get("/anti-cheat?limit=1").await;
    let rest =
        server.admin_get(&format!("/anti-cheat?after={}", page["next"].as_str().unwrap())).await;
    for (page, (at, verification)) in [page, rest].iter().zip([(0, "enforce"), (1, "shadow")]) {
        let [entry] = &page["entries"].as_array().unwrap()[..] else { panic!("{page}") };
        let (ticket, guest) = &issued[at];
        let expected = json!({
            "match": ticket["match"], "player": { "id": guest.id, "nickname": entry["player"]["nickname"], "avatar": null },
            "mode": "cards", "verification": verification, "version": "2", "clientVersion": "9.9",
            "claimedWon": true, "replayedWon": false, "divergedAt": 0, "at": entry["at"],
        });
        assert_eq!(*entry, expected);
    }
    refused(server.get("/admin/v1/anti-cheat", &issued[0].1.token).await, 401, "invalid_token");
}

/// Any JSON, with a leaning towards what moves are made of.
fn any_json(rng: &mut Rng, depth: u32) -> Value {
    let words =
        ["type", "card", "item", "target", "replace", "Play", "Mulligan", "EndTurn", "\0", "'"];
    match rng.below(if depth == 0 { 4 } else { 8 }) {
        0 => json!(rng.pick(&words)),
        1 => json!(rng.below(4)),
        2 => rng.pick(&[json!(null), json!(-1), json!(1e300), json!(u64::MAX)]).unwrap().clone(),
        3 => end_turns(1).swap_remove(rng.below(2) as usize),
        4 => (0..rng.below(4)).map(|_| any_json(rng, depth - 1)).collect(),
        5 => json!({ "type": "Play", "card": any_json(rng, 0) }),
        _ => (0..rng.below(4))
            .map(|_| (*rng.pick(&words).unwrap(), any_json(rng, depth - 1)))
            .collect(),
    }
}

#[tokio::test]
async fn no_log_fails_the_verifier() {
    let server = Server::of_small_content().started().await;
    let (guest, mut rng) = (server.guest().await, Rng::mulberry32(1));
    let random =
        (0..60).map(|_| (0..rng.below(300)).map(|_| any_json(&mut rng, 3)).collect::<Value>());
    let deep = format!("[{}{}]", "[".repeat(200_000), "]".repeat(200_000));
    let long = json!(vec![json!({ "type": "\0".repeat(35) }); 2000]).to_string();
    for moves in random.map(|moves| moves.to_string()).chain([deep, long]) {
        let ticket = server.ticket(&guest, "ogre").await;
        let result = format!(r#"{{"version":"\u0000'","won":true,"moves":{moves}}}"#);
        let answer = ok(server.submit(&guest, &ticket, result).await);
        assert!(answer["won"] == false && answer["reason"] != "voided", "{answer}");
        assert!(answer.to_string().len() < 100_000);
    }
    assert_eq!(server.anti_cheat_log().await[0]["clientVersion"], r"\0\'");
}
