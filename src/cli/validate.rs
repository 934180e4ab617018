use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::args::{Common, one_of};
use super::console::{Console, Status};
use super::run::Run;
use crate::check::CodeSet;
use crate::model::{Code, Severity};
use crate::output::findings::{self, Admission, Baseline, FindingWriter, Format};
use crate::output::text::{counted, grouped};
use crate::pipeline::{Job, Record, Report, Settings};

/// Replay every game and say what is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet validate games.pgn
  scoresheet validate --format github --deny-warnings archive/
  scoresheet validate --write-baseline known.json archive/
  scoresheet validate --baseline known.json archive/")]
pub struct Args {
    /// How to write findings; human shows only the first warnings of each kind
    #[arg(short, long, default_value = "human", value_parser = one_of(Format::ALL, Format::name))]
    format: Format,

    /// Report only these codes; `scoresheet explain` lists them
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    select: Vec<Code>,

    /// Report these codes too, such as dead-position or colour-order
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    enable: Vec<Code>,

    /// Leave out these codes
    #[arg(long, value_name = "CODES", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Code::ALL, Code::name))]
    ignore: Vec<Code>,

    /// Also report not-standard and not-portable
    #[arg(long)]
    strict: bool,

    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,

    /// Leave out the findings that FILE records
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Record all findings in FILE instead of reporting them
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    common: Common,
}

impl Args {
    fn reports(&self, code: Code) -> bool {
        let is_chosen =
            if self.select.is_empty() { !code.is_opt_in() } else { self.select.contains(&code) };
        let is_added = self.enable.contains(&code)
            || self.strict && matches!(code, Code::NotStandard | Code::NotPortable);
        (is_chosen || is_added) && !self.ignore.contains(&code)
    }
}

struct Validate;

impl Job for Validate {
    type Output = ();

    fn record(&self, record: &mut Record<'_>, (): &mut ()) {
        if record.game.is_game {
            record.rule();
        }
    }
}

/// Drops the findings that earlier games or a baseline account for.
#[derive(Default)]
struct Sieve {
    last_orders: HashMap<u128, bool>,
    baseline: Baseline,
    is_recording: bool,
    known: u64,
}

impl Sieve {
    fn keeps(&mut self, report: &Report) -> bool {
        if let Some(pairing) = report.pairing
            && self.last_orders.insert(pairing.event_and_players, pairing.is_in_name_order)
                != Some(pairing.is_in_name_order)
        {
            return false;
        }
        if report.finding.code.severity() == Severity::Note {
            return true;
        }
        if self.is_recording {
            self.baseline.add(report);
        }
        let is_known = self.is_recording || self.baseline.take(report);
        self.known += u64::from(is_known);
        !is_known
    }
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    let json = std::fs::read(path).with_context(|| path.display().to_string())?;
    Baseline::parse(&json).map_err(|cause| anyhow!("{}: {cause}", path.display()))
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let fingerprints = baseline.is_some() || args.write_baseline.is_some();
    let mut sieve = Sieve {
        baseline: baseline.unwrap_or_default(),
        is_recording: args.write_baseline.is_some(),
        ..Sieve::default()
    };
    let settings = Settings {
        codes: CodeSet::of(|code| args.reports(code)),
        fingerprints,
        ..Settings::default()
    };
    let mut run = Run::new(args.common, settings, console)?;
    let destination = run.destination(console)?;
    let new_baseline = args.write_baseline.map(|path| run.create(&path)).transpose()?;
    let fails_from = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    let options = findings::Options {
        format: args.format,
        has_colour: console.colours(&destination),
        fails_from,
        raw: args.raw,
    };
    let mut writer = FindingWriter::new(destination, options)?;

    let mut notices = Vec::new();
    run.drive(&run.inputs.clone(), console, &Validate, |part, console| {
        part.reports.retain(|report| sieve.keeps(report));
        if part.reports.iter().any(|report| report.finding.code.severity() <= fails_from) {
            console.raise(Status::Findings);
        }
        part.reports.retain(|report| match console.tally.add(report.finding.code) {
            _ if args.format != Format::Human => true,
            Admission::Shown => true,
            Admission::FirstHidden(notice) => {
                notices.push(notice);
                false
            }
            Admission::Hidden => false,
        });
        writer.write(part)?;
        part.reports.clear();
        Ok(ControlFlow::Continue(()))
    })?;
    notices.iter().try_for_each(|notice| writer.remark(notice))?;
    // What was found in the readable inputs is still true, and CI needs the report.
    writer.finish(&run.failures)?.commit()?;
    if let Some(mut destination) = new_baseline {
        sieve.baseline.write(&mut destination)?;
        run.commit(destination)?;
    }

    run.say_totals(console);
    console.tally.by_code(console.has_colour).iter().for_each(|line| console.say(line));
    if sieve.is_recording {
        console.say(&format!("{} recorded in the baseline", counted(sieve.known, "finding")));
    } else if fingerprints {
        console.say(&format!(
            "{} known from the baseline, and {} no longer found",
            counted(sieve.known, "finding"),
            grouped(sieve.baseline.count())
        ));
    }
    Ok(())
}
