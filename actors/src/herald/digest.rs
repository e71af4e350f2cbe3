//! What one round of the herald has to look up and send.

use std::collections::HashMap;

use tiltyard_sql::{Database, Error, PlayerId, TableId, TournamentId};
use tracing::debug;

use crate::Client;
use crate::protocol::{BalanceUpdate, Notice};
use crate::tournaments::views;

/// Few enough that other work of this thread does not wait long.
const PLAYERS_PER_QUERY: usize = 200;

#[derive(Default)]
pub(super) struct Digest {
    /// Each with the table that they were last known to have.
    pub(super) syncs: HashMap<TournamentId, Vec<(Option<TableId>, Client)>>,
    /// With a tournament, a player is told only if they have a reward from it.
    pub(super) rewards: HashMap<PlayerId, (Client, Option<TournamentId>)>,
    pub(super) wallets: HashMap<PlayerId, Client>,
}

type Seats = Vec<(TournamentId, PlayerId, TableId)>;

impl Digest {
    /// Returns the table of each player who was sent one.
    pub(super) async fn send(mut self, database: Database) -> Seats {
        let mut seats = Vec::new();
        let sent = async {
            self.send_rewards(&database).await?;
            self.send_wallets(&database).await?;
            self.send_syncs(&database, &mut seats).await
        };
        if let Err(error) = sent.await {
            debug!(%error, "players miss some news");
        }
        seats
    }

    async fn send_syncs(&mut self, database: &Database, seats: &mut Seats) -> Result<(), Error> {
        for (&id, followers) in &mut self.syncs {
            // Neighbours share the reading of their table.
            followers.sort_unstable_by_key(|&(table, _)| table);
            for some in followers.chunks(PLAYERS_PER_QUERY) {
                let clients: HashMap<_, _> =
                    some.iter().map(|(_, to)| (to.player().id, to)).collect();
                let parts =
                    database.parts_in(Some(id), &Vec::from_iter(clients.keys().copied())).await?;
                for (part, sync) in
                    views::syncs(&parts).filter(|(_, sync)| sync.tournament.is_some())
                {
                    clients[&part.player].tell(&Notice::TournamentSync(sync.into()));
                    seats.extend(part.table_id.map(|table| (id, part.player, table)));
                }
            }
        }
        Ok(())
    }

    async fn send_rewards(&self, database: &Database) -> Result<(), Error> {
        for players in Vec::from_iter(self.rewards.keys().copied()).chunks(PLAYERS_PER_QUERY) {
            let mut unclaimed = views::unclaimed_rewards(database, players).await?;
            for player in players {
                let ((client, only_if_in), rewards) =
                    (&self.rewards[player], unclaimed.remove(player).unwrap_or_default());
                if only_if_in.is_none_or(|id| rewards.iter().any(|reward| reward.tournament == id))
                {
                    client.tell(&Notice::RewardsSync { rewards });
                }
            }
        }
        Ok(())
    }

    async fn send_wallets(&self, database: &Database) -> Result<(), Error> {
        for players in Vec::from_iter(self.wallets.keys().copied()).chunks(PLAYERS_PER_QUERY) {
            for (player, balances) in database.balances_of(players).await? {
                self.wallets[&player]
                    .tell(&Notice::BalanceUpdate(BalanceUpdate::Wallet { balances }));
            }
        }
        Ok(())
    }
}
