use serde::{Deserialize, Serialize};
use tiltyard_sql::{PlayerId, TableId, TournamentId};

use crate::protocol::{Bulletin, Poster};

/// Something that the database has, and that players who are online should hear of.
#[derive(Clone, Serialize, Deserialize)]
pub enum News {
    Started(Box<Poster>),
    Ended { tournament: Box<Poster>, cancelled: bool },
    Replanned(TournamentId),
    Standings(Standings),
    Rewards(Vec<PlayerId>),
    Wallets(Vec<PlayerId>),
    Bulletin(Bulletin),
}

/// What has changed in one tournament.
#[derive(Clone, Serialize, Deserialize)]
pub struct Standings {
    pub tournament: TournamentId,
    pub players: Vec<PlayerId>,
    pub tables: Vec<TableId>,
    /// Of some of `players`, who have not been told by other means.
    pub gains: Vec<Gain>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Gain {
    pub player: PlayerId,
    pub points: i64,
    pub score: i64,
}

impl News {
    pub fn moved(tournament: TournamentId, players: Vec<PlayerId>, tables: Vec<TableId>) -> Self {
        Self::Standings(Standings { tournament, players, tables, gains: Vec::new() })
    }

    /// Whose sockets the herald needs for it. `None` is everybody's.
    pub(crate) fn audience(&self) -> Option<&[PlayerId]> {
        match self {
            Self::Started(_) | Self::Ended { .. } | Self::Bulletin(_) => None,
            Self::Replanned(_) => Some(&[]),
            Self::Standings(Standings { players, .. })
            | Self::Rewards(players)
            | Self::Wallets(players) => Some(players),
        }
    }
}
