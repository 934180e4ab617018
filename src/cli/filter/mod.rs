mod conditions;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::args::Common;
use super::console::Console;
use super::run::{Run, tolerant};
use crate::input::{Charset, Segment};
use crate::output::text::{counted, grouped};
use crate::output::{Folder, GameWriter, Piece, Pieces};
use crate::pipeline::{Job, Origin, Record};
use crate::select::Criteria;

/// Select games, and write them as they were read
#[derive(clap::Args)]
#[command(after_help = "\
All conditions must hold. A list, or a condition given twice, offers a choice.

Examples:
  scoresheet filter --player Tal --colour black --result win games.pgn
  scoresheet filter --starts-with '1. e4 c5' --min-elo 2400 --count games.pgn.zst
  scoresheet filter --material 'KRP v KR' --from 2020 games.pgn -o rook-endings.pgn
  scoresheet filter --split-by Event -o events/ games.pgn")]
pub struct Args {
    /// Select the games that do not match
    #[arg(short = 'v', long)]
    invert: bool,

    /// Stop after N games have been selected
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Write only the number of games
    #[arg(short, long, conflicts_with_all = ["split_by", "split_every"])]
    count: bool,

    /// Write a file for each value of TAG into the folder that --output names
    #[arg(long, value_name = "TAG", requires = "output")]
    split_by: Option<String>,

    /// Write files of N games into the folder that --output names
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "split_by")]
    split_every: Option<NonZeroU64>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL")]
    output_encoding: Option<Charset>,

    #[command(flatten)]
    conditions: conditions::Conditions,

    #[command(flatten)]
    common: Common,
}

struct Filter {
    criteria: Criteria,
    inverts: bool,
    split_by: Option<String>,
}

#[derive(Clone, Default)]
struct Choice {
    is_selected: bool,
    is_draughts: bool,
    /// The value of the tag to split by.
    key: String,
}

impl Job for Filter {
    type Output = Pieces<Choice>;

    fn record(&self, record: &mut Record<'_>, out: &mut Self::Output) {
        if record.game.is_game && self.criteria.select(record) != self.inverts {
            record.identify();
            let key = self
                .split_by
                .as_ref()
                .and_then(|tag| record.game.stated(tag))
                .unwrap_or_default()
                .into_owned();
            out.push_as_read(
                record,
                Choice { is_selected: true, is_draughts: record.judge.replay.is_draughts(), key },
            );
        } else if record.is_oversized {
            out.push_new(&[], record.charset, Choice::default());
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let is_split = args.split_by.is_some() || args.split_every.is_some();
    let filter = Filter {
        criteria: args.conditions.into_criteria()?,
        inverts: args.invert,
        split_by: args.split_by,
    };
    let (folder, limit) = (args.common.output.clone(), args.limit.unwrap_or(u64::MAX));
    let mut run = Run::new(args.common, tolerant(), console)?;
    let encoding =
        if args.count { None } else { args.output_encoding.or_else(|| run.shared_encoding()) };

    let selected = if is_split {
        let mut folder = Folder::create(&folder.context("splitting needs --output")?, encoding)?;
        let selected =
            select(&mut run, console, &filter, limit, |origin, piece, choice, index| {
                let numbered = args.split_every.map(|every| format!("{:06}", index / every + 1));
                folder.write(
                    numbered.as_ref().unwrap_or(&choice.key),
                    if choice.is_draughts { "pdn" } else { "pgn" },
                    origin,
                    piece,
                )
            })?;
        ensure!(run.failures.is_empty(), "no file was written, because an input could not be read");
        folder.targets().try_for_each(|target| run.refuse_path(target))?;
        folder.commit()?;
        selected
    } else if args.count {
        let mut destination = run.destination(console)?;
        let selected = select(&mut run, console, &filter, limit, |_, _, _, _| Ok(()))?;
        writeln!(destination, "{selected}")?;
        return run.commit(destination);
    } else {
        let mut writer = GameWriter::new(run.destination(console)?, encoding);
        let selected = select(&mut run, console, &filter, limit, |origin, piece, _, _| {
            writer.write(origin, piece)
        })?;
        run.commit(writer.destination)?;
        selected
    };
    let total = if selected == limit {
        ", which is the limit".to_owned()
    } else {
        format!(" of {}", grouped(run.games))
    };
    console.say(&format!("{} selected{total}", counted(selected, "game")));
    Ok(())
}

/// Calls `write` with each selected piece and the index of its game, and counts the games.
fn select(
    run: &mut Run,
    console: &mut Console,
    filter: &Filter,
    limit: u64,
    mut write: impl FnMut(&Arc<Origin>, &Piece<'_, Choice>, &Choice, u64) -> io::Result<()> + Send,
) -> Result<u64> {
    let (mut selected, mut choice) = (0, Choice::default());
    run.drive(&run.inputs.clone(), console, filter, |part, _| {
        for piece in part.output.iter() {
            if let Some(label) = piece.label {
                if selected == limit {
                    return Ok(ControlFlow::Break(()));
                }
                choice.clone_from(label);
                selected += u64::from(choice.is_selected);
            }
            if choice.is_selected {
                write(&part.origin, &piece, &choice, selected - 1)?;
            }
        }
        // The last game may be an oversized one with more to come.
        let is_done = selected == limit && part.output.iter().next().is_none();
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(selected)
}
