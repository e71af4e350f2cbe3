//! `tiltyard check` and `tiltyard simulate`.

use std::fs;
use std::process::Command;

use crate::support::*;

fn simulate(server: &Server, flags: &[&str]) -> String {
    let output = Command::new(&server.program).arg("simulate").args(flags).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn simulate_json(server: &Server, flags: &[&str]) -> Value {
    serde_json::from_str(&simulate(server, &[flags, &["--json"]].concat())).unwrap()
}

#[test]
fn check_names_file_line_and_cause_however_the_file_was_saved() {
    let server = Server::new();
    let cases = [
        ("cost = 1,", "cost = -1,", ":6:54: invalid value: integer `-1`, expected u8"),
        (r#"do = "mana""#, r#"do = "manna""#, ":5:71: unknown variant `manna`"),
        ("hand_limit", "hand_limt", ":21:1: unknown field `hand_limt`"),
        ("rating = 500\n", "", ":75:1: missing field `rating`"),
        ("deck_size = 20", "deck_size = 20 20", ":19:13: "),
        ("deck = { strike", "deck = { stroke", ":34:19: there is no card `stroke`"),
        ("yawn = 2 ", "yawn = 3 ", ":33:86: `squire` has 21 cards with its class's, instead of 20"),
        (r#"["dummy", "dummy"]"#, "[\n  'dummy',\n  'mummy',\n]", ":84:3: there is no NPC `mummy`"),
        ("level = 2,", "cooldown = 2,", ":10:66: `sword`: `active` and a `cooldown`"),
    ];
    for (good, bad, report) in cases {
        let text = CONTENT.replacen(good, bad, 1);
        for saved in [format!("\u{FEFF}{}", text.replace('\n', "\r\n")), text] {
            let (succeeded, output) = server.run_on_file("check", saved);
            assert!(
                !succeeded && output.contains(server.path("check").to_str().unwrap()),
                "{output}"
            );
            assert_contains(output, report);
        }
    }
    assert_eq!(
        server.run_on_file("check", CONTENT.replace("yawn = ", "yarn = ")).1.lines().count(),
        3
    );
    assert!(server.run_on_file("check", CONTENT).0);
}

#[test]
fn each_specialisation_wins_40_to_60_percent_of_5400_duels_and_mirrors_are_even() {
    let server = Server::new();
    let page = server.path("balance.html");
    let balance = simulate_json(&server, &["--html", page.to_str().unwrap()]);
    let matchups = balance["matchups"].as_array().unwrap();
    assert_eq!((&balance["duels"], matchups.len()), (&json!(5400), 900));
    let count = |matchup: &Value, field: &str| matchup[field].as_u64().unwrap();
    for (at, row) in matchups.chunks(30).enumerate() {
        let wins: u64 = row.iter().map(|matchup| count(matchup, "a_wins")).sum();
        assert!((72..=108).contains(&wins), "{} wins {wins} of 180", row[0]["a"]);
        assert!(row.iter().all(|matchup| count(matchup, "a_wins") + count(matchup, "b_wins") == 6));
        assert!(row[at]["a"] == row[at]["b"] && row[at]["a_wins"] == 3, "{}", row[at]);
        let reported = balance["overall"][at]["win_rate"].as_f64().unwrap();
        assert!((reported - wins as f64 / 180.0).abs() < 1e-9);
    }
    assert_eq!(fs::read_to_string(page).unwrap().matches(" title=").count(), 900);
}

#[test]
fn simulate_shows_a_lopsided_pairing_and_keeps_names_as_text() {
    let server = Server::new();
    let giant = r#"specs = [{ id = "<b>giant", name = "", blurb = "", art = "", health = 900, deck = { yawn = 2 } }, "#;
    let [content, page] =
        ["mine.toml", "page.html"].map(|name| server.path(name).display().to_string());
    fs::write(&content, CONTENT.replace("specs = [", giant)).unwrap();

    let table = simulate(&server, &["--content", &content, "--seeds", "5", "--html", &page]);
    assert_contains(
        &table,
        " 1. <b>giant    75.0  50 100\n 2. squire      25.0   0  50\n\n40 duels",
    );
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("&lt;b&gt;giant") && !page.contains("<b>"));

    let encounters = simulate_json(&server, &["--content", &content, "--encounters"]);
    let wins = [0, 1].map(|at| &encounters["encounters"][at]["wins"]);
    assert_eq!(wins, [6, 0]);
}

#[test]
fn simulate_plays_any_game_and_any_rule_version() {
    let server = Server::of_test_games();
    let auction = &simulate_json(&server, &["--mode", "auction", "--seeds", "50"])["matchups"][0];
    assert!(
        auction["a_wins"] == auction["b_wins"] && auction["a_wins"] != 0 && auction["draws"] != 0
    );

    let [old, new] = ["1", "2"]
        .map(|version| simulate_json(&Server::new(), &["--seeds", "1", "--rule-version", version]));
    assert_ne!(old["matchups"], new["matchups"]);
}
