//! The requests that lead into a match. Each reads what the database holds of the player now.

use std::sync::Arc;
use std::time::Instant;

use actix_web::web;
use tiltyard_actors::protocol::{
    ErrorCode, Failure, Json, QueueRequest, RematchRequest, SeatRequest,
};
use tiltyard_actors::roster::{Door, Wish};
use tiltyard_actors::rules::{Entrant, Mode};
use tiltyard_actors::{Client, limits};

use crate::services::Services;

pub struct Applicant {
    pub services: web::Data<Services>,
    pub client: Client,
}

impl Applicant {
    pub async fn for_queue(self, request: QueueRequest) -> Result<Wish, Failure> {
        let (mode, entrant) = self.enter(&request.mode, request.loadout).await?;
        Ok(Wish::Queue { mode, entrant, regions: request.regions })
    }

    pub async fn for_invite(
        self,
        SeatRequest { code, loadout, team }: SeatRequest,
    ) -> Result<Wish, Failure> {
        let invite = self.services.database.invite(code).await?;
        let invite = invite.ok_or(ErrorCode::UnknownCode.because(Failure::NO_INVITE))?;
        let (mode, entrant) = self.enter(&invite.mode, loadout).await?;
        Ok(Wish::Room { mode, entrant, door: Door::Invite { code, host: invite.host.id, team } })
    }

    pub async fn for_rematch(
        self,
        RematchRequest { r#match: of, loadout }: RematchRequest,
    ) -> Result<Wish, Failure> {
        let ended = self.services.database.ended_among(self.client.player().id, &[of]).await?.pop();
        let ended = ended.filter(|ended| ended.arena.is_none()).ok_or_else(|| {
            ErrorCode::NotYourMatch
                .because("you played no live match with this id that has ended")
                .about(of)
        })?;
        let (mode, entrant) = self.enter(&ended.header.mode, loadout).await?;
        let left =
            limits::REMATCH_TIME.saturating_sub(ended.ended_at.elapsed().unwrap_or_default());
        if left.is_zero() || ended.header.players.len() != mode.shape.seats() {
            return Err(ErrorCode::MatchOver.because("it is too late for a rematch").about(of));
        }
        let players = ended.header.players.iter().map(|seat| Some(seat.as_ref()?.id)).collect();
        Ok(Wish::Room {
            mode,
            entrant,
            door: Door::Rematch { of, players, deadline: Instant::now() + left },
        })
    }

    async fn enter(
        &self,
        mode: &str,
        loadout: Option<Json>,
    ) -> Result<(Arc<Mode>, Entrant), Failure> {
        let mode = self.services.shared.modes.get(mode)?;
        let profile =
            self.services.profiles.clone().read(self.client.player().id, mode.name.clone()).await?;
        Failure::unless_admitted(&profile.access, self.client.generation())?;
        let entrant = mode.entrant(loadout.as_deref(), profile)?;
        Ok((mode, entrant))
    }
}
