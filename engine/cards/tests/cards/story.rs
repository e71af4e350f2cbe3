//! Content made for the tests, and a way to tell a fight in a few words.

use serde_json::{from_value, json};
use tiltyard_cards::{CardId, Cards, Content, Fighter, Hero, Loadout, Move, State};
use tiltyard_core::{Belongings, Rng, Seat, TurnGame};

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
  { id = "shatter", cost = 0, effects = [{ do = "shatter" }] },
  { id = "mend", cost = 0, effects = [{ do = "heal", amount = 9 }] },
  { id = "study", cost = 0, effects = [{ do = "draw", amount = 3 }] },
  { id = "rob", cost = 0, effects = [{ do = "discard", amount = 2 }] },
  { id = "grow", cost = 0, effects = [{ do = "crystal", amount = 1 }] },
  { id = "offer", cost = 0, effects = [{ do = "sacrifice", amount = 2 }] },
  { id = "cleanse", cost = 0, effects = [{ do = "cleanse" }] },
  { id = "dispel", cost = 0, effects = [{ do = "dispel" }] },
  { id = "combust", cost = 0, effects = [{ do = "consume", kind = "burn" }] },
  { id = "sweep", cost = 0, area = true, effects = [{ do = "damage", amount = 4 }, { do = "discard", amount = 1 }] },
  { id = "rally", cost = 0, area = true, effects = [{ do = "armour", amount = 2 }, { do = "draw", amount = 1 }] },
  { id = "jab", cost = 1, effects = [{ do = "damage", amount = 3 }] },
  { id = "smash", cost = 2, effects = [{ do = "damage", amount = 4 }] },
  GENERATED
]
races = [
  { id = "human", blurb = "", ability = { id = "shout", cost = 0, effects = [{ do = "damage", amount = 2 }] } },
  { id = "troll", blurb = "", stats = { health = 3 }, ability = { id = "grunt", cost = 9, effects = [] } },
]
equipment = [
  { id = "sword", slot = "hand", stats = { strength = 30 } },
  { id = "stick", slot = "hand", common = true },
  { id = "mail", slot = "body", level = 3, stats = { health = 2, armour = 5 } },
  { id = "tabard", slot = "body", common = true, stats = { resilience = 40 } },
  { id = "hood", slot = "head", common = true, stats = { resilience = 40 } },
  { id = "horn", slot = "belt", common = true, cooldown = 2, active = { id = "blow", cost = 0, effects = [{ do = "armour", amount = 1 }] } },
  { id = "bell", slot = "neck", common = true, cooldown = 1, active = { id = "ring", cost = 0, effects = [] } },
]
consumables = [
  { id = "potion", cost = 0, effects = [{ do = "heal", amount = 6 }] },
  { id = "flask", cost = 0, effects = [{ do = "damage", amount = 4 }] },
]
npcs = [
  { id = "rat", stats = { health = 8 }, power = { id = "nip", cost = 1, effects = [] }, deck = { blank = 4, dear = 3, coin = 2, grow = 1 } },
]
encounters = [{ id = "nest", blurb = "", rating = 1000, allies = ["rat"], enemies = ["rat", "rat"] }]

[rules]
deck_size = 10
opening_hands = [3, 4]
hand_limit = 6
max_crystals = 4
second_side_card = "coin"
max_level = 5
health_per_level = 2

[[classes]]
id = "knight"
name = ""
blurb = ""
art = ""
power = { id = "poke", cost = 1, effects = [{ do = "damage", amount = 1 }] }
deck = { blank = 9 }
specs = [{ id = "squire", blurb = "", health = 20, deck = { dear = 1 } }]
"#;

/// Each lasting kind is a card too, of amount 2 for 2 turns, and each condition is one that deals 1
/// if it holds.
pub fn content_text() -> String {
    let kinds = "burn poison bleed doom chill weakness exposure might thorns ward regrowth bulwark \
                 insight focus companion";
    let conditions = "combo armoured wounded accompanied mighty foe_wounded foe_burning \
                      foe_poisoned foe_chilled foe_bleeding foe_doomed";
    let lasting = |kind| {
        let effect = format!(r#"{{ do = "lasting", kind = "{kind}", amount = 2, turns = 2 }}"#);
        format!(r#"{{ id = "{kind}", cost = 0, effects = [{effect}] }},"#)
    };
    let conditional = |when| {
        let bonus =
            format!(r#"{{ when = "{when}", effects = [{{ do = "damage", amount = 1 }}] }}"#);
        format!(r#"{{ id = "if_{when}", cost = 0, effects = [], bonus = {bonus} }},"#)
    };
    let cards = kinds.split(' ').map(lasting).chain(conditions.split(' ').map(conditional));
    let text = CONTENT.replace("GENERATED", &cards.collect::<String>());
    text.replace("{ id =", r#"{ name = "", art = "", id ="#)
}

pub fn content() -> Content {
    toml::from_str(&content_text()).unwrap()
}

pub fn game() -> Cards {
    Cards::new("1", content()).unwrap()
}

/// Each word is a piece of equipment or a consumable.
pub fn loadout(items: &str) -> Loadout {
    let (carried, worn): (Vec<_>, Vec<_>) =
        items.split_whitespace().partition(|item| ["potion", "flask"].contains(item));
    from_value(
        json!({ "spec": "squire", "race": "human", "equipment": worn, "consumables": carried }),
    )
    .unwrap()
}

/// One of each word.
pub fn owning(items: &str, level: u32) -> Belongings {
    let mut owned = Belongings { level, ..Belongings::default() };
    items.split_whitespace().for_each(|item| *owned.items.entry(item.into()).or_default() += 1);
    owned
}

pub fn squire(items: &str) -> Fighter {
    game().fighter(&loadout(items), &owning(items, 1)).unwrap()
}

pub fn rat(ally: bool) -> Fighter {
    Fighter::Npc { npc: "rat".into(), ally }
}

pub struct Story {
    content: Content,
    pub game: Cards,
    pub state: State,
}

impl Story {
    pub fn dealt(version: &str, fighters: &[Fighter]) -> Self {
        let game = Cards::new(version, content()).unwrap();
        Self { state: game.setup(fighters, Rng::mulberry32(1)).unwrap(), content: content(), game }
    }

    /// On the first seat's first turn.
    pub fn of(fighters: &[Fighter]) -> Self {
        Self::dealt("1", fighters).with_hands_kept()
    }

    pub fn duel() -> Self {
        Self::of(&[squire(""), squire("")])
    }

    pub fn with_hands_kept(mut self) -> Self {
        while self.state.turn == 0 {
            self.make(Move::Mulligan { replace: vec![] }).unwrap();
        }
        self
    }

    pub fn card(&self, id: &str) -> CardId {
        CardId(self.content.cards.iter().position(|card| card.id == id).unwrap() as u16)
    }

    pub fn make(&mut self, r#move: Move) -> Result<(), String> {
        let (seat, before) = (self.state.active, self.state.clone());
        self.game.apply(&mut self.state, seat, &r#move, &mut Vec::new()).map_err(|refusal| {
            assert_eq!(self.state, before);
            refusal.to_string()
        })
    }

    /// Gives the active seat a card, and returns the move that plays it. `strike@2` has a target.
    pub fn give(&mut self, word: &str) -> Move {
        let (id, target) = word.split_once('@').unwrap_or((word, ""));
        let card = self.card(id);
        self.state.hands[self.state.active.index()].push(card);
        Move::Play { card, target: target.parse().ok().map(Seat) }
    }

    /// Each word is `end`, or a card that the active seat is given and plays.
    pub fn then(&mut self, story: &str) -> &mut Self {
        for word in story.split(' ') {
            let r#move = if word == "end" { Move::EndTurn {} } else { self.give(word) };
            self.make(r#move).unwrap();
        }
        self
    }

    pub fn hero(&self, seat: usize) -> Hero {
        self.state.heroes[seat]
    }

    pub fn health(&self) -> Vec<u16> {
        self.state.heroes.iter().map(|hero| hero.health).collect()
    }

    pub fn hand_sizes(&self) -> Vec<usize> {
        self.state.hands.iter().map(Vec::len).collect()
    }

    pub fn places(&self) -> Option<Vec<u8>> {
        self.game.outcome(&self.state).map(|outcome| outcome.places().to_vec())
    }
}
