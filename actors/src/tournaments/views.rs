//! Tables, rewards and a player's part, as clients get them.

use std::collections::HashMap;

use tiltyard_core::tournament::Occupant;
use tiltyard_sql::{
    Database, Error, Part, Parts, Player, PlayerId, StandingTable, StoredReward, TableId,
    TournamentId,
};

use crate::limits;
use crate::protocol::{
    Contender, Failure, Poster, Reward, TableEntry, TableStandings, Total, TournamentSync,
};

pub fn standings(standing: &StandingTable) -> TableStandings {
    let table = standing.table();
    let contender = |occupant| match occupant {
        Occupant::Player(at) => {
            let Player { id, nickname, avatar } = standing.player(at);
            Contender { id: id.into(), nickname, avatar, bot: false }
        }
        Occupant::Bot(seat) => {
            let (id, persona) = (format!("bot-{}-{seat}", standing.id), table.layout.persona(seat));
            Contender {
                id,
                nickname: persona.nickname,
                avatar: Some(persona.avatar.into()),
                bot: true,
            }
        }
    };
    let entry = |(occupant, score)| TableEntry { player: contender(occupant), score: Total(score) };
    TableStandings {
        id: standing.id,
        group: standing.group_index,
        entries: table.ranking().into_iter().map(entry).collect(),
    }
}

/// With the player's table. With no `id`, it is of the latest to start of those that run.
pub async fn sync(
    database: &Database,
    player: PlayerId,
    id: Option<TournamentId>,
) -> Result<(Option<TableId>, TournamentSync), Failure> {
    let parts = database.parts_in(id, &[player]).await?;
    let (part, sync) = syncs(&parts).next().ok_or_else(Failure::no_such_player)?;
    Ok((part.table_id, sync))
}

/// One for each player who exists.
pub fn syncs(
    Parts { running, tournament, parts, tables }: &Parts,
) -> impl Iterator<Item = (&Part, TournamentSync)> {
    parts.iter().map(move |part| {
        let running = running.clone();
        let Some((id, plan)) = tournament else {
            return (part, TournamentSync { running, ..Default::default() });
        };
        let own = part.group_index.and_then(|index| plan.groups.get(index as usize));
        let lowest = plan.groups.iter().min_by_key(|group| group.min_level);
        let table = tables.iter().find(|table| Some(table.id) == part.table_id);
        let place = table.and_then(|table| {
            let at = table.players.iter().position(|&player| player == part.player)?;
            Some(table.table().places(!plan.real_players_only)[at])
        });
        let sync = TournamentSync {
            tournament: Some(Poster::new(*id, plan)),
            running,
            score_threshold: own.or(lowest).map(|group| group.score_threshold),
            level_needed: lowest.filter(|_| own.is_none()).map(|group| group.min_level),
            disqualified: part.disqualified.unwrap_or(false),
            score: Total(part.score.unwrap_or(0)),
            place,
            scores: table.map(|table| standings(table).entries),
            rewards: plan.rewards.clone(),
            milestones: plan.milestones.clone(),
            real_players_only: plan.real_players_only,
            points: Some(plan.points.clone()),
        };
        (part, sync)
    })
}

/// Its table is looked for among `tables`.
pub fn reward(stored: StoredReward, tables: &[StandingTable]) -> Reward {
    let StoredReward {
        id,
        tournament,
        name,
        r#type,
        table,
        place,
        milestone,
        items,
        claimed,
        granted_at,
        ..
    } = stored;
    let table = tables.iter().find(|one| Some(one.id) == table).map(standings);
    Reward {
        id,
        tournament,
        name,
        r#type,
        place,
        milestone: milestone.map(Total),
        items,
        claimed,
        granted_at,
        table,
    }
}

/// Each player's newest, without their tables.
pub async fn unclaimed_rewards(
    database: &Database,
    players: &[PlayerId],
) -> Result<HashMap<PlayerId, Vec<Reward>>, Error> {
    let mut unclaimed = HashMap::<_, Vec<_>>::new();
    for stored in database.rewards_of(players, true, None, limits::PAGE).await? {
        unclaimed.entry(stored.player).or_default().push(reward(stored, &[]));
    }
    Ok(unclaimed)
}
