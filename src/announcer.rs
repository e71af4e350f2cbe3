//! Takes an announcement to this process's roster, and through the hub to every other's.

use std::sync::Arc;

use actix::Addr;
use serde::{Deserialize, Serialize};
use tiltyard_actors::Roster;
use tiltyard_actors::roster::Announcement;
use tiltyard_sql::RunId;
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;
use tracing::{debug, warn};

use crate::services::{Services, Shared};

#[derive(Serialize, Deserialize)]
struct Envelope {
    from: RunId,
    announcement: Announcement,
}

impl Services {
    /// It reaches this process even while Redis is away.
    pub async fn announce(&self, announcement: Announcement) {
        self.roster.send(announcement.clone()).await.ok();
        let envelope = Envelope { from: self.shared.claimant.run, announcement };
        let message = serde_json::to_vec(&envelope).expect("ids and text are valid JSON");
        if let Err(error) = self.shared.hub.publish(message).await {
            warn!(%error, "other nodes miss an announcement");
        }
    }
}

pub async fn keep_relaying(
    mut heard: Receiver<Vec<u8>>,
    shared: Arc<Shared>,
    roster: Addr<Roster>,
) {
    loop {
        match heard.recv().await.map(|message| serde_json::from_slice(&message)) {
            Ok(Ok(Envelope { from, .. })) if from == shared.claimant.run => {}
            Ok(Ok(Envelope { announcement, .. })) => drop(roster.send(announcement).await),
            Ok(Err(error)) => debug!(%error, "another node says what this build does not know"),
            Err(RecvError::Lagged(lost)) => warn!(lost, "announcements were lost"),
            Err(RecvError::Closed) => return,
        }
    }
}
