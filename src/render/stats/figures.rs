//! The figures that every format shows, in the order in which it shows them.

use std::cmp::Reverse;

use crate::field::{Cell, Column, Type};
use crate::model::message::{Count, Noun, grouped};
use crate::model::{Locale, Words};
use crate::output::printable;
use crate::sums::{Counts, Group, Key, Sums};

pub struct Chart {
    pub title: &'static str,
    pub bars: Vec<(String, u64)>,
}

impl Chart {
    pub fn total(&self) -> f64 {
        self.bars.iter().map(|&(_, count)| count as f64).sum()
    }

    pub fn longest(&self) -> f64 {
        self.bars.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1) as f64
    }

    pub fn share(&self, count: u64) -> String {
        format!("{:.1}%", 100.0 * count as f64 / self.total())
    }
}

/// Labels and values.
pub fn totals(summary: &Sums) -> Vec<(&'static str, String)> {
    let clocks = summary.clocks;
    let all = [
        ("games", Some(grouped(summary.games))),
        ("valid", Some(grouped(summary.valid))),
        ("plies", Some(grouped(summary.plies))),
        ("median plies", summary.median_plies().map(grouped)),
        ("time per move", clocks.seconds_per_move().map(|seconds| format!("{seconds:.1} s"))),
        ("time trouble", clocks.time_trouble_percent().map(|percent| format!("{percent:.1}%"))),
    ];
    all.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}

/// Those that have something to show.
pub fn charts(summary: &Sums) -> Vec<Chart> {
    let ranked = |counts: &Counts| {
        let mut bars: Vec<_> =
            counts.iter().map(|(name, &count)| (printable(name).into_owned(), count)).collect();
        bars.sort_by_key(|&(_, count)| Reverse(count));
        bars
    };
    let mut results = ranked(&summary.results);
    results.sort_by_key(|(name, _)| {
        ["white", "draw", "black"].iter().position(|first| first == name).unwrap_or(3)
    });
    let all = [
        ("Results", results),
        ("Terminations", ranked(&summary.terminations)),
        ("Endings", ranked(&summary.endings)),
        ("Length in plies", lengths(summary)),
        ("Variants", ranked(&summary.variants)),
        ("Findings", ranked(&summary.findings)),
    ];
    all.into_iter()
        .map(|(title, bars)| Chart { title, bars })
        .filter(|chart| chart.total() > 0.0)
        .collect()
}

fn lengths(summary: &Sums) -> Vec<(String, u64)> {
    const STEP: u64 = 20;
    const LAST: u64 = 10;
    let longest = summary.lengths.keys().next_back().map_or(0, |plies| (plies / STEP).min(LAST));
    let bar = |index: u64| {
        let from = index * STEP;
        let (label, to) = if index == LAST {
            (format!("{from}+"), u64::MAX)
        } else {
            (format!("{from}-{}", from + STEP - 1), from + STEP - 1)
        };
        (
            label,
            summary
                .lengths
                .range(from..=to)
                .fold(0u64, |sum, (_, &count)| sum.saturating_add(count)),
        )
    };
    (0..=longest).map(bar).collect()
}

type Figure = (&'static str, Type, fn(&Group) -> Cell<'static>);

fn tenths(value: Option<f64>) -> Cell<'static> {
    value.map_or(Cell::Null, |value| Cell::Real((10.0 * value).round() / 10.0))
}

fn count(value: u64) -> Cell<'static> {
    Cell::integer(Some(value))
}

const OF_PLAYERS: &[Figure] = &[
    ("games", Type::Integer, |group| count(group.games)),
    ("wins", Type::Integer, |group| count(group.score().wins)),
    ("draws", Type::Integer, |group| count(group.score().draws)),
    ("losses", Type::Integer, |group| count(group.score().losses)),
    ("score", Type::Real, |group| tenths(group.score().percent())),
    ("as_white", Type::Real, |group| tenths(group.as_white.percent())),
    ("as_black", Type::Real, |group| tenths(group.as_black.percent())),
    ("performance", Type::Integer, |group| {
        Cell::integer(group.performance().map(|rating| rating.round() as i64))
    }),
];

const OF_GAMES: &[Figure] = &[
    ("games", Type::Integer, |group| count(group.games)),
    ("white", Type::Integer, |group| count(group.score().wins)),
    ("draw", Type::Integer, |group| count(group.score().draws)),
    ("black", Type::Integer, |group| count(group.score().losses)),
    ("white_score", Type::Real, |group| tenths(group.score().percent())),
    ("mean_plies", Type::Real, |group| tenths(group.average_plies())),
];

const OF_CLOCKS: &[Figure] = &[
    ("seconds_per_move", Type::Real, |group| tenths(group.clocks.seconds_per_move())),
    ("time_trouble", Type::Real, |group| tenths(group.clocks.time_trouble_percent())),
];

/// The table of groups: a name, and then figures.
pub struct Groups {
    key: String,
    figures: Vec<Figure>,
}

impl Groups {
    pub fn new(key: Key<'_>, with_clocks: bool) -> Self {
        let own = if key.has_player() { OF_PLAYERS } else { OF_GAMES };
        Self {
            key: key.0.to_owned(),
            figures: [own, if with_clocks { OF_CLOCKS } else { &[] }].concat(),
        }
    }

    pub fn columns(&self) -> Vec<Column> {
        let names = || Key(&self.key).names();
        // Grouped by `white`, the figure of that name needs another.
        let figures =
            self.figures.iter().map(|&(name, kind, _)| match names().any(|own| own == name) {
                true => Column::new(
                    format!("{name}_{}", if kind == Type::Integer { "wins" } else { "percent" }),
                    kind,
                ),
                false => Column::new(name, kind),
            });
        names().map(|name| Column::new(name, Type::Text)).chain(figures).collect()
    }

    pub fn each_cell(&self, name: &str, group: &Group, mut visit: impl FnMut(Cell<'_>)) {
        Key(&self.key).values(name).iter().for_each(|value| visit(Cell::Text(value)));
        self.figures.iter().for_each(|(.., value)| visit(value(group)));
    }

    /// The cells as people read them.
    pub fn texts(&self, name: &str, group: &Group) -> Vec<String> {
        let text = |cell: Cell<'_>| match cell {
            Cell::Text(name) => printable(name).into_owned(),
            Cell::Integer(number) => number.to_string(),
            Cell::Real(number) => format!("{number:.1}"),
            _ => "-".to_owned(),
        };
        let mut texts = Vec::new();
        self.each_cell(name, group, |cell| texts.push(text(cell)));
        texts
    }
}

pub fn omission(summary: &Sums) -> Option<String> {
    let more = Count(summary.omitted_groups, Noun::MoreGroup).say(Locale::English);
    (summary.omitted_groups > 0).then(|| format!("{more} not shown; see --top and --min-games"))
}
