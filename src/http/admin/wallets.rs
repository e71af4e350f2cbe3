//! Credits, debits and the ledger.

use actix_web::web::{Data, Json, Path, Query};
use tiltyard_actors::herald::News;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{Balances, Failure, Ledger, SegmentPaid, Wallet, WalletChange};
use tiltyard_sql::{LedgerEntry, LedgerId, Payment, PlayerId, Transfer};

use super::checks;
use super::csv::{Csv, text};
use crate::http::body::Body;
use crate::http::page::Page;
use crate::http::{Answer, players, wallets};
use crate::names;
use crate::services::Services;

/// A match whose player brings an item may wait for one such commit.
const WALLETS_PER_COMMIT: u16 = 200;

pub async fn balances(services: Data<Services>, player: Path<PlayerId>) -> Answer<Json<Balances>> {
    players::find(&services, *player).await?;
    Ok(Json(Balances { balances: services.database.balances(*player).await? }))
}

pub async fn pay(
    services: Data<Services>,
    player: Path<PlayerId>,
    body: Body<WalletChange>,
) -> Answer<Json<Wallet>> {
    let change = body.read().await?;
    let payment = services.database.change_wallet(*player, &transfer(&change)?).await?;
    let applied = wallets::follow_up(&services, *player, payment)?;
    Ok(Json(Wallet { applied, balances: services.database.balances(*player).await? }))
}

/// A call that is cut short is finished by another with the same key.
pub async fn pay_segment(
    services: Data<Services>,
    segment: Path<String>,
    body: Body<WalletChange>,
) -> Answer<Json<SegmentPaid>> {
    let (change, database) = (body.read().await?, &services.database);
    names::check_name("a segment", &segment)?;
    let (transfer, mut paid, mut after) = (transfer(&change)?, SegmentPaid::default(), None);
    loop {
        let members = database.members(&segment, after, WALLETS_PER_COMMIT).await?;
        let Some(&last) = members.last() else { return Ok(Json(paid)) };
        for payment in database.change_wallets(&members, &transfer).await? {
            match payment {
                Payment::Applied => paid.applied += 1,
                Payment::Repeated => paid.repeated += 1,
                Payment::TooLittle | Payment::TooMuch => paid.refused += 1,
                Payment::UnknownPlayer => {}
            }
        }
        services.shared.announcer.spread(News::Wallets(members));
        after = Some(last);
    }
}

fn transfer(WalletChange { changes, key, reason }: &WalletChange) -> Result<Transfer<'_>, Failure> {
    checks::items("changes", changes, -limits::AMOUNT)?;
    checks::that(changes.values().any(|&amount| amount != 0), "changes", "must change something")?;
    checks::filled("key", key, limits::GRANT_TEXT_BYTES)?;
    Failure::unless_storable("reason", reason.as_deref().unwrap_or_default(), limits::TEXT_BYTES)?;
    Ok(Transfer { changes, reason: reason.as_deref(), key: Some(key) })
}

pub async fn ledger(
    services: Data<Services>,
    player: Path<PlayerId>,
    page: Query<Page<LedgerId>>,
) -> Answer<Json<Ledger>> {
    players::find(&services, *player).await?;
    let fetch = async |after, limit| services.database.ledger(*player, after, limit).await;
    let (entries, next) = page.read(fetch, |entry| entry.id).await?;
    Ok(Json(Ledger { entries, next }))
}

pub async fn export_ledger(services: Data<Services>, player: Path<PlayerId>) -> Answer<Csv> {
    players::find(&services, *player).await?;
    let fetch = async move |after| services.database.ledger(*player, after, limits::BATCH).await;
    let rows = |LedgerEntry { item, change, balance, reason, key, at, .. }| {
        let [reason, key] = [reason, key].map(|typed| text(typed.unwrap_or_default()));
        [[at.into(), text(item), change.to_string(), balance.to_string(), reason, key]]
    };
    Ok(Csv::new(
        ["at", "item", "change", "balance", "reason", "key"],
        fetch,
        |entry| entry.id,
        rows,
    ))
}
