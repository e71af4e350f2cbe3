//! The requests about tournaments and rewards.

use std::time::Instant;

use tiltyard_actors::herald::Follow;
use tiltyard_actors::protocol::{BalanceUpdate, Failure, Notice, Points, SyncRequest};
use tiltyard_actors::tournaments::{check_running, no_client_points, views};
use tiltyard_sql::Source;

use super::entering::Applicant;

impl Applicant {
    /// From then on, the socket is told of changes to its table.
    pub async fn sync_tournament(self, request: SyncRequest) -> Result<(), Failure> {
        let (Self { services, client }, read_at) = (self, Instant::now());
        let (table, sync) =
            views::sync(&services.database, client.player().id, request.tournament).await?;
        let followed = sync.tournament.as_ref().map(|poster| poster.id);
        client.tell(&Notice::TournamentSync(sync.into()));
        if let Some(tournament) = followed {
            services.shared.herald.do_send(Follow { client, tournament, table, read_at });
        }
        Ok(())
    }

    pub async fn sync_rewards(self) -> Result<(), Failure> {
        let player = self.client.player().id;
        let mut unclaimed = views::unclaimed_rewards(&self.services.database, &[player]).await?;
        self.client
            .tell(&Notice::RewardsSync { rewards: unclaimed.remove(&player).unwrap_or_default() });
        Ok(())
    }

    pub async fn add_points(self, points: Points) -> Result<(), Failure> {
        let (tournaments, player) = (&self.services.shared.tournaments, self.client.player().id);
        // Asked here first, so that refused clients do not queue ahead of everybody's points.
        let found = self.services.database.tournament(points.tournament).await?;
        check_running(points.tournament, found.as_ref().map(|found| found.phase))?;
        found.and_then(|found| found.plan.points.client).ok_or_else(no_client_points)?;
        let credited = tournaments.credit_one(player, Source::Client, points, None).await?;
        self.client.tell(&Notice::BalanceUpdate(BalanceUpdate::Points(credited)));
        Ok(())
    }
}
