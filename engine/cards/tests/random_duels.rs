//! What holds for every duel with the shipped content, over seeded random play.

use serde_json::{from_str, to_string};
use tiltyard_cards::{CardId, Cards, Content, Lasting, Loadout, Move, SeatEvent, Source, View};
use tiltyard_core::{Cause, Input, Match, Rng, Seat, Seed, TurnGame};

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

fn content() -> Content {
    toml::from_str(include_str!("../../../config/cards.toml")).unwrap()
}

fn game() -> Cards {
    Cards::new("1", content()).unwrap()
}

fn match_rng(seed: u32) -> Rng {
    Rng::chacha8(Seed(std::array::from_fn(|at| seed.to_le_bytes()[at % 4])))
}

/// A duel between random classes, and a generator for its players.
fn start(game: &Cards, seed: u32) -> (Match<Cards>, Rng) {
    let mut rng = Rng::mulberry32(seed);
    let loadouts = [(); 2].map(|()| game.default_loadout(&mut rng));
    (Match::start(game, &loadouts, match_rng(seed)).unwrap(), rng)
}

fn active(game: &Cards, duel: &Match<Cards>) -> Option<Seat> {
    let mut able = SEATS.into_iter().filter(|&seat| !duel.legal(game, seat).is_empty());
    let seat = able.next();
    assert!(able.next().is_none() && seat.is_some() == duel.ending(game).is_none());
    seat
}

fn random_input(game: &Cards, duel: &Match<Cards>, rng: &mut Rng) -> Option<Input<Move>> {
    let seat = active(game, duel)?;
    Some(Input::moving(seat, Cause::Player, rng.pick(&duel.legal(game, seat))?.clone()))
}

#[test]
fn most_random_duels_last_40_to_80_moves() {
    let game = game();
    let length = |seed| {
        let (mut duel, mut rng) = start(&game, seed);
        while let Some(input) = random_input(&game, &duel, &mut rng) {
            duel.replay(&game, &[input]).unwrap();
        }
        assert!(duel.ending(&game).unwrap().outcome.winner().is_some());
        duel.seq()
    };
    let mut lengths: Vec<_> = (0..1000).map(length).collect();
    lengths.sort_unstable();
    let tenths = [lengths[100], lengths[500], lengths[900]];
    assert!(tenths.iter().all(|length| (40..=80).contains(length)), "{tenths:?}");
}

#[test]
fn fatigue_ends_a_duel_in_which_nobody_does_anything() {
    let game = game();
    let (mut duel, mut rng) = start(&game, 0);
    while let Some(seat) = active(&game, &duel) {
        duel.replay(&game, &[duel.timeout_input(&game, seat, &mut rng)]).unwrap();
        assert!(duel.seq() < 100);
    }
    assert!(
        duel.view(&game, Seat(0)).heroes.iter().any(|hero| hero.health == 0 && hero.fatigue > 0)
    );
}

#[test]
fn restoring_a_snapshot_after_every_input_gives_the_same_duel() {
    let game = game();
    for seed in 0..100 {
        let ((mut straight, mut rng), (mut restored, _)) = (start(&game, seed), start(&game, seed));
        while let Some(input) = random_input(&game, &straight, &mut rng) {
            restored = from_str(&to_string(&restored).unwrap()).unwrap();
            let (mut expected, mut events) = (Vec::new(), Vec::new());
            straight.apply(&game, &input, &mut expected).unwrap();
            restored.apply(&game, &input, &mut events).unwrap();
            assert_eq!(events, expected, "seed {seed}, input {}", straight.seq());
            assert_eq!(to_string(&restored).unwrap(), to_string(&straight).unwrap());
        }
        assert_eq!(restored.ending(&game), straight.ending(&game));
    }
}

#[test]
fn exactly_the_listed_moves_are_accepted() {
    let game = game();
    let plays = (0..=content().cards.len() as u16).map(|card| Move::Play { card: CardId(card) });
    let others = [Move::Power {}, Move::EndTurn {}, Move::Mulligan { replace: vec![0, 2] }];
    let candidates: Vec<_> = plays.chain(others).collect();
    for seed in 0..20 {
        let mut rng = Rng::mulberry32(seed);
        let loadouts = [(); 2].map(|()| game.default_loadout(&mut rng));
        let mut state = game.setup(&loadouts, match_rng(seed));
        while game.outcome(&state).is_none() {
            let (seat, legal) = (state.active, game.legal(&state, state.active));
            for candidate in &candidates {
                let mut tried = state.clone();
                let accepted = game.apply(&mut tried, seat, candidate, &mut Vec::new()).is_ok();
                assert_eq!(accepted, legal.contains(candidate), "seed {seed}: {candidate:?}");
                assert_eq!(accepted, tried != state);
            }
            game.apply(&mut state, seat, rng.pick(&legal).unwrap(), &mut Vec::new()).unwrap();
        }
    }
}

#[test]
fn a_view_is_the_same_whatever_the_other_hand_and_the_decks_hold() {
    let game = game();
    for seed in 0..50 {
        let mut rng = Rng::mulberry32(seed);
        let loadouts = [(); 2].map(|()| game.default_loadout(&mut rng));
        let mut state = game.setup(&loadouts, match_rng(seed));
        while game.outcome(&state).is_none() {
            let (seat, mut other) = (state.active, state.clone());
            let secrets = other.decks.iter_mut().chain([&mut other.hands[1 - seat.index()]]);
            secrets.for_each(|pile| pile.fill(CardId(0)));
            assert_eq!(game.view(&other, seat), game.view(&state, seat));
            let legal = game.legal(&state, seat);
            assert_eq!(game.legal(&other, seat), legal);
            game.apply(&mut state, seat, rng.pick(&legal).unwrap(), &mut Vec::new()).unwrap();
        }
    }
}

#[test]
fn events_alone_keep_a_view_up_to_date() {
    let game = game();
    for seed in 0..200 {
        let (mut duel, mut rng) = start(&game, seed);
        let mut views = SEATS.map(|seat| duel.view(&game, seat));
        while let Some(input) = random_input(&game, &duel, &mut rng) {
            let mut events = Vec::new();
            duel.apply(&game, &input, &mut events).unwrap();
            for (seat, view) in SEATS.into_iter().zip(&mut views) {
                events.iter().for_each(|event| follow(view, game.see(event, seat).unwrap()));
                // Events name the card that left a hand, but not which copy.
                let mut actual = duel.view(&game, seat);
                actual.hand.sort_unstable();
                view.hand.sort_unstable();
                assert_eq!(*view, actual, "seed {seed}, input {}", duel.seq());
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
        Kept { .. } => view.active = Seat(1),
        TurnStarted { seat, turn, mana, crystals } => {
            (view.active, view.turn) = (seat, turn);
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.crystals) = (mana, crystals);
            (hero.power_used, hero.played_card) = (false, false);
        }
        PowerUsed { seat, mana } => {
            let hero = &mut view.heroes[seat.index()];
            (hero.mana, hero.power_used) = (mana, true);
        }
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

#[test]
fn the_bot_beats_a_random_player_nine_times_in_ten() {
    let game = game();
    let bot_wins = |&seed: &u32| {
        let ((mut duel, mut rng), bot) = (start(&game, seed), Seat(seed as u8 % 2));
        while let Some(mut input) = random_input(&game, &duel, &mut rng) {
            if input.seat == bot {
                input = duel.bot_input(&game, bot, &mut rng);
            }
            duel.replay(&game, &[input]).unwrap();
        }
        duel.ending(&game).unwrap().outcome.winner() == Some(bot)
    };
    let wins = (0..500).filter(bot_wins).count();
    assert!(wins >= 450, "{wins} of 500");
}

#[test]
fn between_bots_no_class_is_far_ahead_of_another() {
    let (game, classes) = (game(), content().classes);
    let mut rates = Vec::new();
    for (at, one) in classes.iter().enumerate() {
        for other in &classes[at + 1..] {
            let one_wins = |&seed: &u32| {
                let mut loadouts = [one, other].map(|class| Loadout { class: class.id.clone() });
                loadouts.rotate_left(seed as usize % 2);
                let mut duel = Match::start(&game, &loadouts, match_rng(seed)).unwrap();
                while let Some(seat) = active(&game, &duel) {
                    let input = duel.bot_input(&game, seat, &mut Rng::mulberry32(0));
                    duel.replay(&game, &[input]).unwrap();
                }
                duel.ending(&game).unwrap().outcome.winner() == Some(Seat(seed as u8 % 2))
            };
            rates.push((&one.id, &other.id, (0..400).filter(one_wins).count() / 4));
        }
    }
    assert!(rates.iter().all(|(.., percent)| (40..=60).contains(percent)), "{rates:?}");
}
