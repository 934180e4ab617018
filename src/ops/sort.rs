use std::io::Result;

use super::listener::Conclusion;

use super::{Condition, Input, Output, Summary};
use crate::field::{Cost, SortKey};
use crate::input::OutputEncoding;
use crate::model::message::{Count, Misuse, Noun, Remark};
use crate::model::{Omission, ensure};
use crate::output::extension;
use crate::read::split::Segment;
use crate::run::{Job, Origin, Outlet, Record};
use crate::store::{ExternalSort, GameWriter, RecordChunks, SortedEntry};

/// Puts games in order, and writes them as they were read.
///
/// ```
/// use scoresheet::{Input, Options, Output, Sort};
///
/// let mut sort = Sort::default();
/// sort.by = vec!["-plies".to_owned()];
/// let input = Input::reader("1. e4 *\n\n1. d4 d5 *\n".as_bytes(), &Options::default());
/// assert_eq!(sort.run(input, Output::memory())?.output, b"1. d4 d5 *\n\n1. e4 *\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Sort {
    /// Fields or tags, each with `-` in front for falling order. Games that are equal keep their order.
    pub by: Vec<String>,
    /// Only the games for which all of these hold are written.
    pub conditions: Vec<Condition>,
    /// `None` keeps that of the inputs, or is UTF-8 if they differ.
    pub encoding: Option<OutputEncoding>,
}

struct SortJob {
    keys: Vec<SortKey>,
    cost: Cost,
    encoding: Option<OutputEncoding>,
}

impl Job for SortJob {
    /// None for a record that is not written.
    type Output = RecordChunks<Option<Vec<u8>>>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        let is_empty =
            !record.game.is_game && !record.is_oversized && record.game.tokens.is_empty();
        if is_empty || self.encoding.is_some_and(|encoding| !record.fits(record.text, encoding)) {
            record.leave_out(Omission::Unwritable);
            return out.push_label(None);
        }
        // Text between games goes to the top.
        let mut key = vec![u8::from(record.game.is_game)];
        if record.game.is_game {
            let subject = record.subject(self.cost);
            self.keys.iter().for_each(|part| part.write(&subject, &mut key));
        }
        out.push_as_read(record, Some(key));
    }

    fn pass_over(&self, out: &mut Self::Output) {
        out.push_label(None);
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

impl Sort {
    /// What does not fit in memory waits in temporary files.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Sort};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn"], &Options::default());
    /// assert!(Sort::default().run(input, Output::memory()).is_err());
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        extension::expect_games(output.path())?;
        ensure(!self.by.is_empty(), Misuse::NoSortKey)?;
        let keys: Vec<_> = self
            .by
            .iter()
            .map(|name| {
                Ok(SortKey::parse(name, |name| input.options.definitions.fields.key(name))?)
            })
            .collect::<Result<_>>()?;
        let cost = keys.iter().map(|key| key.selector.cost()).fold(Cost::Tags, Cost::max);
        let job = SortJob { keys, cost, encoding: self.encoding };
        input.perform(|run| {
            run.ignore_invalid_games();
            run.select(self.conditions);
            job.keys
                .iter()
                .flat_map(|key| key.selector.parts())
                .for_each(|part| run.watch_tag(part.tags()));
            let mut writer = GameWriter::new(run.open(output)?, run.game_options(self.encoding));
            let (mut stage, mut key) = (ExternalSort::new(), None);
            run.each_part(&job, |part| {
                part.output.iter().try_for_each(|chunk| {
                    chunk.label.into_iter().for_each(|label| key.clone_from(label));

                    key.as_ref().map_or(Ok(()), |key| stage.add_chunk(key, &chunk))
                })
            })?;
            let origin = Origin::detached();
            stage.drain(|_, entry| match entry {
                SortedEntry::Chunk(chunk) => writer.write(&origin, &chunk),
                SortedEntry::Data(_) => Ok(()),
            })?;
            let games = writer.count;
            run.commit_games([writer])?;
            Ok(Conclusion::new(games, [Remark::Sorted { games: Count(games, Noun::Game) }]))
        })
    }
}
