use tiltyard_cards::{ConsumableId, Move};
use tiltyard_core::{Match, Rng, Seat, TurnGame};

use crate::shipped::{active, game, make, plain_fighter, play_duel};
use crate::story::{Story, rat, squire};

/// Gives the active seat exactly these cards and this much mana, and lets the AI play its turn.
fn ai_turn(story: &mut Story, cards: &str, mana: u8) -> Vec<Move> {
    let (seat, mut moves) = (story.state.active, Vec::new());
    story.state.hands[seat.index()] = cards.split_whitespace().map(|id| story.card(id)).collect();
    let hero = &mut story.state.heroes[seat.index()];
    (hero.mana, hero.racial_used, hero.power_used) = (mana, true, true);
    while story.places().is_none() {
        let view = story.game.view(&story.state, seat);
        match story.game.bot(&view, &[], &mut Rng::mulberry32(0)) {
            Move::EndTurn {} => break,
            chosen => moves.push(chosen),
        }
        story.make(moves.last().unwrap().clone()).unwrap();
    }
    moves
}

#[test]
fn it_beats_a_random_player_nine_times_in_ten() {
    for game in ["1", "2"].map(game) {
        let ai_wins = |&seed: &u32| {
            let ai = Seat(seed as u8 % 2);
            play_duel(&game, seed, Some(ai)).ending(&game).unwrap().is_won_by(ai)
        };
        let wins = (0..500).filter(ai_wins).count();
        assert!(wins >= 450, "{wins} of 500");
    }
}

/// By Elo's formula, a lead of 200 wins 76 times in 100.
#[test]
fn a_bot_that_is_rated_200_higher_wins_about_as_often_as_that_says() {
    let game = game("2");
    for rating in [1000, 1200, 1400] {
        let stronger_wins = |&seed: &u32| {
            let (mut rng, stronger) = (Rng::mulberry32(seed), Seat(seed as u8 % 2));
            let fighters = [(); 2].map(|()| plain_fighter(&game, &mut rng));
            let mut duel = Match::start(&game, &fighters, Rng::mulberry32(rng.next_u32())).unwrap();
            while let Some(seat) = active(&game, &duel) {
                let input = duel.rated_bot_input(
                    &game,
                    seat,
                    rating + 200 * i32::from(seat == stronger),
                    &mut rng,
                );
                make(&game, &mut duel, &input);
            }
            duel.ending(&game).unwrap().is_won_by(stronger)
        };
        let wins = (0..400).filter(stronger_wins).count() / 4;
        assert!((68..=84).contains(&wins), "{wins} in 100 against {rating}");
    }
}

#[test]
fn it_sets_up_before_it_strikes() {
    let cases = [
        ("flurry might", 0, 8),
        ("bash plate", 0, 16),
        ("strike exposure", 0, 13),
        ("smash jab coin", 2, 13),
    ];
    for (cards, mana, health) in cases {
        let mut duel = Story::duel();
        ai_turn(&mut duel, cards, mana);
        assert_eq!(duel.health(), [20, health], "{cards}");
    }
}

#[test]
fn it_finds_a_win_that_takes_six_moves() {
    let mut duel = Story::duel();
    duel.then("end ward plate end").state.heroes[1].health = 22;
    ai_turn(&mut duel, "if_combo flurry strike dispel shatter might mend", 0);
    assert_eq!(duel.places().unwrap(), [1, 2]);
}

#[test]
fn it_wastes_nothing_and_does_not_kill_itself() {
    assert_eq!(ai_turn(&mut Story::duel(), "mend cleanse combust offer", 0), []);

    let mut duel = Story::duel();
    duel.then("end thorns end").state.heroes[0].health = 3;
    duel.state.decks[0].clear();
    assert_eq!(ai_turn(&mut duel, "flurry study", 0), []);
}

#[test]
fn it_keeps_a_consumable_until_it_matters() {
    let [potion, flask] =
        [0, 1].map(|item| Move::Consumable { item: ConsumableId(item), target: None });
    let mut duel = Story::of(&[squire("potion flask"), squire("")]);
    assert_eq!(ai_turn(&mut duel, "", 0), []);
    duel.state.heroes[0].health = 5;
    assert_eq!(ai_turn(&mut duel, "", 0), [potion]);
    duel.state.heroes[1].health = 9;
    assert_eq!(ai_turn(&mut duel, "strike", 0).iter().filter(|&made| *made == flask).count(), 1);
    assert!(duel.places().is_some());
}

#[test]
fn it_finishes_the_weakest_foe_first() {
    let mut fight = Story::of(&[squire(""), rat(false), rat(false)]);
    fight.state.heroes[2].health = 5;
    ai_turn(&mut fight, "strike strike", 0);
    assert_eq!(fight.health(), [20, 3, 0]);
}
