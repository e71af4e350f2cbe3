//! What one commit of the journal writes.

use std::ops::Range;

use postgres_types::{FromSql, ToSql};
use serde::{Deserialize, Serialize};
use tiltyard_core::{Ending, Seed};

use crate::ratings::NewRating;
use crate::{
    Database, Error, Form, Lease, MatchHeader, MatchId, Origin, PlayerId, RatingChange, Rerated,
    Snapshot, Supply,
};

/// Writes for many matches of one shard, to be stored all together or not at all.
#[derive(Default)]
pub struct Batch {
    starts: Vec<NewMatch>,
    packed_inputs: Vec<u8>,
    snapshots: Vec<NewSnapshot>,
    results: Vec<NewResult>,
    brought: Vec<Supply>,
    used: Vec<Supply>,
    ratings: Vec<NewRating>,
}

/// All that is stored when a match ends.
pub struct Settlement {
    pub id: MatchId,
    pub ending: Ending,
    /// All of the match's. Its last need not have been given to [`Batch::input`].
    pub inputs: Vec<u8>,
    pub used: Vec<Supply>,
    /// The one that `ratings` are on.
    pub board: String,
    pub ratings: Vec<Rerated>,
    pub winners: Vec<Winner>,
}

/// A player whose win may earn points in tournaments.
#[derive(Clone, Copy)]
pub struct Winner {
    pub player: PlayerId,
    pub is_perfect: bool,
}

impl Settlement {
    /// Nobody is rated, and every supply goes back to its owner.
    pub fn voided(id: MatchId, seats: usize, inputs: Vec<u8>) -> Self {
        let (used, board, ratings, winners) = Default::default();
        Self { id, ending: Ending::voided(seats), inputs, used, board, ratings, winners }
    }

    pub(crate) fn into_rows(self) -> (NewResult, Vec<Supply>, Vec<NewRating>) {
        let Self { id, ending, inputs, used, board, ratings, winners } = self;
        let places = ending.outcome.places().iter().map(|&place| place.into()).collect();
        let changes = ratings.iter().map(|rerated| rerated.change).collect();
        let perfect = winners.iter().filter(|one| one.is_perfect).map(|one| one.player).collect();
        let (reason, winners) =
            (ending.reason.name().into(), winners.iter().map(|one| one.player).collect());
        let result = NewResult { id, places, reason, inputs, changes, winners, perfect };
        (result, used, ratings.into_iter().map(|one| NewRating::new(id, &board, one)).collect())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Durable, but for the starts that met an objection.
    Committed { objections: Vec<Objection> },
    /// The shard has another owner. Nothing was written.
    Fenced,
}

/// Why a match was not started.
#[derive(Clone, Debug, PartialEq, Eq, FromSql)]
#[postgres(name = "objection")]
pub struct Objection {
    #[postgres(name = "match")]
    pub id: MatchId,
    /// `None` if the answer that named them was lost.
    pub player: Option<PlayerId>,
    /// What the player no longer has. With none, they are in another match, or have played one since
    /// their ratings were read.
    pub item: Option<String>,
}

/// A row of the journal is a run of these, in postcard.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedInput<'a> {
    pub(crate) id: MatchId,
    pub(crate) seq: u32,
    pub(crate) input: &'a [u8],
}

#[derive(Debug, ToSql)]
#[postgres(name = "new_match")]
pub(crate) struct NewMatch {
    id: MatchId,
    mode: String,
    version: String,
    content: Vec<u8>,
    seed: Vec<u8>,
    fighters: String,
    players: Vec<Option<PlayerId>>,
    origin: Origin,
    rated: bool,
    region: Option<String>,
    bot_rating: i32,
    forms: Vec<Form>,
}

#[derive(Debug, ToSql)]
#[postgres(name = "new_snapshot")]
struct NewSnapshot {
    #[postgres(name = "match")]
    id: MatchId,
    seq: i32,
    inputs: Vec<u8>,
    snapshot: Vec<u8>,
}

#[derive(Debug, ToSql)]
#[postgres(name = "new_result")]
pub(crate) struct NewResult {
    #[postgres(name = "match")]
    id: MatchId,
    places: Vec<i16>,
    reason: String,
    inputs: Vec<u8>,
    changes: Vec<RatingChange>,
    winners: Vec<PlayerId>,
    perfect: Vec<PlayerId>,
}

impl NewMatch {
    pub(crate) fn new(header: &MatchHeader, forms: Vec<Form>) -> Self {
        Self {
            id: header.id,
            mode: header.mode.clone(),
            version: header.version.clone(),
            content: header.content.0.into(),
            seed: match header.seed {
                Seed::Secret(seed) => seed.into(),
                Seed::Open(seed) => seed.to_be_bytes().into(),
            },
            fighters: header.fighters.clone(),
            players: header.players.iter().map(|player| Some(player.as_ref()?.id)).collect(),
            origin: header.terms.origin,
            rated: header.terms.rated,
            region: header.terms.region.clone(),
            bot_rating: header.terms.bot_rating,
            forms,
        }
    }
}

impl Batch {
    /// `supplies` are reserved until the match's result.
    pub fn start(&mut self, header: &MatchHeader, forms: Vec<Form>, supplies: Vec<Supply>) {
        self.starts.push(NewMatch::new(header, forms));
        self.brought.extend(supplies);
    }

    /// Restoring gives back a match's inputs joined end to end, in the order of `seq` from 1.
    pub fn input(&mut self, id: MatchId, seq: u32, input: &[u8]) {
        postcard::to_io(&PackedInput { id, seq, input }, &mut self.packed_inputs)
            .expect("writing to memory cannot fail");
    }

    /// `inputs` are all those that led to the snapshot. A batch takes one snapshot of a match.
    pub fn snapshot(&mut self, id: MatchId, snapshot: Snapshot, inputs: Vec<u8>) {
        let seq = snapshot.seq.cast_signed();
        self.snapshots.push(NewSnapshot { id, seq, inputs, snapshot: snapshot.state });
    }

    pub fn result(&mut self, settlement: Settlement) {
        let (result, used, ratings) = settlement.into_rows();
        self.results.push(result);
        self.used.extend(used);
        self.ratings.extend(ratings);
    }
}

impl Database {
    /// Stores `batch` as the one after `lease.last_batch`, and deletes the journal's rows for the
    /// batches in `trim`. After an error, call it again with the same arguments.
    pub async fn commit(
        &self,
        lease: Lease,
        batch: &Batch,
        trim: Range<i64>,
    ) -> Result<Verdict, Error> {
        let call = "SELECT commit_batch($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)";
        let Batch { starts, packed_inputs, snapshots, results, brought, used, ratings } = batch;
        let (shard, epoch, number) = (&lease.shard, &lease.epoch, &(lease.last_batch + 1));
        let Range { start, end } = &trim;
        let row = self
            .row(
                call,
                &[
                    shard,
                    epoch,
                    number,
                    starts,
                    packed_inputs,
                    snapshots,
                    results,
                    brought,
                    used,
                    ratings,
                    start,
                    end,
                ],
            )
            .await?;
        let objections: Option<_> = row.try_get(0)?;
        Ok(objections.map_or(Verdict::Fenced, |objections| Verdict::Committed { objections }))
    }
}
