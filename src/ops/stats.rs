use std::io::Result;
use std::num::NonZeroUsize;

use super::listener::Conclusion;
use super::run::Run;
use super::stats_job::{Grouping, StatsJob};
use super::{Condition, Input, Output, Summary};
use crate::field::Unit;
use crate::input::Sources;
use crate::model::message::{BadCondition, BadInput, Misuse};
use crate::model::{Failure, ensure};
use crate::output::extension;
use crate::render::rows::RowFormat;
use crate::render::stats::{self, StatsFormat};
use crate::select::FieldDefinitions;
use crate::stats::{GroupKey, Statistics, VERSION};
use crate::store::saved;

/// How many groups a person is shown unless `top` says otherwise.
const USUAL_TOP: usize = 25;

/// Summarises results, endings, lengths, players and clocks.
///
/// ```
/// use scoresheet::{Input, Options, Output, Stats, StatsFormat};
///
/// let mut stats = Stats::default();
/// (stats.by, stats.format) = (Some("termination".to_owned()), Some(StatsFormat::Csv));
/// let input = Input::reader("1. e4 1-0".as_bytes(), &Options::default());
/// let table = String::from_utf8(stats.run(input, Output::memory())?.output)?;
/// assert!(table.contains("\nresignation,1,1,0,0,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// `None` goes by the output's extension, or else is a table.
    pub format: Option<StatsFormat>,
    /// Group by `player`, a [`Field`](crate::Field) or a tag. A field of a move groups moves. With a player among
    /// the [`Definitions`](crate::Definitions), `None` is `colour`.
    pub by: Option<String>,
    /// Name openings by so many plies, whatever their tag says.
    pub opening_plies: Option<NonZeroUsize>,
    /// Keep only so many groups. `None` keeps all, or 25 in formats for people.
    pub top: Option<usize>,
    /// Keep only groups with at least so many games.
    pub min_games: Option<u64>,
    /// The input is the JSON of earlier runs, which is added up.
    pub merge: bool,
    /// In CSV, do not put `'` in front of text that looks like a formula.
    pub raw: bool,
    /// Only the games for which all of these hold are counted.
    pub conditions: Vec<Condition>,
    /// Order the groups by these columns, each with `-` in front for falling order. `top` then keeps the first.
    pub sort: Vec<String>,
}

impl Stats {
    /// Errors in games are counted, and fail nothing.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Stats};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn"], &Options::default());
    /// assert!(Stats::default().run(input, Output::memory())?.output.starts_with(b"games"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(mut self, input: Input<'_>, output: Output) -> Result<Summary> {
        use StatsFormat::{Html, Table};
        let definitions = &input.options.definitions.fields;
        let player = definitions.player.clone();
        self.by = self.by.or(player.as_ref().map(|_| "colour".to_owned()));
        let names = self.by.iter().flat_map(|by| by.split(',')).map(str::trim);
        let groupings: Vec<_> = names
            .clone()
            .filter(|_| !self.merge)
            .map(|name| self.grouping(name, definitions))
            .collect::<Result<_>>()?;
        let by = self.by.as_ref().map(|_| names.collect::<Vec<_>>().join(","));
        ensure(!self.merge || self.conditions.is_empty(), Misuse::SelectFromSaved)?;
        ensure(
            self.merge
                || self.opening_plies.is_none()
                || groupings.iter().any(|one| matches!(one, Grouping::Opening(_))),
            Misuse::NoOpeningGroups,
        )?;
        let is_limited = self.top.is_some() || self.min_games.is_some() || !self.sort.is_empty();
        ensure(!is_limited || by.is_some() || self.merge, Misuse::NoGroups)?;
        let (format, locale) = (
            extension::format(output.path(), self.format)?.unwrap_or(Table),
            input.options.messages,
        );
        let rows = output
            .row_format(format.name(), self.raw, locale)
            .filter(|rows| !matches!(rows, RowFormat::Table(_)));
        let mut empty = Statistics::new(by.clone(), self.opening_plies.map(NonZeroUsize::get));
        let job = StatsJob::new(groupings, player);
        empty.player = job.player.as_ref().map(|player| player.names.clone());
        empty.of_moves = job.is_by_move;
        if by.iter().flat_map(|by| by.split(',')).any(|name| definitions.defines(name)) {
            empty.definitions = definitions.expressions.iter().cloned().collect();
        }
        if !self.merge && !self.sort.is_empty() {
            // A wrong name is refused before any game is read.
            stats::rank(&mut empty, &self.sort)?;
        }
        input.perform(|run| {
            let destination = run.open(output)?;
            run.select(self.conditions);
            let mut sums = match self.merge {
                true => merge(run.saved_sources())?,
                false => collect(run, &job, empty)?,
            };
            ensure(
                by.as_deref().is_none_or(|by| Some(GroupKey(by)) == sums.key()),
                Misuse::OtherGroups,
            )?;
            let is_scale = self.sort.is_empty() && sums.is_scale();
            let is_for_people = rows.is_none() && matches!(format, Table | Html) && !is_scale;
            if !self.sort.is_empty() {
                stats::rank(&mut sums, &self.sort)?;
            }
            let usual_top = if is_for_people { USUAL_TOP } else { usize::MAX };
            sums.limit(self.top.unwrap_or(usual_top), self.min_games.unwrap_or(0));
            if let Some(key) = sums.key().filter(|_| is_scale) {
                let names: Vec<_> = key.names().map(str::to_owned).collect();
                stats::rank(&mut sums, &names)?;
            }
            run.commit([match rows {
                Some(rows) => stats::rows::write(&sums, rows, destination)?,
                None => stats::write(&sums, format, locale, destination)?,
            }])?;
            Ok(Conclusion::new(if self.merge { 0 } else { sums.games }, []))
        })
    }

    fn grouping(&self, by: &str, definitions: &FieldDefinitions) -> Result<Grouping> {
        Ok(match by {
            GroupKey::PLAYER => Grouping::Player,
            "opening" if !definitions.defines(by) => {
                Grouping::Opening(self.opening_plies.map(NonZeroUsize::get))
            }
            _ if definitions.key(by).is_err()
                && let Ok(selector) = definitions.selector(by, Unit::Ply)
                && selector.is_of_move() =>
            {
                Grouping::Other(selector)
            }
            _ => Grouping::Other(definitions.key(by).map_err(|cause| {
                match strsim::damerau_levenshtein(by, GroupKey::PLAYER) {
                    ..=2 if !definitions.defines(by) => BadCondition::UnknownField {
                        name: by.to_owned(),
                        nearest: GroupKey::PLAYER.to_owned(),
                    }
                    .into(),
                    _ => cause,
                }
            })?),
        })
    }
}

fn collect(run: &mut Run<'_>, job: &StatsJob, mut sums: Statistics) -> Result<Statistics> {
    run.ignore_invalid_games();
    for grouping in &job.groupings {
        if let Grouping::Other(selector) = grouping {
            run.watch(selector);
        }
    }
    run.each_part(job, |part| {
        sums.add(std::mem::take(&mut part.output));
        Ok(())
    })?;
    Ok(sums)
}

fn merge(sources: Sources) -> Result<Statistics> {
    let mut sum: Option<Statistics> = None;
    for source in sources {
        let source = source?;
        let name = source.name.clone();
        let saved: Statistics =
            saved::read(source, |cause| BadInput::NoStatistics { cause }, VERSION)?;
        let sum = sum.get_or_insert_with(|| Statistics {
            player: saved.player.clone(),
            of_moves: saved.of_moves,
            definitions: saved.definitions.clone(),
            ..Statistics::new(saved.by.clone(), saved.opening_plies)
        });
        sum.merge(saved).map_err(|cause| Failure::from(cause).at(name))?;
    }
    sum.ok_or_else(|| Misuse::NothingToMerge.into())
}
