//! The games of one event, as far as its table needs them.

use std::collections::HashMap;

use shakmaty::{ByColor, Color};

use crate::model::Outcome;
use crate::model::message::AbnormalEnd;
use crate::read::date::Date;

/// One game as a worker has read it.
pub struct EventEntry {
    /// A side has none in a bye.
    pub names: ByColor<Option<String>>,
    pub ratings: ByColor<Option<u32>>,
    pub date: Option<Date>,
    pub has_two_points: bool,
    pub play: GameResult,
}

pub struct GameResult {
    pub round: Box<str>,
    pub outcome: Option<Outcome>,
    /// Decided without a move.
    pub is_forfeit: bool,
    pub abnormal_end: Option<(AbnormalEnd, Color)>,
}

pub struct Encounter {
    /// Indexes into the event's names.
    pub players: ByColor<Option<usize>>,
    pub ratings: ByColor<Option<u32>>,
    pub play: GameResult,
}

#[derive(Default)]
pub struct Tournament {
    pub name: String,
    pub section: Option<String>,
    pub names: Vec<String>,
    pub meetings: Vec<Encounter>,
    pub dates: Option<[Date; 2]>,
    pub has_two_points: bool,
    pub repeated: u64,
    indexes: HashMap<String, usize>,
}

impl GameResult {
    /// In halves of a win.
    pub fn score(&self, side: Color) -> Option<u64> {
        Some(self.outcome?.half_points(side))
    }

    /// `3` of `3.12`, where the rest is a board.
    pub fn round_number(&self) -> Option<usize> {
        self.round.split('.').next()?.parse().ok()
    }
}

impl Encounter {
    pub fn side_of(&self, player: usize) -> Color {
        Color::from_white(self.players.white == Some(player))
    }

    pub fn is_bye(&self) -> bool {
        self.players.iter().any(Option::is_none)
    }
}

impl Tournament {
    pub fn new(name: String, section: Option<String>) -> Self {
        Self { name, section, ..Self::default() }
    }

    pub fn add(&mut self, entry: EventEntry) {
        let players = entry.names.map(|name| {
            let index = self.indexes.entry(name?).or_insert_with_key(|name| {
                self.names.push(name.clone());
                self.names.len() - 1
            });
            Some(*index)
        });
        if let Some(date) = entry.date {
            let [first, last] = self.dates.get_or_insert([date; 2]);
            *first = std::cmp::min_by_key(*first, date, |date| date.latest());
            *last = std::cmp::max_by_key(*last, date, |date| date.earliest());
        }
        self.has_two_points |= entry.has_two_points;
        self.meetings.push(Encounter { players, ratings: entry.ratings, play: entry.play });
    }

    /// Those with two players and a result.
    pub fn games(&self) -> usize {
        self.meetings.iter().filter(|game| !game.is_bye() && game.play.outcome.is_some()).count()
    }

    pub fn unfinished(&self) -> usize {
        self.meetings.iter().filter(|game| game.play.outcome.is_none()).count()
    }

    /// What a half of a win is worth.
    pub fn half(&self) -> f64 {
        if self.has_two_points { 1.0 } else { 0.5 }
    }
}
