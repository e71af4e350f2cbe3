//! Scheduling, changing and cancelling one tournament.

use std::borrow::Cow;

use actix_web::web::{Data, Json, Path, Query};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Map, Value};
use tiltyard_actors::herald::News;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure, Poster, Tournaments};
use tiltyard_actors::tournaments::{check_running, unknown};
use tiltyard_sql::{Phase, Plan, Time, Tournament, TournamentId};

use super::{checks, plans};
use crate::http::Answer;
use crate::http::body::{Body, parse};
use crate::http::page::Page;
use crate::services::Services;

/// A change fails only if another, or the clock, has changed the tournament since it was read.
const ATTEMPTS: usize = 5;

/// Keeps the list to those that overlap this time.
#[derive(Deserialize, JsonSchema)]
pub struct Period {
    from: Option<Time>,
    to: Option<Time>,
}

pub async fn list(
    services: Data<Services>,
    period: Query<Period>,
    page: Query<Page<TournamentId>>,
) -> Answer<Json<Tournaments>> {
    let fetch = async |after, limit| {
        services.database.tournaments((period.from, period.to), after, limit).await
    };
    let (tournaments, next) = page.read_up_to(limits::BATCH, fetch, |one| one.id).await?;
    Ok(Json(Tournaments { tournaments, next }))
}

pub async fn find(services: &Services, id: TournamentId) -> Answer<Tournament> {
    Ok(services.database.tournament(id).await?.ok_or_else(|| unknown(id))?)
}

pub async fn show(services: Data<Services>, id: Path<TournamentId>) -> Answer<Json<Tournament>> {
    find(&services, *id).await.map(Json)
}

pub async fn create(services: Data<Services>, body: Body<Plan>) -> Answer<Json<Tournament>> {
    let plan = body.read().await?;
    plans::check("", &plan, &services.shared.modes)?;
    check_not_over(&plan)?;
    let tournament = services.database.create_tournament(&plan).await?;
    services.shared.tournaments.nudge();
    Ok(Json(tournament))
}

fn check_not_over(plan: &Plan) -> checks::Checked {
    checks::that(plan.ends_at > Time::now(), "endsAt", "has passed")
}

pub async fn edit(
    services: Data<Services>,
    id: Path<TournamentId>,
    body: Body<Changes>,
) -> Answer<Json<Tournament>> {
    let (id, changes) = (*id, body.read().await?);
    for _ in 0..ATTEMPTS {
        let was = find(&services, id).await?;
        let mut plan = changes.apply_to(&was.plan)?;
        plans::check("", &plan, &services.shared.modes)?;
        if was.phase == Phase::Scheduled {
            check_not_over(&plan)?;
        } else {
            check_running(id, Some(was.phase))?;
            plans::check_change_while_running(&was.plan, &plan)?;
            // Points have been counted up to now.
            plan.ends_at = plan.ends_at.max(Time::now());
        }
        if services.database.replan(&was, &plan).await? {
            services.shared.tournaments.nudge();
            services.shared.announcer.spread(News::Replanned(id));
            return find(&services, id).await.map(Json);
        }
    }
    Err(ErrorCode::Busy.because("other calls keep changing the tournament; try again").into())
}

pub async fn cancel(services: Data<Services>, id: Path<TournamentId>) -> Answer<Json<Tournament>> {
    let is_news = services.database.cancel_tournament(*id).await?;
    let tournament = find(&services, *id).await?;
    if tournament.phase != Phase::Cancelled {
        check_running(*id, Some(tournament.phase))?;
    }
    if is_news && tournament.plan.starts_at <= Time::now() {
        let poster = Poster::new(*id, &tournament.plan).into();
        services.shared.announcer.spread(News::Ended { tournament: poster, cancelled: true });
        services.shared.tournaments.nudge();
    }
    Ok(Json(tournament))
}

/// Some fields of a [`Plan`].
#[derive(Deserialize)]
pub struct Changes(Map<String, Value>);

impl Changes {
    fn apply_to(&self, plan: &Plan) -> Result<Plan, Failure> {
        let mut whole = serde_json::to_value(plan).expect("a plan has come from JSON");
        for (field, new) in self.0.clone() {
            match (&mut whole[&field], new) {
                (Value::Object(old), Value::Object(new)) if field != "metadata" => old.extend(new),
                (old, new) => *old = new,
            }
        }
        parse(whole)
    }
}

impl JsonSchema for Changes {
    fn schema_name() -> Cow<'static, str> {
        "PlanChanges".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = <Plan>::json_schema(generator);
        schema.remove("required");
        let about = "What is left out stays as it is, within `points`, `bots` and `push` too.";
        schema.insert("description".into(), about.into());
        schema
    }
}
