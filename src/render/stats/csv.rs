//! A row for each group or, without groups, for each count.

use std::io;

use super::figures::Groups;
use crate::field::{Cell, Column, Type};
use crate::output::Destination;
use crate::render::rows::{Format, Layout, RowWriter, Rows};
use crate::sums::Sums;

pub fn write(summary: &Sums, raw: bool, destination: Destination) -> io::Result<Destination> {
    let groups = summary.key().map(|key| Groups::new(key, true));
    let long_form = [("section", Type::Text), ("key", Type::Text), ("count", Type::Integer)];
    let columns = groups.as_ref().map_or_else(
        || long_form.map(|(name, kind)| Column::new(name, kind)).into(),
        Groups::columns,
    );
    let (layout, mut rows) = (Layout::new(Format::Csv { raw }, columns), Rows::default());
    let mut push = |cells: &[Cell<'_>]| cells.iter().for_each(|&cell| layout.push(&mut rows, cell));
    match groups {
        Some(groups) => summary
            .ranked_groups()
            .into_iter()
            .for_each(|(name, group)| groups.each_cell(name, group, |cell| push(&[cell]))),
        None => each_count(summary, |section, key, count| {
            push(&[Cell::Text(section), Cell::Text(key), Cell::integer(Some(count))])
        }),
    }
    let mut writer = RowWriter::new(&layout, destination)?;
    writer.write(rows, None)?;
    writer.finish()
}

fn each_count(summary: &Sums, mut visit: impl FnMut(&str, &str, u64)) {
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
