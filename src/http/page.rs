//! Lists that are read a page at a time, in the order of their entries' ids.

use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::ErrorCode;

use super::Answer;

const DEFAULT_PAGE: u16 = 20;

#[derive(Deserialize)]
pub struct Page<Id> {
    limit: Option<u16>,
    after: Option<Id>,
}

impl<Id: Copy> Page<Id> {
    /// The page's entries, and the `after` of the next page if there is one.
    pub async fn read<T>(
        &self,
        fetch: impl AsyncFnOnce(Option<Id>, u16) -> Result<Vec<T>, tiltyard_sql::Error>,
        id_of: fn(&T) -> Id,
    ) -> Answer<(Vec<T>, Option<Id>)> {
        let limit = checked_limit(self.limit)?;
        // One more than asked for shows whether there is a next page.
        let mut found = fetch(self.after, limit + 1).await?;
        let has_more = found.len() > usize::from(limit);
        found.truncate(limit.into());
        let next = found.last().filter(|_| has_more).map(id_of);
        Ok((found, next))
    }
}

pub fn checked_limit(limit: Option<u16>) -> Answer<u16> {
    let (limit, most) = (limit.unwrap_or(DEFAULT_PAGE), limits::PAGE);
    match (1..=most).contains(&limit) {
        true => Ok(limit),
        false => Err(ErrorCode::Malformed.because(format!("`limit` must be 1 to {most}")).into()),
    }
}
