mod conditions;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;

use super::args::Common;
use super::console::Console;
use super::extension;
use super::run::{Run, tolerant};
use crate::input::{OutputEncoding, Segment};
use crate::output::text::{counted, grouped};
use crate::output::{GameWriter, Piece, Pieces};
use crate::pipeline::{Job, Origin, Outlet, Record};
use crate::select::{Criteria, tag_name};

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
    #[arg(long, value_name = "TAG", requires = "output", value_parser = tag_name)]
    split_by: Option<String>,

    /// Write files of N games into the folder that --output names
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "split_by")]
    split_every: Option<NonZeroU64>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL")]
    output_encoding: Option<OutputEncoding>,

    #[command(flatten)]
    conditions: conditions::Conditions,

    #[command(flatten)]
    common: Common,
}

struct Filter {
    criteria: Criteria,
    inverts: bool,
    split_by: Option<String>,
    encoding: Option<OutputEncoding>,
    only_counts: bool,
}

#[derive(Clone, Default)]
struct Choice {
    /// Whether more of it may follow in the next part.
    is_oversized: bool,
    is_selected: bool,
    is_draughts: bool,
    /// The value of the tag to split by.
    key: String,
}

impl Job for Filter {
    type Output = Pieces<Choice>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        let is_selected = record.game.is_game
            && self.criteria.select(record) != self.inverts
            && self.encoding.is_none_or(|encoding| record.fits(record.text, encoding));
        let choice = Choice { is_selected, is_oversized: record.is_oversized, ..Choice::default() };
        if is_selected && !self.only_counts {
            record.identify();
            let key = self.split_by.as_ref().and_then(|tag| record.game.stated(tag));
            let (key, is_draughts) =
                (key.unwrap_or_default().into_owned(), record.judge.replay.is_draughts());
            out.push_as_read(record, Choice { is_draughts, key, ..choice });
        } else if is_selected || record.is_oversized {
            out.push_label(choice);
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
        encoding: args.output_encoding.filter(|_| !args.count),
        only_counts: args.count,
    };
    let limit = args.limit.unwrap_or(u64::MAX);
    let mut run = Run::new(args.common, tolerant(), console)?;
    let split_tag = filter.split_by.clone().map(|name| vec![name]);
    filter
        .criteria
        .needed_tags()
        .into_iter()
        .chain(split_tag)
        .for_each(|names| run.watch_tag(names));

    let selected = if is_split {
        let mut folder = run.folder(run.game_options(filter.encoding))?;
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
        run.commit_folder(folder)?;
        selected
    } else if args.count {
        let mut destination = run.destination(console)?;
        let selected = select(&mut run, console, &filter, limit, |_, _, _, _| Ok(()))?;
        writeln!(destination, "{selected}")?;
        return run.commit([destination]);
    } else {
        extension::expect_games(run.output.as_deref())?;
        let mut writer =
            GameWriter::new(run.destination(console)?, run.game_options(filter.encoding));
        let selected = select(&mut run, console, &filter, limit, |origin, piece, _, _| {
            writer.write(origin, piece)
        })?;
        run.commit_games([writer])?;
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
    run.drive(console, filter, |part, _| {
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
        let is_done =
            selected == limit && (!choice.is_oversized || part.output.iter().next().is_none());
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(selected)
}
