//! What a table's bots look like. It follows from the table's seed, so nothing of it is stored.

use alloc::format;
use alloc::string::String;

use super::Layout;
use crate::Rng;

/// 41 and 43 are prime, so any step through their pairs meets a table's worth before it repeats.
const FIRST: [&str; 41] = [
    "Amber", "Ash", "Bold", "Brisk", "Cedar", "Cinder", "Copper", "Crow", "Dawn", "Dusk", "Ember",
    "Fern", "Flint", "Frost", "Gale", "Grim", "Hazel", "Iron", "Ivy", "Jade", "Lucky", "Maple",
    "Mist", "Moss", "Night", "Oak", "Pale", "Quick", "Red", "Rune", "Rusty", "Sage", "Silver",
    "Sly", "Snow", "Storm", "Swift", "Thorn", "Tiny", "Wild", "Wry",
];
const SECOND: [&str; 43] = [
    "Archer", "Badger", "Bard", "Blade", "Brook", "Cloak", "Comet", "Dancer", "Drake", "Falcon",
    "Fang", "Finch", "Forge", "Fox", "Glove", "Hare", "Hawk", "Heron", "Hound", "Jester", "Knight",
    "Lance", "Lark", "Lynx", "Mage", "Marten", "Moth", "Otter", "Owl", "Pike", "Quill", "Raven",
    "Rider", "Rook", "Scout", "Shield", "Spark", "Spur", "Stag", "Tiger", "Warden", "Wolf", "Wren",
];

/// Those that the bundled page has art for.
const AVATARS: [&str; 15] = [
    "fox", "wolf", "lion", "bear", "eagle", "owl", "stag", "boar", "raven", "dragon", "unicorn",
    "griffin", "rose", "oak", "tower",
];

pub struct Persona {
    pub nickname: String,
    pub avatar: &'static str,
}

impl Layout {
    /// No two bots of a table have the same name.
    pub fn persona(&self, seat: u16) -> Persona {
        let mut of_table = Rng::mulberry32(!self.seed);
        let [first, second] = [&FIRST[..], &SECOND[..]].map(|words| {
            let count = words.len() as u32;
            let (start, step) = (of_table.below(count), 1 + of_table.below(count - 1));
            words[((start + step * u32::from(seat)) % count) as usize]
        });
        let mut rng = Rng::mulberry32(of_table.next_u32().wrapping_add(seat.into()));
        let nickname = match rng.below(6) {
            0 => format!("{first} {second}"),
            1 => format!("{first}_{second}").to_lowercase(),
            2 => format!("{first}{second}{}", 2 + rng.below(98)),
            3 => format!("{first}{second}").to_lowercase(),
            _ => format!("{first}{second}"),
        };
        Persona { nickname, avatar: AVATARS[rng.below(AVATARS.len() as u32) as usize] }
    }
}
