use actix_web::web::{Data, Json, Path};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure, SegmentChange, SegmentChanged, Segments};
use tiltyard_sql::DERIVED_SEGMENTS;

use super::checks;
use crate::http::Answer;
use crate::http::body::Body;
use crate::names;
use crate::services::Services;

pub async fn list(services: Data<Services>) -> Answer<Json<Segments>> {
    Ok(Json(Segments { segments: services.database.segment_sizes().await? }))
}

pub async fn change(
    services: Data<Services>,
    segment: Path<String>,
    body: Body<SegmentChange>,
) -> Answer<Json<SegmentChanged>> {
    let SegmentChange { add, remove } = body.read().await?;
    check_settable(&segment).map_err(|failure| failure.at("segment"))?;
    checks::count("add", add.len(), 0..=limits::BATCH.into())?;
    checks::count("remove", remove.len(), 0..=limits::BATCH.into())?;
    let removed = services.database.remove_from_segment(&segment, &remove).await?;
    let (added, skipped) =
        services.database.add_to_segment(&segment, &add, limits::SEGMENTS as i32).await?;
    Ok(Json(SegmentChanged { added, removed, skipped }))
}

pub fn check_settable(segment: &str) -> Result<(), Failure> {
    if DERIVED_SEGMENTS.contains(&segment) {
        return Err(ErrorCode::Malformed
            .because(format!("the segment {segment:?} follows from visits, and cannot be set")));
    }
    names::check_name("a segment", segment)
}
