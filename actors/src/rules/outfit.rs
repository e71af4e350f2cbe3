//! Building a player's fighter from what the server stores.

use tiltyard_core::{Belongings, Rng, TurnGame};
use tiltyard_sql::{ContentHash, Form, MatchId, Player, PlayerId, Supply};

use super::{Fault, to_json};
use crate::protocol::Json;

/// Where a loadout comes from. Each holds JSON.
#[derive(Clone, Copy)]
pub(crate) enum Choice<'a> {
    /// The player asks for it now, and is told if they lack something.
    Wish(&'a str),
    /// Items may have been used up since it was saved. The fighter goes without them.
    Saved(&'a str),
    /// The game picks one.
    Any,
}

/// A player, with all that they take into a match of one mode.
pub struct Entrant {
    pub(crate) player: Player,
    pub(crate) belongings: Belongings,
    /// All-time, as it is matched by.
    pub(crate) rating: i32,
    pub(crate) forms: Vec<Form>,
    pub(crate) outfit: Outfit,
    /// The one that `outfit` was built with.
    pub(super) content: ContentHash,
}

pub struct Outfit {
    pub loadout: Json,
    pub fighter: Json,
    /// The items that a match must reserve, one entry for each.
    pub(crate) supplies: Vec<String>,
}

impl Outfit {
    pub(super) fn new<G: TurnGame>(
        game: &G,
        choice: Choice,
        owned: &Belongings,
    ) -> Result<Self, Fault> {
        let mut loadout = match choice {
            Choice::Wish(json) | Choice::Saved(json) => {
                serde_json::from_str(json).map_err(Fault::from)?
            }
            Choice::Any => game.default_loadout(&mut Rng::mulberry32(rand::random())),
        };
        if let Choice::Saved(_) = choice {
            game.trim_loadout(&mut loadout, owned);
        }
        let fighter = game.fighter(&loadout, owned).map_err(Fault::from)?;
        let supplies = game.supplies(&fighter).to_vec();
        if let Some(item) = supplies.iter().find(|item| owned.count(item) == 0) {
            return Err(Fault(format!("you do not have `{item}`")));
        }
        Ok(Self { loadout: to_json(&loadout)?, fighter: to_json(&fighter)?, supplies })
    }

    pub(crate) fn supplies_for(&self, id: MatchId, player: PlayerId) -> Vec<Supply> {
        self.supplies.iter().map(|item| Supply { id, player, item: item.clone() }).collect()
    }
}
