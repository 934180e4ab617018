//! One self-contained page with SVG charts. It has no script and loads nothing.

use super::figures::{self, Chart, Groups};
use crate::model::message::{Count, Noun, grouped};
use crate::model::{Locale, Words};
use crate::output::printable;
use crate::sums::{Group, Key, Sums};

const STYLE: &str = include_str!("page.css");

pub fn render(summary: &Sums) -> String {
    let tile = |(label, value)| format!("<div><dt>{label}</dt><dd>{value}</dd></div>");
    let totals: String = figures::totals(summary).into_iter().map(tile).collect();
    let groups = summary.key().map(|key| groups(summary, key)).unwrap_or_default();
    let charts: String = figures::charts(summary).iter().map(chart).collect();
    let title = format!("Statistics of {}", Count(summary.games, Noun::Game).say(Locale::English));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
<main>
<h1>{title}</h1>
<dl>{totals}</dl>
{groups}<div class="charts">
{charts}</div>
</main>
</html>
"#
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn chart(chart: &Chart) -> String {
    const ROW: usize = 24;
    let mut rows = String::new();
    for (index, &(ref label, count)) in chart.bars.iter().enumerate() {
        let (top, width) = (index * ROW, (140.0 * count as f64 / chart.longest()).ceil());
        rows += &format!(
            r#"<g transform="translate(0 {top})"><text y="16">{}</text><rect x="150" y="4" width="{width}" height="16" rx="2"/><text x="380" y="16" text-anchor="end">{}</text><text x="440" y="16" text-anchor="end" class="soft">{}</text></g>"#,
            escape(label),
            grouped(count),
            chart.share(count),
        );
    }
    let (title, height) = (chart.title, chart.bars.len() * ROW);
    format!(
        "<section><h2>{title}</h2><svg viewBox=\"0 0 440 {height}\" aria-label=\"{title}\">{rows}</svg></section>\n"
    )
}

fn groups(summary: &Sums, key: Key<'_>) -> String {
    let groups = Groups::new(key, summary.clocks.sides > 0);
    let parts =
        if key.has_player() { ["wins", "draws", "losses"] } else { ["white", "draw", "black"] };
    let header: String = groups
        .columns()
        .iter()
        .map(|column| format!("<th>{}</th>", escape(&column.name.replace('_', " "))))
        .collect();
    let legend = parts.map(|part| format!("<span class=\"{part}\">{part}</span>")).join(" ");
    let mut rows = String::new();
    for (name, group) in summary.ranked_groups() {
        let cells: String = groups
            .texts(name, group)
            .iter()
            .map(|text| format!("<td>{}</td>", escape(text)))
            .collect();
        rows += &format!("<tr>{cells}<td>{}</td></tr>\n", score_bar(group, parts));
    }
    let omission = figures::omission(summary)
        .map(|line| format!("<p class=\"soft\">{line}</p>"))
        .unwrap_or_default();
    let key = escape(&printable(key.0));
    format!(
        "<section class=\"groups\"><h2>By {key}</h2><table>\n<tr>{header}<th>{legend}</th></tr>\n{rows}</table>{omission}</section>\n"
    )
}

fn score_bar(group: &Group, parts: [&str; 3]) -> String {
    let (score, mut left) = (group.score(), 0.0);
    let mut bar = String::new();
    for (part, count) in parts.into_iter().zip([score.wins, score.draws, score.losses]) {
        let width = 170.0 * count as f64 / group.games.max(1) as f64;
        bar += &format!(r#"<rect class="{part}" x="{left:.1}" width="{width:.1}" height="14"/>"#);
        left += width;
    }
    format!(r#"<svg width="170" height="14" aria-hidden="true">{bar}</svg>"#)
}
