//! What holds for every fight with the shipped content, over seeded random play.

use serde_json::{from_str, to_string};
use tiltyard_cards::{
    CardId, Cards, ConsumableId, EquipmentId, Lasting, Move, SeatEvent, Source, State, View,
};
use tiltyard_core::arena::{self, MAX_MOVES, PLAYER};
use tiltyard_core::{EndReason, Match, Rng, Seat, TurnGame};

use crate::shipped::{active, any_fighters, game, make, random_input};

/// A fight of any kind, and a generator for its players.
fn start(game: &Cards, seed: u32) -> (Match<Cards>, Rng) {
    let mut rng = Rng::mulberry32(seed);
    let fighters = any_fighters(game, &mut rng);
    (Match::start(game, &fighters, Rng::chacha8([seed as u8; 32])).unwrap(), rng)
}

fn each_state(game: &Cards, fights: u32, mut check: impl FnMut(&State, &mut Rng)) {
    for seed in 0..fights {
        let (mut fight, mut rng) = start(game, seed);
        while let Some(input) = random_input(game, &fight, &mut rng) {
            check(fight.state(), &mut rng);
            make(game, &mut fight, &input);
        }
    }
}

/// Well formed, and now and then legal.
fn any_move(rng: &mut Rng) -> Move {
    let target = (rng.below(3) == 0).then(|| Seat(rng.below(8) as u8));
    let bound = if rng.below(20) == 0 { 1 << 16 } else { 24 };
    match rng.below(10) {
        0 => Move::Mulligan { replace: (0..rng.below(4)).map(|_| rng.below(5) as u8).collect() },
        1 => Move::Power { target },
        2 => Move::Racial { target },
        3 => Move::ActiveItem { item: EquipmentId(rng.below(bound) as u16), target },
        4 => Move::Consumable { item: ConsumableId(rng.below(bound / 3) as u16), target },
        5 => Move::EndTurn {},
        _ => Move::Play { card: CardId(rng.below(bound * 10) as u16), target },
    }
}

#[test]
fn fatigue_ends_a_fight_in_which_nobody_does_anything() {
    let game = game("1");
    for seed in 0..20 {
        let (mut fight, mut rng) = start(&game, seed);
        while let Some(seat) = active(&game, &fight) {
            let input = fight.timeout_input(&game, seat, &mut rng);
            make(&game, &mut fight, &input);
            assert!(fight.seq() < 400);
        }
        assert!(fight.state().heroes.iter().any(|hero| hero.health == 0 && hero.fatigue > 0));
    }
}

#[test]
fn restoring_a_snapshot_after_every_input_gives_the_same_fight() {
    let game = game("2");
    for seed in 0..60 {
        let ((mut straight, mut rng), (mut restored, _)) = (start(&game, seed), start(&game, seed));
        while let Some(input) = random_input(&game, &straight, &mut rng) {
            restored = from_str(&to_string(&restored).unwrap()).unwrap();
            let expected = make(&game, &mut straight, &input);
            assert_eq!(make(&game, &mut restored, &input), expected, "seed {seed}");
            assert_eq!(to_string(&restored).unwrap(), to_string(&straight).unwrap());
        }
        assert_eq!(restored.ending(&game), straight.ending(&game));
    }
}

#[test]
fn exactly_the_listed_moves_are_accepted() {
    let game = game("2");
    each_state(&game, 40, |state, rng| {
        let legal = game.legal(state, state.active);
        let held = &state.hands[state.active.index()];
        let targets = Seat::all(state.heroes.len()).map(Some).chain([None]);
        let plays =
            targets.flat_map(|target| held.iter().map(move |&card| Move::Play { card, target }));
        for candidate in plays.chain(legal.clone()).chain((0..30).map(|_| any_move(rng))) {
            let mut tried = state.clone();
            let accepted =
                game.apply(&mut tried, state.active, &candidate, &mut Vec::new()).is_ok();
            assert_eq!(accepted, legal.contains(&candidate), "{candidate:?} in {state:?}");
            assert_eq!(accepted, tried != *state);
        }
    });
}

#[test]
fn a_view_and_the_ais_move_are_the_same_whatever_other_hands_and_the_decks_hold() {
    let game = game("2");
    each_state(&game, 50, |state, rng| {
        let (seat, mut other) = (state.active, state.clone());
        other.decks.iter_mut().chain(&mut other.hands).for_each(|pile| pile.fill(CardId(0)));
        other.hands[seat.index()].clone_from(&state.hands[seat.index()]);
        let [seen, other] = [state, &other].map(|state| {
            let (view, legal) = (game.view(state, seat), game.legal(state, seat));
            (game.bot(&view, &legal, rng), view, legal)
        });
        assert_eq!(seen, other);
        assert!(seen.2.contains(&seen.0), "the AI's move is legal");
    });
}

#[test]
fn random_logs_neither_panic_nor_hang_the_verifier() {
    let (games, mut finished) = (["1", "2"].map(game), 0);
    for seed in 0..300 {
        let (game, mut rng) = (&games[seed as usize % 2], Rng::mulberry32(seed));
        let fighters = any_fighters(game, &mut rng);
        let hashes: Vec<_> = (0..rng.below(5)).map(|_| rng.next_u32()).collect();
        // Most logs never end.
        let length = if seed % 4 == 0 { rng.below(100) as usize } else { usize::MAX };
        let (mut read, mut made) = (0, 0);
        let moves = std::iter::repeat_with(|| Ok(any_move(&mut rng))).take(length);
        let moves = moves.inspect(|_| read += 1);
        let verified = arena::verify(game, &fighters, seed, moves, &hashes, |_, input, _| {
            made += usize::from(input.seat == PLAYER);
        });
        let verified = verified.unwrap();
        assert!(read <= MAX_MOVES && made + verified.illegal.len() + 1 >= read);
        finished += u32::from(verified.fight.ending(game).reason == EndReason::Finished);
    }
    assert!((150..300).contains(&finished), "{finished} logs reach the end");
}

#[test]
fn these_fights_reach_every_kind_of_event_and_each_has_words() {
    let (game, mut kinds) = (game("2"), std::collections::HashSet::new());
    for seed in 0..200 {
        let (mut fight, mut rng) = start(&game, seed);
        while let Some(input) = random_input(&game, &fight, &mut rng) {
            for event in make(&game, &mut fight, &input) {
                assert!(game.narrate(fight.state(), &event).is_some());
                kinds.insert(std::mem::discriminant(&game.see(&event, PLAYER).unwrap()));
            }
        }
    }
    assert_eq!(kinds.len(), 21);
}

#[test]
fn events_alone_keep_a_view_up_to_date() {
    let game = game("2");
    for seed in 0..200 {
        let (mut fight, mut rng) = start(&game, seed);
        let mut views: Vec<_> = fight.seats().map(|seat| fight.view(&game, seat)).collect();
        while let Some(input) = random_input(&game, &fight, &mut rng) {
            let events = make(&game, &mut fight, &input);
            for (seat, view) in fight.seats().zip(&mut views) {
                events.iter().for_each(|event| follow(view, game.see(event, seat).unwrap()));
                // Events name the card that left a hand, but not which copy.
                let mut actual = fight.view(&game, seat);
                actual.hand.sort_unstable();
                view.hand.sort_unstable();
                assert_eq!(*view, actual, "seed {seed}, input {}", fight.seq());
            }
        }
    }
}

/// What a client that asks for no views does.
fn follow(view: &mut View, event: SeatEvent) {
    use SeatEvent::*;
    let mut move_card = |seat: Seat, card: Option<CardId>, hand: i8, deck: i8| {
        let at = seat.index();
        view.hand_sizes[at] = view.hand_sizes[at].strict_add_signed(hand);
        view.deck_sizes[at] = view.deck_sizes[at].strict_add_signed(deck);
        match hand {
            1 if seat == view.seat => view.hand.push(card.unwrap()),
            -1 if seat == view.seat => {
                view.hand.remove(view.hand.iter().position(|&held| Some(held) == card).unwrap());
            }
            _ => {}
        }
    };
    match event {
        Returned { seat, card } | Drew { seat, card } => {
            let gained = if matches!(event, Drew { .. }) { 1 } else { -1 };
            move_card(seat, card, gained, -gained);
            assert_eq!(card.is_some(), seat == view.seat, "only its holder is told a card");
        }
        Gifted { seat, card } => move_card(seat, Some(card), 1, 0),
        Overdrew { seat, .. } => move_card(seat, None, 0, -1),
        Played { seat, card, mana } => {
            move_card(seat, Some(card), -1, 0);
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.played_card) = (mana, true);
        }
        Discarded { seat, card } => move_card(seat, Some(card), -1, 0),
        Kept { seat } => view.active = Seat(seat.0 + 1),
        TurnStarted { seat, turn, mana, crystals, cooldown } => {
            (view.active, view.turn) = (seat, turn);
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.crystals, hero.cooldown) = (mana, crystals, cooldown);
            (hero.power_used, hero.played_card) = (false, false);
        }
        PowerUsed { seat, mana } => {
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.power_used) = (mana, true);
        }
        RacialUsed { seat, mana } => {
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.racial_used) = (mana, true);
        }
        ActiveItemUsed { seat, mana, cooldown, .. } => {
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.cooldown) = (mana, cooldown);
        }
        ConsumableUsed { seat, item, mana } => {
            let hero = &mut view.heroes[seat.index()];
            hero.consumables
                .remove(hero.consumables.iter().position(|&held| held == item).unwrap());
            hero.mana = mana;
        }
        Shattered { seat, .. } => view.heroes[seat.index()].armour = 0,
        ManaChanged { seat, mana, crystals } => {
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.crystals) = (mana, crystals);
        }
        Damaged { seat, source, amount, health, armour, .. } => {
            let hero = &mut view.heroes[seat.index()];
            (hero.health, hero.armour) = (health, armour);
            hero.fatigue = if source == Source::Fatigue { amount } else { hero.fatigue };
        }
        Healed { seat, health, .. } => view.heroes[seat.index()].health = health,
        Armoured { seat, armour, .. } => view.heroes[seat.index()].armour = armour,
        LastingGained { seat, kind, amount, turns }
        | LastingFaded { seat, kind, amount, turns } => {
            view.heroes[seat.index()].lasting.set(Lasting { kind, amount, turns });
        }
        Warded { .. } | Defeated { .. } => {}
    }
}
