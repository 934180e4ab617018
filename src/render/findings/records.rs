//! Findings as rows, for every format of rows.

use crate::field::{Cell, Column, Type};
use crate::model::Locale;
use crate::render::rows::RowWriter;
use crate::run::Report;

pub fn columns(suggests: bool) -> Vec<Column> {
    let numbers =
        ["game", "line", "column", "offset", "ply"].map(|name| Column::new(name, Type::Integer));
    let [file, texts @ ..] =
        ["file", "severity", "code", "message"].map(|name| Column::new(name, Type::Text));
    let suggestions = suggests.then(|| Column::new("suggestions", Type::Text));
    [file].into_iter().chain(numbers).chain(texts).chain(suggestions).collect()
}

pub fn write(
    writer: &mut RowWriter,
    file: &str,
    reports: &[Report],
    locale: Locale,
    suggests: bool,
) -> std::io::Result<()> {
    for report in reports {
        let (code, message) = (report.finding.code, report.finding.in_full(locale));
        let numbers = [
            report.game,
            report.line,
            Some(report.column),
            Some(report.offset),
            report.finding.ply.map(u64::from),
        ];
        let texts = [code.severity().name(), code.name(), &message];
        let suggestions = suggests.then(|| suggestions(report, locale).to_string());
        let cells = [Cell::Text(file)]
            .into_iter()
            .chain(numbers.map(Cell::integer))
            .chain(texts.map(Cell::Text));
        writer.push(cells.chain(suggestions.as_ref().map(|json| Cell::Json(json.as_bytes()))))?;
    }
    writer.flush()
}

fn suggestions(report: &Report, locale: Locale) -> serde_json::Value {
    let each = report.finding.suggestions.iter().zip(&report.slips).map(|(suggestion, spots)| {
        serde_json::json!({
            "description": suggestion.description(locale),
            "confidence": suggestion.share(),
            "clear": suggestion.is_clear,
            "line": spots.first().and_then(|spot| spot.line),
            "column": spots.first().map(|spot| spot.column),
            "moves": suggestion.moves.split_whitespace().collect::<Vec<_>>(),
        })
    });
    each.collect()
}
