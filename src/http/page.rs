//! Lists that are read a page at a time, whose entries are each about a match.

use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::ErrorCode;
use tiltyard_sql::MatchId;

use super::Answer;

const DEFAULT_PAGE: u16 = 20;

#[derive(Deserialize)]
pub struct Page {
    limit: Option<u16>,
    after: Option<MatchId>,
}

impl Page {
    /// The page's entries, and the `after` of the next page if there is one.
    pub async fn read<T>(
        &self,
        fetch: impl AsyncFnOnce(Option<MatchId>, u16) -> Result<Vec<T>, tiltyard_sql::Error>,
        id_of: fn(&T) -> MatchId,
    ) -> Answer<(Vec<T>, Option<MatchId>)> {
        let (limit, most) = (self.limit.unwrap_or(DEFAULT_PAGE), limits::PAGE);
        if !(1..=most).contains(&limit) {
            return Err(ErrorCode::Malformed
                .because(format!("`limit` must be 1 to {most}"))
                .into());
        }
        // One more than asked for shows whether there is a next page.
        let mut found = fetch(self.after, limit + 1).await?;
        let has_more = found.len() > usize::from(limit);
        found.truncate(limit.into());
        let next = found.last().filter(|_| has_more).map(id_of);
        Ok((found, next))
    }
}
