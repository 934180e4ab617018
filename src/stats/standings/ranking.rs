//! Points and ranks.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

use shakmaty::Color;

use super::event::{Encounter, Tournament};
use super::ratings::Rating;
use super::tiebreak::{Tiebreak, TiebreakRules, Tiebreaker};
use super::{MatchElo, RatingList, Sprt, TournamentSystem, direct};
use crate::field::{NameQuery, fold};
use crate::model::message::{AbnormalEnd, OverLimit};
use crate::stats::{Group, Score};

/// What the user has chosen. The rest follows from each event.
#[derive(Default)]
pub struct Method {
    pub tiebreaks: Vec<Tiebreak>,
    pub rules: Option<TiebreakRules>,
    pub system: Option<TournamentSystem>,
    pub unrated: Option<u32>,
    pub is_of_teams: bool,
    pub has_ratings: bool,
    pub side: Option<String>,
    pub sprt: Option<Sprt>,
}

/// Points are in halves of a win.
#[derive(Default)]
pub struct Standing<'a> {
    pub player: usize,
    pub rank: usize,
    pub rating: Option<u32>,
    /// Unfinished ones and byes too.
    pub meetings: Vec<&'a Encounter>,
    pub points: u64,
    /// Of a team.
    pub game_points: u64,
    pub score: Score,
    pub byes: u64,
    pub forfeits: u64,
    pub sonneborn_berger: Option<f64>,
    pub buchholz: Option<f64>,
    /// A value for each of the ranking's tiebreaks.
    pub tiebreaks: Vec<Option<f64>>,
    pub crashes: u64,
    pub time_losses: u64,
    rated: Score,
    opponent_ratings: u64,
}

pub struct Ranking<'a> {
    pub event: &'a Tournament,
    pub system: TournamentSystem,
    /// Those that were applied. FIDE's need a Swiss with numbered rounds.
    pub rules: TiebreakRules,
    pub tiebreaks: Vec<Tiebreak>,
    /// The tiebreaks that had to be passed over, for lack of ratings or rounds.
    pub dropped: Vec<Tiebreak>,
    /// Best first.
    pub standings: Vec<Standing<'a>>,
    pub duel: Option<MatchElo<'a>>,
    pub ratings: Option<RatingList>,
}

impl Method {
    pub fn is_about_match(&self) -> bool {
        self.side.is_some() || self.sprt.is_some()
    }

    /// Replaces `side` with the name that it stands for. The closest way to match that finds any must find only one.
    pub fn settle_side(&mut self, names: &BTreeSet<&str>) -> bool {
        let Some(side) = self.side.take() else { return true };
        let side = side.as_str();
        let words = NameQuery::new(side, true);
        let ways: [&dyn Fn(&str) -> bool; 3] =
            [&|name| name == side, &|name| fold(name) == fold(side), &|name| words.matches(name)];
        let mut fits =
            ways.into_iter().map(|way| names.iter().filter(|name| way(name)).collect::<Vec<_>>());
        let Some(&[name]) = fits.find(|fit| !fit.is_empty()).as_deref() else { return false };
        self.side = Some((*name).to_owned());
        true
    }

    /// Whether the event has games of the player who is to be tested, but is no match.
    pub fn passes_over(&self, ranking: &Ranking<'_>) -> bool {
        let has_side = |side: &str| ranking.event.names.iter().any(|name| **name == *side);
        self.sprt.is_some() && ranking.duel.is_none() && self.side.as_deref().is_none_or(has_side)
    }

    fn tiebreaks(&self, system: TournamentSystem) -> Vec<Tiebreak> {
        use Tiebreak::*;
        match system {
            _ if !self.tiebreaks.is_empty() => self.tiebreaks.clone(),
            _ if self.is_of_teams => vec![GamePoints, SonnebornBerger],
            TournamentSystem::Match | TournamentSystem::Gauntlet => Vec::new(),
            TournamentSystem::RoundRobin => vec![SonnebornBerger, Wins],
            TournamentSystem::Swiss => vec![Buchholz, SonnebornBerger],
        }
    }
}

impl<'a> Standing<'a> {
    fn add(&mut self, meeting: &'a Encounter, side: Color) {
        self.meetings.push(meeting);
        self.rating = self.rating.or(meeting.ratings[side]);
        self.game_points += meeting.boards.as_ref().map_or(0, |boards| boards.points[side]);
        match meeting.play.abnormal_end {
            Some((AbnormalEnd::Time, own)) => self.time_losses += u64::from(own == side),
            Some((AbnormalEnd::Unterminated, _)) | None => {}
            Some((_, own)) => self.crashes += u64::from(own == side),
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
            self.rated += Score::of_game(result, side);
            self.opponent_ratings += u64::from(rating);
        }
    }

    /// Each game or bye that has a result, with the player's score.
    pub(super) fn scores(&self) -> impl Iterator<Item = (&'a Encounter, u64)> {
        let score = |game: &'a Encounter| Some((game, game.play.score(game.side_of(self.player))?));
        self.meetings.iter().copied().filter_map(score)
    }

    /// The same without byes, and with the opponent before the score.
    pub(super) fn results(&self) -> impl Iterator<Item = (&'a Encounter, usize, u64)> {
        self.scores().filter_map(|(game, score)| {
            Some((game, game.players[!game.side_of(self.player)]?, score))
        })
    }

    pub fn performance(&self) -> Option<i64> {
        let group = Group {
            rated: self.rated,
            opponent_ratings: self.opponent_ratings,
            ..Group::default()
        };
        group.performance().map(|rating| rating.round() as i64)
    }
}

fn add_up(event: &Tournament) -> Vec<Standing<'_>> {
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
    standings
}

impl<'a> Ranking<'a> {
    pub fn new(event: &'a Tournament, method: &Method) -> Result<Self, OverLimit> {
        let system = TournamentSystem::of_event(event, method.system);
        let rules = match system == TournamentSystem::Swiss && event.rounds().is_some() {
            true => method.rules.unwrap_or(TiebreakRules::in_force(event)),
            false => TiebreakRules::Plain,
        };
        let is_rated = method.has_ratings || system == TournamentSystem::Gauntlet;
        let mut ranking = Self {
            event,
            system,
            rules,
            tiebreaks: method.tiebreaks(system),
            dropped: Vec::new(),
            standings: add_up(event),
            duel: None,
            ratings: is_rated.then(|| RatingList::new(event)).transpose()?,
        };
        ranking.work_out_tiebreaks(method.unrated);
        ranking.rank();
        if system == TournamentSystem::Match && !event.is_of_teams {
            let named = event.names.iter().position(|name| Some(&**name) == method.side.as_deref());
            let sprt = method.sprt.filter(|_| named.is_some() || method.side.is_none());
            ranking.duel =
                Some(MatchElo::new(event, named.unwrap_or(ranking.standings[0].player), sprt));
        }
        Ok(ranking)
    }

    fn work_out_tiebreaks(&mut self, unrated: Option<u32>) {
        let tiebreaker =
            Tiebreaker::new(self.event, &self.standings, self.system, self.rules, unrated);
        let is_dropped = |tiebreak: &Tiebreak| match tiebreak {
            Tiebreak::Progressive => self.event.rounds().is_none(),
            _ => tiebreak.needs_ratings() && !tiebreaker.has_ratings(),
        };
        self.dropped = self.tiebreaks.iter().copied().filter(is_dropped).collect();
        let values = |own| {
            let value = |tiebreak| tiebreaker.value(own, tiebreak);
            let chosen = self.tiebreaks.iter().copied().map(value).collect();
            (value(Tiebreak::Buchholz), value(Tiebreak::SonnebornBerger), chosen)
        };
        let values: Vec<_> = self.standings.iter().map(values).collect();
        for (own, values) in self.standings.iter_mut().zip(values) {
            (own.buchholz, own.sonneborn_berger, own.tiebreaks) = values;
        }
    }

    fn rank(&mut self) {
        let strengths = self.ratings.as_ref().filter(|_| self.system == TournamentSystem::Gauntlet);
        let merit = |own: &Standing<'_>| {
            Reverse(
                strengths
                    .map_or((0, own.points as i64), |list| list.players[own.player].strength()),
            )
        };
        self.standings.sort_unstable_by_key(|own| (merit(own), &self.event.names[own.player]));
        let (mut rank, counts_forfeits) = (1, self.system != TournamentSystem::Swiss);
        for level in self.standings.chunk_by_mut(|one, next| merit(one) == merit(next)) {
            break_ties(level, &self.tiebreaks, 0, counts_forfeits, &mut rank);
        }
    }

    pub fn rating(&self, own: &Standing<'_>) -> Option<&Rating> {
        self.ratings.as_ref().map(|list| &list.players[own.player])
    }

    /// In a Swiss where most have one game in a round.
    pub fn players_twice_in_a_round(&self) -> usize {
        if self.system != TournamentSystem::Swiss || self.event.rounds().is_none() {
            return 0;
        }
        let rounds = |own: &Standing<'_>| {
            own.meetings.iter().map(|game| game.play.round_number()).collect::<BTreeSet<_>>().len()
        };
        let count = self.standings.iter().filter(|own| rounds(own) < own.meetings.len()).count();
        if 2 * count > self.standings.len() { 0 } else { count }
    }

    /// FIDE's rules if they are due, but the Swiss lacks the round numbers.
    pub fn missed_rules(&self, method: &Method) -> Option<TiebreakRules> {
        let has_any_round =
            self.event.meetings.iter().any(|game| game.play.round_number().is_some());
        let due = method.rules.or(has_any_round.then(|| TiebreakRules::in_force(self.event)))?;
        (self.system == TournamentSystem::Swiss && due != self.rules).then_some(due)
    }

    /// How many players have fewer games than the event's system gives everyone.
    pub fn players_lacking_games(&self) -> usize {
        let rounds = self.event.meetings.iter().filter_map(|game| game.play.round_number());
        let least = match self.system {
            TournamentSystem::Match => 0,
            TournamentSystem::Gauntlet => return 0,
            TournamentSystem::RoundRobin => self.standings.len().saturating_sub(1),
            // A Round in the hundreds numbers a game or a year.
            TournamentSystem::Swiss => rounds.filter(|&round| round < 100).max().unwrap_or(0),
        };
        let is_due = |game: &&&Encounter| self.system == TournamentSystem::Swiss || !game.is_bye();
        let games = |own: &Standing<'_>| own.meetings.iter().filter(is_due).count();
        let due = match self.players_twice_in_a_round() {
            0 => self.standings.iter().map(games).fold(least, usize::max),
            _ => least,
        };
        self.standings.iter().filter(|own| games(own) < due).count()
    }
}

/// By the tiebreaks from `index` on.
fn break_ties(
    level: &mut [Standing<'_>],
    tiebreaks: &[Tiebreak],
    index: usize,
    counts_forfeits: bool,
    next_rank: &mut usize,
) {
    let Some(&tiebreak) = tiebreaks.get(index).filter(|_| level.len() > 1) else {
        level.iter_mut().for_each(|standing| standing.rank = *next_rank);
        return *next_rank += level.len();
    };
    if tiebreak == Tiebreak::Direct {
        let places = direct::places(level, counts_forfeits);
        if places.values().any(|&place| place > 1) {
            level
                .iter_mut()
                .for_each(|own| own.tiebreaks[index] = Some(places[&own.player] as f64));
        }
    }
    let order = |one: &Standing<'_>, next: &Standing<'_>| {
        let rising =
            one.tiebreaks[index].partial_cmp(&next.tiebreaks[index]).unwrap_or(Ordering::Equal);
        if tiebreak == Tiebreak::Direct { rising } else { rising.reverse() }
    };
    level.sort_by(order);
    for still_level in level.chunk_by_mut(|one, next| order(one, next).is_eq()) {
        break_ties(still_level, tiebreaks, index + 1, counts_forfeits, next_rank);
    }
}
