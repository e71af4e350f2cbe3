use tiltyard_cards::Cards;
use tiltyard_core::{Flaw, TurnGame};

use crate::story::content_text;

fn flaws(text: &str) -> Vec<Flaw> {
    Cards::new("1", toml::from_str(text).unwrap()).err().unwrap()
}

#[test]
fn faulty_content_is_refused_with_its_place_and_cause() {
    let cases = [
        ("blank = 9", "blank = 8", "classes/0/specs/0/deck", "has 9 cards with its class's"),
        ("{ dear = 1", "{ deer = 1", "classes/0/specs/0/deck/deer", "there is no card `deer`"),
        ("health = 20", "health = 0", "classes/0/specs/0/health", "must have some health"),
        (r#""mend""#, r#""plate""#, "cards/9/id", "the card id `plate` is used twice"),
        (r#""mend""#, r#""a\u0000""#, "cards/9/id", "no control character"),
        (r#""potion""#, r#""stick""#, "consumables/0/id", "the item id `stick` is used twice"),
        (r#"card = "coin""#, r#"card = "gem""#, "rules/second_side_card", "no card `gem`"),
        ("turns = 2", "turns = 0", "cards/21/effects/0", "`burn`: a lasting effect needs"),
        ("hits = 3", "hits = 0", "cards/4/effects/0", "at least 1 hit"),
        (r#"kind = "burn" }"#, r#"kind = "ward" }"#, "cards/16/effects/0", "`combust`: only burn"),
        ("[3, 4]", "[3, 7]", "rules/opening_hands", "may hold at most 6"),
        ("hand_limit = 6", "hand_limit = 4", "rules/hand_limit", "must be above"),
        ("max_level = 5", "max_level = 2", "equipment/2/level", "above max_level"),
        ("cooldown = 2", "cooldown = 0", "equipment/5/cooldown", "go together"),
        ("health = 8", "armour = 8", "npcs/0/stats", "must have some health"),
        ("blank = 4", "blank = 1", "npcs/0/deck", "has 7 cards, and needs 8 to 255"),
        (r#"["rat", "rat"]"#, r#"["rat", "bat"]"#, "encounters/0/enemies/1", "no NPC `bat`"),
        (r#"["rat", "rat"]"#, "[]", "encounters/0/enemies", "has no enemy"),
        (r#"["rat"]"#, r#"["rat", "rat", "rat", "rat"]"#, "encounters/0/enemies", "more than 6"),
    ];
    for (good, bad, path, cause) in cases {
        let first = &flaws(&content_text().replace(good, bad))[0];
        assert!(first.path == path && first.cause.contains(cause), "{first:?}");
    }
}

#[test]
fn every_flaw_is_found_at_once() {
    let text = content_text().replace("health = 20", "health = 0").replace("hits = 3", "hits = 0");
    assert_eq!(flaws(&text).len(), 2);
}
