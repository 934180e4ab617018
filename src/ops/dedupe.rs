use std::io::Result;
use std::path::PathBuf;
use std::sync::Arc;

use super::listener::{Conclusion, Listener};
use super::run::Run;
use super::{Input, Output, Summary};
use crate::archive::duplicates::{FirstCopies, GameCopy, SeenGames};
use crate::archive::similar::{self, CopyVerdict, GamePlace, SimilarGames};
use crate::field::Cost;
use crate::input::{InputPath, OutputEncoding};
use crate::model::message::{Count, Misuse, Noun, Problem, Remark};
use crate::model::{Finding, Omission, Span, ensure};
use crate::output::extension;
use crate::read::split::Segment;
use crate::run::{Job, Origin, Outlet, Part, Record, Report};
use crate::store::{ExternalSort, GameWriter, RecordChunk, RecordChunks, SortedEntry};
use crate::write::completion;

/// Drops the games that an earlier copy holds whole, in any notation.
///
/// ```
/// use scoresheet::{Dedupe, Input, Options, Output};
///
/// let mut dedupe = Dedupe::default();
/// dedupe.moves_only = true;
/// let input = Input::reader("1. e4 *\n\n1. e4 {again} *\n".as_bytes(), &Options::default());
/// assert_eq!(dedupe.run(input, Output::memory())?.output, b"1. e4 *\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Dedupe {
    /// Compare the start and the main line, and nothing else.
    pub moves_only: bool,
    /// Where the dropped games go.
    pub duplicates: Option<Output>,
    /// `None` keeps that of the inputs, or is UTF-8 if they differ.
    pub encoding: Option<OutputEncoding>,
    /// Also drop copies that are cut short or spell names otherwise. The best copy is kept, and
    /// gets the tags that only the others have.
    pub similar: bool,
    /// Also drop what these files already have. Their own games are not written.
    pub against: Vec<PathBuf>,
    /// Report each dropped game as a `duplicate-game`, which names the copy that is kept.
    pub explain: bool,
}

struct DedupeJob {
    moves_only: bool,
    similar: bool,
    has_lines: bool,
    encoding: Option<OutputEncoding>,
}

enum DedupeLabel {
    /// With its index in the part, and its line.
    Game(Comparable, u32, u64),
    /// An oversized game, or text between games.
    Kept,
    Unwritable,
}

enum Comparable {
    Exact(GameCopy),
    Similar((Vec<u8>, Vec<u8>)),
}

impl Job for DedupeJob {
    type Output = RecordChunks<DedupeLabel>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if self.encoding.is_some_and(|encoding| !record.fits(record.text, encoding)) {
            record.leave_out(Omission::Unwritable);
            out.push_as_read(record, DedupeLabel::Unwritable);
        } else if record.game.is_game && !record.is_oversized {
            let line = self.has_lines.then(|| record.location().line).flatten().unwrap_or(0);
            let subject = record.subject(Cost::Replay);
            let likeness = match GameCopy::new(&subject, self.moves_only) {
                copy if self.similar => Comparable::Similar(similar::describe(&subject, copy)),
                copy => Comparable::Exact(copy),
            };
            out.push_as_read(record, DedupeLabel::Game(likeness, record.index, line));
        } else if record.is_oversized || !record.game.tokens.is_empty() {
            out.push_as_read(record, DedupeLabel::Kept);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

fn place(
    part: &Part<RecordChunks<DedupeLabel>>,
    index: Option<u64>,
    in_part: u32,
    line: u64,
) -> GamePlace {
    GamePlace {
        index,
        file: part.origin.name.clone(),
        game: part.first_game.map(|first| first + u64::from(in_part)),
        line,
    }
}

/// Where the games go, and how many have gone there.
struct DedupeOutputs {
    kept: GameWriter,
    dropped: Option<GameWriter>,
    explains: bool,
    repeats: u64,
    completed: u64,

    is_left_out: bool,
}

impl Dedupe {
    /// Writes the games that are kept as they were read.
    ///
    /// ```
    /// use scoresheet::{Dedupe, Input, Options, Output};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn"; 2], &Options::default());
    /// let summary = Dedupe::default().run(input, Output::memory())?;
    /// assert_eq!(summary.output, std::fs::read("fixtures/classics.pgn")?);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        extension::expect_games(output.path())?;
        extension::expect_games(self.duplicates.as_ref().and_then(Output::path))?;
        ensure(!(self.similar && self.moves_only), Misuse::SimilarByMoves)?;
        ensure(!self.explain || input.options.shard.is_none(), Misuse::NotInShards)?;
        input.perform(|run| self.sort_out(run, output))
    }

    fn sort_out(self, run: &mut Run<'_>, output: Output) -> Result<Conclusion> {
        run.ignore_invalid_games();
        run.listener.shows_all = self.explain;
        let against =
            if self.against.is_empty() { Vec::new() } else { run.reference_inputs(&self.against)? };
        let (kept, dropped) = run.open_both(output, self.duplicates)?;
        let options = run.game_options(self.encoding);
        let mut outcome = DedupeOutputs {
            kept: GameWriter::new(kept, options),
            dropped: dropped.map(|file| GameWriter::new(file, options)),
            explains: self.explain,
            repeats: 0,
            completed: 0,

            is_left_out: false,
        };
        let job = DedupeJob {
            moves_only: self.moves_only,
            similar: self.similar,
            has_lines: self.explain || self.similar,
            encoding: self.encoding,
        };
        match self.similar {
            true => outcome.drop_similar(run, against, &job)?,
            false => outcome.drop_exact(run, against, &job)?,
        }
        let DedupeOutputs { kept, dropped, repeats, completed, .. } = outcome;
        let games = kept.count;
        run.commit_games(dropped.into_iter().chain([kept]))?;
        run.listener.summary.tally.leave_out(Omission::Duplicate, repeats);
        let parts = [
            Some(Remark::Kept { games: Count(games, Noun::Game) }),
            Some(Remark::Dropped { games: Count(repeats, Noun::None) }),
            (completed > 0).then_some(Remark::Completed { games: Count(completed, Noun::None) }),
        ];
        Ok(Conclusion::new(games, parts.into_iter().flatten()).explaining(&[Omission::Duplicate]))
    }
}

impl DedupeOutputs {
    fn is_writable(&mut self, chunk: &RecordChunk<'_, DedupeLabel>) -> bool {
        self.is_left_out =
            chunk.label.map_or(self.is_left_out, |label| matches!(label, DedupeLabel::Unwritable));

        !self.is_left_out
    }

    fn drop<L>(&mut self, origin: &Arc<Origin>, chunk: &RecordChunk<'_, L>) -> Result<()> {
        self.repeats += 1;
        self.dropped.as_mut().map_or(Ok(()), |dropped| dropped.write(origin, chunk))
    }

    fn drop_exact(
        &mut self,
        run: &mut Run<'_>,
        against: Vec<InputPath>,
        job: &DedupeJob,
    ) -> Result<()> {
        let (mut seen, mut first_copies) =
            (SeenGames::default(), self.explains.then(FirstCopies::default));
        // Whether the chunk is a repeat, and what there is to say of that.
        let mut judge = |part: &Part<RecordChunks<DedupeLabel>>,
                         chunk: &RecordChunk<'_, DedupeLabel>| {
            let Some(&DedupeLabel::Game(Comparable::Exact(ref copy), in_part, line)) = chunk.label
            else {
                return (false, None);
            };
            let remark = first_copies.as_mut().and_then(|first| {
                let own = place(part, None, in_part, line);
                first.add(copy, &own.file, own.game.unwrap_or(0)).zip(Some(own))
            });
            (!seen.add(copy), remark)
        };
        run.each_reference_part(against, &DedupeJob { encoding: None, ..*job }, |part| {
            part.output.iter().for_each(|chunk| drop(judge(part, &chunk)));
            Ok(())
        })?;
        run.drive(job, |part, listener| {
            for chunk in part.output.iter() {
                match self.is_writable(&chunk).then(|| judge(part, &chunk)) {
                    Some((true, remark)) => {
                        remark
                            .into_iter()
                            .for_each(|(problem, own)| explain(listener, problem, &own));
                        self.drop(&part.origin, &chunk)?;
                    }
                    Some(_) => self.kept.write(&part.origin, &chunk)?,
                    None => {}
                }
            }
            Ok(std::ops::ControlFlow::Continue(()))
        })
    }

    fn drop_similar(
        &mut self,
        run: &mut Run<'_>,
        against: Vec<InputPath>,
        job: &DedupeJob,
    ) -> Result<()> {
        let (mut candidates, mut games, mut count) = (SimilarGames::new(), ExternalSort::new(), 0);
        let mut offer = |part: &Part<RecordChunks<DedupeLabel>>,
                         chunk: &RecordChunk<'_, DedupeLabel>,
                         index| match chunk.label {
            Some(&DedupeLabel::Game(Comparable::Similar(ref described), in_part, line)) => {
                candidates.add(described, &place(part, index, in_part, line))
            }
            _ => Ok(()),
        };
        run.each_reference_part(against, &DedupeJob { encoding: None, ..*job }, |part| {
            part.output.iter().try_for_each(|chunk| offer(part, &chunk, None))
        })?;
        run.each_part(job, |part| {
            for chunk in part.output.iter().filter(|chunk| self.is_writable(chunk)) {
                count += 1;
                offer(part, &chunk, Some(count))?;
                games.add_chunk(&similar::key(count, true), &chunk)?;
            }
            Ok(())
        })?;
        if let passed_over @ 1.. = candidates.judge(&mut games)? {
            run.listener.warn(Remark::NotCompared {
                games: Count(passed_over, Noun::Game),
                most: similar::MAX_COMPARED,
            });
        }

        let (origin, mut verdict) = (Origin::detached(), None);
        games.drain(|_, entry| match (entry, verdict.take()) {
            (SortedEntry::Data(data), _) => {
                Ok(serde_json::from_slice(data).map(|next| verdict = Some(next))?)
            }
            (SortedEntry::Chunk(chunk), None) => self.kept.write(&origin, &chunk),
            (SortedEntry::Chunk(chunk), Some(CopyVerdict::Completed(mut tags))) => {
                tags.retain(|(name, value)| {
                    job.encoding.is_none_or(|encoding| {
                        encoding.misfit(name).or(encoding.misfit(value)).is_none()
                    })
                });
                let (bytes, charset) = completion::with_tags(chunk.bytes, chunk.charset, &tags);
                self.completed += 1;
                self.kept.write(&origin, &RecordChunk { bytes: &bytes, charset, ..chunk })
            }
            (
                SortedEntry::Chunk(chunk),
                Some(CopyVerdict::Dropped {
                    own,
                    kept: GamePlace { file, game, .. },
                    is_shorter,
                    dates,
                }),
            ) => {
                if let Some([one, other, kept]) = dates {
                    let (place, dates) =
                        (format!("{}:{}", own.file, own.line), format!("{one}, {other}"));
                    run.listener.warn(Remark::OtherDates { place, dates, kept: kept.to_string() });
                }
                let game = game.unwrap_or(0);
                let problem = if is_shorter {
                    Problem::ShorterCopy { game, file }
                } else {
                    Problem::Duplicate { game, file }
                };
                if self.explains {
                    explain(&mut run.listener, problem, &own);
                }
                self.drop(&origin, &chunk)
            }
        })
    }
}

fn explain(listener: &mut Listener<'_>, problem: Problem, own: &GamePlace) {
    listener.report(
        &own.file,
        &Report::at_line(Finding::new(Span::default(), problem), own.line, own.game),
    );
}
