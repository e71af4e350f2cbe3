//! Takes an announcement to this process's roster, and through the hub to every other's.

use std::sync::{Arc, OnceLock};

use actix::Addr;
use serde::{Deserialize, Serialize};
use tiltyard_sql::RunId;
use tokio::sync::broadcast::error::RecvError;
use tracing::{debug, warn};

use crate::Roster;
use crate::herald::News;
use crate::hub::{Hub, HubError};
use crate::roster::Announcement;

pub struct Announcer {
    hub: Arc<Hub>,
    run: RunId,
    /// Until there is one, no player is here to be told.
    roster: OnceLock<Addr<Roster>>,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    from: RunId,
    announcement: Announcement,
}

impl Announcer {
    /// It listens to the hub on this thread.
    pub fn launch(hub: Arc<Hub>, run: RunId) -> Arc<Self> {
        let mut heard = hub.listen();
        let announcer = Arc::new(Self { hub, run, roster: OnceLock::new() });
        let relay = Arc::clone(&announcer);
        actix::spawn(async move {
            loop {
                match heard.recv().await.map(|message| serde_json::from_slice(&message)) {
                    Ok(Ok(Envelope { from, .. })) if from == run => {}
                    Ok(Ok(Envelope { announcement, .. })) => relay.tell_roster(announcement).await,
                    Ok(Err(error)) => {
                        debug!(%error, "another node says what this build does not know")
                    }
                    Err(RecvError::Lagged(lost)) => warn!(lost, "announcements were lost"),
                    Err(RecvError::Closed) => return,
                }
            }
        });
        announcer
    }

    pub fn meet(&self, roster: Addr<Roster>) {
        self.roster.set(roster).ok();
    }

    /// It reaches this process even while Redis is away.
    pub async fn announce(&self, announcement: Announcement) {
        if let Err(error) = self.send(announcement).await {
            warn!(%error, "other nodes miss an announcement");
        }
    }

    /// Does not wait. Players who miss news get the same by asking.
    pub fn spread(self: &Arc<Self>, news: News) {
        let announcer = Arc::clone(self);
        actix::spawn(async move { announcer.send(Announcement::News(news)).await });
    }

    async fn send(&self, announcement: Announcement) -> Result<(), HubError> {
        if !self.hub.is_shared() {
            self.tell_roster(announcement).await;
            return Ok(());
        }
        let envelope = Envelope { from: self.run, announcement };
        let message = serde_json::to_vec(&envelope).expect("ids and text are valid JSON");
        self.tell_roster(envelope.announcement).await;
        self.hub.publish(message).await
    }

    async fn tell_roster(&self, announcement: Announcement) {
        if let Some(roster) = self.roster.get() {
            roster.send(announcement).await.ok();
        }
    }
}
