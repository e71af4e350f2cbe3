//! What one commit of the journal writes.

use std::ops::Range;

use postgres_types::ToSql;
use serde::{Deserialize, Serialize};
use tiltyard_core::Ending;

use crate::{Database, Error, Lease, MatchHeader, MatchId, PlayerId, Snapshot};

/// Writes for many matches of one shard, to be stored all together or not at all.
#[derive(Default)]
pub struct Batch {
    starts: Vec<NewMatch>,
    packed_inputs: Vec<u8>,
    snapshots: Vec<NewSnapshot>,
    results: Vec<NewResult>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Durable, but for the starts of these matches: one of their players is in another.
    Committed { refused: Vec<MatchId> },
    /// The shard has another owner. Nothing was written.
    Fenced,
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
struct NewMatch {
    id: MatchId,
    mode: String,
    version: String,
    content: Vec<u8>,
    seed: Vec<u8>,
    loadouts: String,
    players: Vec<Option<PlayerId>>,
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
struct NewResult {
    #[postgres(name = "match")]
    id: MatchId,
    places: Vec<i16>,
    reason: String,
    inputs: Vec<u8>,
}

impl Batch {
    pub fn start(&mut self, header: &MatchHeader) {
        self.starts.push(NewMatch {
            id: header.id,
            mode: header.mode.clone(),
            version: header.version.clone(),
            content: header.content.0.into(),
            seed: header.seed.0.into(),
            loadouts: header.loadouts.clone(),
            players: header.players.iter().map(|player| Some(player.as_ref()?.id)).collect(),
        });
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

    /// `inputs` are all of the match's. Its last need not have been given to [`Self::input`].
    pub fn result(&mut self, id: MatchId, ending: &Ending, inputs: Vec<u8>) {
        let places = ending.outcome.places().iter().map(|&place| place.into()).collect();
        self.results.push(NewResult { id, places, reason: ending.reason.name().into(), inputs });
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
        let call = "SELECT commit_batch($1, $2, $3, $4, $5, $6, $7, $8, $9)";
        let Batch { starts, packed_inputs, snapshots, results } = batch;
        let (shard, epoch, number) = (&lease.shard, &lease.epoch, &(lease.last_batch + 1));
        let Range { start, end } = &trim;
        let row = self
            .row(
                call,
                &[shard, epoch, number, starts, packed_inputs, snapshots, results, start, end],
            )
            .await?;
        let refused: Option<_> = row.try_get(0)?;
        Ok(refused.map_or(Verdict::Fenced, |refused| Verdict::Committed { refused }))
    }
}
