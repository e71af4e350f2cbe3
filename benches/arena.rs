//! What the engine and the verifier do in a second on one core, and what a fight costs over HTTP.

mod live;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::value::RawValue;
use support::*;
use tiltyard_actors::protocol::{FightResult, Ticket};
use tiltyard_actors::rules::{Log, verify};
use tiltyard_cards::{Cards, Content, Fighter, Move};
use tiltyard_core::arena::{Fight, MAX_MOVES, PLAYER};
use tiltyard_core::{Belongings, Input, Match, Rng, TurnGame};

/// As in the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FIGHTS: u32 = 2000;
const RUNS: usize = 7;
const HTTP_PLAYERS: usize = 32;
const HTTP_TIME: Duration = Duration::from_secs(5);

/// A fight that the AI has played in the player's seat too.
struct Played {
    seed: u32,
    fighters: Vec<Fighter>,
    inputs: Vec<Input<Move>>,
    result: FightResult<Move>,
}

fn play(game: &Cards, fighters: Vec<Fighter>, seed: u32) -> Played {
    let (mut inputs, mut moves, mut hashes) = (Vec::new(), Vec::new(), Vec::new());
    let mut record = |_: &_, input: &Input<Move>, _: &[_]| inputs.push(input.clone());
    let mut fight = Fight::start(game, &fighters, seed, &mut record).unwrap();
    while let Some(chosen) = fight.hint(game) {
        fight.play(game, chosen.clone(), &mut record).unwrap().unwrap();
        moves.push(chosen);
        hashes.push(fight.state_hash());
    }
    let (version, won) = (Some("2".into()), fight.ending(game).is_won_by(PLAYER));
    Played {
        seed,
        fighters,
        inputs,
        result: FightResult { version, moves, won, hashes: Some(hashes) },
    }
}

/// The median of several runs, in seconds.
fn seconds(mut run: impl FnMut()) -> f64 {
    let mut all = [(); RUNS].map(|()| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    });
    all.sort_by(f64::total_cmp);
    all[RUNS / 2]
}

/// All that a verifying thread does for a result: from the body's bytes to the stored inputs.
fn is_won(game: &Cards, fighters: &str, seed: u32, body: &str) -> bool {
    let result: FightResult<&RawValue> = serde_json::from_str(body).unwrap();
    let log = Log { moves: &result.moves, hashes: &result.hashes.unwrap_or_default() };
    let replayed = black_box(verify(game, fighters, seed, log).unwrap());
    assert_eq!(replayed.diverged_at, None);
    replayed.ending.is_won_by(PLAYER)
}

fn engine(game: &Cards, name: &str, mut others: impl FnMut(&mut Rng) -> Vec<Fighter>) {
    let mut rng = Rng::mulberry32(rand::random());
    let fights = (0..FIGHTS).map(|_| {
        play(game, [vec![any_fighter(game, &mut rng)], others(&mut rng)].concat(), rng.next_u32())
    });
    let fights: Vec<_> = fights.collect();
    let as_sent =
        |fight: &Played| [json!(fight.fighters), json!(fight.result)].map(|v| v.to_string());
    let sent: Vec<_> = fights.iter().map(as_sent).collect();

    let verifying = seconds(|| {
        for (fight, [fighters, body]) in fights.iter().zip(&sent) {
            assert_eq!(is_won(game, fighters, fight.seed, body), fight.result.won);
        }
    });
    let applying = seconds(|| {
        for Played { seed, fighters, inputs, .. } in &fights {
            let mut play = Match::start(game, fighters, Rng::mulberry32(*seed)).unwrap();
            play.replay(game, inputs, |_, _, events| _ = black_box(events)).unwrap();
        }
    });
    let moves = fights.iter().map(|fight| fight.inputs.len()).sum::<usize>() as f64;
    let count = f64::from(FIGHTS);
    let (each, verified, applied) = (moves / count, count / verifying, moves / applying / 1e6);
    println!(
        "{name:24} {each:4.0} moves {verified:7.0} fights verified/s {applied:5.1} M moves applied/s"
    );
}

fn any_fighter(game: &Cards, rng: &mut Rng) -> Fighter {
    game.fighter(&game.default_loadout(rng), &Belongings::default()).unwrap()
}

fn longest_body() -> String {
    json!({ "moves": vec![json!({ "type": "Teleport" }); 12 * MAX_MOVES], "won": true }).to_string()
}

fn longest_log(game: &Cards) {
    let fighters = json!([(); 2].map(|()| any_fighter(game, &mut Rng::mulberry32(0)))).to_string();
    let body = longest_body();
    let millis = 1000.0 * seconds(|| assert!(!is_won(game, &fighters, 0, &body)));
    println!("{} KiB of illegal moves: {millis:.1} ms", body.len() / 1024);
}

/// Each player asks for a ticket, plays it at once and sends the result, again and again.
async fn over_http(game: &Cards) {
    let server = Server::new().with("log", "warn").started().await;
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let post = async |guest: &Guest, path: &str, body: Value| {
        let request = http.post(format!("http://{}/v1/arena/{path}", server.address));
        let start = Instant::now();
        let response = request.bearer_auth(&guest.token).body(body.to_string()).send().await;
        (response.unwrap().error_for_status().unwrap().text().await.unwrap(), start.elapsed())
    };
    let fight_on = async |guest: Guest| {
        let (start, mut known, mut times) = (Instant::now(), None, Vec::new());
        while start.elapsed() < HTTP_TIME {
            let (ticket, issuing) = post(&guest, "matches", json!({ "knownContent": known })).await;
            let ticket: Ticket<&RawValue, Fighter> = serde_json::from_str(&ticket).unwrap();
            known = Some(ticket.content_hash);
            let result = json!(play(game, ticket.fighters, ticket.seed).result);
            let judging =
                post(&guest, &format!("matches/{}/result", ticket.r#match), result).await.1;
            times.push([issuing, judging]);
        }
        times
    };
    for players in [1, HTTP_PLAYERS] {
        let guests = join_all((0..players).map(|_| server.guest())).await;
        let times = join_all(guests.into_iter().map(fight_on)).await.concat();
        let [ticket, result] = [0, 1].map(|call| {
            let mut all: Vec<_> = times.iter().map(|both| both[call]).collect();
            all.sort();
            all[all.len() / 2]
        });
        let rate = times.len() as f64 / HTTP_TIME.as_secs_f64();
        println!(
            "HTTP, {players} at once: {rate:.0} fights/s; median ticket {ticket:.2?}, result {result:.2?}"
        );
    }
    assert!(server.anti_cheat_log().await.is_empty());
}

async fn beside_a_live_duel() {
    let server = Arc::new(Server::new().with("log", "error").started().await);
    let body = longest_body();
    for flooders in [0, 8] {
        let (guests, start) =
            (join_all((0..flooders).map(|_| server.guest())).await, Instant::now());
        let flood = async |guest: &Guest| {
            while start.elapsed() < HTTP_TIME {
                let ticket = ok(server.ask_ticket(guest, json!({})).await);
                ok(server.submit(guest, &ticket, &body).await);
            }
        };
        let flooding = async {
            tokio::join!(join_all(guests.iter().map(flood)), tokio::time::sleep(HTTP_TIME))
        };
        let (_, latency) = live::beside_a_duel(&server, flooding).await;
        println!("a live move, while {flooders} send such logs without pause: {latency:.2?}");
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let content: Content = toml::from_str(include_str!("../config/cards.toml")).unwrap();
    let game = Cards::new("2", content).unwrap();
    engine(&game, "rivals", |rng| vec![any_fighter(&game, rng)]);
    for encounter in game.encounters() {
        engine(&game, &encounter.id, |_| encounter.others.clone());
    }
    longest_log(&game);

    let mut simulate = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    simulate.args(["simulate", "--json"]);
    println!("tiltyard simulate: {:.3} s", seconds(|| assert!(run_to_end(&mut simulate).0)));
    over_http(&game).await;
    beside_a_live_duel().await;
}
