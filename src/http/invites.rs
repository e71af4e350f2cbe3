use actix_web::web::{Data, Json, Path};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure, Invite, InviteRequest};
use tiltyard_sql::{Code, StoredInvite};

use super::Answer;
use super::body::Body;
use super::extract::SignedIn;
use crate::services::Services;

pub async fn create(
    SignedIn(host): SignedIn,
    services: Data<Services>,
    body: Body<InviteRequest>,
) -> Answer<Json<Invite>> {
    services.shared.rates.allow_write(host.id)?;
    let InviteRequest { mode } = body.read().await?;
    let (mode, code) = (services.shared.modes.get_or_only(mode.as_deref())?, Code::generate());
    services.database.create_invite(host.id, code, &mode.name, limits::INVITE_TIME).await?;
    find(&services, code).await
}

pub async fn show(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    code: Path<Code>,
) -> Answer<Json<Invite>> {
    // It writes nothing, but a code must not be found by guessing.
    services.shared.rates.allow_write(player.id)?;
    find(&services, *code).await
}

async fn find(services: &Services, code: Code) -> Answer<Json<Invite>> {
    let found = services.database.invite(code).await?;
    let StoredInvite { mode, host, expires_at } =
        found.ok_or(ErrorCode::NotFound.because(Failure::NO_INVITE))?;
    Ok(Json(Invite { code, mode, host, expires_at }))
}
