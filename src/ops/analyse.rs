use std::collections::BTreeMap;
use std::io::Result;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::analyse_job::{AnalyseJob, CountingJob, MAX_FAILURES, Treatment};
use super::listener::Conclusion;
use super::run::Run;
use super::{Event, Input, Output, Status, Summary};
use crate::engine::{Engine, EngineSetup, Halt, SearchLimit};
use crate::model::message::{Count, Misuse, Noun, Remark};
use crate::model::{CodeSet, Words, ensure};
use crate::output::extension;
use crate::store::GameWriter;

/// Has a UCI engine evaluate every move, and writes the games with glyphs and better lines for the errors.
///
/// ```
/// use scoresheet::{Analyse, Input, Options, Output};
///
/// let mut analyse = Analyse::default();
/// analyse.engine = "no-such-engine".into();
/// let input = Input::reader("1. e4 *".as_bytes(), &Options::default());
/// assert!(analyse.run(input, Output::memory()).unwrap_err().to_string().contains("cannot be started"));
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Analyse {
    /// The program. Each thread starts one.
    pub engine: PathBuf,
    /// For each position.
    pub limit: SearchLimit,
    /// Names and values of the engine's options.
    pub options: Vec<(String, String)>,
    /// Replace the evaluations that the games have.
    pub again: bool,
    /// How long the engine may take over one answer. `None` is at least 30 seconds, and grows with the limit.
    pub timeout: Option<Duration>,
    /// Once this is set, the games that are left are written as they are.
    pub interrupt: Arc<AtomicBool>,
}

impl Analyse {
    /// Every game is written. One that has an error, or that the engine fails on, is reported and left unchanged.
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        extension::expect_games(output.path())?;
        let Self { engine: program, limit, options, again, timeout, interrupt } = self;
        let is_one_line = |(name, value): &(String, String)| {
            !name.contains(char::is_control) && !value.contains(char::is_control)
        };
        let is_empty =
            [SearchLimit::Nodes(0), SearchLimit::Depth(0), SearchLimit::Time(Duration::ZERO)]
                .contains(&limit);
        ensure(options.iter().all(is_one_line) && !is_empty, Misuse::BadEngineSettings)?;
        let setup = EngineSetup { program, options, limit, timeout, interrupt };
        let first = match Engine::start(&setup) {
            Err(Halt::Fault(fault)) => {
                return Err(Misuse::Engine {
                    program: setup.program.display().to_string(),
                    fault: fault.into(),
                }
                .into());
            }
            other => other.ok(),
        };
        let job = AnalyseJob {
            setup: &setup,
            again,
            idle: Vec::from_iter(first).into(),
            failures: 0.into(),
        };
        input.perform(|run| analyse(run, &job, output))
    }
}

fn analyse(run: &mut Run<'_>, job: &AnalyseJob<'_>, output: Output) -> Result<Conclusion> {
    let mut writer = GameWriter::new(run.open(output)?, run.game_options(None));
    let total = run.preview().map(|mut games| {
        let parts = std::iter::from_fn(|| {
            games
                .next_parts(&CountingJob { again: job.again })
                .filter(|_| !job.setup.interrupt.load(Ordering::Relaxed))
        });
        parts.flatten().flatten().map(|part| part.output).sum()
    });
    // A game at a time, and the other engines go on while one has a long game.
    (run.settings.batch_bytes, run.settings.lead, run.has_own_progress) = (1, 64, true);
    run.settings.codes = CodeSet::errors_and_guesses();
    let (mut counts, mut done) = (BTreeMap::<Treatment, u64>::new(), 0);
    (run.listener.observer)(Event::Searched { done, total });
    run.drive(job, |part, listener| {
        for chunk in part.output.iter() {
            if let Some(&(treatment, positions)) = chunk.label.filter(|_| chunk.shape.is_game) {
                *counts.entry(treatment).or_default() += 1;
                done += positions;
            }
            writer.write(&part.origin, &chunk)?;
        }
        (listener.observer)(Event::Searched { done, total });
        Ok(ControlFlow::Continue(()))
    })?;
    let written = writer.count;
    run.commit_games([writer])?;
    if job.failures.load(Ordering::Relaxed) >= MAX_FAILURES {
        run.listener.complain(Remark::EngineGivenUp { failures: MAX_FAILURES });
    }
    if counts.contains_key(&Treatment::Postponed) {
        run.listener.raise(Status::Failed);
    }
    counts.entry(Treatment::Analysed).or_default();
    let remark = |(treatment, count)| {
        let games = Count(count, Noun::None);
        match treatment {
            Treatment::Analysed => Remark::Analysed { games: Count(count, Noun::Game) },
            Treatment::NotNeeded => Remark::NotNeeded { games },
            Treatment::Invalid => Remark::UnchangedForErrors { games },
            Treatment::Failed => Remark::EngineFailed { games },
            Treatment::Postponed => Remark::Postponed { games },
            Treatment::Unplayable(variant) => {
                Remark::Unplayable { games, variant: variant.term().say(run.listener.look.locale) }
            }
        }
    };
    Ok(Conclusion::new(written, counts.into_iter().map(remark)))
}
