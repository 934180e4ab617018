use std::path::PathBuf;

use anyhow::Result;

use super::args::Common;
use super::console::Console;
use super::run::{Run, tolerant};
use crate::input::{Charset, Segment};
use crate::output::text::{counted, grouped};
use crate::output::{GameWriter, Pieces};
use crate::pipeline::{Job, Record};
use crate::select::duplicates::{self, Key, Seen};

/// Drop games with the same players, start and moves as an earlier one
#[derive(clap::Args)]
#[command(after_help = "\
Notation, comments, variations and other tags make no difference. The first copy is kept.

Examples:
  scoresheet dedupe old.pgn new.pgn -o merged.pgn
  scoresheet dedupe --moves-only --duplicates dropped.pgn archive/")]
pub struct Args {
    /// Compare the start and the moves, whoever played them
    #[arg(long)]
    moves_only: bool,

    /// Write the dropped games to FILE
    #[arg(long, value_name = "FILE")]
    duplicates: Option<PathBuf>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL")]
    output_encoding: Option<Charset>,

    #[command(flatten)]
    common: Common,
}

struct Dedupe {
    with_players: bool,
}

impl Job for Dedupe {
    /// An oversized game has no key, and is always kept.
    type Output = Pieces<Option<Key>>;

    fn record(&self, record: &mut Record<'_>, out: &mut Self::Output) {
        if record.is_oversized {
            out.push_as_read(record, None);
        } else if record.game.is_game {
            record.rule();
            out.push_as_read(record, Some(duplicates::key(record, self.with_players)));
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let mut run = Run::new(args.common, tolerant(), console)?;
    let encoding = args.output_encoding.or_else(|| run.shared_encoding());
    let mut kept = GameWriter::new(run.destination(console)?, encoding);
    let mut dropped = args
        .duplicates
        .map(|path| run.create(&path))
        .transpose()?
        .map(|file| GameWriter::new(file, encoding));
    let (mut seen, mut repeats) = (Seen::default(), 0);
    run.each_part(console, &Dedupe { with_players: !args.moves_only }, |part| {
        part.output.iter().try_for_each(|piece| {
            if piece.label.copied().flatten().is_none_or(|key| seen.insert(key)) {
                return kept.write(&part.origin, &piece);
            }
            repeats += 1;
            dropped.as_mut().map_or(Ok(()), |dropped| dropped.write(&part.origin, &piece))
        })
    })?;
    dropped.into_iter().chain([kept]).try_for_each(|writer| run.commit(writer.destination))?;
    console.say(&format!(
        "{} kept, {} dropped",
        counted(run.games - repeats, "game"),
        grouped(repeats)
    ));
    Ok(())
}
