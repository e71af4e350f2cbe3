//! Publishing content, and closing modes.

use actix_web::web::{self, Data, Json, Path};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{
    ContentFile, ContentUpload, ErrorCode, Failure, ManagedMode, ManagedModes, ModeEdit,
};
use tiltyard_sql::{ContentHash, StoredContent};

use crate::http::body::Body;
use crate::http::{Answer, no_such};
use crate::services::Services;

pub async fn list(services: Data<Services>) -> Answer<Json<ManagedModes>> {
    let mut modes = Vec::new();
    for mode in services.shared.modes.iter() {
        modes.push(managed(&services, &mode.name).await?);
    }
    Ok(Json(ManagedModes { modes }))
}

async fn managed(services: &Services, name: &str) -> Answer<ManagedMode> {
    let (modes, contents) =
        (&services.shared.modes, services.database.contents_of(name, limits::PAGE).await?);
    Ok(ManagedMode {
        mode: modes.get(name)?.describe(),
        deployed: modes.deployed(name)?.content_hash,
        contents,
    })
}

pub async fn store(
    services: Data<Services>,
    name: Path<String>,
    body: Body<ContentUpload>,
) -> Answer<Json<StoredContent>> {
    let (ContentUpload { toml, note }, mode) =
        (body.read().await?, services.shared.modes.get(&name)?);
    Failure::unless_storable("note", note.as_deref().unwrap_or_default(), limits::TEXT_BYTES)?;
    let checked =
        web::block(move || mode.with_content(&toml)).await.map_err(|_| Failure::stopping())?;
    let file = note.as_deref().unwrap_or("content");
    let checked =
        checked.map_err(|bad| ErrorCode::InvalidContent.because(bad.report(file)).at("toml"))?;
    Ok(Json(checked.store_content(&services.database, note.as_deref()).await?))
}

pub async fn file(
    services: Data<Services>,
    path: Path<(String, ContentHash)>,
) -> Answer<Json<ContentFile>> {
    let mode = services.shared.modes.get(&path.0)?;
    let toml = services.database.content_file(&mode.name, path.1).await?;
    Ok(Json(ContentFile { toml: toml.ok_or(no_such("content"))? }))
}

pub async fn edit(
    services: Data<Services>,
    name: Path<String>,
    body: Body<ModeEdit>,
) -> Answer<Json<ManagedMode>> {
    let (ModeEdit { content, closed }, database) = (body.read().await?, &services.database);
    let deployed = services.shared.modes.deployed(&name)?;
    if let Some(hash) = content {
        let json = database.content(hash).await?;
        let json =
            json.ok_or(ErrorCode::NotFound.because("no content has this hash").at("content"))?;
        // It may have been stored for other rules than these.
        let checked = deployed.with_stored_content(json);
        checked.map_err(|fault| ErrorCode::InvalidContent.because(fault).at("content"))?;
        database.publish(&name, deployed.content_hash, hash).await?;
    }
    if let Some(closed) = closed {
        database.set_closed(&name, closed).await?;
    }
    services.shared.modes.refresh(database).await?;
    managed(&services, &name).await.map(Json)
}
