use std::collections::HashMap;
use std::io::Result;
use std::ops::ControlFlow;

use shakmaty::ByColor;

use super::listener::Conclusion;
use super::run::Run;
use super::{Condition, Input, Output, Summary};
use crate::archive::duplicates::{FirstCopies, GameCopy};
use crate::check::results;
use crate::field::Cost;
use crate::model::message::{Count, Misuse, Noun, OverLimit, Remark};
use crate::model::{Finding, Omission, Span, Termination, ensure};
use crate::output::extension;
use crate::read::date;
use crate::render::rows::RowFormat;
use crate::render::standings::{self, StandingsFormat};
use crate::run::{Job, Outlet, Record, Report};
use crate::stats::event::{EventEntry, GameResult, Tournament};
use crate::stats::ranking::{Ranking, Tiebreak};

/// Each game is held until the end.
const MAX_GAMES: u64 = 5_000_000;

/// Ranks the players of each event, and rates the two of a match against each other.
///
/// ```
/// use scoresheet::{Input, Options, Output, Standings, StandingsFormat};
///
/// let mut standings = Standings::default();
/// standings.format = Some(StandingsFormat::Csv);
/// let game = "[Event \"Final\"]\n[White \"A\"]\n[Black \"B\"]\n\n1. e4 0-1";
/// let input = Input::reader(game.as_bytes(), &Options::default());
/// let table = String::from_utf8(standings.run(input, Output::memory())?.output)?;
/// assert!(table.contains("\nFinal,,1,B,,1,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Standings {
    /// `None` goes by the output's extension, or else is a table.
    pub format: Option<StandingsFormat>,
    /// In order. Without any, those that are usual for a round robin or a Swiss apply.
    pub tiebreaks: Vec<Tiebreak>,
    /// In CSV, do not put `'` in front of text that looks like a formula.
    pub raw: bool,
    /// Only the games for which all of these hold are counted.
    pub conditions: Vec<Condition>,
}

impl Standings {
    /// A game counts by its recorded result, even if it has errors.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Standings};
    ///
    /// let input = Input::paths(["fixtures/club.pgn"], &Options::default());
    /// assert!(Standings::default().run(input, Output::memory())?.output.starts_with(b"Club"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        ensure(input.options.shard.is_none(), Misuse::EventInShards)?;
        let format =
            extension::format(output.path(), self.format)?.unwrap_or(StandingsFormat::Table);
        let locale = input.options.messages;
        let rows = output.row_format(format.name(), self.raw, locale);
        let mut tiebreaks = Vec::new();
        for tiebreak in self.tiebreaks {
            ensure(
                !tiebreaks.contains(&tiebreak),
                Misuse::TiebreakTwice { name: tiebreak.name() },
            )?;
            tiebreaks.push(tiebreak);
        }
        input.perform(|run| {
            run.ignore_invalid_games();
            run.select(self.conditions);
            let destination = run.open(output)?;
            let events = collect(run)?;
            let rankings: Vec<_> =
                events.iter().map(|event| Ranking::new(event, &tiebreaks)).collect();
            run.commit([match rows {
                None | Some(RowFormat::Table(_)) => {
                    standings::write(&rankings, format, locale, destination)?
                }
                Some(rows) => standings::records::write_rows(&rankings, rows, destination)?,
            }])?;
            let mut lacking = rankings.iter().filter(|ranking| ranking.players_lacking_games() > 0);
            if let Some(first) = lacking.next() {
                let events = Count(1 + lacking.count() as u64, Noun::Event);
                run.listener.warn(Remark::LackingGames { events, first: first.event.name.clone() });
            }
            let counted = events.iter().map(|event| event.meetings.len() - event.unfinished());
            Ok(Conclusion::new(counted.sum::<usize>() as u64, []))
        })
    }
}

struct EventGame {
    /// The Event and Section tags.
    event: (String, Option<String>),
    copy: GameCopy,
    index: u32,
    line: u64,
    entry: EventEntry,
}

struct StandingsJob;

impl Job for StandingsJob {
    type Output = Vec<EventGame>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if record.game.is_game {
            record.replay();
            let Some(read) = read(record) else { return record.leave_out(Omission::NoPlayers) };
            if read.entry.play.outcome.is_none() {
                record.leave_out(Omission::Unfinished);
            }
            out.push(read);
        }
    }
}

fn read(record: &mut Record<'_>) -> Option<EventGame> {
    let subject = record.subject(Cost::Place);
    let (game, replay, verdict) = (subject.game, &subject.judge.replay, subject.judge.verdict);
    let names = ByColor::new_with(|side| game.player(side, replay.first_mover));
    let names = ByColor { white: names.white?, black: names.black? }
        .map(|name| (!is_bye(&name)).then(|| name.into_owned()));
    let stated = |name| game.stated(name).map(String::from);
    let play = GameResult {
        round: stated("Round").unwrap_or_default().into(),
        outcome: verdict.result,
        is_forfeit: verdict.termination == Termination::Forfeit && replay.steps.is_empty(),
        abnormal_end: verdict.abnormal_end.map(|(abnormal_end, side, _)| (abnormal_end, side)),
    };
    (names.white != names.black).then(|| EventGame {
        event: (stated("Event").unwrap_or("?".to_owned()), stated("Section")),
        copy: GameCopy::new(&subject, false),
        index: subject.index,
        line: subject.location.line.unwrap_or_default(),
        entry: EventEntry {
            names,
            ratings: ByColor::new_with(|side| game.rating(side, replay.first_mover)),
            date: date::of_game(game),
            has_two_points: results::has_two_points(game),
            play,
        },
    })
}

fn is_bye(name: &str) -> bool {
    let word = name.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    matches!(word.as_str(), "bye" | "spielfrei" | "exempt" | "пропуск" | "свободен")
}

/// In the order of their first games.
fn collect(run: &mut Run<'_>) -> Result<Vec<Tournament>> {
    let (mut events, mut indexes, mut seen) = (Vec::new(), HashMap::new(), FirstCopies::default());
    run.drive(&StandingsJob, |part, listener| {
        ensure(listener.summary.games <= MAX_GAMES, OverLimit::Standings { games: MAX_GAMES })?;
        for EventGame { event, copy, index, line, entry } in part.output.drain(..) {
            let event = *indexes.entry(event).or_insert_with_key(|(name, section)| {
                events.push(Tournament::new(name.clone(), section.clone()));
                events.len() - 1
            });
            events[event].add(entry);
            let number = part.first_game.unwrap_or(1) + u64::from(index);
            if let Some(problem) = seen.add(&copy.within(event), &part.origin.name, number) {
                events[event].repeated += 1;
                let report =
                    Report::at_line(Finding::new(Span::default(), problem), line, Some(number));
                listener.report(&part.origin.name, &report);
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;

    if run.valid() < run.games() {
        let games = Count(run.games() - run.valid(), Noun::Game);
        run.listener.warn(Remark::CountedAsRecorded { games });
    }
    Ok(events)
}
