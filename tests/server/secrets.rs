//! What a seat or a spectator must never be told.

use std::collections::BTreeSet;

use tiltyard_cards::{CardId, Cards, Content, Fighter, Move, State};
use tiltyard_core::{Input, Seat, Seed, TurnGame};

use crate::support::*;

/// Card ids from here up are no other number in a frame, so one can be found wherever it hides.
const FIRST_SECRET: u64 = 1000;

/// The shipped rules, with two classes whose 60 cards each have an id of their own.
fn traceable_content() -> String {
    let card = |id: String| {
        let effects = r#"[{ do = "damage", amount = 2 }]"#;
        format!(r#"{{ id = "{id}", name = "", art = "", cost = 1, effects = {effects} }}"#)
    };
    let cards: Vec<_> = (0..FIRST_SECRET + 60).map(|number| card(format!("c{number}"))).collect();
    let class = |id: &str, from: u64| {
        let deck: Vec<_> = (from..from + 30).map(|number| format!("c{number} = 1")).collect();
        let spec = format!(
            r#"{{ id = "{id}", name = "", blurb = "", art = "", health = 40, deck = {{}} }}"#
        );
        let (power, deck) = (card("power".into()), deck.join(", "));
        format!(
            r#"{{ id = "{id}", name = "", blurb = "", art = "", power = {power}, deck = {{ {deck} }}, specs = [{spec}] }}"#
        )
    };
    let rules = r#"deck_size = 30, opening_hands = [3, 4], hand_limit = 10, max_crystals = 10, second_side_card = "c0", max_level = 1, health_per_level = 0"#;
    let race = format!(
        r#"{{ id = "r", name = "", blurb = "", art = "", ability = {} }}"#,
        card("r".into())
    );
    let classes = [class("a", FIRST_SECRET), class("b", FIRST_SECRET + 30)].join(",");
    format!(
        "rules = {{ {rules} }}\nraces = [{race}]\nclasses = [{classes}]\ncards = [{}]",
        cards.join(",\n")
    )
}

fn cards_in(value: &Value, found: &mut BTreeSet<u64>) {
    match value {
        Value::Number(number) => found.extend(number.as_u64().filter(|&n| n >= FIRST_SECRET)),
        Value::Array(items) => items.iter().for_each(|item| cards_in(item, found)),
        Value::Object(fields) => {
            let others = ["ms", "waitedMs", "rating", "range"];
            let numbered = fields.iter().filter(|(name, _)| !others.contains(&name.as_str()));
            numbered.for_each(|(_, item)| cards_in(item, found));
        }
        _ => {}
    }
}

/// For each seq, the cards that `seat` has held or that have left the game in plain sight.
fn known_cards(replay: &Value, seat: Option<Seat>) -> Vec<BTreeSet<u64>> {
    fn field<T: serde::de::DeserializeOwned>(replay: &Value, name: &str) -> T {
        serde_json::from_value(replay[name].clone()).unwrap()
    }
    let game = Cards::new("2", field::<Content>(replay, "content")).unwrap();
    let fighters: Vec<Fighter> = field(replay, "fighters");
    let mut state = game.setup(&fighters, field::<Seed>(replay, "seed").rng()).unwrap();
    let mut known = BTreeSet::new();
    let mut learn = |state: &State| {
        let hands = Seat::all(2).zip(&state.hands).filter(|&(holder, _)| Some(holder) != seat);
        let hidden: Vec<_> =
            hands.map(|(_, hand)| hand).chain(&state.decks).flatten().copied().collect();
        let open =
            (FIRST_SECRET..FIRST_SECRET + 60).filter(|&n| !hidden.contains(&CardId(n as u16)));
        known.extend(open);
        known.clone()
    };
    let mut by_seq = vec![learn(&state)];
    for input in field::<Vec<Input<Move>>>(replay, "inputs") {
        game.apply(&mut state, input.seat, &input.r#move.unwrap(), &mut Vec::new()).unwrap();
        by_seq.push(learn(&state));
    }
    by_seq
}

#[tokio::test]
async fn no_frame_holds_the_other_hand_the_deck_order_or_the_seed() {
    let mut server = Server::new();
    server.set_content(&traceable_content());
    server.start().await;

    let mut table = Table { seats: Vec::new() };
    for spec in ["a", "b"] {
        let mut player = server.player().await;
        player
            .send("QueueJoin", json!({ "mode": "cards", "loadout": { "spec": spec, "race": "r" } }))
            .await;
        player.expect("Queued").await;
        table.seats.push(player);
    }
    table.expect_all("MatchStart").await;
    table.seats.sort_by_key(|player| player.start["seat"].as_u64());
    let (status, live) = server
        .get(&format!("/v1/matches/{}/replay", table.id()), &table.seats[0].guest.token)
        .await;
    assert_eq!((status, &live["error"]["code"]), (409, &json!("match_live")));

    let mut spectator = server.player().await;
    spectator.send("Watch", json!({ "match": table.id() })).await;
    spectator.expect("WatchStart").await;

    // Updates with and without views, a start in mid-duel, and refusals.
    table.steps(12).await;
    for player in &mut table.seats {
        let mut back = player.guest.hello(&server, json!({ "views": true })).await;
        back.expect("MatchStart").await;
        back.send_move(json!({ "type": "Play", "card": 1 })).await;
        back.expect("Error").await;
        back.frames.splice(..0, player.frames.drain(..));
        *player = back;
    }
    table.play_out().await;
    spectator.skip_to("WatchEnd").await;

    let replay = server.replay(&table.id(), &table.seats[0].guest).await;
    let seed = replay["seed"].as_str().unwrap();
    assert!(!server.log().contains(seed));
    for (seat, player) in Seat::all(2).map(Some).zip(&table.seats).chain([(None, &spectator)]) {
        let (known, mut seq, mut seen) = (known_cards(&replay, seat), 0, BTreeSet::new());
        for frame in &player.frames {
            let message: Value = serde_json::from_str(frame).unwrap();
            seq = message["data"]["seq"].as_u64().map_or(seq, |seq| seq as usize);
            cards_in(&message, &mut seen);
            assert!(seen.is_subset(&known[seq]), "a hidden card is in {frame}");
            assert!(!frame.contains(seed) && !frame.contains("seed"), "{frame}");
        }
        assert_eq!(seen, known[seq], "the search finds every card that the seat may know");
    }
}
