use std::collections::{BTreeMap, HashMap};
use std::io::Result;
use std::ops::ControlFlow;

use shakmaty::ByColor;
use twox_hash::XxHash3_128;

use super::listener::Conclusion;
use super::run::Run;
use super::{Condition, Input, Output, Status, Summary};
use crate::archive::duplicates::{FirstCopies, GameCopy};
use crate::check::results;
use crate::field::Cost;
use crate::model::message::{Count, Misuse, Noun, OverLimit, Remark};
use crate::model::{Failure, Finding, Game, KnownTag, Omission, Span, Termination, Words, ensure};
use crate::output::extension;
use crate::read::date;
use crate::render::standings::{Doubt, StandingsFormat, StandingsWriter, doubts};
use crate::run::{Job, Outlet, Record, Report};
use crate::stats::standings::{
    EventEntry, EventGames, EventName, Events, GameResult, Method, Ranking, Sprt, Tiebreak,
    TiebreakRules, Tournament, TournamentSystem, Verdict,
};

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
    /// `None` goes by each event's first date.
    pub rules: Option<TiebreakRules>,
    /// `None` goes by who met whom.
    pub system: Option<TournamentSystem>,
    /// The rating of players who have none. Without it, they rule out the tiebreaks by rating.
    pub unrated: Option<u32>,
    /// Rank the teams in the tags WhiteTeam and BlackTeam.
    pub teams: bool,
    /// Add the Elo that is most likely to give the results.
    pub ratings: bool,
    /// The player from whose side a match is seen. `None` is the leader.
    pub side: Option<String>,
    /// The status is [`Status::Findings`] unless each tested match accepts `elo1`.
    pub sprt: Option<Sprt>,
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
        let Self { tiebreaks, rules, system, unrated, teams, ratings, side, sprt, .. } = self;
        let mut method = Method {
            tiebreaks,
            rules,
            system,
            unrated,
            is_of_teams: teams,
            has_ratings: ratings,
            side,
            sprt,
        };
        check(&method)?;
        input.perform(|run| {
            run.ignore_invalid_games();
            run.select(self.conditions);
            let destination = run.open(output)?;
            let events = collect(run, teams)?.list;
            find_match(&mut method, &events)?;
            let mut writer =
                StandingsWriter::new(format, rows, &method, &events, locale, destination)?;
            let (mut counted, mut warnings) = (0, Warnings::default());
            for event in events.into_iter().map(Tournament::from) {
                let event = if teams { event.into_matches() } else { event };
                let ranking = Ranking::new(&event, &method).map_err(Failure::from)?;
                writer.write(&ranking)?;
                counted += event.finished();
                warnings.add(&ranking, &method);
                let test = ranking.duel.as_ref().and_then(|duel| duel.sprt.as_ref());
                if method.passes_over(&ranking)
                    || test.is_some_and(|test| test.verdict != Verdict::H1)
                {
                    run.listener.raise(Status::Findings);
                }
            }
            let shows_doubts = writer.shows_doubts();
            run.commit([writer.finish()?])?;
            if method.sprt.is_some() && method.side.is_none() {
                run.listener.warn(Remark::SprtForLeader);
            }
            for (doubt, events, first) in warnings.0.into_values() {
                let (is_alone, events) = (events == 1, Count(events, Noun::Event));
                let note = doubt.label.say(locale);
                run.listener.warn(match doubt.is_lack_of_games {
                    true => Remark::LackingGames { events, first },
                    false if shows_doubts => continue,
                    false if is_alone => Remark::InEvent { name: first, note },
                    false => Remark::InEvents { first, events, note },
                });
            }
            Ok(Conclusion::new(counted, []))
        })
    }
}

fn check(method: &Method) -> Result<()> {
    for (index, tiebreak) in method.tiebreaks.iter().enumerate() {
        let name = tiebreak.name();
        ensure(!method.tiebreaks[..index].contains(tiebreak), Misuse::TiebreakTwice { name })?;
        let misuse = if method.is_of_teams {
            Misuse::NotForTeams { name }
        } else {
            Misuse::TiebreakOnlyForTeams { name }
        };
        ensure(tiebreak.suits(method.is_of_teams), misuse)?;
    }
    let is_rated = method.has_ratings || method.system == Some(TournamentSystem::Gauntlet);
    ensure(
        !(method.is_of_teams && (is_rated || method.is_about_match())),
        Misuse::NotForTeams { name: "Elo" },
    )?;
    ensure(!(method.has_ratings && method.is_about_match()), Misuse::RatingsOfMatch)?;
    ensure(method.sprt.is_none_or(Sprt::is_sound), Misuse::BadSprt)
}

/// A gate must not pass because there was nothing to test.
fn find_match(method: &mut Method, events: &[EventGames]) -> Result<()> {
    let mut matches = events.iter().filter_map(EventGames::opponents).peekable();
    let Some([first, second]) = matches.peek().map(|names| names.map(String::from)) else {
        return ensure(!method.is_about_match(), Misuse::NoMatch);
    };
    let Some(name) = method.side.clone() else { return Ok(()) };
    ensure(
        method.settle_side(&matches.flatten().collect()),
        Misuse::NoSuchSide { name, first, second },
    )
}

/// The first doubt of each kind, with the number of events that have it, and the name of the first.
#[derive(Default)]
struct Warnings(BTreeMap<usize, (Doubt, u64, String)>);

impl Warnings {
    fn add(&mut self, ranking: &Ranking<'_>, method: &Method) {
        for doubt in doubts(ranking, method) {
            self.0.entry(doubt.kind).or_insert_with(|| (doubt, 0, ranking.event.name.clone())).1 +=
                1;
        }
    }
}

struct EventGame {
    event: EventName,
    copy: GameCopy,
    index: u32,
    line: u64,
    has_teams: bool,
    is_valid: bool,
    entry: EventEntry,
}

struct StandingsJob {
    is_of_teams: bool,
}

impl Job for StandingsJob {
    /// Of a game that is left out, only its event is known.
    type Output = Vec<std::result::Result<EventGame, EventName>>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if record.game.is_game {
            record.replay();
            let omission = if self.is_of_teams { Omission::NoTeams } else { Omission::NoPlayers };
            let Some(read) = read(record, self.is_of_teams) else {
                out.push(Err(event_name(record.game)));
                return record.leave_out(omission);
            };
            if read.entry.play.outcome.is_none() {
                record.leave_out(Omission::Unfinished);
            }
            out.push(Ok(read));
        }
    }
}

fn event_name(game: Game<'_>) -> EventName {
    (game.stated("Event").unwrap_or("?".into()).into(), game.stated("Section").map(String::from))
}

fn read(record: &mut Record<'_>, is_of_teams: bool) -> Option<EventGame> {
    let subject = record.subject(Cost::Place);
    let (game, replay, verdict) = (subject.game, &subject.judge.replay, subject.judge.verdict);
    let teams = ByColor { white: "WhiteTeam", black: "BlackTeam" }.map(|tag| game.stated(tag));
    let has_teams = teams.iter().all(Option::is_some);
    let names = if is_of_teams {
        teams
    } else {
        ByColor::new_with(|side| game.player(side, replay.first_mover))
    };
    let names = ByColor { white: names.white?, black: names.black? }
        .map(|name| (!is_bye(&name)).then(|| name.into()));
    let stated = |name| game.stated(name).map(String::from);
    let fen = game.known(KnownTag::Fen).map_or("", |(_, fen)| fen.trim());
    let play = GameResult {
        round: stated("Round").unwrap_or_default().into(),
        outcome: verdict.result,
        // An engine whose first move is illegal has played and lost.
        is_forfeit: verdict.termination == Termination::Forfeit
            && replay.steps.is_empty()
            && verdict.abnormal_end.is_none(),
        has_moves: !replay.steps.is_empty() || !replay.is_complete,
        start: XxHash3_128::oneshot(fen.as_bytes()) as u32,
        abnormal_end: verdict.abnormal_end.map(|(abnormal_end, side, _)| (abnormal_end, side)),
    };
    (names.white != names.black).then(|| EventGame {
        event: event_name(game),
        is_valid: verdict.is_valid,
        copy: GameCopy::new(&subject, false),
        index: subject.index,
        line: subject.location.line.unwrap_or_default(),
        has_teams,
        entry: EventEntry {
            names,
            ratings: ByColor::new_with(|side| game.rating(side, replay.first_mover)),
            date: date::of_game(game).or_else(|| date::parse(&game.stated("EventDate")?)),
            has_two_points: results::has_two_points(game),
            play,
        },
    })
}

fn is_bye(name: &str) -> bool {
    let word = name.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    matches!(word.as_str(), "bye" | "spielfrei" | "exempt" | "пропуск" | "свободен")
}

fn collect(run: &mut Run<'_>, is_of_teams: bool) -> Result<Events> {
    let (mut events, mut seen, mut names_teams) =
        (Events::default(), FirstCopies::default(), false);
    let mut left_out = HashMap::<_, u64>::new();
    run.drive(&StandingsJob { is_of_teams }, |part, listener| {
        ensure(listener.summary.games <= MAX_GAMES, OverLimit::Standings { games: MAX_GAMES })?;
        for read in part.output.drain(..) {
            let read = read.map_err(|event| *left_out.entry(event).or_default() += 1);
            let Ok(EventGame { event, copy, index, line, has_teams, is_valid, entry }) = read
            else {
                continue;
            };
            names_teams |= has_teams;
            let event = events.add(event, entry);
            events.list[event].invalid += u64::from(!is_valid);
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

    for event in &mut events.list {
        event.left_out = left_out.remove(&event.name).unwrap_or(0);
    }
    if names_teams && !is_of_teams {
        run.listener.note(Remark::HasTeams);
    }
    if run.valid() < run.games() {
        let games = Count(run.games() - run.valid(), Noun::Game);
        run.listener.warn(Remark::CountedAsRecorded { games });
    }
    Ok(events)
}
