//! A row for each group or, without groups, for each count.

use std::io;

use super::figures::Groups;
use crate::field::{Cell, Column, Type};
use crate::output::Destination;
use crate::render::rows::{RowFormat, RowWriter};
use crate::stats::Statistics;

pub fn write(
    summary: &Statistics,
    format: RowFormat,
    destination: Destination,
) -> io::Result<Destination> {
    let groups = summary.key().map(|key| Groups::new(summary, key, false));
    let long_form =
        Column::list(&[("section", Type::Text), ("key", Type::Text), ("count", Type::Integer)]);
    let mut writer =
        RowWriter::new(format, groups.as_ref().map_or(long_form, Groups::columns), destination)?;
    if let Some(groups) = groups {
        for (name, group) in summary.ranked_groups() {
            writer.push(groups.cells(&groups.values(name), group))?;
        }
    } else {
        let mut outcome = Ok(());
        each_count(summary, |section, key, count| {
            if outcome.is_ok() {
                outcome =
                    writer.push([Cell::Text(section), Cell::Text(key), Cell::integer(Some(count))]);
            }
        });
        outcome?;
    }
    writer.finish()
}

fn each_count(summary: &Statistics, mut visit: impl FnMut(&str, &str, u64)) {
    for (key, count) in
        [("games", summary.games), ("valid", summary.valid), ("plies", summary.plies)]
    {
        visit("totals", key, count);
    }
    for (section, counts) in [
        ("results", &summary.results),
        ("endings", &summary.endings),
        ("terminations", &summary.terminations),
        ("variants", &summary.variants),
        ("findings", &summary.findings),
    ] {
        counts.iter().for_each(|(key, &count)| visit(section, key, count));
    }
    summary.lengths.iter().for_each(|(plies, &count)| visit("lengths", &plies.to_string(), count));
    let clocks = summary.clocks;
    for (key, count) in [
        ("sides", clocks.sides),
        ("in_time_trouble", clocks.in_time_trouble),
        ("moves", clocks.moves),
        ("milliseconds", clocks.milliseconds),
    ] {
        visit("clocks", key, count);
    }
}
