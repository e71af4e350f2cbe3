//! From loadouts and belongings to fighters.

use tiltyard_cards::{Fighter, Loadout, Stats};
use tiltyard_core::TurnGame;

use crate::story::{Story, game, loadout, owning, rat, squire};

fn stats(loadout: &Loadout, owned: &str, level: u32) -> Result<Stats, String> {
    match game().fighter(loadout, &owning(owned, level)).map_err(|why| why.to_string())? {
        Fighter::Player { stats, .. } => Ok(stats),
        npc => panic!("{npc:?}"),
    }
}

#[test]
fn level_race_specialisation_and_equipment_add_up() {
    let troll = Loadout { race: "troll".into(), ..loadout("sword mail hood") };
    let expected = Stats { health: 20 + 2 * 2 + 3 + 2, armour: 5, strength: 30, resilience: 40 };
    assert_eq!(stats(&troll, "sword mail", 3), Ok(expected));
}

#[test]
fn level_and_resilience_have_their_limits() {
    let capped = stats(&loadout("hood tabard"), "", 60_000).unwrap();
    assert_eq!((capped.health, capped.resilience), (28, 50));
}

#[test]
fn a_loadout_must_be_owned_and_wearable() {
    let cases = [
        (loadout("sword"), "you do not have `sword`"),
        (loadout("mail"), "`mail` needs level 3"),
        (loadout("stick stick"), "share a slot"),
        (loadout("horn bell"), "both active items"),
        (loadout("potion potion"), "you have 1 of `potion`, not 2"),
        (loadout("flask flask flask flask"), "may carry 3 consumables"),
        (loadout("cannon"), "there is no equipment `cannon`"),
        (Loadout { consumables: vec!["stick".into()], ..loadout("") }, "no consumable `stick`"),
        (Loadout { spec: "rat".into(), ..loadout("") }, "there is no specialisation `rat`"),
        (Loadout { race: "elf".into(), ..loadout("") }, "there is no race `elf`"),
    ];
    for (loadout, cause) in cases {
        let refusal = stats(&loadout, "mail potion flask flask flask flask", 2).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_saved_loadout_sheds_what_is_gone() {
    let mut saved = loadout("sword mail horn cannon potion flask potion");
    game().trim_loadout(&mut saved, &owning("mail potion", 1));
    assert_eq!(saved, loadout("horn potion"));
}

#[test]
fn strength_counts_in_every_fight_and_resilience_only_between_players() {
    let exchange = "strike end strike";
    assert_eq!(Story::of(&[squire("sword hood"), squire("")]).then(exchange).health(), [17, 13]);
    assert_eq!(Story::of(&[squire("sword hood"), rat(false)]).then(exchange).health(), [15, 1]);
}
