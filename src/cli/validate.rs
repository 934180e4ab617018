use std::path::PathBuf;

use anyhow::Result;

use super::args::{Common, one_of};
use super::config::{self, Config};
use super::console::Console;
use crate::{Code, FindingFormat, Options, Status, Validate};

/// Replay every game and say what is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet validate games.pgn
  scoresheet validate --suggest broken.pgn
  scoresheet validate --format github --deny-warnings archive/
  scoresheet validate --write-baseline known.json archive/
  scoresheet validate --baseline known.json archive/")]
pub struct Args {
    /// How to write findings; human shows only the first warnings of each kind [default: by the extension of --output, or else human]
    #[arg(short, long, value_parser = one_of(FindingFormat::ALL, FindingFormat::name))]
    format: Option<FindingFormat>,

    /// Report only these codes; `scoresheet explain` lists them
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    select: Vec<Code>,

    /// Report these codes too, such as dead-position or colour-order
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    enable: Vec<Code>,

    /// Leave out these codes
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    ignore: Vec<Code>,

    /// Also report not-standard, not-portable and tag-value
    #[arg(long)]
    strict: bool,

    /// Search for what was really played in each broken game, and list the likeliest ways to mend it
    #[arg(long)]
    suggest: bool,

    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,

    /// Exit with status 1 if there are fewer than N games
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,

    /// Leave out the findings that FILE records
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Record all findings in FILE instead of reporting them; its entries for other files stay
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    config: config::Source,

    #[command(flatten)]
    common: Common,
}

impl Args {
    /// Flags have the last word, and `--select` overrules all the codes in the settings.
    fn reports(&self, code: Code, config: &Config) -> bool {
        let is_chosen =
            if self.select.is_empty() { config.reports(code) } else { self.select.contains(&code) };
        let is_added = self.enable.contains(&code) || self.strict && code.is_strict();
        (is_chosen || is_added) && !self.ignore.contains(&code)
    }
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let config = args.config.load(&args.common.inputs)?;
    if config.passes_stdin_over(&args.common, false)? {
        return Ok(Status::Clean);
    }
    let codes = Code::ALL.iter().copied().filter(|&code| args.reports(code, &config)).collect();
    let options = Options { codes: Some(codes), suggest: args.suggest, ..Options::default() };
    let (input, output) = config.open(console, args.common, options, Vec::new())?;
    let validate = Validate {
        format: args.format,
        deny_warnings: args.deny_warnings || config.deny_warnings,
        baseline: args
            .baseline
            .or(config.baseline.clone().filter(|_| args.write_baseline.is_none())),
        raw: args.raw,
        min_games: args.min_games.unwrap_or(0),
        write_baseline: args.write_baseline.map(|path| console.output(path)),
        translate_all: super::locale::given().is_some(),
    };
    console.conclude(validate.run(input, output))
}
