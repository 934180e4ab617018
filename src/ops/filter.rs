use std::io::{Result, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use super::filter_job::FilterJob;
use super::listener::Conclusion;
use super::run::Run;
use super::selection::Selection;
use super::{Condition, Input, Output, Status, Summary};
use crate::field::Selector;
use crate::input::OutputEncoding;
use crate::model::message::{BadOutput, Count, Misuse, Noun, Remark};
use crate::model::{Omission, ensure, named_enum};
use crate::output::extension;
use crate::store::{GameWriter, SplitFolder};

/// Selects games, and writes them as they were read.
///
/// ```
/// use scoresheet::{Condition, Filter, Input, Options, Output};
///
/// let mut filter = Filter::default();
/// filter.conditions.push(Condition::starts_with("1. d4")?);
/// let input = Input::reader("1. e4 *\n\n1. d4 d5 *\n".as_bytes(), &Options::default());
/// assert_eq!(filter.run(input, Output::memory())?.output, b"1. d4 d5 *\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// All must hold. A game is replayed only if those that need no replay do.
    pub conditions: Vec<Condition>,
    /// Conditions on first moves, positions and material also look in variations.
    pub in_variations: bool,
    /// Select the other games.
    pub invert: bool,
    /// Stop after so many games have been selected.
    pub limit: Option<u64>,
    /// Write only the number of games, which [`Tally::used`](crate::Tally::used) also gives.
    pub count: bool,
    /// Write several files into the folder that the output names.
    pub split: Option<Split>,
    /// `None` keeps that of the inputs, or is UTF-8 if they differ.
    pub encoding: Option<OutputEncoding>,
    /// If there are any, a game must also have one of these numbers in its input.
    pub games: Vec<RangeInclusive<u64>>,
    /// Take so many of the selected games at random, in their order.
    pub sample: Option<u64>,
    /// The same seed gives the same sample.
    pub seed: u64,
    /// The status is [`Status::Findings`] if the selection is otherwise.
    pub expect: Option<Expectation>,
    /// A comment for the move at which the conditions find what they look for. Unless it is ASCII,
    /// `encoding` is UTF-8 by default.
    pub mark: Option<String>,
}

named_enum! {
    /// How many games a selection should have.
    ///
    /// ```
    /// assert_eq!("none".parse(), Ok(scoresheet::Expectation::None));
    /// ```
    pub enum Expectation {
        None = "none",
        Some = "some",
    }
}

/// Which games share a file.
///
/// ```
/// use scoresheet::{Filter, Input, Options, Output, Split};
///
/// # let temporary = tempfile::tempdir()?;
/// # let folder = temporary.path();
/// let mut filter = Filter::default();
/// filter.split = Some(Split::ByTag("Site".to_owned()));
/// filter.run(Input::paths(["fixtures/classics.pgn"], &Options::default()), Output::file(folder))?;
/// assert!(folder.join("Vienna.pgn").exists());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Those with the same value of this tag.
    ByTag(String),
    /// So many in a row.
    Every(NonZeroU64),
    /// Those with the same values of these fields or tags.
    ByFields(Vec<String>),
}

impl Filter {
    /// Errors in games fail nothing.
    ///
    /// ```
    /// use scoresheet::{Filter, Input, Options, Output};
    ///
    /// let mut filter = Filter::default();
    /// filter.count = true;
    /// let input = Input::reader("1. e4 *\n\n1. e5 *\n".as_bytes(), &Options::default());
    /// assert_eq!(filter.run(input, Output::memory())?.output, b"2\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        ensure(!self.count || self.split.is_none(), Misuse::SplitCount)?;
        ensure(self.games.is_empty() || input.options.shard.is_none(), Misuse::NotInShards)?;
        let keys = match &self.split {
            Some(Split::ByTag(name)) => vec![format!("tag:{}", name.trim())],
            Some(Split::ByFields(names)) => names.clone(),
            _ => Vec::new(),
        };
        let definitions = &input.options.definitions.fields;
        let all = Condition::all(self.conditions);
        let all = if self.in_variations { all.in_variations() } else { all };
        let mut encoding = self.encoding.filter(|_| !self.count);
        if let Some(text) = &self.mark {
            ensure(all.0.has_place() && !self.invert, Misuse::NothingToMark)?;
            let is_plain = !text.trim().is_empty()
                && !text.contains(|c: char| c.is_control() || matches!(c, '{' | '}'));
            ensure(
                is_plain && encoding.is_none_or(|encoding| encoding.misfit(text).is_none()),
                Misuse::BadMark,
            )?;
            encoding = encoding.or((!text.is_ascii()).then(OutputEncoding::default));
        }
        let job = FilterJob {
            mark: self.mark.map(|text| (all.0.clone(), text)),
            selection: Selection::new(vec![all], definitions),
            inverts: self.invert,
            split_by: keys
                .iter()
                .map(|key| Ok(definitions.key(key.trim())?))
                .collect::<Result<_>>()?,
            encoding,
            only_counts: self.count,
            limit: self.limit.unwrap_or(u64::MAX),
            numbers: self.games,
            sample: self.sample.map(|size| (size, self.seed)),
        };
        input.perform(|run| {
            run.ignore_invalid_games();
            let split_tags = job.split_by.iter().flat_map(Selector::parts).map(Selector::tags);
            job.selection
                .tags()
                .into_iter()
                .chain(split_tags)
                .for_each(|names| run.watch_tag(names));
            let selected = match &self.split {
                Some(split) => write_folder(&job, run, &output, split)?,
                None if self.count => write_count(&job, run, output)?,
                None => write_file(&job, run, output)?,
            };
            let (games, all) = (Count(selected, Noun::Game), Count(run.games(), Noun::None));
            let is_unexpected = |&expected: &_| (expected == Expectation::None) != (selected == 0);
            let headline = match self.expect.filter(is_unexpected) {
                Some(expected) => {
                    run.listener.raise(Status::Findings);
                    run.listener.complain(Remark::Unexpected { games, expected: expected.name() });
                    None
                }
                None if self.count => None,
                None if selected == job.limit => Some(Remark::SelectedUpToLimit { games }),
                None => Some(Remark::Selected { games, all }),
            };
            Ok(Conclusion::new(selected, headline).explaining(&[Omission::NotSelected]))
        })
    }
}

fn write_count(job: &FilterJob, run: &mut Run<'_>, output: Output) -> Result<u64> {
    let mut destination = run.open(output)?;
    let selected = job.select(run, |_, _, _, _| Ok(()))?;
    writeln!(destination, "{selected}")?;
    run.commit([destination]).map(|()| selected)
}

fn write_file(job: &FilterJob, run: &mut Run<'_>, output: Output) -> Result<u64> {
    extension::expect_games(output.path())?;
    let mut writer = GameWriter::new(run.open(output)?, run.game_options(job.encoding));
    let selected = job.select(run, |origin, chunk, _, _| writer.write(origin, chunk))?;
    run.commit_games([writer]).map(|()| selected)
}

fn write_folder(job: &FilterJob, run: &mut Run<'_>, output: &Output, split: &Split) -> Result<u64> {
    let path = output.path().ok_or(Misuse::SplitWithoutFolder)?;
    let mut folder = SplitFolder::create(
        path,
        run.game_options(job.encoding),
        std::mem::take(&mut run.paths_in_use),
    )?;
    let selected = job.select(run, |origin, chunk, file, index| {
        let (key, extension) = file.rsplit_once('.').unwrap_or_default();
        match split {
            Split::Every(games) => {
                folder.write(&format!("{:06}", index / *games + 1), extension, origin, chunk)
            }
            _ => folder.write(key, extension, origin, chunk),
        }
    })?;
    ensure(run.failures.is_empty(), BadOutput::Withheld { names: path.display().to_string() })?;
    folder.commit(run.settings.shard.is_some()).map(|()| selected)
}
