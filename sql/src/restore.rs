//! Reading a shard's live matches back.

use std::collections::HashMap;

use tokio::task::coop::consume_budget;

use crate::batch::PackedInput;
use crate::database::LONG_CALL_LIMIT;
use crate::matches::header;
use crate::{Database, Error, Form, MatchHeader, ShardId};

/// A match's state after `seq` inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub seq: u32,
    pub state: Vec<u8>,
}

/// All that has been committed of a match that has not ended.
pub struct LiveMatch {
    pub header: MatchHeader,
    /// Of its players as they entered, if it is rated.
    pub forms: Vec<Form>,
    /// Every input from the first, joined end to end.
    pub inputs: Vec<u8>,
    /// How many there are.
    pub seq: u32,
    pub snapshot: Option<Snapshot>,
    /// The journal holds a later input than these, but not the next. Someone has deleted rows.
    pub has_gap: bool,
}

impl LiveMatch {
    /// How many of the inputs a snapshot holds.
    pub fn snapshot_seq(&self) -> u32 {
        self.snapshot.as_ref().map_or(0, |snapshot| snapshot.seq)
    }
}

impl Database {
    /// Call it only while holding the shard's lease, so that nobody is writing.
    pub async fn live_matches(&self, shard: ShardId) -> Result<Vec<LiveMatch>, Error> {
        let select_matches = "
            SELECT m.*, l.forms, l.seq, l.inputs, l.snapshot
            FROM live_matches l JOIN matches_with_names m ON m.id = l.match
            WHERE l.shard = $1";
        let select_journal = "SELECT inputs FROM journal WHERE shard = $1 ORDER BY batch";
        let (match_rows, journal_rows) = self
            .call(LONG_CALL_LIMIT, async |client| {
                let matches = client.query(select_matches, &[&shard]).await?;
                Ok((matches, client.query(select_journal, &[&shard]).await?))
            })
            .await?;

        let mut matches = HashMap::with_capacity(match_rows.len());
        for row in match_rows {
            // A large shard takes a while, and the thread has a lease to renew meanwhile.
            consume_budget().await;
            let seq = row.try_get::<_, i32>("seq")?.cast_unsigned();
            let state: Option<_> = row.try_get("snapshot")?;
            let snapshot = state.map(|state| Snapshot { seq, state });
            let (header, inputs) = (header(&row)?, row.try_get("inputs")?);
            let forms = row.try_get("forms")?;
            matches.insert(
                header.id,
                LiveMatch { header, forms, inputs, seq, snapshot, has_gap: false },
            );
        }
        for row in journal_rows {
            consume_budget().await;
            let mut packed: &[u8] = row.try_get("inputs")?;
            while !packed.is_empty() {
                let (PackedInput { id, seq, input }, rest) = postcard::take_from_bytes(packed)
                    .map_err(|_| Error::Damaged("a row of the journal"))?;
                packed = rest;
                match matches.get_mut(&id) {
                    Some(live) if seq == live.seq + 1 => {
                        live.inputs.extend_from_slice(input);
                        live.seq = seq;
                    }
                    Some(live) => live.has_gap |= seq > live.seq,
                    None => {}
                }
            }
        }
        Ok(matches.into_values().collect())
    }
}
