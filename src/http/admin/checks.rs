//! Checks on the fields of a body. Each refusal names its field.

use std::fmt::Display;
use std::ops::RangeInclusive;

use tiltyard_actors::limits;
use tiltyard_actors::protocol::Failure;
use tiltyard_sql::Items;

pub type Checked = Result<(), Failure>;

pub fn that(holds: bool, field: impl Display, or_else: impl Display) -> Checked {
    holds.then_some(()).ok_or_else(|| Failure::in_field(field, or_else))
}

pub fn within<N: PartialOrd + Display>(
    field: impl Display,
    value: N,
    range: RangeInclusive<N>,
) -> Checked {
    that(
        range.contains(&value),
        field,
        format_args!("must be {} to {}", range.start(), range.end()),
    )
}

pub fn count(field: impl Display, count: usize, range: RangeInclusive<usize>) -> Checked {
    that(
        range.contains(&count),
        field,
        format_args!("must have {} to {} entries", range.start(), range.end()),
    )
}

pub fn filled(field: impl Display, text: &str, most_bytes: usize) -> Checked {
    that(!text.trim().is_empty(), &field, "must not be empty")?;
    Failure::unless_storable(field, text, most_bytes)
}

/// `check` gets each entry's own field, the entry, and those before it.
pub fn each<T>(
    field: &str,
    entries: &[T],
    counts: RangeInclusive<usize>,
    check: impl Fn(&str, &T, &[T]) -> Checked,
) -> Checked {
    count(field, entries.len(), counts)?;
    entries
        .iter()
        .enumerate()
        .try_for_each(|(at, entry)| check(&format!("{field}[{at}]"), entry, &entries[..at]))
}

/// `least` is negative where there may be debits.
pub fn items(field: &str, items: &Items, least: i64) -> Checked {
    count(field, items.len(), 0..=limits::LIST)?;
    items.iter().try_for_each(|(item, &amount)| {
        that(
            !item.is_empty() && item.trim() == item,
            field,
            format_args!("has the name {item:?}, which is empty or has a space at an end"),
        )?;
        Failure::unless_storable(format_args!("{field}.{item}"), item, limits::GRANT_TEXT_BYTES)?;
        within(format_args!("{field}.{item}"), amount, least..=limits::AMOUNT)
    })
}
