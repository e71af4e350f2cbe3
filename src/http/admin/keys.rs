use actix_web::web::{Data, Json, Path, ReqData};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{AdminKeys, Caller, ErrorCode, NewKey};
use tiltyard_sql::KeyId;

use super::checks;
use crate::auth::Admins;
use crate::http::body::Body;
use crate::http::reply::NoContent;
use crate::http::{Answer, no_such};
use crate::services::Services;

pub async fn own(caller: ReqData<Caller>) -> Json<Caller> {
    Json(caller.into_inner())
}

pub async fn list(services: Data<Services>) -> Answer<Json<AdminKeys>> {
    Ok(Json(AdminKeys { keys: services.database.admin_keys().await? }))
}

pub async fn create(services: Data<Services>, body: Body<Caller>) -> Answer<Json<NewKey>> {
    let Caller { name, role } = body.read().await?;
    checks::filled("name", &name, limits::LABEL_BYTES)?;
    let taken = || ErrorCode::Conflict.because("another key has this name").at("name").into();
    if name.trim() == Admins::TOKEN_NAME {
        return Err(taken());
    }
    let (secret, hash) = Admins::new_secret();
    match services.database.create_admin_key(name.trim(), role, &hash).await {
        Err(error) if error.is_duplicate() => Err(taken()),
        created => Ok(Json(NewKey { key: created?, secret })),
    }
}

pub async fn revoke(services: Data<Services>, id: Path<KeyId>) -> Answer<NoContent> {
    let existed = services.database.delete_admin_key(*id).await?;
    services.shared.admins.forget();
    Ok(existed.then_some(NoContent).ok_or(no_such("key"))?)
}
