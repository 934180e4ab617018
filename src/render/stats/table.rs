//! Statistics with bars, for a terminal.

use anstyle::{AnsiColor, Style};

use super::figures::{self, Groups};
use crate::field::{Column, Type};
use crate::model::message::{Count, Noun};
use crate::model::{Locale, Words};
use crate::render::rows::TextTable;
use crate::stats::{GroupKey, Statistics};

pub fn render(summary: &Statistics, has_colour: bool, locale: Locale) -> String {
    let grouped = |count| Count(count, Noun::None).say(locale);
    let styled = |style: Style, text: &str| {
        if has_colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    };
    let bar = |share: f64, width: u8| {
        styled(AnsiColor::Cyan.on_default(), &blocks(share * f64::from(width)))
    };
    let mut out = String::new();
    for (label, value) in figures::totals(summary, locale) {
        out += &format!("{label:14}{}\n", styled(Style::new().bold(), &format!("{value:>12}")));
    }
    if let Some(key) = summary.key() {
        return out + "\n" + &groups(summary, key, has_colour, locale, |share| bar(share, 8));
    }
    let charts = figures::charts(summary, locale);
    let bars = charts.iter().flat_map(|chart| &chart.bars);
    let label_width = bars.clone().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let count_width = bars.map(|&(_, count)| grouped(count).chars().count()).max().unwrap_or(0);
    for chart in &charts {
        out += &format!("\n{}\n", styled(Style::new().bold(), &chart.title));
        for &(ref label, count) in &chart.bars {
            let (share, bar) = (chart.share(count), bar(count as f64 / chart.longest(), 30));
            out += format!(
                "  {label:label_width$}  {:>count_width$}  {share:>6}  {bar}",
                grouped(count)
            )
            .trim_end();
            out.push('\n');
        }
    }
    out
}

fn groups(
    summary: &Statistics,
    key: GroupKey<'_>,
    has_colour: bool,
    locale: Locale,
    bar: impl Fn(f64) -> String,
) -> String {
    let groups = Groups::new(summary, key, true);
    let mut table = TextTable::new(
        [groups.columns(), vec![Column::new("", Type::Text)]].concat(),
        has_colour,
        locale,
    );
    let most = summary.groups.values().map(|group| group.games).max().unwrap_or(0).max(1);
    let mut out = String::new();
    for (cells, group) in groups.texts(summary, locale) {
        table.push_row([cells, vec![bar(group.games as f64 / most as f64)]].concat(), &mut out);
    }
    table.flush(&mut out);
    out + &figures::omission(summary, locale).map(|line| line + "\n").unwrap_or_default()
}

/// A bar of this many character cells, to an eighth of one.
fn blocks(cells: f64) -> String {
    const PARTIAL: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (8.0 * cells).ceil() as usize;
    "█".repeat(eighths / 8) + PARTIAL[eighths % 8]
}
