use std::io::{Result, Write};

use rayon::ThreadPool;
use rayon::prelude::*;

use super::convert_job::ConvertJob;
use super::listener::Conclusion;
use super::run::Run;
use super::{Convert, Input, Output, Status, Summary};
use crate::document::{self, DocumentText, Markup};
use crate::extract::{self, Completeness, FinishedGame, FoundGame};
use crate::input::{InputError, InputKind};
use crate::model::message::{Count, Hint, Misuse, Noun, Problem, Remark};
use crate::model::{Finding, Omission, Span, ensure};
use crate::output::extension;
use crate::replay::Overrides;
use crate::run::Report;

/// So much text is worked on at a time.
const BATCH_BYTES: usize = 1 << 20;

/// Gets the games out of books and web pages, and writes them as valid PGN or PDN.
///
/// ```
/// use scoresheet::{Extract, Input, Options, Output};
///
/// let page = "Black needs two moves: 1. P-KB3 P-K4 2. P-KKt4 Q-R5 mate.";
/// let input = Input::reader(page.as_bytes(), &Options::default());
/// let written = String::from_utf8(Extract::default().run(input, Output::memory())?.output)?;
/// assert!(written.contains("1. f3 e5 2. g4 Qh4# 0-1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Extract {
    /// `None` goes by each file's name, and else by its start. EPUB, FB2 and DOCX need none.
    pub from: Option<Markup>,
}

/// What became of one find.
#[derive(Default)]
struct ExtractedGame {
    text: String,
    state: Option<Completeness>,
    findings: Vec<Finding>,
}

impl Extract {
    /// A game that breaks off is written as far as it is legal, and counts as invalid in the summary.
    ///
    /// ```
    /// use scoresheet::{Extract, Input, Options, Output};
    ///
    /// let input = Input::paths(["fixtures/book.txt"], &Options::default());
    /// let summary = Extract::default().run(input, Output::memory())?;
    /// assert_eq!((summary.games, summary.invalid), (1, 0));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        extension::expect_games(output.path())?;
        ensure(input.options.shard.is_none(), Misuse::DocumentInShards)?;
        ensure(!input.options.unbuffered, Misuse::DocumentUnbuffered)?;
        input.perform_on(InputKind::Documents, |run| self.extract(run, output))
    }

    fn extract(&self, run: &mut Run<'_>, output: Output) -> Result<Conclusion> {
        let (mut destination, pool, overrides) =
            (run.open(output)?, run.pool()?, run.settings.overrides);
        let (mut states, mut strays, mut written) = ([0; 4], 0, 0);
        let converter = Convert::default().converter()?;
        run.listener.shows_all = true;
        for source in run.sources() {
            let read = source.and_then(|source| {
                let name = source.name.clone();
                let page = document::read(source, self.from)
                    .map_err(|cause| InputError::new(&name, cause))?;
                Ok((name, page))
            });
            run.show_progress();
            let Ok((file, page)) = read.map_err(|failure| run.fail(failure)) else { continue };
            let mut games = 0;
            for one in yields(&page, overrides, &converter, &pool) {
                destination.write_all(one.text.as_bytes())?;
                games += u64::from(one.state.is_some());
                written += u64::from(!one.text.is_empty());
                let tally = &mut run.listener.summary.tally;
                tally.read += u64::from(one.state.is_some());
                tally.leave_out(
                    Omission::Invalid,
                    (one.state.is_some() && one.text.is_empty()).into(),
                );
                *one.state.map_or(&mut strays, |state| &mut states[state as usize]) += 1;
                for finding in one.findings {
                    let offset = finding.span.start as usize;
                    let line = page.line_at(offset);
                    run.listener.report(
                        page.name_at(offset),
                        &Report::at_line(finding, line, one.state.map(|_| games)),
                    );
                }
            }
            if games == 0 {
                run.listener.warn(Remark::NoGamesIn { file });
            }
        }
        run.report_unread();
        run.commit([destination])?;

        let [whole, mended, broken, unsure] = states;
        (run.listener.summary.games, run.listener.summary.invalid) = (states.iter().sum(), broken);
        if broken > 0 {
            run.listener.raise(Status::Findings);
        }
        let games = Count(run.games(), Noun::Game);
        let strays = (strays > 0).then_some(Remark::StrayRuns { runs: strays });
        let unsure = (unsure > 0).then_some(Remark::MayBeCut { games: unsure });
        let headline = [Remark::Extracted { games, whole, mended, broken }]
            .into_iter()
            .chain(unsure)
            .chain(strays);
        Ok(Conclusion::new(written, headline))
    }
}

/// In reading order.
fn yields<'a>(
    page: &'a DocumentText,
    overrides: Overrides,
    converter: &'a ConvertJob,
    pool: &'a ThreadPool,
) -> impl Iterator<Item = ExtractedGame> {
    let mut finds = extract::finds(page, overrides);
    let batch = move || {
        let mut bytes = 0;
        let mut batch = Vec::new();
        while bytes < BATCH_BYTES
            && let Some(find) = finds.next()
        {
            bytes += find.span.len() + 256;
            batch.push(find);
        }
        (!batch.is_empty()).then(|| {
            pool.install(|| {
                batch.par_iter().map(|find| work_out(find, converter)).collect::<Vec<_>>()
            })
        })
    };
    std::iter::from_fn(batch).flatten()
}

fn work_out(find: &FoundGame, converter: &ConvertJob) -> ExtractedGame {
    let start = Span::new(find.span.start, find.span.start);
    let Some(FinishedGame { record, overrides, state, mut findings }) =
        find.draft.as_ref().and_then(extract::Draft::finish)
    else {
        let problem = match find.plies {
            0 => Problem::StrayPosition,
            plies => Problem::StrayMoves { plies },
        };
        return ExtractedGame {
            findings: vec![Finding::new(start, problem)],
            ..ExtractedGame::default()
        };
    };
    let converted =
        record.ok_or(None).and_then(|record| converter.rewrite(record, overrides).map_err(Some));
    match converted {
        Ok(text) => ExtractedGame { text, state: Some(state), findings },
        Err(cause) => {
            let finding =
                cause.map_or_else(|| Finding::new(start, Problem::Misrepaired), |finding| *finding);
            findings.retain(|finding| !finding.code.is_error());
            findings.push(Finding { span: start, hints: vec![Hint::NotWritten], ..finding });
            ExtractedGame { text: String::new(), state: Some(Completeness::Broken), findings }
        }
    }
}
