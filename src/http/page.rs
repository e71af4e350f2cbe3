//! Lists that are read a page at a time, in the order of their entries' ids.

use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::ErrorCode;

use super::Answer;

const DEFAULT_PAGE: u16 = 20;

#[derive(Deserialize, JsonSchema)]
pub struct Page<Id> {
    /// 20 if it is left out.
    limit: Option<u16>,
    /// The `next` of the page before.
    after: Option<Id>,
}

impl<Id: Copy> Page<Id> {
    /// The page's entries, and the `after` of the next page if there is one.
    pub async fn read<T>(
        &self,
        fetch: impl AsyncFnOnce(Option<Id>, u16) -> Result<Vec<T>, tiltyard_sql::Error>,
        id_of: fn(&T) -> Id,
    ) -> Answer<(Vec<T>, Option<Id>)> {
        self.read_up_to(limits::PAGE, fetch, id_of).await
    }

    pub async fn read_up_to<T>(
        &self,
        most: u16,
        fetch: impl AsyncFnOnce(Option<Id>, u16) -> Result<Vec<T>, tiltyard_sql::Error>,
        id_of: fn(&T) -> Id,
    ) -> Answer<(Vec<T>, Option<Id>)> {
        let limit = checked_limit(self.limit, most)?;
        // One more than asked for shows whether there is a next page.
        let mut found = fetch(self.after, limit + 1).await?;
        let has_more = found.len() > usize::from(limit);
        found.truncate(limit.into());
        let next = found.last().filter(|_| has_more).map(id_of);
        Ok((found, next))
    }
}

pub fn checked_limit(limit: Option<u16>, most: u16) -> Answer<u16> {
    let limit = limit.unwrap_or(DEFAULT_PAGE);
    match (1..=most).contains(&limit) {
        true => Ok(limit),
        false => Err(ErrorCode::Malformed.because(format!("`limit` must be 1 to {most}")).into()),
    }
}
