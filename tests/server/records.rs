//! History, replays and `tiltyard replay`.

use crate::support::*;

#[tokio::test]
async fn history_pages_through_a_players_ended_matches_newest_first() {
    let server = Server::new().started().await;
    let (mut table, mut ids) = (Table::duel(&server).await, Vec::new());
    for _ in 0..3 {
        ids.insert(0, table.id());
        table.seats[0].concede().await;
        table.expect_all("MatchUpdate").await;
        table.expect_all("MatchEnd").await;
        table.queue("cards").await;
    }
    let token = &table.seats[0].guest.token;
    let listed = |page: &Value| -> Vec<_> {
        page["matches"].as_array().unwrap().iter().map(|entry| entry["match"].clone()).collect()
    };
    let first = server.get("/v1/matches?limit=2", token).await.1;
    assert_eq!(listed(&first), ids[..2]);
    assert_eq!(first["matches"][0]["reason"], "conceded");
    assert_contains(first["matches"][0]["players"][1]["nickname"].as_str().unwrap(), "Guest ");
    let path = format!("/v1/matches?limit=2&after={}", first["next"].as_str().unwrap());
    let second = server.get(&path, token).await.1;
    assert_eq!((listed(&second), &second["next"]), (vec![json!(ids[2])], &Value::Null));

    let stranger = server.guest().await;
    assert_eq!(server.get("/v1/matches", &stranger.token).await.1["matches"], json!([]));
}

#[tokio::test]
async fn a_replay_plays_without_a_server_and_fails_if_anything_in_it_is_changed() {
    let mut server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    let end = table.play_out().await;
    let replay = server.replay(&table.id(), &table.seats[0].guest).await;
    assert_eq!(replay["winner"], end["winner"]);
    assert_eq!(replay["inputs"].as_array().unwrap().len() as u64, table.seats[0].seq);
    server.kill();

    let pretty = serde_json::to_string_pretty(&replay).unwrap();
    let windows = format!("\u{FEFF}{}", pretty.replace('\n', "\r\n"));
    let powershell: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [replay.to_string().into_bytes(), windows.into_bytes(), powershell] {
        let (succeeded, output) = server.replay_file(saved);
        assert!(succeeded, "{output}");
        assert_contains(output, &format!("As recorded: seat {} ", end["winner"]));
    }

    let inputs = replay["inputs"].as_array().unwrap();
    let changes = [
        ("winner", json!(1 - end["winner"].as_u64().unwrap()), "the outcome differs"),
        ("reason", json!("voided"), "the outcome differs"),
        ("inputs", json!(inputs[..inputs.len() - 1]), "has not ended"),
        ("inputs", json!([&inputs[..], &inputs[..1]].concat()), "the match is over"),
        ("inputs", json!(inputs[1..]), "input 1 does not apply: it is not this seat's turn"),
        ("seed", json!("ab".repeat(32)), "does not apply"),
        ("version", json!("99"), r#"no rule version "99""#),
        ("mode", json!("chess"), r#"has no mode "chess""#),
        ("fighters", json!([]), "0 fighters for 2 seats"),
    ];
    for (field, value, cause) in changes {
        let mut changed = replay.clone();
        changed[field] = value;
        let (succeeded, output) = server.replay_file(changed.to_string());
        assert!(!succeeded, "{field}: {output}");
        assert_contains(output, cause);
    }
    assert_contains(server.replay_file("<html>").1, "is not a replay");
}

#[tokio::test]
async fn editing_content_changes_no_live_match_and_no_replay() {
    let mut server = Server::new();
    server.set_content(CONTENT);
    server.start().await;
    let mut table = Table::duel(&server).await;
    table.steps(4).await;
    let before = table.reconnect(&server).await;

    server.set_content(&CONTENT.replace("health = 20", "health = 5"));
    server.crash_and_restart().await;
    assert_eq!(table.reconnect(&server).await[0]["view"], before[0]["view"]);
    table.play_out().await;
    let guest = table.seats[0].guest.clone();
    assert!(server.replay_file(server.replay(&table.id(), &guest).await.to_string()).0);
    let old = format!("/v1/content/{}", before[0]["content"].as_str().unwrap());
    assert_eq!(server.get(&old, &guest.token).await.1["classes"][0]["specs"][0]["health"], 20);

    table.queue("cards").await;
    assert_eq!(table.seats[0].start["view"]["heroes"][0]["health"], 5);
}
