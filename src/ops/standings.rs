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
use crate::render::standings::{StandingsFormat, StandingsWriter};
use crate::run::{Job, Outlet, Record, Report};
use crate::stats::event::{EventEntry, EventName, Events, GameResult, Tournament};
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
            let events = collect(run)?.list;
            let mut writer = StandingsWriter::new(format, rows, &events, locale, destination)?;
            let (mut counted, mut lacking) = (0, Vec::new());
            for event in events.into_iter().map(Tournament::from) {
                let ranking = Ranking::new(&event, &tiebreaks);
                writer.write(&ranking)?;
                counted += event.meetings.len() - event.unfinished();
                lacking.extend((ranking.players_lacking_games() > 0).then(|| event.name.clone()));
            }
            run.commit([writer.finish()?])?;
            if let Some(first) = lacking.first().cloned() {
                run.listener.warn(Remark::LackingGames {
                    events: Count(lacking.len() as u64, Noun::Event),
                    first,
                });
            }
            Ok(Conclusion::new(counted as u64, []))
        })
    }
}

struct EventGame {
    event: EventName,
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
        .map(|name| (!is_bye(&name)).then(|| name.into()));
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

fn collect(run: &mut Run<'_>) -> Result<Events> {
    let (mut events, mut seen) = (Events::default(), FirstCopies::default());
    run.drive(&StandingsJob, |part, listener| {
        ensure(listener.summary.games <= MAX_GAMES, OverLimit::Standings { games: MAX_GAMES })?;
        for EventGame { event, copy, index, line, entry } in part.output.drain(..) {
            let event = events.add(event, entry);
            let number = part.first_game.unwrap_or(1) + u64::from(index);
            if let Some(problem) = seen.add(&copy.within(event), &part.origin.name, number) {
                events.list[event].repeated += 1;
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
