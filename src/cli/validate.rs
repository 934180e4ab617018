use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::args::{Common, one_of};
use super::console::{Console, Status};
use super::run::Run;
use super::{extension, is_closed_pipe};
use crate::check::CodeSet;
use crate::input::{Input, SourceOptions, Sources};
use crate::model::{Code, Severity};
use crate::output::findings::{self, Admission, Baseline, FindingWriter, Format};
use crate::output::text::{counted, grouped};
use crate::pipeline::{Job, Outlet, Record, Report, Settings};

/// Replay every game and say what is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet validate games.pgn
  scoresheet validate --format github --deny-warnings archive/
  scoresheet validate --write-baseline known.json archive/
  scoresheet validate --baseline known.json archive/")]
pub struct Args {
    /// How to write findings; human shows only the first warnings of each kind [default: by the extension of --output, or else human]
    #[arg(short, long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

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
        let is_added = self.enable.contains(&code) || self.strict && code.is_strict();
        (is_chosen || is_added) && !self.ignore.contains(&code)
    }
}

struct Validate;

impl Job for Validate {
    type Output = ();

    fn record(&self, record: &mut Record<'_>, _: &mut Outlet<'_, ()>) {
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
    let mut json = Vec::new();
    for source in Sources::new(&[Input::File(path.to_owned())], SourceOptions::default()) {
        let mut source = source.map_err(|failure| anyhow!("{failure}"))?;
        source.reader.read_to_end(&mut json).with_context(|| source.name.clone())?;
    }
    Baseline::parse(&json).map_err(|cause| anyhow!("{}: {cause}", path.display()))
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let offered = [
        ("csv", Format::Csv),
        ("jsonl", Format::Jsonl),
        ("ndjson", Format::Jsonl),
        ("xml", Format::Junit),
    ];
    let format = extension::format(args.common.output.as_deref(), args.format, &offered)?;
    let format = format.unwrap_or(Format::Human);
    extension::format(args.write_baseline.as_deref(), None, &[("json", ())])?;
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let fingerprints = baseline.is_some() || args.write_baseline.is_some();
    let mut sieve = Sieve {
        baseline: baseline.unwrap_or_default(),
        is_recording: args.write_baseline.is_some(),
        ..Sieve::default()
    };
    let settings = Settings {
        codes: CodeSet::of(|code| args.reports(code)),
        fingerprint: fingerprints.then(|| sieve.baseline.fingerprint()),
        ..Settings::default()
    };
    let mut run = Run::new(args.common, settings, console)?;
    args.baseline.iter().for_each(|path| run.claims.add_input(path));
    let (destination, mut new_baseline) =
        run.destinations(args.write_baseline.as_deref(), console)?;
    let fails_from = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    let options = findings::Options {
        format,
        has_colour: console.colours(&destination),
        fails_from,
        raw: args.raw,
    };
    let mut writer = FindingWriter::new(destination, options)?;

    let mut notices = Vec::new();
    let seen = run.drive(console, &Validate, |part, console| {
        part.reports.retain(|report| sieve.keeps(report));
        if part.reports.iter().any(|report| report.finding.code.severity() <= fails_from) {
            console.raise(Status::Findings);
        }
        part.reports.retain(|report| match console.tally.add(report.finding.code) {
            _ if format != Format::Human => true,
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
    });
    // The games that were not read may be wrong.
    if seen.as_ref().is_err_and(is_closed_pipe) && console.status() == Status::Clean {
        console.raise(Status::Failed);
    }
    seen?;
    notices.iter().try_for_each(|notice| writer.remark(notice))?;
    // What was found in the readable inputs is still true, and CI needs the report.
    writer.finish(&run.failures)?.commit()?;
    new_baseline.iter_mut().try_for_each(|destination| sieve.baseline.write(destination))?;
    run.commit(new_baseline)?;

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
