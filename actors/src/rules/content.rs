//! Reading a content file, and finding the line of whatever is wrong in it.

use std::fmt::Write;

use tiltyard_core::{Flaw, TurnGame};
use toml::de::{DeTable, DeValue};

use super::{Fault, guarded, to_json};
use crate::protocol::Json;

/// One mistake can cause a flaw in every card. Nobody reads past these.
const LISTED_FLAWS: usize = 50;

/// All that was found wrong with a content file.
#[derive(Debug)]
pub struct BadContent {
    listed: Vec<(Option<Position>, String)>,
    unlisted: usize,
}

/// A line and a column, counted from 1.
type Position = (usize, usize);

impl BadContent {
    /// One line for each flaw, as compilers write them.
    pub fn report(&self, file: &str) -> String {
        let mut lines = String::new();
        for (position, cause) in &self.listed {
            let at = position.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
            writeln!(lines, "{file}{at}: {cause}").ok();
        }
        if self.unlisted > 0 {
            writeln!(lines, "{file}: and {} more", self.unlisted).ok();
        }
        lines.trim_end().into()
    }

    fn of_flaws(text: &str, mut flaws: Vec<Flaw>) -> Self {
        let root = DeTable::parse(text).map(|table| DeValue::Table(table.into_inner())).ok();
        let unlisted = flaws.split_off(flaws.len().min(LISTED_FLAWS)).len();
        let locate = |Flaw { path, cause }| {
            let offset = root.as_ref().and_then(|root| offset_of(root, &path));
            (offset.map(|offset| position(text, offset)), cause)
        };
        let mut listed: Vec<_> = flaws.into_iter().map(locate).collect();
        listed.sort();
        Self { listed, unlisted }
    }
}

impl From<Fault> for BadContent {
    fn from(Fault(cause): Fault) -> Self {
        Self { listed: vec![(None, cause)], unlisted: 0 }
    }
}

/// The rules for a content file, and that content as it is stored and sent.
pub fn read_content<G: TurnGame>(version: &str, text: &str) -> Result<(G, Json), BadContent> {
    let content: G::Content = toml::from_str(text).map_err(|error| {
        let at = error.span().map(|span| position(text, span.start));
        BadContent { listed: vec![(at, error.message().into())], unlisted: 0 }
    })?;
    let json = to_json(&content)?;
    let game = guarded(|| Ok(G::new(version, content)))?;
    Ok((game.map_err(|flaws| BadContent::of_flaws(text, flaws))?, json))
}

/// Of the value at `path` or, if the file leaves that out, of the nearest one around it.
fn offset_of(mut value: &DeValue, path: &str) -> Option<usize> {
    let mut offset = None;
    for key in path.split('/') {
        let by_position = || value.get(key.parse::<usize>().ok()?);
        let Some(inner) = value.get(key).or_else(by_position) else { break };
        (value, offset) = (inner.get_ref(), Some(inner.span().start));
    }
    offset
}

fn position(text: &str, offset: usize) -> Position {
    let before = &text[..text.floor_char_boundary(offset)];
    let column = before.chars().rev().take_while(|&c| c != '\n').count();
    (before.matches('\n').count() + 1, column + 1)
}
