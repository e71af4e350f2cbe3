//! The arena with a game that knows nothing of it: its seats move at once, and its bot at random.

#[allow(dead_code, reason = "the other tests use the rest")]
mod auction;

use auction::{Auction, PURSE};
use tiltyard_core::arena::{Fight, MAX_MOVES, PLAYER, Verified, verify};
use tiltyard_core::{EndReason, Seat};

const GAME: Auction = Auction { rounds: 3, pairs: false };
const SEED: u32 = 7;
/// In each round a bot bids nothing or half of what it has left.
const WINNING: [u32; 3] = [0, 500_001, 499_999];

fn verified(moves: &[u32], hashes: &[u32]) -> Verified<Auction> {
    verify(&GAME, &[(); 4], SEED, moves.iter().copied().map(Ok), hashes, |_, _, _| {}).unwrap()
}

fn is_won(moves: &[u32]) -> bool {
    verified(moves, &[]).fight.ending(&GAME).is_won_by(PLAYER)
}

fn hashes_of(moves: &[u32]) -> Vec<u32> {
    let mut fight = Fight::start(&GAME, &[(); 4], SEED, &mut |_, _, _| {}).unwrap();
    let play = |&bid: &u32| {
        fight.hint(&GAME);
        fight.play(&GAME, bid, &mut |_, _, _| {}).unwrap().ok();
        fight.state_hash()
    };
    moves.iter().map(play).collect()
}

#[test]
fn the_bot_moves_whenever_it_can_lowest_seat_first() {
    let mut seats = Vec::new();
    let moves = WINNING.into_iter().map(Ok);
    verify(&GAME, &[(); 4], SEED, moves, &[], |_, input, _| seats.push(input.seat)).unwrap();
    assert_eq!(seats, [[1, 2, 3, 0].map(Seat); 3].concat());
}

#[test]
fn a_log_that_stops_early_is_lost_whatever_the_score() {
    assert!(is_won(&WINNING));
    let ending = verified(&WINNING[..2], &[]).fight.ending(&GAME);
    assert_eq!((ending.outcome.places(), ending.reason), (&[4, 1, 1, 1][..], EndReason::Abandoned));
    assert!(!ending.is_won_by(PLAYER));
}

#[test]
fn an_illegal_move_is_noted_and_changes_nothing() {
    let mut with_one = verified(&[WINNING[0], PURSE + 1, WINNING[1], WINNING[2]], &[]);
    let noted: Vec<_> = with_one.illegal.iter().map(|note| (note.index, &*note.reason)).collect();
    assert_eq!(noted, [(1, "the bid is more than your purse")]);
    assert_eq!(with_one.fight.state_hash(), verified(&WINNING, &[]).fight.state_hash());
}

#[test]
fn moves_after_the_end_are_not_read() {
    let moves = WINNING.into_iter().map(Ok).chain([Err("nonsense".into()), Ok(0)]);
    let after = verify(&GAME, &[(); 4], SEED, moves, &[], |_, _, _| {}).unwrap();
    assert!(after.illegal.is_empty() && after.fight.ending(&GAME).is_won_by(PLAYER));
}

#[test]
fn only_the_first_2000_moves_count() {
    let padded = |illegal| [&vec![PURSE + 1; illegal][..], &WINNING].concat();
    assert_eq!(MAX_MOVES, 2000);
    assert!(is_won(&padded(MAX_MOVES - 3)) && !is_won(&padded(MAX_MOVES - 2)));
}

#[test]
fn the_first_hash_that_differs_is_found() {
    let honest = hashes_of(&WINNING);
    assert_eq!(verified(&WINNING, &honest).diverged_at, None);
    assert_eq!(verified(&WINNING, &honest[..1]).diverged_at, None);
    assert_eq!(verified(&WINNING, &hashes_of(&[0, 5, 5])).diverged_at, Some(1));
}
