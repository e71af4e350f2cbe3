//! Tournaments that recur.

use actix_web::web::{Data, Json, Path};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{Failure, Occurrences, SeriesList};
use tiltyard_actors::tournaments::schedule::{Schedule, lay_out};
use tiltyard_sql::{Recurrence, Series, SeriesId, Time};

use super::plans;
use crate::http::body::Body;
use crate::http::reply::NoContent;
use crate::http::{Answer, no_such};
use crate::services::Services;

const PREVIEWED: usize = 10;

pub async fn list(services: Data<Services>) -> Answer<Json<SeriesList>> {
    Ok(Json(SeriesList { series: services.database.series(None).await? }))
}

pub async fn create(services: Data<Services>, body: Body<Recurrence>) -> Answer<Json<Series>> {
    let series = services.database.create_series(read(&services, body).await?).await?;
    Ok(laid_out(&services, series).await)
}

pub async fn replace(
    services: Data<Services>,
    id: Path<SeriesId>,
    body: Body<Recurrence>,
) -> Answer<Json<Series>> {
    let series = Series { id: *id, recurrence: read(&services, body).await?, since: Time::now() };
    if !services.database.change_series(&series).await? {
        return Err(no_such("series").into());
    }
    Ok(laid_out(&services, series).await)
}

pub async fn delete(services: Data<Services>, id: Path<SeriesId>) -> Answer<NoContent> {
    Ok(services.database.delete_series(*id).await?.then_some(NoContent).ok_or(no_such("series"))?)
}

/// Of the plan, only its times matter here.
pub async fn preview(body: Body<Recurrence>) -> Answer<Json<Occurrences>> {
    let schedule = checked_schedule(&body.read().await?)?;
    Ok(Json(Occurrences { occurrences: schedule.from(Time::now()).take(PREVIEWED).collect() }))
}

async fn read(services: &Services, body: Body<Recurrence>) -> Result<Recurrence, Failure> {
    let recurrence = body.read().await?;
    plans::check("plan.", &recurrence.plan, &services.shared.modes)?;
    checked_schedule(&recurrence).map(|_| recurrence)
}

fn checked_schedule(recurrence: &Recurrence) -> Result<Schedule, Failure> {
    Failure::unless_storable("cron", &recurrence.cron, limits::TEXT_BYTES)?;
    let schedule = Schedule::new(recurrence)?;
    schedule.check(Time::now()).map(|()| schedule)
}

/// So that the caller finds its occurrences at once. If this fails, the calendar does it.
async fn laid_out(services: &Services, series: Series) -> Json<Series> {
    lay_out(&services.database, &series, Time::now()).await.ok();
    Json(series)
}
