//! The command line: arguments in, calls of the public library out.

mod analyse;
mod args;
mod ask;
mod chess960;
mod conditions;
mod config;
mod console;
mod convert;
mod dedupe;
mod explain;
mod export;
mod extract;
mod failure;
mod fields;
mod filter;
mod fix;
mod format;
mod help;
mod locale;
mod manual;
mod names;
mod patterns;
mod perft;
mod replay;
mod show;
mod signals;
mod sort;
mod standings;
mod stats;
mod tree;
mod validate;

use std::process::ExitCode;

use crate::Locale;
use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;

/// Check, mend, convert, search and show chess PGN and draughts PDN
#[derive(Parser)]
#[command(
    name = "scoresheet",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  scoresheet validate archive/
  scoresheet convert --to en russian.pgn -o english.pgn
  scoresheet filter -w --player Tal games.pgn.zst | scoresheet stats --by opening

Exit status:
  0  no errors in the games
  1  at least one error finding
  2  the job could not be done"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Write nothing but errors to standard error
    #[arg(short, long, global = true, help_heading = "Messages")]
    quiet: bool,

    /// When to use colour; auto honours NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Messages"
    )]
    color: ColorChoice,
    /// The language of help, messages and tables [default: by the locale, but en in formats for programs]
    #[arg(long, global = true, value_name = "CODE", help_heading = "Messages", value_parser = args::one_of(Locale::ALL, Locale::name))]
    messages: Option<Locale>,
}

#[derive(Subcommand)]
enum Command {
    Validate(validate::Args),
    Replay(replay::Args),
    Convert(Box<convert::Args>),
    Fix(fix::Args),
    Format(format::Args),
    Extract(extract::Args),
    Analyse(analyse::Args),
    Filter(Box<filter::Args>),
    Dedupe(dedupe::Args),
    Sort(sort::Args),
    Names(names::Args),
    Stats(stats::Args),
    Standings(standings::Args),
    Show(show::Args),
    Tree(tree::Args),
    Export(export::Args),
    Perft(perft::Args),
    Chess960(chess960::Args),
    Fields(fields::Args),
    Explain(explain::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the `scoresheet` command with this process's arguments.
pub fn run() -> ExitCode {
    run_with(std::env::args_os().collect()).into()
}

/// The same with these arguments, of which the first is the program's name. Returns the exit status.
pub fn run_with(arguments: Vec<std::ffi::OsString>) -> u8 {
    let cli = match definition()
        .try_get_matches_from(arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => cli,
        Err(error)
            if locale::current() == Locale::Russian
                && error.use_stderr()
                && error.kind() != ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            return Console::new(false, ColorChoice::Auto)
                .fail(&failure::usage_error_in_russian(&error)) as u8;
        }
        Err(error) => error.exit(),
    };
    let console = &Console::new(cli.quiet, cli.color);
    let outcome = match cli.command {
        Command::Validate(args) => validate::run(args, console),
        Command::Replay(args) => replay::run(args, console),
        Command::Convert(args) => convert::run(*args, console),
        Command::Fix(args) => fix::run(args, console),
        Command::Format(args) => format::run(args, console),
        Command::Extract(args) => extract::run(args, console),
        Command::Analyse(args) => analyse::run(args, console),
        Command::Filter(args) => filter::run(*args, console),
        Command::Dedupe(args) => dedupe::run(args, console),
        Command::Sort(args) => sort::run(args, console),
        Command::Names(args) => names::run(args, console),
        Command::Fields(args) => fields::run(args, console),
        Command::Stats(args) => stats::run(args, console),
        Command::Standings(args) => standings::run(args, console),
        Command::Show(args) => show::run(args, console),
        Command::Tree(args) => tree::run(args, console),
        Command::Export(args) => export::run(args, console),
        Command::Perft(args) => perft::run(args, console),
        Command::Chess960(args) => chess960::run(args, console),
        Command::Explain(args) => explain::run(args, console),
        Command::Completions(args) => manual::completions(args, console),
        Command::Man(args) => manual::man(args, console),
    };
    outcome.unwrap_or_else(|error| console.fail(&failure::describe(error))) as u8
}

pub fn definition() -> clap::Command {
    localised(Cli::command())
}

fn localised(mut command: clap::Command) -> clap::Command {
    if locale::current() != Locale::Russian {
        return command;
    }
    command.build();
    help::translate(command)
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn every_help_has_examples_and_they_parse() {
        Cli::command().debug_assert();
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help
                .split(['\n', '|'])
                .map(str::trim)
                .filter(|line| line.starts_with("scoresheet "))
                .collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let quoted_apart = example.split(" > ").next().unwrap().split('\'').enumerate();
                let words = quoted_apart.flat_map(|(index, part)| {
                    if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                });
                assert_eq!(Cli::try_parse_from(words).err().map(|error| error.to_string()), None);
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
