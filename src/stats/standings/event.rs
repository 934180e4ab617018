//! The games of one event, as far as its table needs them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use shakmaty::{ByColor, Color};

use crate::model::Outcome;
use crate::model::message::AbnormalEnd;
use crate::read::date::Date;

/// One game as a worker has read it.
pub struct EventEntry {
    /// Of the players, or of their teams. A side has none in a bye.
    pub names: ByColor<Option<Arc<str>>>,
    pub ratings: ByColor<Option<u32>>,
    pub date: Option<Date>,
    pub has_two_points: bool,
    pub play: GameResult,
}

pub struct GameResult {
    pub round: Arc<str>,
    pub outcome: Option<Outcome>,
    /// Decided without a move.
    pub is_forfeit: bool,
    pub has_moves: bool,
    /// A hash of the position from which it was played.
    pub start: u32,
    pub abnormal_end: Option<(AbnormalEnd, Color)>,
}

/// A game, or a match of two teams.
pub struct Encounter {
    /// Indexes into the event's names.
    pub players: ByColor<Option<usize>>,
    pub ratings: ByColor<Option<u32>>,
    pub play: GameResult,
    pub date: Option<Date>,
    pub boards: Option<Box<Boards>>,
}

/// The games of a match of two teams.
#[derive(Default)]
pub struct Boards {
    pub games: u64,
    pub unfinished: u64,
    /// In halves of a win.
    pub points: ByColor<u64>,
}

#[derive(Default)]
pub struct Tournament {
    pub name: String,
    pub section: Option<String>,
    pub names: Vec<Arc<str>>,
    pub meetings: Vec<Encounter>,
    pub dates: Option<[Date; 2]>,
    pub has_two_points: bool,
    pub repeated: u64,
    /// Games without two different names.
    pub left_out: u64,
    pub invalid: u64,
    pub is_of_teams: bool,
    indexes: HashMap<Arc<str>, usize>,
}

/// The games of all events, in little room. A `Tournament` is made of one event at a time.
#[derive(Default)]
pub struct Events {
    /// In the order of their first games.
    pub list: Vec<EventGames>,
    indexes: HashMap<EventName, usize>,
    /// Names and rounds, which come again and again.
    texts: HashSet<Arc<str>>,
}

/// The Event and Section tags.
pub type EventName = (String, Option<String>);

pub struct EventGames {
    pub name: EventName,
    pub repeated: u64,
    /// Games without two different names.
    pub left_out: u64,
    pub invalid: u64,
    entries: Vec<EventEntry>,
}

impl Events {
    /// Returns the event's place in the list.
    pub fn add(&mut self, name: EventName, mut entry: EventEntry) -> usize {
        for text in entry.names.iter_mut().flatten().chain([&mut entry.play.round]) {
            match self.texts.get(text) {
                Some(known) => *text = known.clone(),
                None => _ = self.texts.insert(text.clone()),
            }
        }
        let index = *self.indexes.entry(name).or_insert_with_key(|name| {
            self.list.push(EventGames {
                name: name.clone(),
                repeated: 0,
                left_out: 0,
                invalid: 0,
                entries: Vec::new(),
            });
            self.list.len() - 1
        });
        self.list[index].entries.push(entry);
        index
    }
}

impl EventGames {
    /// The two players, if it is a match.
    pub fn opponents(&self) -> Option<[&str; 2]> {
        let mut names = self.entries.iter().flat_map(|entry| entry.names.iter().flatten());
        let first = names.next()?;
        let second = names.find(|name| *name != first)?;
        names.all(|name| name == first || name == second).then_some([first, second])
    }
}

impl From<EventGames> for Tournament {
    fn from(
        EventGames { name: (name, section), repeated, left_out, invalid, entries }: EventGames,
    ) -> Self {
        let mut event = Self { name, section, repeated, left_out, invalid, ..Self::default() };
        entries.into_iter().for_each(|entry| event.add(entry));
        event
    }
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

    /// Whether two players sat down and reached a result.
    pub fn is_played(&self) -> bool {
        !self.is_bye() && !self.play.is_forfeit && self.play.outcome.is_some()
    }

    /// The games that it stands for, and those of them that have no result.
    fn counts(&self) -> (u64, u64) {
        let own = (1, self.play.outcome.is_none().into());
        self.boards.as_ref().map_or(own, |boards| (boards.games, boards.unfinished))
    }
}

impl Tournament {
    fn add(&mut self, entry: EventEntry) {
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
        self.meetings.push(Encounter {
            players,
            ratings: entry.ratings,
            play: entry.play,
            date: entry.date,
            boards: None,
        });
    }

    /// Those with two players and a result.
    pub fn games(&self) -> u64 {
        let games = self.meetings.iter().filter(|game| !game.is_bye()).map(Encounter::counts);
        games.map(|(all, unfinished)| all - unfinished).sum()
    }

    /// Byes too.
    pub fn finished(&self) -> u64 {
        self.meetings.iter().map(|game| game.counts().0).sum::<u64>() - self.unfinished()
    }

    pub fn unfinished(&self) -> u64 {
        self.meetings.iter().map(|game| game.counts().1).sum()
    }

    /// The games that count as played although they have no moves, where others have some.
    pub fn games_without_moves(&self) -> u64 {
        let played = || self.meetings.iter().filter(|game| game.is_played());
        let empty =
            played().filter(|game| !game.play.has_moves && game.play.abnormal_end.is_none());
        if played().any(|game| game.play.has_moves) { empty.count() as u64 } else { 0 }
    }

    /// The rounds that have games, if every game names one.
    pub fn rounds(&self) -> Option<BTreeSet<usize>> {
        // A Round in the hundreds numbers a game or a year.
        let round = |game: &Encounter| game.play.round_number().filter(|&round| round < 100);
        self.meetings.iter().map(round).collect()
    }

    /// What a half of a win is worth in the table.
    pub fn half(&self) -> f64 {
        if self.is_of_teams { 1.0 } else { self.half_of_game() }
    }

    /// The same on one board.
    pub fn half_of_game(&self) -> f64 {
        if self.has_two_points { 1.0 } else { 0.5 }
    }
}
