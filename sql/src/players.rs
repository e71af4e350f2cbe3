use serde::{Deserialize, Serialize};

use crate::{Database, Error, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Player {
    pub id: PlayerId,
    pub nickname: String,
}

impl Database {
    pub async fn create_player(&self, nickname: String) -> Result<Player, Error> {
        let insert = "INSERT INTO players (nickname) VALUES ($1) RETURNING id";
        Ok(Player { id: self.row(insert, &[&nickname]).await?.try_get("id")?, nickname })
    }
}
