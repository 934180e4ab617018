//! Reads the positions and moves of a repertoire.

use std::io::Result;
use std::path::PathBuf;

use super::Options;
use crate::field::Repertoire;
use crate::input::{self, InputKind, InputPath, SourceOptions, Sources};
use crate::model::message::{BadInput, OverLimit};
use crate::model::{Code, CodeSet, Failure, ensure};
use crate::read::Reader;
use crate::replay::{Move, Visit};
use crate::rules::{Variant, chess};
use crate::run::{Job, Outlet, Record, Serial, Settings};

/// They take about 100 bytes each.
const MAX_POSITIONS: usize = 5_000_000;

/// The errors after which some moves are not played.
const LOSES_MOVES: [Code; 6] = [
    Code::Syntax,
    Code::IllegalMove,
    Code::AmbiguousMove,
    Code::BadFen,
    Code::UnknownVariant,
    Code::Limit,
];

struct RepertoireJob;

impl Job for RepertoireJob {
    /// Positions, each with a move from it or with none.
    type Output = Vec<((Variant, u64), String)>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if !record.game.is_game {
            return;
        }
        record.replay();
        let Some(variant) = record.judge.replay.variant else { return };
        record.judge.replay.each_token(record.game, |visit| {
            if let Visit::Move(ply) = visit {
                let mut played = String::new();
                if ply.step.played != Move::Chess(chess::Move::Pass) {
                    ply.write(&mut played);
                }
                out.extend([
                    ((variant, ply.before.key()), played),
                    ((variant, ply.after.key()), String::new()),
                ]);
            }
        });
    }
}

/// Also gives the files that it has read.
pub fn read(paths: &[PathBuf], options: &Options) -> Result<(Repertoire, Vec<PathBuf>)> {
    let (inputs, failures) = input::expand(paths, InputKind::Games, &mut Default::default());
    failures.into_iter().try_for_each(Err)?;
    let codes = CodeSet::from_fn(|code| LOSES_MOVES.contains(&code));
    let settings =
        Settings { overrides: options.settings().overrides, codes, ..Settings::default() };
    let mut serial =
        Serial::new(Sources::new(&inputs, SourceOptions::default()), settings, Reader::new());
    let mut repertoire = Repertoire::default();
    while let Some(parts) = serial.next_parts(&RepertoireJob) {
        for part in parts? {
            if let Some(report) = part.reports.first() {
                let cause = BadInput::BadOpeningLine { problem: report.finding.problem.clone() };
                return Err(Failure::from(cause)
                    .at(format!("{}:{}", part.origin.name, report.line.unwrap_or(0)))
                    .into());
            }
            part.output
                .into_iter()
                .for_each(|(position, played)| repertoire.add(position, &played));
            ensure(
                repertoire.len() <= MAX_POSITIONS,
                OverLimit::Repertoire { positions: MAX_POSITIONS },
            )?;
        }
    }
    ensure(repertoire.len() > 0, BadInput::EmptyRepertoire)?;
    let files = inputs
        .into_iter()
        .filter_map(|input| if let InputPath::File(path) = input { Some(path) } else { None });
    Ok((repertoire, files.collect()))
}
