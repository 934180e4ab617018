//! Everything that `filter` can ask of a game. All tests must hold; a list is a choice.

use std::ops::RangeInclusive;

use shakmaty::Color;

use super::{EcoRange, Material, Opening, TagTest, Target, fold};
use crate::check::Judge;
use crate::model::{Ending, Game, Outcome, Termination, Variant, named_enum};
use crate::pipeline::Record;
use crate::read::date::{self, Date};
use crate::replay::Board;

named_enum! {
    /// A result to select.
    pub enum Wanted {
        White = "white",
        Black = "black",
        Draw = "draw",
        DoubleForfeit = "double-forfeit",
        Unfinished = "unfinished",
        Decisive = "decisive",
        Win = "win",
        Loss = "loss",
        First = "1-0",
        Second = "0-1",
        Halves = "1/2-1/2",
        FirstOfTwo = "2-0",
        SecondOfTwo = "0-2",
        OneEach = "1-1",
        Zeros = "0-0",
        Star = "*",
    }
}

/// Parts of names, already folded.
#[derive(Debug, Default)]
pub struct Players {
    pub either: Vec<String>,
    /// The side that one of `either` must have.
    pub side: Option<Color>,
    pub white: Vec<String>,
    pub black: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Criteria {
    pub players: Players,
    pub results: Vec<Wanted>,
    pub ratings: Option<RangeInclusive<u32>>,
    pub from: Option<Date>,
    pub until: Option<Date>,
    pub eco: Vec<EcoRange>,
    pub tags: Vec<TagTest>,
    pub variants: Vec<Variant>,
    pub plies: Option<RangeInclusive<usize>>,
    pub endings: Vec<Ending>,
    pub terminations: Vec<Termination>,
    pub openings: Vec<Opening>,
    pub positions: Vec<Target>,
    pub materials: Vec<Material>,
    pub validity: Option<bool>,
}

fn any_or_none<T>(choices: &[T], holds: impl FnMut(&T) -> bool) -> bool {
    choices.is_empty() || choices.iter().any(holds)
}

impl Criteria {
    /// Replays only a game whose tags pass, and only if a test needs the board.
    pub fn select(&self, record: &mut Record<'_>) -> bool {
        if !self.by_tags(record.game) {
            return false;
        }
        record.identify();
        if !self.by_identity(record.game, record.judge) {
            return false;
        }
        if self.needs_replay() {
            record.rule();
            return self.by_replay(record.game, record.judge);
        }
        true
    }

    /// The tags without which no game is selected. Of the names in one entry, any will do.
    pub fn needed_tags(&self) -> Vec<Vec<String>> {
        let implied: [(bool, &[&str]); 3] = [
            (!self.eco.is_empty(), &["ECO"]),
            (self.ratings.is_some(), &["WhiteElo", "WhiteRating", "P1Elo"]),
            (self.from.or(self.until).is_some(), &["Date", "UTCDate", "Data"]),
        ];
        let implied = implied.into_iter().filter(|&(is_asked, _)| is_asked);
        let implied = implied.map(|(_, names)| names.iter().map(|&name| name.to_owned()).collect());
        self.tags.iter().map(|test| vec![test.name().to_owned()]).chain(implied).collect()
    }

    fn needs_replay(&self) -> bool {
        let lists = [
            self.endings.len(),
            self.terminations.len(),
            self.openings.len(),
            self.positions.len(),
            self.materials.len(),
        ];
        self.plies.is_some() || self.validity.is_some() || lists != [0; 5]
    }

    fn by_tags(&self, game: Game<'_>) -> bool {
        let is_within = |date: Date| {
            self.from.is_none_or(|from| from.earliest() <= date.earliest())
                && self.until.is_none_or(|until| date.latest() <= until.latest())
        };
        (self.from.or(self.until).is_none() || date::of(game).is_some_and(is_within))
            && any_or_none(&self.eco, |range| range.holds(game))
            && self.tags.iter().all(|test| test.holds(game))
    }

    fn by_identity(&self, game: Game<'_>, judge: &Judge) -> bool {
        let (first_mover, result, players) =
            (judge.replay.first_mover, judge.verdict.result, &self.players);
        let is_named = |side, parts: &[String]| {
            let contains_part = |name: String| parts.iter().any(|part| name.contains(part));
            parts.is_empty()
                || game.player(side, first_mover).is_some_and(|name| contains_part(fold(&name)))
        };
        let is_rated_within = |range: &RangeInclusive<u32>| {
            Color::ALL.into_iter().all(|side| {
                game.rating(side, first_mover).is_some_and(|rating| range.contains(&rating))
            })
        };
        let is_players_game = |side: Color| {
            players.side.is_none_or(|wanted| wanted == side)
                && any_or_none(&self.results, |wanted| wanted.holds(result, side, first_mover))
                && is_named(side, &players.either)
        };
        any_or_none(&self.variants, |&variant| judge.replay.variant == Some(variant))
            && self.ratings.as_ref().is_none_or(is_rated_within)
            && is_named(Color::White, &players.white)
            && is_named(Color::Black, &players.black)
            && Color::ALL.into_iter().any(is_players_game)
    }

    fn by_replay(&self, game: Game<'_>, judge: &Judge) -> bool {
        let (replay, verdict) = (&judge.replay, &judge.verdict);
        let ever = |test: &dyn Fn(&Board) -> bool| {
            let mut found = replay.start.as_ref().is_some_and(test);
            replay.each_ply(game, |_, ply| found = found || test(ply.after));
            found
        };
        self.validity.is_none_or(|wanted| wanted == verdict.is_valid)
            && self.plies.as_ref().is_none_or(|range| range.contains(&replay.steps.len()))
            && any_or_none(&self.endings, |&ending| verdict.ending == Some(ending))
            && any_or_none(&self.terminations, |&termination| verdict.termination == termination)
            && any_or_none(&self.openings, |opening| opening.starts(replay))
            && any_or_none(&self.positions, |target| ever(&|board| target.stands_on(board)))
            && any_or_none(&self.materials, |material| ever(&|board| material.stands_on(board)))
    }
}

impl Wanted {
    /// `side` is that of the player who was asked for.
    fn holds(self, result: Option<Outcome>, side: Color, first_mover: Color) -> bool {
        let winner = result.and_then(Outcome::winner);
        match self {
            Self::White => result == Some(Outcome::White),
            Self::Black => result == Some(Outcome::Black),
            Self::First | Self::FirstOfTwo => winner == Some(first_mover),
            Self::Second | Self::SecondOfTwo => winner == Some(!first_mover),
            Self::Draw | Self::Halves | Self::OneEach => result == Some(Outcome::Draw),
            Self::DoubleForfeit | Self::Zeros => result == Some(Outcome::DoubleForfeit),
            Self::Unfinished | Self::Star => result.is_none(),
            Self::Decisive => winner.is_some(),
            Self::Win => winner == Some(side),
            Self::Loss => winner == Some(!side) || result == Some(Outcome::DoubleForfeit),
        }
    }
}
