//! Fights of more than two.

use tiltyard_cards::{Fighter, Move};
use tiltyard_core::{Rng, Seat, TurnGame};

use crate::story::{Story, game, rat, squire};

fn two_against_two() -> Story {
    Story::of(&[squire(""), rat(true), rat(false), rat(false)])
}

#[test]
fn decks_are_shuffled_in_seat_order_and_absent_allies_take_no_draws() {
    let story = Story::duel();
    let unshuffled = |fighter: &Fighter| match fighter {
        Fighter::Player { .. } => [vec![story.card("blank"); 9], vec![story.card("dear")]].concat(),
        Fighter::Npc { .. } => {
            let copies = [("blank", 4), ("coin", 2), ("dear", 3), ("grow", 1)];
            copies.into_iter().flat_map(|(id, copies)| vec![story.card(id); copies]).collect()
        }
    };
    let alone = vec![squire(""), rat(false), rat(false)];
    let helped = vec![squire(""), rat(true), rat(true), rat(false), rat(false)];
    for (seed, fighters) in (0..20).zip([alone, helped].iter().cycle()) {
        let state = story.game.setup(fighters, Rng::mulberry32(seed)).unwrap();
        let mut stream = Rng::mulberry32(seed);
        for (seat, fighter) in fighters.iter().enumerate() {
            let mut expected = unshuffled(fighter);
            stream.shuffle(&mut expected);
            let dealt = state.decks[seat].iter().chain(state.hands[seat].iter().rev());
            assert_eq!(dealt.copied().collect::<Vec<_>>(), expected, "seed {seed}, seat {seat}");
        }
    }
}

#[test]
fn a_side_shares_a_turn_number_and_the_fallen_are_passed_over() {
    let mut fight = two_against_two();
    let mut next = |story| {
        let state = &fight.then(story).state;
        (state.active.0, state.turn)
    };
    assert_eq!(["end"; 4].map(&mut next), [(1, 1), (2, 2), (3, 2), (0, 3)]);
    assert_eq!(["strike@2 strike@2 end", "end", "end"].map(next), [(1, 3), (3, 4), (0, 5)]);
}

#[test]
fn a_target_is_named_exactly_when_there_is_a_choice() {
    let mut fight = two_against_two();
    let refusals = [
        ("strike", "name one of the foes"),
        ("strike@1", "a foe who is standing"),
        ("strike@9", "a foe who is standing"),
        ("plate@2", "no choice"),
        ("sweep@2", "no choice"),
    ];
    for (word, cause) in refusals {
        let r#move = fight.give(word);
        assert!(fight.make(r#move).unwrap_err().contains(cause), "{word}");
    }
    assert_eq!(fight.then("strike@3 strike@3 strike").health(), [20, 8, 3, 0]);
}

#[test]
fn an_area_reaches_every_foe_or_every_friend_but_draws_for_oneself() {
    let mut fight = two_against_two();
    assert_eq!(fight.then("sweep rally").health(), [20, 8, 4, 4]);
    assert_eq!([0, 1, 2, 3].map(|seat| fight.hero(seat).armour), [2, 2, 0, 0]);
    assert_eq!(fight.hand_sizes(), [5, 3, 4, 4]);
    assert_eq!(fight.then("rob@3").hand_sizes(), [5, 3, 4, 2]);
}

#[test]
fn allies_fight_on_for_a_fallen_player_and_the_side_wins_together() {
    let mut fight = two_against_two();
    fight.state.heroes[0].health = 2;
    assert_eq!((fight.then("offer").state.active, fight.places()), (Seat(1), None));
    assert_eq!(
        fight.make(Move::Racial { target: None }).unwrap_err(),
        "an NPC has no racial ability"
    );
    assert_eq!(fight.then("sweep sweep").places().unwrap(), [1, 1, 3, 3]);
}

#[test]
fn a_hero_who_falls_as_the_turn_starts_passes_it_on() {
    let mut fight = two_against_two();
    fight.state.heroes[2].health = 2;
    assert_eq!(fight.then("poison@2 end end").state.active, Seat(3));
}

#[test]
fn fighters_must_make_two_sides_in_order() {
    let disorders =
        [vec![squire(""), rat(true)], vec![squire(""), rat(false), rat(true), rat(false)]];
    for fighters in disorders {
        let refusal = game().setup(&fighters, Rng::mulberry32(0)).unwrap_err();
        assert!(refusal.to_string().contains("any allies, and then enemies"));
    }
}
