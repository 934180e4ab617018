//! Asks a job's conditions of each game.

use crate::api::Condition;
use crate::field::Cost;
use crate::run::Record;
use crate::select::{Expression, Scope};

/// Conditions that must all hold, the cheapest first.
pub struct Selection {
    tests: Vec<(Cost, Expression)>,
    /// Whether moves and positions are looked for in variations too.
    pub in_variations: bool,
}

impl Selection {
    pub fn new(conditions: Vec<Condition>) -> Self {
        let parts = Condition::all(conditions).0.into_conjuncts();
        let mut tests: Vec<_> = parts.into_iter().map(|test| (test.cost(), test)).collect();
        // Guesses about a game whose tags pass are reported, even if it is only counted.
        tests.push((Cost::Variant, Expression::Truth(true)));
        tests.sort_by_key(|&(cost, _)| cost);
        Self { tests, in_variations: false }
    }

    pub fn tags(&self) -> Vec<Vec<String>> {
        self.tests.iter().flat_map(|(_, test)| test.tags()).collect()
    }

    pub fn holds(&self, record: &mut Record<'_>) -> bool {
        self.tests.iter().all(|(cost, test)| {
            test.holds(Scope::of_game(&record.subject(*cost), self.in_variations))
        })
    }
}

/// Separates the conditions on games from those on single moves.
pub fn by_unit(conditions: Vec<Condition>) -> (Vec<Condition>, Vec<Expression>) {
    let (mut of_game, mut of_move) = (Vec::new(), Vec::new());
    for test in Condition::all(conditions).0.into_conjuncts() {
        match test {
            Expression::OfMove(expression) => of_move.push(*expression),
            other => of_game.push(Condition(other)),
        }
    }
    (of_game, of_move)
}
