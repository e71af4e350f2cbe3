//! Stored fights of each rule version and kind, with every event that each must give for ever.
//!
//! If one fails, a change has altered old matches: it needs a new rule version instead. To add a
//! fight, save its replay in `tests/replays`, and run this with `RECORD=1`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, from_str, to_string};
use tiltyard_actors::protocol::Replay;
use tiltyard_cards::{Cards, Content, Event, Fighter, Move};
use tiltyard_core::{Match, Seat, TurnGame};

type CardReplay = Replay<Content, Fighter, Move>;

fn replays() -> impl Iterator<Item = (PathBuf, CardReplay)> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replays")).unwrap();
    let paths = folder.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "json")).map(|path| {
        let replay = from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        (path, replay)
    })
}

/// One line of JSON for each event, after the number of its input. Secret ones are shown in full.
fn events(replay: CardReplay) -> Vec<String> {
    let game = Cards::new(&replay.summary.version, replay.content).unwrap();
    let mut fight = Match::start(&game, &replay.fighters, replay.seed.rng()).unwrap();
    let mut lines = Vec::new();
    let replayed = fight.replay(&game, &replay.inputs, |fight, _, events| {
        for event in events {
            let viewer = match *event {
                Event::Drew { seat, .. } | Event::Returned { seat, .. } => seat,
                Event::Public(_) => Seat(0),
            };
            lines.push(format!("{} {}", fight.seq(), to_string(&game.see(event, viewer)).unwrap()));
        }
    });
    lines.extend(replayed.err().map(|divergence| divergence.to_string()));
    lines
}

#[test]
fn every_event_is_as_recorded() {
    for (path, replay) in replays() {
        let (now, file) = (events(replay), path.with_extension("events"));
        if env::var_os("RECORD").is_some() && !file.exists() {
            fs::write(&file, now.join("\n") + "\n").unwrap();
        }
        let recorded = fs::read_to_string(&file).unwrap();
        for (number, (now, recorded)) in (1..).zip(now.iter().zip(recorded.lines())) {
            assert_eq!(now, recorded, "{}:{number}", file.display());
        }
        assert_eq!(now.len(), recorded.lines().count(), "{}", file.display());
    }
}

/// For an arena fight, this also has the AI choose each of its moves again.
#[test]
fn the_program_replays_each_to_its_recorded_end() {
    for (path, _) in replays() {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
        let output = command.args(["replay", "--quiet"]).arg(&path).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn each_version_has_each_kind_of_fight_and_of_event() {
    for version in Cards::VERSIONS {
        let (mut fights, mut event_types) = (BTreeSet::new(), BTreeSet::new());
        for (_, replay) in replays().filter(|(_, replay)| replay.summary.version == *version) {
            fights.insert(match (&replay.summary.arena, replay.fighters.len()) {
                (None, _) => "live",
                (Some(arena), _) if arena.opponent.rival.is_some() => "rival",
                (_, 2) => "boss",
                _ => "group",
            });
            for line in events(replay) {
                let event: Value = from_str(line.split_once(' ').unwrap().1).unwrap();
                event_types.insert(event["type"].to_string());
            }
        }
        assert_eq!((fights.len(), event_types.len()), (4, 21), "version {version}: {fights:?}");
    }
}
