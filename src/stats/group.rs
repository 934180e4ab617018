//! The sums for one player, opening or year, and the figures that follow from them.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::model::Outcome;

/// Defines a struct of sums that can be added field by field.
macro_rules! sums {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $kind:ty,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $kind,)+
        }

        impl Sum for $name {
            fn plus(self, other: Self) -> Self {
                Self { $($field: self.$field.plus(other.$field),)+ }
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = self.plus(other);
            }
        }
    };
}

trait Sum {
    fn plus(self, other: Self) -> Self;
}

impl Sum for u64 {
    fn plus(self, other: Self) -> Self {
        // Saved files may hold any number.
        self.saturating_add(other)
    }
}

sums! {
    /// Finished games, from one side's point of view.
    Score {
        wins: u64,
        draws: u64,
        losses: u64,
        /// Half points that an arbiter gave to this side alone.
        #[serde(default, skip_serializing_if = "is_zero")]
        halves: u64,
    }
}

sums! {
    /// Counted per player: a game in which both clocks are known counts twice.
    Clocks {
        /// Sides whose clock is known after at least one move.
        sides: u64,
        /// Of those, the ones whose clock fell below a tenth of its start.
        in_time_trouble: u64,
        moves: u64,
        milliseconds: u64,
    }
}

sums! {
    /// Sides of games that are evaluated throughout or, in a group of moves, the moves that can be judged.
    Quality {
        evaluated: u64,
        /// Both in hundredths, so that they add up exactly.
        accuracy: u64,
        loss: u64,
        inaccuracies: u64,
        mistakes: u64,
        blunders: u64,
    }
}

sums! {
    /// For a player, all is from that player's side; for any other group, from White's.
    Group {
        games: u64,
        plies: u64,
        as_white: Score,
        as_black: Score,
        /// Against opponents whose rating is known.
        rated: Score,
        opponent_ratings: u64,
        clocks: Clocks,
        #[serde(default, skip_serializing_if = "Quality::is_empty")]
        quality: Quality,
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

impl Score {
    /// One game, from the point of view of `side`.
    pub fn of_game(result: Outcome, side: Color) -> Self {
        let points = result.half_points(side);
        Self {
            wins: (points == 2).into(),
            draws: (result == Outcome::Draw).into(),
            losses: (points == 0).into(),
            halves: (points == 1 && result != Outcome::Draw).into(),
        }
    }

    pub fn games(self) -> u64 {
        self.wins.plus(self.draws).plus(self.losses).plus(self.halves)
    }

    pub fn percent(self) -> Option<f64> {
        ratio(
            100.0 * self.wins as f64 + 50.0 * self.draws.plus(self.halves) as f64,
            self.games() as f64,
        )
    }
}

impl Clocks {
    pub fn is_known(self) -> bool {
        self.sides > 0 || self.moves > 0
    }

    pub fn seconds_per_move(self) -> Option<f64> {
        ratio(self.milliseconds as f64 / 1000.0, self.moves as f64)
    }

    pub fn time_trouble_percent(self) -> Option<f64> {
        ratio(100.0 * self.in_time_trouble as f64, self.sides as f64)
    }
}

impl Quality {
    pub fn new(accuracy: f64, loss: f64, [inaccuracies, mistakes, blunders]: [u64; 3]) -> Self {
        let [accuracy, loss] = [accuracy, loss].map(|figure| (100.0 * figure).round() as u64);
        Self { evaluated: 1, accuracy, loss, inaccuracies, mistakes, blunders }
    }

    pub fn is_empty(&self) -> bool {
        self.evaluated == 0
    }

    /// Of one of its sums.
    pub fn mean(self, sum: u64) -> Option<f64> {
        ratio(sum as f64, self.evaluated as f64)
    }
}

impl Group {
    pub fn score(&self) -> Score {
        self.as_white.plus(self.as_black)
    }

    pub fn average_plies(&self) -> Option<f64> {
        ratio(self.plies as f64, self.games as f64)
    }

    /// The linear rule: the opponents' mean, and 400 for each win over the losses per game.
    pub fn performance(&self) -> Option<f64> {
        let lead = self.rated.wins as f64 - self.rated.losses as f64;
        ratio(self.opponent_ratings as f64 + 400.0 * lead, self.rated.games() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_of_four_against_2000_perform_at_2200() {
        let rated = Score { wins: 2, draws: 2, ..Score::default() };
        let group = Group { rated, opponent_ratings: 8000, ..Group::default() };
        assert_eq!((group.performance(), rated.percent()), (Some(2200.0), Some(75.0)));
        assert_eq!(Group::default().performance(), None);
    }
}
