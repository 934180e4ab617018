use anyhow::Result;

use super::args::one_of;
use super::console::Console;
use crate::check::explain;
use crate::model::Code;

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

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let line = |&code: &Code| {
        format!(
            "{code:19} {:8} {}\n",
            code.severity(),
            explain::text(code).lines().next().unwrap_or_default()
        )
    };
    let text = match args.code {
        Some(code) => format!("{code} ({})\n\n{}\n", code.severity(), explain::plain_text(code)),
        None => Code::ALL.iter().map(line).collect(),
    };
    console.print(text.as_bytes())
}
