//! Settling tables, and the rewards that come of it.

use postgres_types::{Json, ToSql};
use tokio_postgres::Row;

use crate::database::LONG_CALL_LIMIT;
use crate::{
    Database, Error, Items, Payment, PlayerId, RewardId, StandingTable, TableId, Time, Tournament,
    TournamentId,
};

pub struct StoredReward {
    pub id: RewardId,
    pub player: PlayerId,
    pub tournament: TournamentId,
    pub name: String,
    pub r#type: String,
    /// Both are `None` for a milestone.
    pub table: Option<TableId>,
    pub place: Option<i16>,
    pub milestone: Option<i64>,
    pub items: Items,
    pub claimed: bool,
    pub granted_at: Time,
}

#[derive(Debug, ToSql)]
#[postgres(name = "final_table")]
struct FinalTable<'a> {
    id: TableId,
    players: &'a [PlayerId],
    scores: &'a [i64],
    places: Vec<i16>,
}

impl Database {
    /// Settles, in one commit, the oldest tables of a frozen tournament that follow `after` and are
    /// not settled yet. Returns the last of them.
    pub async fn settle_tables(
        &self,
        Tournament { id, plan, .. }: &Tournament,
        after: Option<TableId>,
        most: u16,
    ) -> Result<Option<TableId>, Error> {
        let select = "
            SELECT s FROM standing_tables(NULL, false) s
            WHERE tournament = $1 AND id > coalesce($2::bigint, 0) AND NOT is_final ORDER BY id LIMIT $3";
        let last_paid = plan.rewards.iter().map(|prize| prize.to).max().unwrap_or(0);
        let prizes: Vec<_> = (1..=last_paid).map(|place| plan.prize_for(place).map(Json)).collect();
        self.call(LONG_CALL_LIMIT, async |client| {
            let transaction = client.transaction().await?;
            transaction.execute("SELECT FROM lock_tournament($1)", &[id]).await?;
            let rows = transaction.query(select, &[id, &after, &i64::from(most)]).await?;
            let tables: Vec<StandingTable> =
                rows.iter().map(|row| row.try_get(0)).collect::<Result<_, _>>()?;
            let finals: Vec<_> = tables
                .iter()
                .map(|table| FinalTable::new(table, !plan.real_players_only))
                .collect();
            transaction
                .execute("SELECT settle_tables($1, $2, $3)", &[id, &finals, &prizes])
                .await?;
            transaction.commit().await?;
            Ok(tables.last().map(|table| table.id))
        })
        .await
    }

    /// The newest of each player's that follow `after`, newest first.
    pub async fn rewards_of(
        &self,
        players: &[PlayerId],
        only_unclaimed: bool,
        after: Option<RewardId>,
        limit: u16,
    ) -> Result<Vec<StoredReward>, Error> {
        let select = "
            SELECT r.* FROM unnest($1::bigint[]) one, LATERAL (
                SELECT * FROM shown_rewards
                WHERE player = one AND (claimed_at IS NULL OR NOT $2) AND id < coalesce($3, 9223372036854775807)
                ORDER BY id DESC LIMIT $4
            ) r ORDER BY player, id DESC";
        self.rows(select, &[&players, &only_unclaimed, &after, &i64::from(limit)])
            .await?
            .iter()
            .map(reward)
            .collect()
    }

    /// `None` if the player has no such reward.
    pub async fn claim_reward(
        &self,
        player: PlayerId,
        id: RewardId,
    ) -> Result<Option<(Items, Payment)>, Error> {
        let row = self.row("SELECT * FROM claim_reward($1, $2)", &[&player, &id]).await?;
        let (prize, outcome): (Option<Json<_>>, _) =
            (row.try_get("prize")?, row.try_get("outcome")?);
        Ok(prize.map(|Json(items)| (items, outcome)))
    }
}

impl<'a> FinalTable<'a> {
    fn new(standing: &'a StandingTable, counts_bots: bool) -> Self {
        let places =
            standing.table().places(counts_bots).into_iter().map(u16::cast_signed).collect();
        Self { id: standing.id, players: &standing.players, scores: &standing.scores, places }
    }
}

fn reward(row: &Row) -> Result<StoredReward, Error> {
    let Json(items) = row.try_get("items")?;
    Ok(StoredReward {
        id: row.try_get("id")?,
        player: row.try_get("player")?,
        tournament: row.try_get("tournament")?,
        name: row.try_get("name")?,
        r#type: row.try_get("type")?,
        table: row.try_get("table_id")?,
        place: row.try_get("place")?,
        milestone: Some(row.try_get("milestone")?).filter(|&score| score > 0),
        items,
        claimed: row.try_get::<_, Option<Time>>("claimed_at")?.is_some(),
        granted_at: row.try_get("granted_at")?,
    })
}
