//! A user's own table of openings: Lichess's TSV, or games with ECO and Opening tags.

use std::collections::HashMap;
use std::io::{Cursor, Error, Read, Result};
use std::path::Path;

use crate::field::{Opening, Openings};
use crate::input::{InputPath, SourceOptions, Sources, detect};
use crate::model::message::{BadInput, OverLimit};
use crate::model::{CodeSet, Failure};
use crate::read::Reader;
use crate::replay::Overrides;
use crate::rules::Variant;
use crate::run::{Job, Outlet, Record, Serial, Settings};
use crate::write::write_tag;

/// Fifty times Lichess's table.
const MAX_BYTES: u64 = 20 << 20;

struct OpeningTableJob;

impl Job for OpeningTableJob {
    /// Or else the line of a game that has no name.
    type Output = Vec<std::result::Result<((Variant, u64), Opening), u64>>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if !record.game.is_game {
            return;
        }
        record.replay();
        let (game, replay) = (record.game, &record.judge.replay);
        let parts: Vec<_> = ["Opening", "Variation", "SubVariation"]
            .into_iter()
            .filter_map(|name| game.stated(name))
            .collect();
        let opening = [game.stated("ECO").unwrap_or_default().into(), parts.join(": ").into()];
        let position = replay.variant.zip(replay.end.as_ref().map(|end| end.key()));
        let entry = position.zip(
            Some::<Opening>(opening).filter(|[eco, name]| !(eco.is_empty() && name.is_empty())),
        );
        out.push(entry.ok_or_else(|| record.location().line.unwrap_or(0)));
    }
}

pub fn read(path: &Path, variant: Option<Variant>) -> Result<Openings> {
    let mut table = HashMap::new();
    for source in Sources::new(&[InputPath::File(path.to_owned())], SourceOptions::default()) {
        let (source, mut bytes) = (source?, Vec::new());
        let fault = |line: u64, cause: BadInput| {
            Error::from(Failure::from(cause).at(format!("{}:{line}", source.name)))
        };
        if source.reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(Failure::from(OverLimit::Openings { mebibytes: MAX_BYTES >> 20 })
                .at(&source.name)
                .into());
        }
        let text =
            source.charset.unwrap_or_else(|| detect::guess(&bytes, || None).charset).decode(&bytes);
        let records = as_records(&text).map_err(|line| fault(line, BadInput::BadOpeningRow))?;
        let sources = Sources::from_reader(
            &source.name,
            Box::new(Cursor::new(records)),
            SourceOptions::default(),
        );
        let overrides = Overrides { variant, language: None };
        let settings = Settings {
            overrides,
            codes: CodeSet::from_fn(|code| code.is_error()),
            ..Settings::default()
        };
        let mut serial = Serial::new(sources, settings, Reader::new());
        while let Some(parts) = serial.next_parts(&OpeningTableJob) {
            for part in parts? {
                if let Some(report) = part.reports.first() {
                    return Err(fault(
                        report.line.unwrap_or(0),
                        BadInput::BadOpeningLine { problem: report.finding.problem.clone() },
                    ));
                }
                for entry in part.output {
                    let (position, opening) =
                        entry.map_err(|line| fault(line, BadInput::UnnamedOpening))?;
                    table.entry(position).or_insert(opening);
                }
            }
        }
    }
    match table.is_empty() {
        true => Err(Failure::from(BadInput::NoOpenings).at(path.display()).into()),
        false => Ok(Openings::Own(table)),
    }
}

/// A table with tabs as one game on each line. Fails with the number of a line that lacks a cell.
fn as_records(text: &str) -> std::result::Result<String, u64> {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let header: Vec<_> =
        lines.next().unwrap_or_default().split('\t').map(str::to_lowercase).collect();
    let columns =
        ["eco", "name", "pgn"].map(|name| header.iter().position(|own| own.trim() == name));
    let [Some(eco), Some(name), Some(moves)] = columns else { return Ok(text.to_owned()) };
    let mut records = String::from("\n");
    for (line, number) in lines.zip(2u64..) {
        let cells: Vec<_> = line.split('\t').collect();
        if !line.trim().is_empty() {
            let mut tags = String::new();
            write_tag("ECO", cells.get(eco).ok_or(number)?, &mut tags);
            write_tag("Opening", cells.get(name).ok_or(number)?, &mut tags);
            records.extend([&tags.replace('\n', " "), *cells.get(moves).ok_or(number)?, " *"]);
        }
        records.push('\n');
    }
    Ok(records)
}
