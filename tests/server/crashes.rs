//! The first promise: no crash ends a match or loses an acknowledged move.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use tiltyard_core::Rng;
use tokio::sync::watch;

use crate::support::*;

const PLAYERS: usize = 60;
const CRASHES: usize = 6;

/// What one player saw of one match.
#[derive(Default)]
struct Witnessed {
    seat: Value,
    /// By the seq that each move answered.
    sent: BTreeMap<u64, Value>,
    /// By seq, with the seat that each was by.
    updates: BTreeMap<u64, Value>,
    highest_seq: u64,
    end: Option<Value>,
}

/// A client as the protocol's docs describe one: it reconnects, resumes and resends.
struct Persistent {
    guest: Guest,
    rng: Rng,
    matches: BTreeMap<String, Witnessed>,
    unacknowledged: Option<Value>,
}

#[derive(Default)]
struct Progress {
    updates: u32,
    crashes_over: bool,
    busy_players: usize,
}

impl Persistent {
    /// Plays one duel after another, until the crashes are over and nobody is in one.
    async fn run(&mut self, address: &str, progress: &watch::Sender<Progress>) {
        let mut changes = progress.subscribe();
        loop {
            let mut socket = None;
            until("the server is back", async || {
                socket = Player::open(address, self.guest.clone()).await;
                socket.is_some()
            })
            .await;
            tokio::select! {
                () = self.stay(socket.unwrap(), progress) => {}
                _ = changes.wait_for(|now| now.crashes_over && now.busy_players == 0) => return,
            }
        }
    }

    async fn stay(&mut self, mut player: Player, progress: &watch::Sender<Progress>) {
        let live = self.matches.iter().filter(|(_, seen)| seen.end.is_none()).map(|(id, _)| id);
        let resume: Vec<_> = live.collect();
        let was_playing = !resume.is_empty();
        player.send("Hello", json!({ "token": self.guest.token, "resume": resume })).await;
        while let Some((event, data)) = player.receive().await {
            let mut is_free = event == "Welcome" && data["matches"] == json!([]) && !was_playing;
            let id = data["match"].as_str().unwrap_or_default().to_owned();
            match &*event {
                "MatchStart" => {
                    let seen = self.matches.entry(id).or_insert_with(|| {
                        progress.send_modify(|now| now.busy_players += 1);
                        Witnessed { seat: data["seat"].clone(), ..Witnessed::default() }
                    });
                    assert!(player.seq >= seen.highest_seq, "the match went back");
                    assert!(seen.end.is_none(), "an ended match came back");
                    seen.highest_seq = player.seq;
                    // Resent whether or not it was applied: the server must tell.
                    if let Some(request) = &self.unacknowledged {
                        player.send("Move", request.clone()).await;
                    }
                    self.unacknowledged.take_if(|request| request["seq"] != player.seq);
                }
                "MatchUpdate" => {
                    let seen = self.matches.get_mut(&id).unwrap();
                    assert!(seen.updates.insert(player.seq, data["by"].clone()).is_none());
                    seen.highest_seq = player.seq;
                    self.unacknowledged.take_if(|_| data["by"] == seen.seat);
                    progress.send_if_modified(|now| (now.updates += 1, now.updates % 16 == 0).1);
                }
                "MatchEnd" => {
                    // A match that began and was never heard of cannot end: its clock is too long.
                    let seen = self.matches.get_mut(&id).unwrap();
                    assert!(seen.end.replace(data).is_none(), "a second result");
                    (self.unacknowledged, player.legal, is_free) = (None, Vec::new(), true);
                    progress.send_modify(|now| now.busy_players -= 1);
                }
                // PostgreSQL may take longer to recover than a request waits for it.
                "Error" if data["code"] == "unavailable" => return,
                "Error" => assert!(
                    ["stale_move", "match_over"].contains(&data["code"].as_str().unwrap()),
                    "{data}"
                ),
                _ => {}
            }
            if is_free && !progress.borrow().crashes_over {
                player.send("QueueJoin", json!({ "mode": "cards" })).await;
            }
            if let (None, Some(r#move)) = (&self.unacknowledged, self.rng.pick(&player.legal)) {
                let seen = self.matches.get_mut(&player.id()).unwrap();
                seen.sent.insert(player.seq, r#move.clone());
                let request = json!({ "match": player.id(), "seq": player.seq, "move": r#move });
                self.unacknowledged = Some(request.clone());
                player.send("Move", request).await;
            }
        }
    }
}

/// Runs duels without pause, brings about `crash` at seeded moments, and checks what was stored.
async fn survives(seed: u32, mut crash: impl AsyncFnMut(&mut Server, usize)) {
    let server = Server::new().with("journal.snapshot_inputs", 7).with("log", "warn");
    let server = server.with("modes.cards.turn_ms", 600_000).with("modes.cards.grace_ms", 600_000);
    let (mut server, mut rng, mut players) =
        (server.started().await, Rng::mulberry32(seed), vec![]);
    for _ in 0..PLAYERS {
        let (guest, rng) = (server.guest().await, Rng::mulberry32(rng.next_u32()));
        players.push(Persistent { guest, rng, matches: BTreeMap::new(), unacknowledged: None });
    }
    let (address, progress) = (server.address.clone(), watch::Sender::new(Progress::default()));
    let crashes = async {
        for number in 0..=CRASHES {
            let moment = progress.borrow().updates + 200 + rng.below(3000);
            progress.subscribe().wait_for(|now| now.updates >= moment).await.unwrap();
            if number < CRASHES {
                crash(&mut server, number).await;
            }
        }
        progress.send_modify(|now| now.crashes_over = true);
    };
    tokio::join!(
        crashes,
        join_all(players.iter_mut().map(|player| player.run(&address, &progress)))
    );

    let mut replays = BTreeMap::new();
    for (id, seen) in players.iter().flat_map(|player| &player.matches) {
        if !replays.contains_key(id) {
            replays.insert(id, server.replay(id, &players[0].guest).await);
        }
        let (replay, end) = (&replays[id], seen.end.as_ref().unwrap());
        assert_eq!((&replay["places"], &replay["reason"]), (&end["places"], &json!("finished")));
        let inputs = replay["inputs"].as_array().unwrap();
        for (&seq, by) in &seen.updates {
            assert_eq!(&inputs[seq as usize - 1]["seat"], by, "{id}: update {seq} is not stored");
        }
        // Each move is there exactly once, at the place where it was made.
        let own = (0..).zip(inputs).filter(|(_, input)| input["seat"] == seen.seat);
        let stored: BTreeMap<_, _> = own.map(|(seq, input)| (seq, input["move"].clone())).collect();
        assert_eq!(stored, seen.sent, "{id}");
    }
    assert!(replays.len() > PLAYERS / 2);
    for replay in replays.values() {
        assert!(server.replay_file(replay.to_string()).0);
    }
    assert_eq!(server.sql("SELECT count(*) FROM results").await, replays.len().to_string());
    // Only a match that was paired as the players left can be live.
    assert_eq!(server.sql("SELECT count(*) FROM live_matches WHERE seq > 0").await, "0");
}

#[tokio::test]
async fn duels_under_load_survive_kill_9_of_the_server() {
    survives(1, async |server, number| {
        // Shards must find a thread however many there are.
        server.set("workers", 1 + number % 3);
        server.crash_and_restart().await;
    })
    .await;
}

#[tokio::test]
async fn duels_under_load_survive_kill_9_of_postgres() {
    survives(2, async |server, number| {
        let killed = server.postmaster().unwrap();
        match number % 2 {
            0 => server.kill_postgres(),
            _ => signal(killed, Signal::SIGKILL),
        }
        until("it is back", async || server.postmaster().is_some_and(|pid| pid != killed)).await;
        server.until_healthy().await;
    })
    .await;
}

#[tokio::test]
async fn duels_under_load_survive_both_being_killed_and_clean_restarts() {
    survives(3, async |server, number| {
        if number % 2 == 0 {
            server.kill_postgres();
            server.kill();
        } else {
            let status = server.terminate().await;
            assert!(status.success());
        }
        server.start().await;
    })
    .await;
}

#[tokio::test]
async fn a_duel_is_the_same_after_a_crash_with_a_snapshot_a_damaged_one_or_none() {
    for (snapshot_inputs, damage) in [(1000, false), (1, false), (4, false), (4, true)] {
        let mut server =
            Server::new().with("journal.snapshot_inputs", snapshot_inputs).started().await;
        let mut table = Table::duel(&server).await;
        table.steps(10).await;
        let before = table.reconnect(&server).await;
        let snapshot_seq = (10 / snapshot_inputs * snapshot_inputs).to_string();
        until("it is stored", async || {
            server.sql("SELECT seq FROM live_matches").await == snapshot_seq
        })
        .await;
        if damage {
            let altered = r#"replace(encode(snapshot, 'escape'), '"armour":', '"armour":1')"#;
            server
                .sql(&format!("UPDATE live_matches SET snapshot = decode({altered}, 'escape')"))
                .await;
        }
        server.crash_and_restart().await;

        for (before, after) in before.iter().zip(table.reconnect(&server).await) {
            for field in ["match", "seat", "players", "seq", "view", "legal"] {
                assert_eq!(after[field], before[field]);
            }
        }
        table.play_out().await;
        server.until_logged("match ended").await;
        assert_eq!(server.log().contains("snapshot passed over"), damage);
    }
}

#[tokio::test]
async fn the_journal_drops_what_snapshots_hold_and_nothing_else() {
    let mut server = Server::new().with("workers", 1).started().await;
    let mut slow = Table::duel(&server).await;
    slow.steps(3).await;
    let rows =
        async |server: &Server| server.sql("SELECT count(*) FROM journal WHERE batch <= 4").await;

    // Two trims' worth of other duels, each trim coming a second after the last.
    let mut busy = Table::duel(&server).await;
    let clock = std::time::Instant::now();
    while clock.elapsed().as_secs() < 2 {
        busy.play_out().await;
        busy.queue("cards").await;
    }
    assert_eq!(rows(&server).await, "3");

    server.set("journal.snapshot_ms", 1);
    server.crash_and_restart().await;
    busy.reconnect(&server).await;
    while rows(&server).await != "0" {
        assert!(clock.elapsed() < PATIENCE);
        busy.play_out().await;
        busy.queue("cards").await;
    }
    server.crash_and_restart().await;
    assert_eq!(slow.reconnect(&server).await[0]["seq"], 3);
    slow.play_out().await;
}

#[tokio::test]
async fn a_match_with_a_hole_in_its_journal_is_voided_not_rewound() {
    let mut server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    table.steps(3).await;
    server.sql("DELETE FROM journal WHERE batch = 3").await;
    server.crash_and_restart().await;
    let mut back = table.seats[0].guest.hello(&server, json!({ "resume": [table.id()] })).await;
    assert_eq!(back.expect("MatchEnd").await["reason"], "voided");
    server.until_logged("input 2 is missing").await;
}

#[tokio::test]
async fn a_snapshot_that_lacks_a_field_of_todays_state_is_passed_over() {
    let mut server = Server::of_test_games().with("journal.snapshot_inputs", 1).started().await;
    let mut table = Table::new(&server, "fragile", 2).await;
    table.steps(3).await;
    until("it is stored", async || server.sql("SELECT seq FROM live_matches").await == "3").await;
    let stored = hex::decode(server.sql("SELECT encode(snapshot, 'hex') FROM live_matches").await);
    let json = String::from_utf8(stored.unwrap().split_last_chunk::<4>().unwrap().0.to_vec());
    let older = json.unwrap().replace(r#""last":"Count","#, "");
    let older =
        hex::encode([older.as_bytes(), &crc32fast::hash(older.as_bytes()).to_le_bytes()].concat());
    server.sql(&format!("UPDATE live_matches SET snapshot = decode('{older}', 'hex')")).await;
    server.crash_and_restart().await;
    assert_eq!(table.reconnect(&server).await[0]["view"]["last"], "Count");
    server.until_logged("the state's type has changed").await;
}

#[tokio::test]
async fn a_build_that_cannot_read_live_content_voids_nothing_unless_told_to() {
    let mut server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    table.steps(3).await;
    server.sql("UPDATE contents SET body = replace(body, 'hand_limit', 'old_name')").await;
    server.kill();
    assert_contains(server.refusal(), "cannot play live matches of cards version 2: unknown field");

    server.set("void_unplayable_matches", true);
    server.start().await;
    server.until_logged("voiding a match").await;
    let mut back = table.seats[0].guest.hello(&server, json!({ "resume": [table.id()] })).await;
    assert_eq!(back.expect("MatchEnd").await["reason"], "voided");
}

#[tokio::test]
async fn one_worker_can_carry_the_shards_of_many() {
    let mut server = Server::new().with("workers", 32).started().await;
    let mut tables = Vec::new();
    for _ in 0..100 {
        tables.push(Table::duel(&server).await);
    }
    server.set("workers", 1);
    server.crash_and_restart().await;
    for table in &mut tables {
        table.reconnect(&server).await;
        table.step().await;
    }
    let connections =
        "SELECT count(*) <= 9 FROM pg_stat_activity WHERE application_name = 'tiltyard'";
    assert_eq!(server.sql(connections).await, "t");
}
