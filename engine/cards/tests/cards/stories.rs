//! Each rule of a duel, as a short story.

use tiltyard_cards::{CardId, ConsumableId, EquipmentId, LastingKind, Move};
use tiltyard_core::{Seat, TurnGame};

use crate::story::{Story, squire};

const POWER: Move = Move::Power { target: None };

#[test]
fn the_mulligan_swaps_cards_and_the_second_seat_gets_its_gift() {
    let mut duel = Story::dealt("1", &[squire(""), squire("")]);
    let (dear, blank) = (duel.card("dear"), duel.card("blank"));
    (duel.state.hands[0], duel.state.decks[0]) = (vec![blank, dear, blank], vec![blank; 7]);
    assert_eq!(duel.game.legal(&duel.state, Seat(0)).len(), 8);
    assert_eq!(duel.make(Move::EndTurn {}).unwrap_err(), "the mulligan comes first");
    for replace in [vec![3], vec![1, 1], vec![2, 0]] {
        assert!(duel.make(Move::Mulligan { replace }).unwrap_err().contains("`replace`"));
    }

    duel.make(Move::Mulligan { replace: vec![1] }).unwrap();
    assert_eq!(duel.state.hands[0], [blank; 3]);
    assert!(duel.state.decks[0].contains(&dear) && duel.state.decks[0].len() == 7);
    duel.make(Move::Mulligan { replace: vec![] }).unwrap();
    assert_eq!(duel.hand_sizes(), [4, 5]);
    assert_eq!(duel.state.hands[1][4], duel.card("coin"));
    assert_eq!(duel.make(Move::Mulligan { replace: vec![] }).unwrap_err(), "the mulligan is over");
}

#[test]
fn crystals_grow_each_turn_up_to_the_limit() {
    let mut duel = Story::duel();
    let mut mana = vec![duel.hero(0).mana];
    mana.extend([(); 4].map(|()| duel.then("end end").hero(0).mana));
    assert_eq!(mana, [1, 2, 3, 4, 4]);
}

#[test]
fn a_coin_lasts_a_turn_and_a_crystal_for_good() {
    let mut duel = Story::duel();
    assert_eq!(duel.then("coin grow").hero(0).mana, 2);
    assert_eq!(duel.then("end end").hero(0).mana, 3);
}

#[test]
fn a_card_must_be_in_hand_and_paid_for() {
    let mut duel = Story::duel();
    let (dear, strike) = (duel.card("dear"), duel.card("strike"));
    duel.state.hands[0].push(dear);
    assert_eq!(duel.make(Move::Play { card: dear, target: None }).unwrap_err(), "not enough mana");
    for card in [strike, CardId(9999)] {
        assert_eq!(
            duel.make(Move::Play { card, target: None }).unwrap_err(),
            "that card is not in your hand"
        );
    }
}

#[test]
fn the_class_power_works_once_a_turn() {
    let mut duel = Story::duel();
    duel.then("coin").make(POWER).unwrap();
    assert!(duel.make(POWER).unwrap_err().contains("once a turn"));
    duel.then("end end").make(POWER).unwrap();
    assert_eq!(duel.health(), [20, 18]);
}

#[test]
fn armour_takes_damage_first_unless_it_is_pierced() {
    let mut duel = Story::duel();
    assert_eq!(duel.then("plate bash offer").health(), [18, 16]);
    assert_eq!(duel.then("end needle").health(), [15, 16]);
    assert_eq!(duel.then("strike").health(), [14, 16]);
    assert_eq!(duel.hero(0).armour, 0);
}

#[test]
fn healing_stops_at_full_health() {
    assert_eq!(Story::duel().then("strike end mend").health(), [20, 20]);
}

#[test]
fn armour_stops_a_burn_but_not_poison_and_both_run_out() {
    let mut duel = Story::duel();
    duel.then("plate end burn poison end");
    assert_eq!((duel.hero(0).health, duel.hero(0).armour), (18, 2));
    assert_eq!(duel.then("end end end end").health(), [16, 20]);
    assert_eq!(duel.hero(0).lasting.iter().count(), 0);
}

#[test]
fn lasting_effects_of_one_kind_add_up_and_can_be_consumed() {
    let mut duel = Story::duel();
    let burn = duel.then("burn end end burn").hero(1).lasting.get(LastingKind::Burn);
    assert_eq!((burn.amount, burn.turns), (4, 2));
    assert_eq!(duel.then("combust end").health(), [20, 10]);
}

#[test]
fn might_weakness_thorns_and_wards_count_for_each_hit() {
    assert_eq!(Story::duel().then("might flurry").health(), [20, 8]);
    assert_eq!(Story::duel().then("weakness end flurry strike").health(), [17, 20]);
    assert_eq!(Story::duel().then("thorns end flurry").health(), [14, 14]);
    assert_eq!(Story::duel().then("ward end flurry").health(), [18, 20]);
}

#[test]
fn an_effect_of_two_turns_counts_in_two_turns() {
    let might = "might strike end end strike end end strike";
    assert_eq!(Story::duel().then(might).health(), [20, 1]);
    let weakness = "weakness end strike end end strike end end strike";
    assert_eq!(Story::duel().then(weakness).health(), [9, 20]);
}

#[test]
fn effects_at_the_start_of_a_turn() {
    let mut duel = Story::duel();
    duel.then("regrowth bulwark insight end strike chill");
    duel.state.hands[0].clear();
    let hero = duel.then("end").hero(0);
    assert_eq!((hero.health, hero.armour, hero.mana, duel.state.hands[0].len()), (17, 2, 0, 3));
}

#[test]
fn cleanse_ends_what_harms_and_dispel_what_helps() {
    let kinds = |duel: &Story| duel.hero(0).lasting.iter().map(|l| l.kind).collect::<Vec<_>>();
    assert_eq!(kinds(Story::duel().then("thorns end poison end cleanse")), [LastingKind::Thorns]);
    assert_eq!(kinds(Story::duel().then("thorns end poison dispel")), [LastingKind::Poison]);
}

#[test]
fn a_combo_needs_an_earlier_card_in_the_same_turn() {
    assert_eq!(Story::duel().then("if_combo").health(), [20, 20]);
    assert_eq!(Story::duel().then("blank if_combo end end if_combo").health(), [20, 19]);
}

#[test]
fn a_full_hand_loses_cards_and_an_empty_deck_costs_more_each_time() {
    let mut duel = Story::duel();
    duel.then("study");
    assert_eq!((duel.state.hands[0].len(), duel.state.decks[0].len()), (6, 3));
    assert_eq!(duel.then("study plate study").health(), [20 - 1 - 2 - 3, 20]);
}

#[test]
fn the_first_hero_to_fall_loses_and_nothing_happens_after() {
    let mut duel = Story::duel();
    duel.then("thorns end");
    (duel.state.heroes[0].health, duel.state.heroes[1].health) = (4, 3);
    assert_eq!(duel.then("flurry").health(), [0, 1]);
    assert_eq!(duel.places().unwrap(), [2, 1]);
}

#[test]
fn each_condition_gives_its_bonus_only_when_it_holds() {
    let cases = [
        ("armoured", "plate"),
        ("wounded", "end strike strike end"),
        ("accompanied", "companion"),
        ("mighty", "might"),
        ("foe_wounded", "strike strike"),
        ("foe_burning", "burn"),
        ("foe_poisoned", "poison"),
        ("foe_chilled", "chill"),
        ("foe_bleeding", "bleed"),
        ("foe_doomed", "doom"),
    ];
    for (condition, before) in cases {
        let (card, mut duel) = (format!("if_{condition}"), Story::duel());
        assert_eq!(duel.then(&card).health(), [20, 20], "{condition}");
        let health = duel.then(before).hero(1).health;
        assert!(duel.then(&card).hero(1).health < health, "{condition}");
    }
}

#[test]
fn bleeding_costs_health_for_each_card_but_not_for_a_power() {
    let mut duel = Story::duel();
    duel.then("bleed end plate blank").make(POWER).unwrap();
    assert_eq!(duel.health(), [19, 16]);
}

#[test]
fn doom_strikes_once_when_it_runs_out_unless_it_is_cleansed() {
    assert_eq!(Story::duel().then("doom end end end").health(), [20, 20]);
    assert_eq!(Story::duel().then("doom end end end plate end end end").health(), [20, 18]);
    assert_eq!(Story::duel().then("doom end end end cleanse end").health(), [20, 20]);
}

#[test]
fn exposure_adds_to_each_hit_and_a_companion_hits_as_a_turn_starts() {
    assert_eq!(Story::duel().then("exposure flurry").health(), [20, 8]);
    assert_eq!(Story::duel().then("companion end end end end end end").health(), [20, 16]);
    assert_eq!(Story::duel().then("companion might end end").health(), [20, 16]);
}

#[test]
fn focus_gives_mana_and_no_crystals() {
    let hero = Story::duel().then("focus end end").hero(0);
    assert_eq!((hero.mana, hero.crystals), (4, 2));
}

#[test]
fn shattering_takes_all_armour_and_no_health() {
    let hero = Story::duel().then("plate plate end shatter").hero(0);
    assert_eq!((hero.armour, hero.health), (0, 20));
}

#[test]
fn a_discard_takes_as_many_cards_as_the_foe_has() {
    let mut duel = Story::duel();
    assert_eq!([(); 3].map(|()| duel.then("rob").hand_sizes()[1]), [3, 1, 0]);
}

#[test]
fn the_racial_ability_works_once_a_fight() {
    let (mut duel, racial) = (Story::duel(), Move::Racial { target: None });
    duel.make(racial.clone()).unwrap();
    assert!(duel.then("end end").make(racial).unwrap_err().contains("once a fight"));
    assert_eq!(duel.health(), [20, 18]);
}

#[test]
fn an_active_item_must_be_worn_and_cool_down() {
    let mut duel = Story::of(&[squire("horn"), squire("")]);
    let [sword, horn, bell, nothing] =
        [0, 5, 6, 999].map(|item| Move::ActiveItem { item: EquipmentId(item), target: None });
    for other in [sword, bell, nothing] {
        assert_eq!(duel.make(other).unwrap_err(), "that is not your active item");
    }
    let accepted = [(); 5].map(|()| {
        let accepted = duel.make(horn.clone()).is_ok();
        assert_eq!(duel.make(horn.clone()).unwrap_err(), "the item is cooling down");
        duel.then("end end");
        accepted
    });
    assert_eq!((accepted, duel.hero(0).armour), ([true, false, true, false, true], 3));
}

#[test]
fn each_consumable_that_is_carried_works_once() {
    let mut duel = Story::of(&[squire("flask potion flask"), squire("")]);
    let [flask, nothing] =
        [1, 999].map(|item| Move::Consumable { item: ConsumableId(item), target: None });
    assert_eq!([(); 3].map(|()| duel.make(flask.clone()).is_ok()), [true, true, false]);
    assert_eq!(duel.make(nothing).unwrap_err(), "you do not carry that consumable");
    assert_eq!(duel.health(), [20, 12]);
    assert_eq!(duel.game.used_supplies(&duel.state, Seat(0)), ["flask", "flask"]);
    assert!(duel.game.used_supplies(&duel.state, Seat(1)).is_empty());
}

#[test]
fn version_2_draws_two_cards_a_turn_from_turn_10() {
    let draws_by_turn = |version| {
        let mut duel = Story::dealt(version, &[squire(""), squire("")]).with_hands_kept();
        let (blank, mut draws) = (duel.card("blank"), Vec::new());
        while duel.state.turn < 12 {
            (duel.state.hands, duel.state.decks) = (vec![vec![]; 2], vec![vec![blank; 5]; 2]);
            draws.push((duel.then("end").state.turn, duel.hand_sizes().iter().sum::<usize>()));
        }
        draws.split_off(6)
    };
    assert_eq!(draws_by_turn("1"), [(8, 1), (9, 1), (10, 1), (11, 1), (12, 1)]);
    assert_eq!(draws_by_turn("2"), [(8, 1), (9, 1), (10, 2), (11, 2), (12, 2)]);
}
