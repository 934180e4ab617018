//! Asks a job's conditions of each game.

use std::sync::Arc;

use crate::api::Condition;
use crate::field::{Cost, PlayerQuery, Plies};
use crate::model::Caveat;
use crate::run::Record;
use crate::select::{Expression, FieldDefinitions, Scope};

/// Conditions that must all hold, the cheapest first.
pub struct Selection {
    tests: Vec<(Cost, Expression)>,
    player: Option<Arc<PlayerQuery>>,
}

impl Selection {
    pub fn new(conditions: Vec<Condition>, definitions: &FieldDefinitions) -> Self {
        let parts = Condition::all(conditions).0.into_conjuncts();
        let mut tests: Vec<_> = parts.into_iter().map(|test| (test.cost(), test)).collect();
        // Guesses about a game whose tags pass are reported, even if it is only counted.
        tests.push((Cost::Variant, Expression::Truth(true)));
        tests.sort_by_key(|&(cost, _)| cost);
        Self { tests, player: definitions.player.clone() }
    }

    pub fn tags(&self) -> Vec<Vec<String>> {
        self.tests.iter().flat_map(|(_, test)| test.tags()).collect()
    }

    /// Also counts the spellings of the player's name.
    pub fn holds(&self, record: &mut Record<'_>) -> bool {
        let holds = self
            .tests
            .iter()
            .all(|(cost, test)| test.holds(Scope::of_game(&Plies::new(&record.subject(*cost)))));
        if let Some(player) = self.player.as_ref().filter(|_| holds) {
            let subject = record.subject(Cost::Variant);
            let side = player.side(&subject);
            let own =
                player.matches(&subject).filter(|(own, _)| side.is_none_or(|side| side == *own));
            let mut names: Vec<_> = own.map(|(_, name)| name.into_owned()).collect();
            record.tally.note(Caveat::BothPlayers, names.len() > 1);
            names.dedup();
            names
                .into_iter()
                .for_each(|name| *record.tally.spellings.entry(name).or_default() += 1);
        }
        holds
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
