//! The value of each tiebreak. The articles are those of FIDE's tie-break regulations (C.07).

use std::collections::BTreeSet;

use shakmaty::Color;

use super::event::{Encounter, Tournament};
use super::ranking::Standing;
use super::system::TournamentSystem;
use crate::model::named_enum;

named_enum! {
    /// What decides between players with the same points.
    ///
    /// ```
    /// assert_eq!("buchholz".parse(), Ok(scoresheet::Tiebreak::Buchholz));
    /// ```
    pub enum Tiebreak {
        /// The sum of each game's score times the opponent's points.
        SonnebornBerger = "sonneborn-berger",
        /// The sum of the opponents' points.
        Buchholz = "buchholz",
        /// Wins against an opponent, by forfeit too.
        Wins = "wins",
        Performance = "performance",
        /// The results among those who are still level.
        Direct = "direct",
        /// Buchholz without its least part.
        BuchholzCut1 = "buchholz-cut1",
        /// Buchholz without its two least parts.
        BuchholzCut2 = "buchholz-cut2",
        /// Buchholz without its least and its greatest part.
        BuchholzMedian = "buchholz-median",
        /// The mean of the opponents' Buchholz.
        Aob = "aob",
        /// Sonneborn-Berger without the weakest opponent.
        SonnebornBergerCut1 = "sonneborn-berger-cut1",
        /// The opponents' mean rating.
        Aro = "aro",
        /// The same without the lowest.
        AroCut1 = "aro-cut1",
        /// Performance by FIDE's table.
        Tpr = "tpr",
        /// The sum of the player's points after each round.
        Progressive = "progressive",
        /// The points against those who have half of the possible points or more.
        Koya = "koya",
        /// Rounds that gave a full point, with or without play.
        RoundsWon = "rounds-won",
        /// Wins over the board.
        GamesWon = "games-won",
        /// Games played with Black.
        BlackGames = "black-games",
        /// Wins over the board with Black.
        BlackWins = "black-wins",
        /// A team's points on all boards.
        GamePoints = "game-points",
    }
}

named_enum! {
    /// How byes, forfeits and absences count in the tiebreaks of a Swiss.
    ///
    /// ```
    /// assert_eq!("fide-2026".parse(), Ok(scoresheet::TiebreakRules::Fide2026));
    /// ```
    pub enum TiebreakRules {
        /// A forfeit counts like a game, and a bye or an absence adds nothing.
        Plain = "plain",
        /// In force from 1 August 2024.
        Fide2024 = "fide-2024",
        /// In force from 1 March 2026.
        Fide2026 = "fide-2026",
    }
}

impl Tiebreak {
    pub(crate) fn needs_ratings(self) -> bool {
        matches!(self, Self::Aro | Self::AroCut1 | Self::Tpr)
    }

    pub(crate) fn is_whole(self) -> bool {
        use Tiebreak::*;
        self.needs_ratings()
            || matches!(
                self,
                Wins | Performance | Direct | RoundsWon | GamesWon | BlackGames | BlackWins
            )
    }

    pub(crate) fn suits(self, is_of_teams: bool) -> bool {
        match self {
            Self::GamePoints => is_of_teams,
            Self::Performance | Self::BlackGames | Self::BlackWins => !is_of_teams,
            _ => !(is_of_teams && self.needs_ratings()),
        }
    }
}

impl TiebreakRules {
    pub(super) fn in_force(event: &Tournament) -> Self {
        match event.dates.map(|[first, _]| first.earliest()) {
            Some(day) if day >= (2026, 3, 1) => Self::Fide2026,
            Some(day) if day >= (2024, 8, 1) => Self::Fide2024,
            _ => Self::Plain,
        }
    }
}

/// The rating difference for a score of 50 to 100 per cent, from table 8.1.1 of FIDE's rating regulations.
const DIFFERENCES: [u16; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
];

/// One round's part in Buchholz and Sonneborn-Berger, in halves of a win.
#[derive(Clone, Copy)]
struct Part {
    opponent_points: u64,
    score: u64,
    /// The player chose not to play (16.1.2).
    is_voluntary: bool,
}

pub struct Tiebreaker<'a> {
    event: &'a Tournament,
    /// In the order of the event's names, as are the other lists.
    standings: &'a [Standing<'a>],
    rules: TiebreakRules,
    rounds: BTreeSet<usize>,
    /// What each player counts for as an opponent.
    adjusted_points: Vec<u64>,
    buchholz: Vec<u64>,
    /// None unless everyone has one (article 10).
    ratings: Option<Vec<u32>>,
    most_games: u64,
}

impl<'a> Tiebreaker<'a> {
    pub fn new(
        event: &'a Tournament,
        standings: &'a [Standing<'a>],
        system: TournamentSystem,
        rules: TiebreakRules,
        unrated: Option<u32>,
    ) -> Self {
        let rounds = event.rounds().unwrap_or_default();
        let games = |own: &Standing<'_>| {
            let is_due = |game: &&&Encounter| system == TournamentSystem::Swiss || !game.is_bye();
            own.meetings.iter().filter(is_due).count() as u64
        };
        let mut new = Self {
            event,
            standings,
            rules,
            rounds,
            adjusted_points: Vec::new(),
            buchholz: Vec::new(),
            ratings: standings.iter().map(|own| own.rating.or(unrated)).collect(),
            most_games: standings.iter().map(games).max().unwrap_or(0),
        };
        new.adjusted_points = standings.iter().map(|own| new.adjusted_points(own)).collect();
        new.buchholz = standings.iter().map(|own| new.sum(own, Self::buchholz, 0, 0)).collect();
        new
    }

    pub fn has_ratings(&self) -> bool {
        self.ratings.is_some()
    }

    /// Direct encounter has none, since it depends on who is level.
    pub fn value(&self, own: &Standing<'_>, tiebreak: Tiebreak) -> Option<f64> {
        let half = self.event.half();
        let points = |halves: u64| halves as f64 * half;
        let buchholz = |low, high| points(self.sum(own, Self::buchholz, low, high));
        let berger = |low| points(self.sum(own, Self::berger, low, 0)) * half;
        let played = || own.results().filter(|(meeting, ..)| meeting.is_played());
        let with_black = || played().filter(|game| game.0.side_of(own.player) == Color::Black);
        Some(match tiebreak {
            Tiebreak::Direct => return None,
            Tiebreak::SonnebornBerger => berger(0),
            Tiebreak::SonnebornBergerCut1 => berger(1),
            Tiebreak::Buchholz => points(self.buchholz[own.player]),
            Tiebreak::BuchholzCut1 => buchholz(1, 0),
            Tiebreak::BuchholzCut2 => buchholz(2, 0),
            Tiebreak::BuchholzMedian => buchholz(1, 1),
            Tiebreak::Aob => {
                let sum = points(played().map(|(_, other, _)| 100 * self.buchholz[other]).sum());
                rounded_mean(sum as u64, played().count())? as f64 / 100.0
            }
            Tiebreak::Wins => own.score.wins as f64,
            Tiebreak::Performance => own.performance()? as f64,
            Tiebreak::Aro => self.mean_rating(own, 0)? as f64,
            Tiebreak::AroCut1 => self.mean_rating(own, 1)? as f64,
            Tiebreak::Tpr => {
                let halves: u64 = played().map(|(.., score)| score).sum();
                let percent = rounded_mean(50 * halves, played().count())?;
                let difference = f64::from(DIFFERENCES[percent.abs_diff(50) as usize]);
                self.mean_rating(own, 0)? as f64 + difference.copysign(percent as f64 - 50.0)
            }
            Tiebreak::Progressive => {
                self.rounds.first()?;
                let lasting = |(game, score): (&Encounter, u64)| {
                    Some(score * self.rounds.range(game.play.round_number()?..).count() as u64)
                };
                points(own.scores().filter_map(lasting).sum())
            }
            Tiebreak::Koya => {
                let is_strong = |other: usize| self.standings[other].points >= self.most_games;
                points(own.results().filter(|game| is_strong(game.1)).map(|game| game.2).sum())
            }
            Tiebreak::RoundsWon => own.scores().filter(|&(_, score)| score == 2).count() as f64,
            Tiebreak::GamesWon => played().filter(|&(.., score)| score == 2).count() as f64,
            Tiebreak::BlackGames => with_black().count() as f64,
            Tiebreak::BlackWins => with_black().filter(|&(.., score)| score == 2).count() as f64,
            Tiebreak::GamePoints => own.game_points as f64 * self.event.half_of_game(),
        })
    }

    fn mean_rating(&self, own: &Standing<'_>, cut: usize) -> Option<u64> {
        let (ratings, played) =
            (self.ratings.as_ref()?, own.results().filter(|game| game.0.is_played()));
        let mut met: Vec<_> = played.map(|(_, other, _)| u64::from(ratings[other])).collect();
        met.sort_unstable();
        let kept = met.get(cut..)?;
        rounded_mean(kept.iter().sum(), kept.len())
    }

    fn absences(&self, own: &Standing<'_>) -> impl Iterator<Item = usize> {
        let present: BTreeSet<_> =
            own.meetings.iter().map(|game| game.play.round_number()).collect();
        self.rounds.iter().copied().filter(move |&round| !present.contains(&Some(round)))
    }

    /// For the opponents, each round without a pairing after a player has left is a draw (16.3).
    fn adjusted_points(&self, own: &Standing<'_>) -> u64 {
        if self.rules == TiebreakRules::Plain {
            return own.points;
        }
        let rounds = own.meetings.iter().filter(|game| !is_voluntary(game, own.player));
        let last = rounds.filter_map(|game| game.play.round_number()).max();
        let worth = |(game, score): (&Encounter, u64)| {
            if game.is_bye() && game.play.round_number() > last { 1 } else { score }
        };
        let late_absences = self.absences(own).filter(|&round| Some(round) > last);
        own.scores().map(worth).sum::<u64>() + late_absences.count() as u64
    }

    fn parts(&self, own: &Standing<'_>) -> Vec<Part> {
        let against = |other: usize| self.adjusted_points[other];
        let real =
            |other, score| Part { opponent_points: against(other), score, is_voluntary: false };
        if self.rules == TiebreakRules::Plain {
            return own.results().map(|(_, other, score)| real(other, score)).collect();
        }
        // An unplayed round is a game against a dummy who has the player's own points (16.4).
        let dummy = |opponent: Option<usize>, score, is_voluntary| {
            let limit = match self.rules {
                TiebreakRules::Fide2026 => opponent.map_or(self.rounds.len() as u64, against),
                _ => u64::MAX,
            };
            Part { opponent_points: own.points.min(limit), score, is_voluntary }
        };
        let paired =
            own.scores().map(|(game, score)| match game.players[!game.side_of(own.player)] {
                Some(other) if game.is_played() => real(other, score),
                other => dummy(other, score, is_voluntary(game, own.player)),
            });
        paired.chain(self.absences(own).map(|_| dummy(None, 0, true))).collect()
    }

    fn buchholz(part: &Part) -> u64 {
        part.opponent_points
    }

    fn berger(part: &Part) -> u64 {
        part.opponent_points * part.score
    }

    /// Without the `low` least parts and the `high` greatest.
    fn sum(&self, own: &Standing<'_>, value: fn(&Part) -> u64, low: usize, high: usize) -> u64 {
        let mut parts = self.parts(own);
        parts.sort_unstable_by_key(|part| (part.opponent_points, value(part)));
        for _ in 0..low.min(parts.len()) {
            // A round that the player chose to miss goes first, unless that would be a gain (16.5).
            let missed = parts.iter().position(|part| part.is_voluntary);
            parts.remove(missed.filter(|&at| value(&parts[at]) >= value(&parts[0])).unwrap_or(0));
        }
        parts.iter().rev().skip(high).map(value).sum()
    }
}

fn is_voluntary(game: &Encounter, player: usize) -> bool {
    !game.is_played() && game.play.score(game.side_of(player)).is_some_and(|score| score < 2)
}

/// A half is rounded up.
fn rounded_mean(sum: u64, count: usize) -> Option<u64> {
    (2 * sum + count as u64).checked_div(2 * count as u64)
}
