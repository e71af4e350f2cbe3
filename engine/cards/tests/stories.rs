//! Each rule as a short duel, played with cards made for the purpose.

use tiltyard_cards::{CardId, Cards, Content, Hero, LastingKind, Loadout, Move, State};
use tiltyard_core::{Rng, Seat, TurnGame};

const CONTENT: &str = r#"
cards = [
  { id = "blank", cost = 0, effects = [] },
  { id = "coin", cost = 0, effects = [{ do = "mana", amount = 1 }] },
  { id = "dear", cost = 3, effects = [] },
  { id = "strike", cost = 0, effects = [{ do = "damage", amount = 5 }] },
  { id = "flurry", cost = 0, effects = [{ do = "damage", amount = 2, hits = 3 }] },
  { id = "needle", cost = 0, effects = [{ do = "damage", amount = 3, pierce = true }] },
  { id = "plate", cost = 0, effects = [{ do = "armour", amount = 4 }] },
  { id = "bash", cost = 0, effects = [{ do = "bash" }] },
  { id = "mend", cost = 0, effects = [{ do = "heal", amount = 9 }] },
  { id = "study", cost = 0, effects = [{ do = "draw", amount = 3 }] },
  { id = "grow", cost = 0, effects = [{ do = "crystal", amount = 1 }] },
  { id = "bleed", cost = 0, effects = [{ do = "sacrifice", amount = 2 }] },
  { id = "cleanse", cost = 0, effects = [{ do = "cleanse" }] },
  { id = "dispel", cost = 0, effects = [{ do = "dispel" }] },
  { id = "combust", cost = 0, effects = [{ do = "consume", kind = "burn" }] },
  { id = "encore", cost = 0, effects = [], bonus = { when = "combo", effects = [{ do = "damage", amount = 1 }] } },
  LASTING
]

[rules]
deck_size = 10
opening_hands = [3, 4]
hand_limit = 6
max_crystals = 4
second_seat_card = "coin"

[[classes]]
id = "squire"
name = ""
blurb = ""
art = ""
health = 20
power = { id = "poke", cost = 1, effects = [{ do = "damage", amount = 1 }] }
deck = { blank = 9, dear = 1 }
"#;

/// Each lasting kind is a card too, of amount 2 for 2 turns.
fn content_text() -> String {
    let kinds = "burn poison chill weakness might thorns ward regrowth bulwark insight";
    let card = |kind| {
        let effect = format!(r#"{{ do = "lasting", kind = "{kind}", amount = 2, turns = 2 }}"#);
        format!(r#"{{ id = "{kind}", cost = 0, effects = [{effect}] }},"#)
    };
    let text = CONTENT.replace("LASTING", &kinds.split(' ').map(card).collect::<String>());
    text.replace("cost =", r#"name = "", art = "", cost ="#)
}

struct Duel {
    content: Content,
    game: Cards,
    state: State,
}

impl Duel {
    fn dealt() -> Self {
        let content: Content = toml::from_str(&content_text()).unwrap();
        let game = Cards::new("1", content.clone()).unwrap();
        let loadouts = [(); 2].map(|()| Loadout { class: "squire".into() });
        Self { state: game.setup(&loadouts, Rng::mulberry32(1)), content, game }
    }

    /// On the first seat's first turn.
    fn begun() -> Self {
        let mut duel = Self::dealt();
        for _ in 0..2 {
            duel.make(Move::Mulligan { replace: vec![] }).unwrap();
        }
        duel
    }

    fn card(&self, id: &str) -> CardId {
        CardId(self.content.cards.iter().position(|card| card.id == id).unwrap() as u16)
    }

    fn make(&mut self, r#move: Move) -> Result<(), String> {
        let (seat, before) = (self.state.active, self.state.clone());
        self.game.apply(&mut self.state, seat, &r#move, &mut Vec::new()).map_err(|refusal| {
            assert_eq!(self.state, before);
            refusal.to_string()
        })
    }

    /// Each word is `end`, or a card that the active seat is given and plays.
    fn then(&mut self, story: &str) -> &mut Self {
        for word in story.split(' ') {
            if word == "end" {
                self.make(Move::EndTurn {}).unwrap();
            } else {
                let card = self.card(word);
                self.state.hands[self.state.active.index()].push(card);
                self.make(Move::Play { card }).unwrap();
            }
        }
        self
    }

    fn hero(&self, seat: usize) -> Hero {
        self.state.heroes[seat]
    }

    fn health(&self) -> [u16; 2] {
        self.state.heroes.map(|hero| hero.health)
    }
}

#[test]
fn the_mulligan_swaps_cards_and_the_second_seat_gets_its_gift() {
    let mut duel = Duel::dealt();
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
    assert_eq!(duel.state.hands.each_ref().map(Vec::len), [4, 5]);
    assert_eq!(duel.state.hands[1][4], duel.card("coin"));
    assert_eq!(duel.make(Move::Mulligan { replace: vec![] }).unwrap_err(), "the mulligan is over");
}

#[test]
fn crystals_grow_each_turn_up_to_the_limit() {
    let mut duel = Duel::begun();
    let mut mana = vec![duel.hero(0).mana];
    mana.extend([(); 4].map(|()| duel.then("end end").hero(0).mana));
    assert_eq!(mana, [1, 2, 3, 4, 4]);
}

#[test]
fn a_coin_lasts_a_turn_and_a_crystal_for_good() {
    let mut duel = Duel::begun();
    assert_eq!(duel.then("coin grow").hero(0).mana, 2);
    assert_eq!(duel.then("end end").hero(0).mana, 3);
}

#[test]
fn a_card_must_be_in_hand_and_paid_for() {
    let mut duel = Duel::begun();
    let (dear, strike) = (duel.card("dear"), duel.card("strike"));
    duel.state.hands[0].push(dear);
    assert_eq!(duel.make(Move::Play { card: dear }).unwrap_err(), "not enough mana");
    for card in [strike, CardId(9999)] {
        assert_eq!(duel.make(Move::Play { card }).unwrap_err(), "that card is not in your hand");
    }
}

#[test]
fn the_class_power_works_once_a_turn() {
    let mut duel = Duel::begun();
    duel.then("coin").make(Move::Power {}).unwrap();
    assert!(duel.make(Move::Power {}).unwrap_err().contains("once a turn"));
    duel.then("end end").make(Move::Power {}).unwrap();
    assert_eq!(duel.health(), [20, 18]);
}

#[test]
fn armour_takes_damage_first_unless_it_is_pierced() {
    let mut duel = Duel::begun();
    assert_eq!(duel.then("plate bash bleed").health(), [18, 16]);
    assert_eq!(duel.then("end needle").health(), [15, 16]);
    assert_eq!(duel.then("strike").health(), [14, 16]);
    assert_eq!(duel.hero(0).armour, 0);
}

#[test]
fn healing_stops_at_full_health() {
    assert_eq!(Duel::begun().then("strike end mend").health(), [20, 20]);
}

#[test]
fn armour_stops_a_burn_but_not_poison_and_both_run_out() {
    let mut duel = Duel::begun();
    duel.then("plate end burn poison end");
    assert_eq!((duel.hero(0).health, duel.hero(0).armour), (18, 2));
    assert_eq!(duel.then("end end end end").health(), [16, 20]);
    assert_eq!(duel.hero(0).lasting.iter().count(), 0);
}

#[test]
fn lasting_effects_of_one_kind_add_up_and_can_be_consumed() {
    let mut duel = Duel::begun();
    let burn = duel.then("burn end end burn").hero(1).lasting.get(LastingKind::Burn);
    assert_eq!((burn.amount, burn.turns), (4, 2));
    assert_eq!(duel.then("combust end").health(), [20, 10]);
}

#[test]
fn might_weakness_thorns_and_wards_count_for_each_hit() {
    assert_eq!(Duel::begun().then("might flurry").health(), [20, 8]);
    assert_eq!(Duel::begun().then("weakness end flurry strike").health(), [17, 20]);
    assert_eq!(Duel::begun().then("thorns end flurry").health(), [14, 14]);
    assert_eq!(Duel::begun().then("ward end flurry").health(), [18, 20]);
}

#[test]
fn an_effect_of_two_turns_counts_in_two_turns() {
    let might = "might strike end end strike end end strike";
    assert_eq!(Duel::begun().then(might).health(), [20, 1]);
    let weakness = "weakness end strike end end strike end end strike";
    assert_eq!(Duel::begun().then(weakness).health(), [9, 20]);
}

#[test]
fn effects_at_the_start_of_a_turn() {
    let mut duel = Duel::begun();
    duel.then("regrowth bulwark insight end strike chill");
    duel.state.hands[0].clear();
    let hero = duel.then("end").hero(0);
    assert_eq!((hero.health, hero.armour, hero.mana, duel.state.hands[0].len()), (17, 2, 0, 3));
}

#[test]
fn cleanse_ends_what_harms_and_dispel_what_helps() {
    let kinds = |duel: &Duel| duel.hero(0).lasting.iter().map(|l| l.kind).collect::<Vec<_>>();
    assert_eq!(kinds(Duel::begun().then("thorns end poison end cleanse")), [LastingKind::Thorns]);
    assert_eq!(kinds(Duel::begun().then("thorns end poison dispel")), [LastingKind::Poison]);
}

#[test]
fn a_combo_needs_an_earlier_card_in_the_same_turn() {
    assert_eq!(Duel::begun().then("encore").health(), [20, 20]);
    assert_eq!(Duel::begun().then("blank encore end end encore").health(), [20, 19]);
}

#[test]
fn a_full_hand_loses_cards_and_an_empty_deck_costs_more_each_time() {
    let mut duel = Duel::begun();
    duel.then("study");
    assert_eq!((duel.state.hands[0].len(), duel.state.decks[0].len()), (6, 3));
    assert_eq!(duel.then("study plate study").health(), [20 - 1 - 2 - 3, 20]);
}

#[test]
fn the_first_hero_to_fall_loses_and_nothing_happens_after() {
    let mut duel = Duel::begun();
    duel.then("thorns end");
    (duel.state.heroes[0].health, duel.state.heroes[1].health) = (4, 3);
    assert_eq!(duel.then("flurry").health(), [0, 1]);
    assert_eq!(duel.game.outcome(&duel.state).unwrap().places(), [2, 1]);
}

#[test]
fn faulty_content_is_refused_with_its_cause() {
    let cases = [
        ("blank = 9", "blank = 8", "the deck of `squire` has 9 cards instead of 10"),
        ("dear = 1", "deer = 1", "the deck of `squire` names the unknown card `deer`"),
        (r#"id = "mend""#, r#"id = "plate""#, "the card id `plate` is used twice"),
        (r#"card = "coin""#, r#"card = "gem""#, "second_seat_card names the unknown card `gem`"),
        ("turns = 2", "turns = 0", "`burn`: a lasting effect needs"),
        (r#""consume", kind = "burn""#, r#""consume", kind = "ward""#, "`combust`: only burn"),
        ("[3, 4]", "[3, 7]", "opening_hands may hold at most 6"),
        ("hand_limit = 6", "hand_limit = 4", "hand_limit must be above"),
        ("health = 20", "health = 0", "`squire` must have some health"),
    ];
    for (good, bad, cause) in cases {
        let content = toml::from_str(&content_text().replace(good, bad)).unwrap();
        let refusal = Cards::new("1", content).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
