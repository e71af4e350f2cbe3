//! The content that the server comes with, and ways to play it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use tiltyard_cards::{Cards, Content, Event, Fighter, Move};
use tiltyard_core::{Belongings, Cause, Input, Match, Rng, Seat, TurnGame};

static CONTENT: LazyLock<Content> =
    LazyLock::new(|| toml::from_str(include_str!("../../../../config/cards.toml")).unwrap());

pub fn game(version: &str) -> Cards {
    Cards::new(version, CONTENT.clone()).unwrap()
}

/// What the server gives a player who has nothing, and chose nothing.
pub fn plain_fighter(game: &Cards, rng: &mut Rng) -> Fighter {
    game.fighter(&game.default_loadout(rng), &Belongings::default()).unwrap()
}

fn equipped_fighter(game: &Cards, rng: &mut Rng) -> Fighter {
    let items = game.items().into_iter().map(|item| (item.into(), 3)).collect();
    let (owned, mut loadout) =
        (Belongings { level: 1 + rng.below(25), items }, game.default_loadout(rng));
    loadout.consumables =
        [(); 3].map(|()| rng.pick(&CONTENT.consumables).unwrap().id.clone()).into();
    for _ in 0..6 {
        loadout.equipment.push(rng.pick(&CONTENT.equipment).unwrap().id.clone());
        if game.fighter(&loadout, &owned).is_err() {
            loadout.equipment.pop();
        }
    }
    game.fighter(&loadout, &owned).unwrap()
}

/// Of a duel or an encounter, with items.
pub fn any_fighters(game: &Cards, rng: &mut Rng) -> Vec<Fighter> {
    let others = match rng.below(2) {
        0 => vec![equipped_fighter(game, rng)],
        _ => rng.pick(game.encounters()).unwrap().others.clone(),
    };
    [vec![equipped_fighter(game, rng)], others].concat()
}

/// The one seat that has moves, until the end.
pub fn active(game: &Cards, fight: &Match<Cards>) -> Option<Seat> {
    let mut able = fight.seats().filter(|&seat| !fight.legal(game, seat).is_empty());
    let seat = able.next();
    assert!(able.next().is_none() && seat.is_some() == fight.ending(game).is_none());
    seat.inspect(|seat| assert!(fight.state().heroes[seat.index()].is_standing()))
}

pub fn random_input(game: &Cards, fight: &Match<Cards>, rng: &mut Rng) -> Option<Input<Move>> {
    let seat = active(game, fight)?;
    Some(Input::moving(seat, Cause::Player, rng.pick(&fight.legal(game, seat))?.clone()))
}

pub fn make(game: &Cards, fight: &mut Match<Cards>, input: &Input<Move>) -> Vec<Event> {
    let mut events = Vec::new();
    fight.apply(game, input, &mut events).unwrap();
    events
}

/// A duel of plain fighters, in which `ai` is the AI's seat and any other moves at random.
pub fn play_duel(game: &Cards, seed: u32, ai: Option<Seat>) -> Match<Cards> {
    let mut rng = Rng::mulberry32(seed);
    let fighters = [(); 2].map(|()| plain_fighter(game, &mut rng));
    let mut duel = Match::start(game, &fighters, Rng::mulberry32(rng.next_u32())).unwrap();
    while let Some(mut input) = random_input(game, &duel, &mut rng) {
        if Some(input.seat) == ai {
            input = duel.bot_input(game, input.seat, &mut rng);
        }
        make(game, &mut duel, &input);
    }
    duel
}

#[test]
fn there_are_10_classes_of_3_specialisations_with_cards_of_their_own() {
    assert_eq!(CONTENT.classes.iter().map(|class| class.specs.len()).collect::<Vec<_>>(), [3; 10]);
    let specs = || CONTENT.classes.iter().flat_map(|class| &class.specs);
    for spec in specs() {
        let is_own =
            |card: &&String| specs().filter(|spec| spec.deck.contains_key(*card)).count() == 1;
        assert!(spec.deck.keys().filter(is_own).count() >= 3, "{}", spec.id);
    }
    let doing = |card: &tiltyard_cards::Ability| {
        format!("{:?}", (card.cost, card.area, &card.effects, &card.bonus))
    };
    let distinct: BTreeSet<_> = CONTENT.cards.iter().map(doing).collect();
    assert!(distinct.len() == CONTENT.cards.len() && distinct.len() >= 100);
}

#[test]
fn most_random_duels_last_40_to_80_moves() {
    let game = game("2");
    let mut lengths: Vec<_> = (0..1000).map(|seed| play_duel(&game, seed, None).seq()).collect();
    lengths.sort_unstable();
    let tenths = [lengths[100], lengths[500], lengths[900]];
    assert!(tenths.iter().all(|length| (40..=80).contains(length)), "{tenths:?}");
}
