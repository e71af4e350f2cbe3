mod auction;

use auction::{Auction, PURSE, SeatEvent};
use tiltyard_core::{Cause, Divergence, EndReason, Input, Match, Rejection, Rng, Seat, TurnGame};

const GAME: Auction = Auction { rounds: 3, pairs: false };

fn start() -> Match<Auction> {
    Match::start(&GAME, &[(); 4], Rng::mulberry32(42)).unwrap()
}

fn replay(auction: &mut Match<Auction>, inputs: &[Input<u32>]) -> Result<(), Divergence> {
    auction.replay(&GAME, inputs, |_, _, _| {})
}

fn bid(seat: u8, amount: u32) -> Input<u32> {
    Input::moving(Seat(seat), Cause::Player, amount)
}

fn round(bids: [u32; 4]) -> [Input<u32>; 4] {
    [0, 1, 2, 3].map(|seat| bid(seat, bids[usize::from(seat)]))
}

#[test]
fn seats_bid_in_any_order_and_nobody_sees_a_bid_until_all_are_in() {
    let (mut auction, mut events) = (start(), Vec::new());
    let before = auction.view(&GAME, Seat(0));
    for input in [bid(2, 700), bid(3, 5), bid(1, 90)] {
        auction.apply(&GAME, &input, &mut events).unwrap();
    }
    let seen = |events: &[_], seat| -> Vec<_> {
        events.iter().filter_map(|event| GAME.see(event, Seat(seat))).collect()
    };
    assert_eq!(seen(&events, 0), [2, 3, 1].map(|seat| SeatEvent::Bid(Seat(seat), None)));
    assert_eq!(seen(&events, 2)[0], SeatEvent::Bid(Seat(2), Some(700)));
    assert_eq!(auction.view(&GAME, Seat(0)), before);

    auction.apply(&GAME, &bid(0, 1), &mut events).unwrap();
    assert_eq!(seen(&events, 0).pop(), Some(SeatEvent::Opened([1, 90, 700, 5])));
}

#[test]
fn simultaneous_moves_do_not_outdate_each_other() {
    let mut auction = start();
    replay(&mut auction, &[bid(1, 10), bid(2, 10), bid(3, 10)]).unwrap();
    assert!(!auction.is_stale(Seat(0), 0));
    assert!(auction.is_stale(Seat(1), 0), "its own bid has answered that decision");

    replay(&mut auction, &[bid(0, 10)]).unwrap();
    for seat in auction.seats() {
        assert!(auction.is_stale(seat, 3), "a new round is a new decision");
        assert!(!auction.is_stale(seat, 4));
    }
}

#[test]
fn a_move_need_not_be_listed_and_a_refused_one_changes_nothing() {
    let mut auction = start();
    assert!(!auction.legal(&GAME, Seat(0)).contains(&123_457));
    replay(&mut auction, &[bid(0, 123_457)]).unwrap();

    let before = serde_json::to_string(&auction).unwrap();
    let mut refusal = |input| auction.apply(&GAME, &input, &mut Vec::new()).unwrap_err();
    assert_eq!(refusal(bid(0, 1)), Rejection::OutOfTurn);
    assert_eq!(refusal(bid(4, 1)), Rejection::NoSuchSeat);
    assert_eq!(refusal(bid(1, PURSE + 1)).to_string(), "the bid is more than your purse");
    assert_eq!(serde_json::to_string(&auction).unwrap(), before);
}

#[test]
fn the_outcome_ranks_every_seat_and_ties_share_a_place() {
    // This seed's prizes are 6, 5 and 8.
    let mut auction = start();
    let inputs = [round([0, 9, 9, 0]), round([9, 0, 0, 0]), round([0, 0, 0, 9])].concat();
    replay(&mut auction, &inputs).unwrap();
    assert_eq!(auction.view(&GAME, Seat(0)).points, [5, 6, 6, 8]);

    let ending = auction.ending(&GAME).unwrap();
    assert_eq!(ending.outcome.places(), [4, 2, 2, 1]);
    assert_eq!((ending.outcome.winner(), ending.reason), (Some(Seat(3)), EndReason::Finished));
    assert_eq!(replay(&mut auction, &[bid(0, 1)]).unwrap_err().seq, 13);
}

#[test]
fn a_shared_first_place_has_no_winner() {
    let mut auction = start();
    replay(&mut auction, &[(); 3].map(|()| round([1, 1, 0, 0])).concat()).unwrap();
    let outcome = auction.ending(&GAME).unwrap().outcome;
    assert_eq!((outcome.places(), outcome.winner()), (&[1, 1, 3, 3][..], None));
}

#[test]
fn a_seat_that_concedes_ranks_last_whatever_its_bot_goes_on_to_score() {
    let mut auction = start();
    replay(&mut auction, &[Input::conceding(Seat(0))]).unwrap();
    assert!(auction.ending(&GAME).is_none() && auction.legal(&GAME, Seat(0)).is_empty());
    assert_eq!(replay(&mut auction, &[bid(0, 1)]).unwrap_err().rejection, Rejection::Conceded);

    for _ in 0..3 {
        let by_bot = Input::moving(Seat(0), Cause::Bot, 99);
        replay(&mut auction, &[by_bot, bid(1, 0), bid(2, 0), bid(3, 0)]).unwrap();
    }
    assert_eq!(auction.ending(&GAME).unwrap().outcome.places(), [4, 1, 1, 1]);
}

#[test]
fn the_last_seat_standing_wins_and_the_first_to_give_up_comes_last() {
    let mut auction = start();
    replay(&mut auction, &[3, 0, 2].map(|seat| Input::conceding(Seat(seat)))).unwrap();
    let ending = auction.ending(&GAME).unwrap();
    assert_eq!((ending.outcome.places(), ending.reason), (&[3, 1, 2, 4][..], EndReason::Conceded));
}

#[test]
fn the_default_bot_plays_a_match_out() {
    let (mut auction, mut rng) = (start(), Rng::mulberry32(1));
    auction
        .let_bots_play(&GAME, Seat::all(4), &mut rng, &mut Vec::new(), &mut |_, _, _| {})
        .unwrap();
    assert_eq!((auction.seq(), auction.ending(&GAME).unwrap().reason), (12, EndReason::Finished));
}

#[test]
fn a_move_that_is_null_in_json_is_still_a_move() {
    for input in [Input::moving(Seat(0), Cause::Player, None::<u8>), Input::conceding(Seat(0))] {
        let json = serde_json::to_string(&input).unwrap();
        assert_eq!(serde_json::from_str::<Input<Option<u8>>>(&json).unwrap(), input);
    }
}

#[test]
fn a_team_match_ends_once_only_one_team_has_not_conceded() {
    let game = Auction { pairs: true, ..GAME };
    let after = |seats: &[u8]| {
        let mut auction = Match::start(&game, &[(); 4], Rng::mulberry32(42)).unwrap();
        let inputs: Vec<_> = seats.iter().map(|&seat| Input::conceding(Seat(seat))).collect();
        auction.replay(&game, &inputs, |_, _, _| {}).unwrap();
        auction.ending(&game).map(|ending| ending.outcome.places().to_vec())
    };
    assert_eq!(after(&[0, 2]), None);
    assert_eq!(after(&[0, 1]), Some(vec![4, 3, 1, 1]));
    assert_eq!(after(&[2, 0, 1]), Some(vec![3, 2, 4, 1]));
}
