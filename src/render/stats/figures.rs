//! The figures that every format shows, in the order in which it shows them.

use std::cmp::Reverse;

use crate::field::{Cell, Column, Selector, Type, write_sortable};
use crate::model::message::{Count, Label, Misuse, Noun, glossary};
use crate::model::{Locale, Words};
use crate::output::printable;
use crate::render::rows::cell_text;
use crate::stats::{Counts, Group, GroupKey, Statistics};

pub struct Chart {
    pub title: String,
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
pub fn totals(summary: &Statistics, locale: Locale) -> Vec<(String, String)> {
    let (clocks, number) = (summary.clocks, |count| Count(count, Noun::None).say(locale));
    let all = [
        (Label::GameCount, Some(number(summary.games))),
        (Label::Valid, Some(number(summary.valid))),
        (Label::Plies, Some(number(summary.plies))),
        (Label::MedianPlies, summary.median_plies().map(number)),
        (
            Label::TimePerMove,
            clocks
                .seconds_per_move()
                .map(|seconds| Label::Seconds { seconds: format!("{seconds:.1}") }.say(locale)),
        ),
        (Label::TimeTrouble, clocks.time_trouble_percent().map(|percent| format!("{percent:.1}%"))),
    ];
    all.into_iter().filter_map(|(label, value)| Some((label.say(locale), value?))).collect()
}

/// Those that have something to show.
pub fn charts(summary: &Statistics, locale: Locale) -> Vec<Chart> {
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
        (Label::Results, results),
        (Label::Terminations, ranked(&summary.terminations)),
        (Label::Endings, ranked(&summary.endings)),
        (Label::Lengths, lengths(summary)),
        (Label::Variants, ranked(&summary.variants)),
        (Label::Findings, ranked(&summary.findings)),
    ];
    let translated =
        |(name, count): (String, u64)| (glossary::value(&name, locale).to_owned(), count);
    all.into_iter()
        .map(|(title, bars)| Chart {
            title: title.say(locale),
            bars: bars.into_iter().map(translated).collect(),
        })
        .filter(|chart| chart.total() > 0.0)
        .collect()
}

fn lengths(summary: &Statistics) -> Vec<(String, u64)> {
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

/// Means for each side of a game.
const OF_QUALITY: &[Figure] = &[
    ("evaluated", Type::Integer, |group| count(group.quality.evaluated)),
    ("accuracy", Type::Real, |Group { quality, .. }| {
        tenths(quality.mean(quality.accuracy).map(|mean| mean / 100.0))
    }),
    ("acpl", Type::Real, |Group { quality, .. }| {
        tenths(quality.mean(quality.loss).map(|mean| mean / 100.0))
    }),
    ("inaccuracies", Type::Real, |Group { quality, .. }| {
        tenths(quality.mean(quality.inaccuracies))
    }),
    ("mistakes", Type::Real, |Group { quality, .. }| tenths(quality.mean(quality.mistakes))),
    ("blunders", Type::Real, |Group { quality, .. }| tenths(quality.mean(quality.blunders))),
];

const OF_MOVES: &[Figure] = &[OF_GAMES[0], ("moves", Type::Integer, |group| count(group.plies))];

const OF_MOVE_QUALITY: &[Figure] = &[
    OF_QUALITY[0],
    OF_QUALITY[1],
    OF_QUALITY[2],
    ("inaccuracy_percent", Type::Real, |Group { quality, .. }| {
        tenths(quality.mean(quality.inaccuracies).map(|share| 100.0 * share))
    }),
    ("mistake_percent", Type::Real, |Group { quality, .. }| {
        tenths(quality.mean(quality.mistakes).map(|share| 100.0 * share))
    }),
    ("blunder_percent", Type::Real, |Group { quality, .. }| {
        tenths(quality.mean(quality.blunders).map(|share| 100.0 * share))
    }),
];

/// The table of groups: a name, and then figures.
pub struct Groups {
    key: String,
    figures: Vec<Figure>,
}

impl Groups {
    /// People are not shown the figures that no group has.
    pub fn new(summary: &Statistics, key: GroupKey<'_>, is_for_people: bool) -> Self {
        let [own, clocks, quality] = match summary.of_moves {
            true => [OF_MOVES, &OF_CLOCKS[..1], OF_MOVE_QUALITY],
            false => {
                [if summary.is_personal() { OF_PLAYERS } else { OF_GAMES }, OF_CLOCKS, OF_QUALITY]
            }
        };
        let shown =
            |figures, is_known: bool| if is_known || !is_for_people { figures } else { &[][..] };
        Self {
            key: key.0.to_owned(),
            figures: [
                own,
                shown(clocks, summary.clocks.is_known()),
                shown(quality, summary.has_quality()),
            ]
            .concat(),
        }
    }

    pub fn columns(&self) -> Vec<Column> {
        let names = || GroupKey(&self.key).names();
        // Grouped by `white`, the figure of that name needs another.
        let figures =
            self.figures.iter().map(|&(name, kind, _)| match names().any(|own| own == name) {
                true => Column::new(
                    format!(
                        "{name}_{}",
                        match name {
                            "white" | "black" => "wins",
                            "score" => "percent",
                            _ => "figure",
                        }
                    ),
                    kind,
                ),
                false => Column::new(name, kind),
            });
        let has_terms = |name| {
            Selector::key(name).map_or(
                ["colour", "outcome", "left_book_by", "phase", "piece", "side", "judgement"]
                    .contains(&name),
                |key| key.column().has_terms,
            )
        };
        names()
            .map(|name| Column { has_terms: has_terms(name), ..Column::new(name, Type::Text) })
            .chain(figures)
            .collect()
    }

    /// One for each key.
    pub fn values(&self, name: &str) -> Vec<String> {
        GroupKey(&self.key).values(name)
    }

    pub fn cells<'a>(
        &'a self,
        values: &'a [String],
        group: &'a Group,
    ) -> impl Iterator<Item = Cell<'a>> {
        values
            .iter()
            .map(|value| Cell::Text(value))
            .chain(self.figures.iter().map(|(.., value)| value(group)))
    }

    /// The cells of each group as people read them.
    pub fn texts<'a>(
        &self,
        summary: &'a Statistics,
        locale: Locale,
    ) -> Vec<(Vec<String>, &'a Group)> {
        let columns = self.columns();
        let text = |(cell, column): (Cell<'_>, &Column)| match cell {
            Cell::Real(number) => format!("{number:.1}"),
            _ => cell_text(cell, column, locale),
        };
        let row = |name: &str, group| {
            self.cells(&self.values(name), group).zip(&columns).map(text).collect()
        };
        summary.ranked_groups().into_iter().map(|(name, group)| (row(name, group), group)).collect()
    }
}

/// Ranks the groups by these columns, each with `-` in front for falling order.
pub fn rank(summary: &mut Statistics, names: &[String]) -> Result<(), Misuse> {
    let groups = Groups::new(summary, summary.key().ok_or(Misuse::NoGroups)?, false);
    let columns: Vec<_> = groups.columns().into_iter().map(|column| column.name).collect();
    let order = |name: &String| {
        let bare = name.trim().trim_start_matches('-');
        let index = columns.iter().position(|own| GroupKey(own) == GroupKey(bare));
        index
            .map(|index| (index, name.trim().starts_with('-')))
            .ok_or_else(|| Misuse::NoSuchFigure { name: bare.to_owned(), all: columns.join(", ") })
    };
    let orders: Vec<_> = names.iter().map(order).collect::<Result<_, _>>()?;
    let mut ranked: Vec<_> = summary.groups.iter().collect();
    ranked.sort_by_cached_key(|&(name, group)| {
        let (values, mut key) = (groups.values(name), Vec::new());
        let cells: Vec<_> = groups.cells(&values, group).collect();
        for &(index, is_descending) in &orders {
            let text = cells[index].to_plain();
            let phase = ["opening", "middlegame", "endgame"]
                .iter()
                .position(|&phase| phase == text && columns[index] == "phase");
            let number = text
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .or(phase.map(|place| place as f64));
            write_sortable(number.map_or(cells[index], Cell::Real), is_descending, &mut key);
        }
        (key, Reverse(group.games))
    });
    summary.ranks = ranked.into_iter().map(|(name, _)| name.clone()).zip(0..).collect();
    Ok(())
}

pub fn omission(summary: &Statistics, locale: Locale) -> Option<String> {
    (summary.omitted_groups > 0).then(|| {
        Label::NotShown { groups: Count(summary.omitted_groups, Noun::MoreGroup) }.say(locale)
    })
}
