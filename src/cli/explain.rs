use anyhow::Result;

use super::args::one_of;
use super::console::Console;
use crate::{Code, Status};

/// Describe a finding code, or list them all
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet explain
  scoresheet explain wrong-timeout")]
pub struct Args {
    /// The code in a finding's brackets
    #[arg(value_parser = one_of(Code::ALL, Code::name), hide_possible_values = true)]
    code: Option<Code>,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let locale = super::locale::current();
    let severity = |code: Code| locale.term(code.severity().name());
    let width = Code::ALL.iter().map(|&code| severity(code).chars().count() + 1).max().unwrap_or(0);
    let line = |&code: &Code| {
        let text = code.explanation(locale);
        format!("{code:19} {:width$} {}\n", severity(code), text.lines().next().unwrap_or_default())
    };
    console.print(match args.code {
        Some(code) => {
            format!("{code} ({})\n\n{}\n", severity(code), code.explanation(locale))
        }
        None => Code::ALL.iter().map(line).collect(),
    })
}
