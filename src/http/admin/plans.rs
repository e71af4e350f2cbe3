//! What makes a tournament's plan nonsense.

use serde_json::Value;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::Failure;
use tiltyard_actors::rules::Modes;
use tiltyard_core::tournament::ChaseRule;
use tiltyard_sql::{BotSettings, Group, Metadata, Milestone, Plan, PointRules, Prize, Time};

use super::checks::{Checked, each, filled, items, that, within};
use crate::names;

/// `at` is put before the name of each field.
pub fn check<When: Copy + Into<Option<Time>>>(
    at: &str,
    plan: &Plan<When>,
    modes: &Modes,
) -> Checked {
    let field = |name: &str| format!("{at}{name}");
    filled(field("name"), &plan.name, limits::LABEL_BYTES)?;
    Failure::unless_storable(field("type"), &plan.r#type, limits::LABEL_BYTES)?;
    let times = plan.starts_at.into().zip(plan.ends_at.into());
    that(
        times.is_none_or(|(start, end)| start < end),
        field("endsAt"),
        "must be after `startsAt`",
    )?;
    each(&field("groups"), &plan.groups, 1..=limits::GROUPS, group)?;
    each(&field("rewards"), &plan.rewards, 0..=limits::LIST, prize)?;
    each(&field("milestones"), &plan.milestones, 0..=limits::LIST, milestone)?;
    points(&field("points"), &plan.points, modes)?;
    bots(&field("bots"), &plan.bots)?;
    for (name, text) in [("push.start", &plan.push.start), ("push.end", &plan.push.end)] {
        text.iter().try_for_each(|text| filled(field(name), text, limits::TEXT_BYTES))?;
    }
    metadata(&field("metadata"), &plan.metadata)
}

/// What players have earned under the old plan must keep its meaning.
pub fn check_change_while_running(old: &Plan, new: &Plan) -> Checked {
    that(
        new.starts_at == old.starts_at,
        "startsAt",
        "cannot change once the tournament has begun",
    )?;
    that(
        new.groups.len() >= old.groups.len(),
        "groups",
        "cannot lose a group once the tournament has begun",
    )?;
    let scores = |plan: &Plan| {
        plan.milestones.iter().map(|one| one.score).collect::<std::collections::BTreeSet<_>>()
    };
    that(
        scores(new) == scores(old),
        "milestones",
        "must keep their scores once the tournament has begun",
    )
}

pub fn group(at: &str, group: &Group, earlier: &[Group]) -> Checked {
    let Group { table_size, real_players, score_threshold, min_level } = *group;
    within(format_args!("{at}.tableSize"), table_size, 1..=limits::TABLE_SIZE)?;
    let fits = (1..=table_size).contains(&real_players);
    that(
        fits,
        format_args!("{at}.realPlayers"),
        format_args!("must be 1 to {table_size}, the table's size"),
    )?;
    within(format_args!("{at}.scoreThreshold"), score_threshold, 0..=limits::AMOUNT)?;
    let is_alone = earlier.iter().all(|other| other.min_level != min_level);
    that(is_alone, format_args!("{at}.minLevel"), "is the same as an earlier group's")
}

fn prize(at: &str, prize: &Prize, earlier: &[Prize]) -> Checked {
    within(format_args!("{at}.from"), prize.from, 1..=limits::TABLE_SIZE)?;
    within(format_args!("{at}.to"), prize.to, prize.from..=limits::TABLE_SIZE)?;
    if let Some(Prize { from, to, .. }) =
        earlier.iter().find(|other| other.from <= prize.to && prize.from <= other.to)
    {
        return Err(Failure::in_field(
            format_args!("{at}.from"),
            format_args!("overlaps the reward for places {from} to {to}"),
        ));
    }
    items(&format!("{at}.items"), &prize.items, 1)
}

fn milestone(at: &str, milestone: &Milestone, earlier: &[Milestone]) -> Checked {
    within(format_args!("{at}.score"), milestone.score, 1..=limits::AMOUNT)?;
    let is_alone = earlier.iter().all(|other| other.score != milestone.score);
    that(is_alone, format_args!("{at}.score"), "is the same as an earlier milestone's")?;
    items(&format!("{at}.items"), &milestone.items, 1)
}

fn points(at: &str, rules: &PointRules, modes: &Modes) -> Checked {
    let known = |at: &str, mode: &String, _: &[String]| {
        modes.get(mode).map(drop).map_err(|failure| failure.at(at))
    };
    each(&format!("{at}.modes"), &rules.modes, 0..=limits::LIST, known)?;
    let Some(caps) = rules.client else { return Ok(()) };
    within(format_args!("{at}.client.perMessage"), caps.per_message, 1..=u32::MAX)?;
    within(format_args!("{at}.client.perHour"), caps.per_hour, 1..=u32::MAX)
}

pub fn bots(at: &str, bots: &BotSettings) -> Checked {
    within(
        format_args!("{at}.intervalSeconds"),
        bots.interval_seconds,
        limits::BOT_INTERVAL_SECONDS,
    )?;
    each(&format!("{at}.targets"), &bots.targets, 0..=limits::LIST, |at, place, earlier| {
        within(at, *place, 1..=limits::TABLE_SIZE)?;
        that(!earlier.contains(place), at, "is there twice")
    })?;
    chase_rules(&format!("{at}.rules"), bots.rules.as_deref().unwrap_or_default())
}

pub fn chase_rules(field: &str, rules: &[ChaseRule]) -> Checked {
    each(field, rules, 0..=limits::LIST, |at, rule, _| {
        segments(&format!("{at}.segments"), &rule.segments)?;
        within(format_args!("{at}.minPercent"), rule.min_percent, 0..=100)?;
        within(format_args!("{at}.maxPercent"), rule.max_percent, rule.min_percent..=100)
    })
}

pub fn segments(field: &str, segments: &[String]) -> Checked {
    each(field, segments, 0..=limits::SEGMENTS, |at, segment, _| {
        names::check_name("a segment", segment).map_err(|failure| failure.at(at))
    })
}

fn metadata(field: &str, metadata: &Metadata) -> Checked {
    fn is_storable(value: &Value, depth: u8) -> bool {
        match value {
            Value::String(text) => !text.contains('\0'),
            Value::Number(number) => {
                number.as_f64().is_some_and(|number| number.abs() <= limits::AMOUNT as f64)
            }
            Value::Array(parts) => {
                depth > 0 && parts.iter().all(|part| is_storable(part, depth - 1))
            }
            Value::Object(parts) => {
                depth > 0
                    && parts
                        .iter()
                        .all(|(key, part)| !key.contains('\0') && is_storable(part, depth - 1))
            }
            _ => true,
        }
    }
    let (whole, bytes, depth) =
        (Value::Object(metadata.clone()), limits::METADATA_BYTES, limits::METADATA_DEPTH);
    let fits = whole.to_string().len() <= bytes && is_storable(&whole, depth);
    that(
        fits,
        field,
        format_args!("may have {bytes} bytes, {depth} levels, no NUL, and no number past 2^53"),
    )
}
