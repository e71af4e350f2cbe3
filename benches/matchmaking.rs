//! How long a pairing pass takes, and what a day's players get from the default settings.

use std::hint::black_box;
use std::time::Instant;

use rand::RngExt;
use tiltyard_actors::ModeSettings;
use tiltyard_core::pairing::{Shape, Ticket, pair};

/// As in the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RUNS: usize = 11;
const DAY_MS: u32 = 24 * 60 * 60 * 1000;
/// How often a queue looks at its tickets again.
const TICK_MS: u32 = 100;

const DUEL: Shape = Shape { teams: 2, team_size: 1 };
const FIVES: Shape = Shape { teams: 2, team_size: 5 };
const SOLOS: &[u8] = &[1];
/// Each ticket has one of these sizes.
const PARTIES: &[u8] = &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5];

/// About normal, with a mean of 1500 and a standard deviation of 300.
fn any_rating() -> i32 {
    let sum: f64 = (0..12).map(|_| rand::random::<f64>()).sum();
    (1500.0 + 300.0 * (sum - 6.0)) as i32
}

fn any_ticket(sizes: &[u8], waited_ms: u32) -> Ticket {
    let size = sizes[rand::random_range(..sizes.len())];
    Ticket { rating: any_rating(), size, waited_ms, takes_bots: false }
}

fn time_passes(settings: &ModeSettings) {
    let cases = [
        ("1v1", DUEL, SOLOS),
        ("free-for-all of 8", Shape { teams: 8, team_size: 1 }, SOLOS),
        ("5v5", FIVES, SOLOS),
        ("5v5 with parties", FIVES, PARTIES),
        ("5v5, too many parties of 3", FIVES, &[2, 3, 3, 3, 3]),
    ];
    println!("median ms for a pass over 10,000, 100,000 and 1,000,000 tickets (share matched)");
    for (name, shape, sizes) in cases {
        print!("{name:28}");
        for count in [10_000u32, 100_000, 1_000_000] {
            let waited_ms = |at| (u64::from(count - at) * 60_000 / u64::from(count)) as u32;
            let run = |_| {
                let tickets: Vec<_> =
                    (0..count).map(|at| any_ticket(sizes, waited_ms(at))).collect();
                let start = Instant::now();
                let matches = black_box(pair(shape, settings.widening(), black_box(&tickets)));
                (start.elapsed(), matches.iter().map(Vec::len).sum::<usize>())
            };
            let mut runs: Vec<_> = (0..RUNS).map(run).collect();
            runs.sort();
            let (time, matched) = runs[RUNS / 2];
            print!(
                "{:9.1} ({:3.0}%)",
                time.as_secs_f64() * 1e3,
                100.0 * matched as f64 / f64::from(count)
            );
        }
        println!();
    }
}

fn percentiles(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    let at = |share: f64| {
        values.get((values.len() as f64 * share) as usize).copied().unwrap_or(f64::NAN)
    };
    format!("{:.1} / {:.1} / {:.1}", at(0.5), at(0.9), at(0.99))
}

/// Tickets arrive at random, three times as often in the evening as at night.
fn simulate_day(
    settings: &ModeSettings,
    shape: Shape,
    sizes: &[u8],
    tickets_a_day: u32,
    bots: bool,
) {
    let (mut waiting, mut rng) = (Vec::<Ticket>::new(), rand::rng());
    let (mut waits, mut spreads, mut leads, mut with_bots, mut due) =
        (vec![], vec![], vec![], 0, 0.0);
    for now in (0..DAY_MS).step_by(TICK_MS as usize) {
        let season = 1.0 + 0.5 * (std::f64::consts::TAU * f64::from(now) / f64::from(DAY_MS)).sin();
        due -= season * f64::from(tickets_a_day) * f64::from(TICK_MS) / f64::from(DAY_MS);
        while due < 0.0 {
            waiting.push(any_ticket(sizes, 0));
            due -= (1.0 - rng.random::<f64>()).ln();
        }
        let mut is_matched = vec![false; waiting.len()];
        for members in pair(shape, settings.widening(), &waiting) {
            let (mut totals, mut players) = (vec![0; shape.teams.into()], 0);
            for member in &members {
                let Ticket { rating, size, waited_ms, .. } = waiting[member.ticket];
                totals[usize::from(member.team)] += rating * i32::from(size);
                players += usize::from(size);
                waits.push(f64::from(waited_ms) / 1000.0);
                is_matched[member.ticket] = true;
            }
            let width = |values: &[i32]| {
                f64::from(values.iter().max().unwrap() - values.iter().min().unwrap())
            };
            if players < shape.seats() {
                with_bots += members.len();
            } else {
                spreads.push(width(
                    &members.iter().map(|one| waiting[one.ticket].rating).collect::<Vec<_>>(),
                ));
                leads.push(width(&totals) / f64::from(shape.team_size));
            }
        }
        let mut is_matched = is_matched.into_iter();
        waiting.retain_mut(|ticket| {
            ticket.waited_ms += TICK_MS;
            ticket.takes_bots = bots && ticket.waited_ms >= settings.bot_after_ms;
            !is_matched.next().unwrap()
        });
    }
    let (size, share) = (shape.team_size, 100.0 * with_bots as f64 / waits.len() as f64);
    let bots = if bots { format!("{share:.1}%") } else { "off".into() };
    let [waits, spreads, leads] = [waits, spreads, leads].map(percentiles);
    println!(
        "{size}v{size} | {tickets_a_day:9} | {bots:5} | {waits:22} | {spreads:22} | {leads:22} | {}",
        waiting.len()
    );
}

fn main() {
    let settings: ModeSettings = toml::from_str(include_str!("../config/mode.toml")).unwrap();
    time_passes(&settings);
    println!("\np50 / p90 / p99 over a day");
    println!(
        "    | tickets   | bots  | seconds waited         | spread of ratings      | between the teams      | left"
    );
    for (shape, sizes) in [(DUEL, SOLOS), (FIVES, PARTIES)] {
        for (tickets_a_day, bots) in
            [(10_000, true), (10_000, false), (100_000, true), (100_000, false), (1_000_000, true)]
        {
            simulate_day(&settings, shape, sizes, tickets_a_day, bots);
        }
    }
}
