use std::path::PathBuf;

use anyhow::Result;

use super::args::Common;
use super::console::Console;
use super::extension;
use super::run::{Run, tolerant};
use crate::input::{OutputEncoding, Segment};
use crate::output::text::{counted, grouped};
use crate::output::{GameWriter, Pieces};
use crate::pipeline::{Job, Outlet, Record};
use crate::select::duplicates::{Copy, Seen};

/// Drop the games that an earlier copy holds whole
#[derive(clap::Args)]
#[command(after_help = "\
Copies have the same players, start, moves and result, in any notation; under 20 plies, also the
same event, date and round. A copy with a comment or variation of its own is kept.

Examples:
  scoresheet dedupe old.pgn new.pgn -o merged.pgn
  scoresheet dedupe --moves-only --duplicates dropped.pgn archive/")]
pub struct Args {
    /// Compare the start and the main line, and nothing else
    #[arg(long)]
    moves_only: bool,

    /// Write the dropped games to FILE
    #[arg(long, value_name = "FILE")]
    duplicates: Option<PathBuf>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL")]
    output_encoding: Option<OutputEncoding>,

    #[command(flatten)]
    common: Common,
}

struct Dedupe {
    moves_only: bool,
    encoding: Option<OutputEncoding>,
}

enum Entry {
    Game(Copy),
    /// An oversized game, or text between games.
    Kept,
    Unwritable,
}

impl Job for Dedupe {
    type Output = Pieces<Entry>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if self.encoding.is_some_and(|encoding| !record.fits(record.text, encoding)) {
            out.push_as_read(record, Entry::Unwritable);
        } else if record.game.is_game && !record.is_oversized {
            record.rule();
            out.push_as_read(record, Entry::Game(Copy::of(record, self.moves_only)));
        } else if record.is_oversized || !record.game.tokens.is_empty() {
            out.push_as_read(record, Entry::Kept);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    extension::expect_games(args.common.output.as_deref())?;
    extension::expect_games(args.duplicates.as_deref())?;
    let mut run = Run::new(args.common, tolerant(), console)?;
    let (kept, dropped) = run.destinations(args.duplicates.as_deref(), console)?;
    let options = run.game_options(args.output_encoding);
    let mut kept = GameWriter::new(kept, options);
    let mut dropped = dropped.map(|file| GameWriter::new(file, options));
    let job = Dedupe { moves_only: args.moves_only, encoding: args.output_encoding };
    let (mut seen, mut repeats, mut left_out, mut is_left_out) = (Seen::default(), 0, 0, false);
    run.each_part(console, &job, |part| {
        part.output.iter().try_for_each(|piece| {
            is_left_out =
                piece.label.map_or(is_left_out, |entry| matches!(entry, Entry::Unwritable));
            left_out += u64::from(is_left_out && piece.shape.is_game);
            match piece.label {
                _ if is_left_out => Ok(()),
                Some(Entry::Game(copy)) if !seen.add(copy) => {
                    repeats += 1;
                    dropped.as_mut().map_or(Ok(()), |dropped| dropped.write(&part.origin, &piece))
                }
                _ => kept.write(&part.origin, &piece),
            }
        })
    })?;
    run.commit_games(dropped.into_iter().chain([kept]))?;
    let kept = counted(run.games - repeats - left_out, "game");
    let left_out =
        if left_out > 0 { format!(", {} left out", grouped(left_out)) } else { String::new() };
    console.say(&format!("{kept} kept, {} dropped{left_out}", grouped(repeats)));
    Ok(())
}
