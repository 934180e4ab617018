//! One self-contained page with SVG charts. It has no script and loads nothing.

use askama::Template;

use super::figures::{self, Chart, Groups};
use crate::model::message::{Count, Noun};
use crate::model::{Locale, Words};
use crate::output::printable;
use crate::sums::{Group, Key, Sums};

#[derive(Template)]
#[template(path = "stats.html")]
pub struct Page {
    title: String,
    totals: Vec<(&'static str, String)>,
    groups: Option<GroupTable>,
    charts: Vec<Chart>,
}

/// Where each of three parts starts, and how wide it is, in per cent.
type Bar = [(f64, f64); 3];

struct GroupTable {
    key: String,
    headings: Vec<String>,
    parts: [&'static str; 3],
    rows: Vec<(Vec<String>, Bar)>,
    omission: Option<String>,
}

impl Page {
    pub fn of(summary: &Sums) -> Self {
        Self {
            title: format!(
                "Statistics of {}",
                Count(summary.games, Noun::Game).say(Locale::English)
            ),
            totals: figures::totals(summary),
            groups: summary.key().map(|key| GroupTable::of(summary, key)),
            charts: figures::charts(summary),
        }
    }
}

impl GroupTable {
    fn of(summary: &Sums, key: Key<'_>) -> Self {
        let groups = Groups::new(key, summary.clocks.sides > 0);
        let rows = summary.ranked_groups().into_iter();
        Self {
            key: printable(key.0).into_owned(),
            headings: groups.columns().iter().map(|column| column.name.replace('_', " ")).collect(),
            parts: if key.has_player() {
                ["wins", "draws", "losses"]
            } else {
                ["white", "draw", "black"]
            },
            rows: rows.map(|(name, group)| (groups.texts(name, group), score_bar(group))).collect(),
            omission: figures::omission(summary),
        }
    }
}

fn score_bar(group: &Group) -> Bar {
    let score = group.score();
    let [wins, draws, losses] = [score.wins, score.draws, score.losses]
        .map(|count| 100.0 * count as f64 / group.games.max(1) as f64);
    [(0.0, wins), (wins, draws), (wins + draws, losses)]
}
