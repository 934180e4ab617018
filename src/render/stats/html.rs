//! One self-contained page with SVG charts. It has no script and loads nothing.

use askama::Template;

use super::figures::{self, Chart, Groups};
use crate::model::message::{Count, Label, Noun, glossary};
use crate::model::{Locale, Words};
use crate::output::printable;
use crate::stats::{Group, GroupKey, Statistics};

#[derive(Template)]
#[template(path = "stats.html")]
pub struct StatsPage {
    locale: Locale,
    title: String,
    totals: Vec<(String, String)>,
    groups: Option<GroupTable>,
    charts: Vec<Chart>,
}

/// Where each of three parts starts, and how wide it is, in per cent.
type Bar = [(f64, f64); 3];

struct GroupTable {
    title: String,
    headings: Vec<String>,
    parts: [&'static str; 3],
    rows: Vec<(Vec<String>, Bar)>,
    omission: Option<String>,
}

impl StatsPage {
    pub fn new(summary: &Statistics, locale: Locale) -> Self {
        Self {
            locale,
            title: Label::Statistics { games: Count(summary.games, Noun::Game) }.say(locale),
            totals: figures::totals(summary, locale),
            groups: summary.key().map(|key| GroupTable::new(summary, key, locale)),
            charts: figures::charts(summary, locale),
        }
    }

    fn number(&self, count: &u64) -> String {
        Count(*count, Noun::None).say(self.locale)
    }

    fn heading<'a>(&self, name: &'a str) -> &'a str {
        glossary::heading(name, self.locale)
    }
}

impl GroupTable {
    fn new(summary: &Statistics, key: GroupKey<'_>, locale: Locale) -> Self {
        let groups = Groups::new(summary, key, true);
        let keys: Vec<_> =
            key.names().map(|name| printable(glossary::heading(name, locale))).collect();
        Self {
            title: Label::By { key: keys.join(",") }.say(locale),
            headings: groups
                .columns()
                .iter()
                .map(|column| glossary::heading(&column.name, locale).replace('_', " "))
                .collect(),
            parts: if summary.is_personal() {
                ["wins", "draws", "losses"]
            } else {
                ["white", "draw", "black"]
            },
            rows: groups
                .texts(summary, locale)
                .into_iter()
                .map(|(cells, group)| (cells, score_bar(group)))
                .collect(),
            omission: figures::omission(summary, locale),
        }
    }
}

fn score_bar(group: &Group) -> Bar {
    let score = group.score();
    let [wins, draws, losses] = [score.wins, score.draws, score.losses]
        .map(|count| 100.0 * count as f64 / group.games.max(1) as f64);
    [(0.0, wins), (wins, draws), (wins + draws, losses)]
}
