use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, bail};

use super::args::{Common, one_of};
use super::console::{Console, Status};
use super::run::Run;
use crate::check::CodeSet;
use crate::edit::fix::{Fixer, Repairs};
use crate::input::Input;
use crate::model::Code;
use crate::output::diff::Diff;
use crate::output::text::{counted, printable};
use crate::output::{GameWriter, Rewrite};
use crate::pipeline::Settings;

/// Repair what has one right answer, and keep all else byte for byte
#[derive(clap::Args)]
#[command(after_help = "\
Repairs check and capture marks, move numbers, a missing terminator and unescaped quotes.

Examples:
  scoresheet fix --diff games.pgn
  scoresheet fix --in-place archive/
  scoresheet fix --unsafe games.pgn -o repaired.pgn")]
pub struct Args {
    /// Replace each file that needs it, keeping its permissions and compression
    #[arg(short, long, conflicts_with_all = ["output", "shard", "diff", "check"])]
    in_place: bool,

    /// Write the changes as a diff instead of the games
    #[arg(long, conflicts_with = "shard")]
    diff: bool,

    /// Write no games, and exit with status 1 if anything would change
    #[arg(long)]
    check: bool,

    /// Also change a result to the ruling, and add the FEN of a game at odds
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
        (_, true) => preview(&mut run, console, &fixer)?,
        _ => to_output(&mut run, console, &fixer)?,
    };
    if args.check && repairs.games > 0 {
        console.raise(Status::Findings);
    }
    let (edits, games) = (counted(repairs.edits, "repair"), counted(run.games, "game"));
    console.say(&format!(
        "{edits} {} in {} of {games}",
        if is_dry { "would be made" } else { "made" },
        repairs.games
    ));
    if repairs.withheld > 0 {
        console.say(&format!(
            "--unsafe would change the result or the start of {}",
            counted(repairs.withheld, "game")
        ));
    }
    Ok(())
}

fn to_output(run: &mut Run, console: &mut Console, fixer: &Fixer) -> Result<Repairs> {
    let (mut writer, mut repairs) =
        (GameWriter::new(run.destination(console)?, run.shared_encoding()), Repairs::default());
    run.each_part(console, fixer, |part| {
        repairs.add(part.output.tally);
        part.output.pieces.iter().try_for_each(|piece| writer.write(&part.origin, &piece))
    })?;
    run.commit(writer.destination).map(|()| repairs)
}

/// Writes the diff if there is one, and else the name of each file that would change.
fn preview(run: &mut Run, console: &mut Console, fixer: &Fixer) -> Result<Repairs> {
    let (mut destination, mut diff, mut repairs) =
        (run.destination(console)?, Diff::default(), Repairs::default());
    let mut last_named = String::new();
    run.each_part(console, fixer, |part| {
        repairs.add(part.output.tally);
        let mut text = String::new();
        part.output.hunks.iter().for_each(|hunk| diff.append(&part.origin, hunk, &mut text));
        if !fixer.makes_diff && part.output.tally.games > 0 && last_named != part.origin.name {
            last_named.clone_from(&part.origin.name);
            text = format!("{}\n", printable(&last_named));
        }
        destination.write_all(text.as_bytes())
    })?;
    run.commit(destination).map(|()| repairs)
}

fn in_place(run: &mut Run, console: &mut Console, fixer: &Fixer) -> Result<Repairs> {
    let mut paths = Vec::new();
    for input in &run.inputs {
        match input {
            Input::File(path) if path.is_file() || !path.exists() => paths.push(path.clone()),
            _ => bail!("--in-place needs files, and {} is a stream", input.name()),
        }
    }
    let mut repairs = Repairs::default();
    for path in paths {
        match rewrite(run, console, fixer, &path) {
            Ok(made) => repairs.add(made),
            Err(error) => console.fail(&error.to_string()),
        }
    }
    Ok(repairs)
}

fn rewrite(run: &mut Run, console: &mut Console, fixer: &Fixer, path: &Path) -> Result<Repairs> {
    let (mut rewrite, mut repairs, failures) =
        (Rewrite::new(path)?, Repairs::default(), run.failures.len());
    run.drive(&[Input::File(path.to_owned())], console, fixer, |part, _| {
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
