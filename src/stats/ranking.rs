//! Points, tiebreaks and ranks.

use std::cmp::Reverse;
use std::collections::HashSet;

use shakmaty::Color;

use super::event::{Encounter, Tournament};
use super::{Group, Score};
use crate::model::message::AbnormalEnd;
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
        Wins = "wins",
        Performance = "performance",
        /// The points scored against the others who are still level.
        Direct = "direct",
    }
}

named_enum! {
    pub enum System {
        Match = "match",
        RoundRobin = "round-robin",
        Swiss = "swiss",
    }
}

/// Points are in halves of a win, and Sonneborn-Berger in quarters.
#[derive(Default)]
pub struct Standing<'a> {
    pub player: usize,
    pub rank: usize,
    pub rating: Option<u32>,
    /// Unfinished ones and byes too.
    pub meetings: Vec<&'a Encounter>,
    pub points: u64,
    pub score: Score,
    pub byes: u64,
    pub forfeits: u64,
    pub sonneborn_berger: u64,
    pub buchholz: u64,
    pub crashes: u64,
    pub time_losses: u64,
    rated: Group,
}

pub struct Ranking<'a> {
    pub event: &'a Tournament,
    pub system: System,
    pub tiebreaks: Vec<Tiebreak>,
    /// Best first.
    pub standings: Vec<Standing<'a>>,
}

impl<'a> Standing<'a> {
    fn add(&mut self, meeting: &'a Encounter, side: Color) {
        self.meetings.push(meeting);
        self.rating = self.rating.or(meeting.ratings[side]);
        match meeting.play.abnormal_end {
            Some((AbnormalEnd::Time, own)) => self.time_losses += u64::from(own == side),
            Some((_, own)) => self.crashes += u64::from(own == side),
            None => {}
        }
        let Some(result) = meeting.play.outcome else { return };
        self.points += result.half_points(side);
        if meeting.is_bye() {
            return self.byes += 1;
        }
        self.score += Score::of_game(result, side);
        if meeting.play.is_forfeit {
            self.forfeits += 1;
        } else if let Some(rating) = meeting.ratings[!side] {
            self.rated.rated += Score::of_game(result, side);
            self.rated.opponent_ratings += u64::from(rating);
        }
    }

    /// The opponent and the score of each game that has both.
    fn results(&self) -> impl Iterator<Item = (usize, u64)> {
        self.meetings.iter().filter_map(|meeting| {
            let side = meeting.side_of(self.player);
            meeting.players[!side].zip(meeting.play.score(side))
        })
    }

    pub fn performance(&self) -> Option<i64> {
        self.rated.performance().map(|rating| rating.round() as i64)
    }

    fn value(&self, tiebreak: Tiebreak, level: &HashSet<usize>) -> i64 {
        match tiebreak {
            Tiebreak::SonnebornBerger => self.sonneborn_berger as i64,
            Tiebreak::Buchholz => self.buchholz as i64,
            Tiebreak::Wins => self.score.wins as i64,
            Tiebreak::Performance => self.performance().unwrap_or(i64::MIN),
            Tiebreak::Direct => {
                let own = self.results().filter(|(opponent, _)| level.contains(opponent));
                own.map(|(_, halves)| halves as i64).sum()
            }
        }
    }
}

impl<'a> Ranking<'a> {
    /// Without `tiebreaks`, those that are usual for the event's system apply.
    pub fn new(event: &'a Tournament, tiebreaks: &[Tiebreak]) -> Self {
        let players = 0..event.names.len();
        let mut standings: Vec<_> =
            players.map(|player| Standing { player, ..Standing::default() }).collect();
        for meeting in &event.meetings {
            for side in Color::ALL {
                if let Some(player) = meeting.players[side] {
                    standings[player].add(meeting, side);
                }
            }
        }
        let points: Vec<_> = standings.iter().map(|standing| standing.points).collect();
        for own in &mut standings {
            own.buchholz = own.results().map(|(other, _)| points[other]).sum();
            own.sonneborn_berger = own.results().map(|(other, score)| score * points[other]).sum();
        }
        let system = System::from_event(event);
        let tiebreaks = match (tiebreaks, system) {
            ([], System::Match) => Vec::new(),
            ([], System::RoundRobin) => vec![Tiebreak::SonnebornBerger, Tiebreak::Wins],
            ([], System::Swiss) => vec![Tiebreak::Buchholz, Tiebreak::SonnebornBerger],
            (chosen, _) => chosen.to_vec(),
        };
        standings.sort_by_key(|own| (Reverse(own.points), &event.names[own.player]));
        let mut rank = 1;
        for level in standings.chunk_by_mut(|one, next| one.points == next.points) {
            break_ties(level, &tiebreaks, &mut rank);
        }
        Self { event, system, tiebreaks, standings }
    }
}

impl Ranking<'_> {
    /// How many players have fewer games than the event's system gives everyone.
    pub fn players_lacking_games(&self) -> usize {
        let rounds: HashSet<_> =
            self.event.meetings.iter().filter_map(|game| game.play.round_number()).collect();
        let least = match self.system {
            System::Match => 0,
            System::RoundRobin => self.standings.len().saturating_sub(1),
            // A Round in the hundreds numbers a game or a year.
            System::Swiss => rounds.into_iter().filter(|&round| round < 100).max().unwrap_or(0),
        };
        let games = |own: &Standing<'_>| {
            own.meetings
                .iter()
                .filter(|game| self.system == System::Swiss || !game.is_bye())
                .count()
        };
        let due = self.standings.iter().map(games).fold(least, usize::max);
        self.standings.iter().filter(|own| games(own) < due).count()
    }
}

fn break_ties(level: &mut [Standing<'_>], tiebreaks: &[Tiebreak], next_rank: &mut usize) {
    let Some((&tiebreak, later)) = tiebreaks.split_first().filter(|_| level.len() > 1) else {
        level.iter_mut().for_each(|standing| standing.rank = *next_rank);
        return *next_rank += level.len();
    };
    let players = level.iter().map(|standing| standing.player).collect();
    let value = |standing: &Standing<'_>| standing.value(tiebreak, &players);
    level.sort_by_cached_key(|standing| Reverse(value(standing)));
    for still_level in level.chunk_by_mut(|one, next| value(one) == value(next)) {
        break_ties(still_level, later, next_rank);
    }
}

impl System {
    /// A round robin may lack a fifth of its pairings, since archives lose games.
    fn from_event(event: &Tournament) -> Self {
        let pairs = event.meetings.iter().filter_map(|meeting| {
            let (white, black) = meeting.players.white.zip(meeting.players.black)?;
            Some((white.min(black), white.max(black)))
        });
        let (met, players) = (pairs.collect::<HashSet<_>>().len(), event.names.len());
        match players {
            2 if met == 1 => Self::Match,
            _ if 10 * met >= 4 * players * players.saturating_sub(1) => Self::RoundRobin,
            _ => Self::Swiss,
        }
    }
}
