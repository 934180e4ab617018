use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, bail};

use super::args::{Common, one_of};
use super::console::{Console, Status};
use super::run::Run;
use super::{extension, signals};
use crate::check::CodeSet;
use crate::edit::fix::{Fixer, Repairs};
use crate::input::Input;
use crate::model::Code;
use crate::output::diff::Diff;
use crate::output::text::{counted, printable};
use crate::output::{GameOptions, GameWriter, Piece, Rewrite};
use crate::pipeline::Settings;

/// Repair what has one right answer, and keep all else byte for byte
#[derive(clap::Args)]
#[command(after_help = "\
Repairs check and capture marks, move numbers, a missing terminator and unescaped quotes. Marks and
numbers that may be the trace of a wrong or lost move need --unsafe.

Examples:
  scoresheet fix --diff games.pgn
  scoresheet fix --in-place archive/
  scoresheet fix --unsafe games.pgn -o repaired.pgn")]
pub struct Args {
    /// Replace each file that needs it, keeping its permissions and compression
    #[arg(short, long, conflicts_with_all = ["output", "shard", "diff", "check"])]
    in_place: bool,

    /// Write the changes instead of the games, as a diff for `patch -p0`
    #[arg(long, conflicts_with = "shard")]
    diff: bool,

    /// Write no games, and exit with status 1 if anything would change
    #[arg(long)]
    check: bool,

    /// Also change a result to the ruling, add the FEN of a game at odds, and rewrite suspect marks and numbers
    #[arg(long = "unsafe")]
    allows_unsafe: bool,

    /// Repair only findings with these codes
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    select: Vec<Code>,

    /// Do not repair findings with these codes
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    ignore: Vec<Code>,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let codes = CodeSet::of(|code| {
        (args.select.is_empty() || args.select.contains(&code)) && !args.ignore.contains(&code)
    });
    let fixer = Fixer { codes, allows_unsafe: args.allows_unsafe, makes_diff: args.diff };
    let mut run = Run::new(
        args.common,
        Settings { codes: CodeSet::errors_and_guesses(), ..Settings::default() },
        console,
    )?;
    let is_dry = args.diff || args.check;
    let repairs = match (args.in_place, is_dry) {
        (true, _) => in_place(&mut run, console, &fixer)?,
        (_, true) => preview(&mut run, console, &fixer, args.check)?,
        _ => to_output(&mut run, console, &fixer)?,
    };
    let (edits, games) = (counted(repairs.edits, "repair"), counted(run.games, "game"));
    console.say(&format!(
        "{edits} {} in {} of {games}",
        if is_dry { "would be made" } else { "made" },
        repairs.games
    ));
    if repairs.withheld > 0 {
        console.say(&format!(
            "--unsafe would change the result, the start, or suspect marks or numbers of {}",
            counted(repairs.withheld, "game")
        ));
    }
    Ok(())
}

fn to_output(run: &mut Run, console: &mut Console, fixer: &Fixer) -> Result<Repairs> {
    extension::expect_games(run.output.as_deref())?;
    // What is repaired will be read with the options that it was read with.
    let options = GameOptions { overrides: run.overrides(), ..run.game_options(None) };
    let (mut writer, mut repairs) =
        (GameWriter::new(run.destination(console)?, options), Repairs::default());
    run.each_part(console, fixer, |part| {
        repairs.add(part.output.tally);
        part.output.pieces.iter().try_for_each(|piece| writer.write(&part.origin, &piece))
    })?;
    run.commit_games([writer]).map(|()| repairs)
}

/// Writes the diff if there is one, and else the name of each file that would change.
fn preview(run: &mut Run, console: &mut Console, fixer: &Fixer, is_check: bool) -> Result<Repairs> {
    let (mut destination, mut diff, mut repairs) =
        (run.destination(console)?, Diff::default(), Repairs::default());
    let (mut last_named, mut text) = (String::new(), Vec::new());
    let is_terminal = destination.is_terminal();
    let shown = |piece: &Piece<'_, ()>| match is_terminal {
        true => piece.charset.decode(piece.bytes).into_owned().into_bytes(),
        false => piece.bytes.to_vec(),
    };
    run.drive(console, fixer, |part, console| {
        let (origin, output) = (&part.origin, &part.output);
        repairs.add(output.tally);
        for (old, new) in output.before.iter().zip(output.pieces.iter()) {
            diff.append(origin, &shown(&old), &shown(&new), &mut text);
        }
        if output.tally.games > 0 && last_named != origin.name {
            last_named.clone_from(&origin.name);
            if !fixer.makes_diff {
                text = format!("{}\n", printable(&last_named)).into_bytes();
            } else if !origin.wrappings.is_empty() || origin.context.decoder.unicode().is_utf16() {
                console.warn(&format!(
                    "{last_named} is packed or UTF-16, so patch cannot take its diff"
                ));
            }
            console.raise(if is_check { Status::Findings } else { Status::Clean });
        }
        destination.write_all(&std::mem::take(&mut text)).map(ControlFlow::Continue)
    })?;
    diff.flush(&mut text);
    destination.write_all(&text)?;
    run.commit([destination]).map(|()| repairs)
}

fn in_place(run: &mut Run, console: &mut Console, fixer: &Fixer) -> Result<Repairs> {
    let mut paths = Vec::new();
    for input in &run.inputs {
        match input {
            Input::File(path) if path.is_file() || !path.exists() => paths.push(path.clone()),
            _ => bail!("--in-place needs files, and {} is a stream", input.name()),
        }
    }
    signals::clean_up_on_interrupt();
    let mut repairs = Repairs::default();
    for path in paths {
        match rewrite(run, console, fixer, &path) {
            Ok(made) => repairs.add(made),
            Err(error) => console.fail(&error.to_string()),
        }
    }
    run.say_what_was_missed(console);
    Ok(repairs)
}

fn rewrite(run: &mut Run, console: &mut Console, fixer: &Fixer, path: &Path) -> Result<Repairs> {
    let (mut rewrite, mut repairs, failures) =
        (Rewrite::new(path)?, Repairs::default(), run.failures.len());
    run.drive_on(&[Input::File(path.to_owned())], console, fixer, |part, _| {
        repairs.add(part.output.tally);
        rewrite
            .write(&part.origin, part.output.pieces.iter(), part.output.tally.games > 0)
            .map(ControlFlow::Continue)
    })?;
    // A file that could not be read to its end stays as it is.
    if run.failures.len() > failures {
        return Ok(Repairs::default());
    }
    rewrite.commit()?;
    Ok(repairs)
}
