//! Asks a job's conditions of each game.

use std::sync::Arc;

use crate::api::Condition;
use crate::field::{Cost, PlayerQuery, Plies, Selector};
use crate::model::Caveat;
use crate::run::Record;
use crate::select::{Expression, FieldDefinitions, Scope};

/// Conditions that must all hold, the cheapest first.
pub struct Selection {
    tests: Vec<(Cost, Expression)>,
    player: Option<Arc<PlayerQuery>>,
    /// The first test that looks through the moves, and the first that reads a field of a player or a repertoire.
    first_search: Option<usize>,
    first_view: Option<usize>,
}

impl Selection {
    pub fn new(conditions: Vec<Condition>, definitions: &FieldDefinitions) -> Self {
        let parts = Condition::all(conditions).0.into_conjuncts();
        let mut tests: Vec<_> = parts.into_iter().map(|test| (test.cost(), test)).collect();
        // Guesses about a game whose tags pass are reported, even if it is only counted.
        tests.push((Cost::Variant, Expression::Truth(true)));
        let has_searching_field = definitions.searches_moves();
        tests.extend(has_searching_field.then_some((Cost::Replay, Expression::Truth(true))));
        tests.sort_by_key(|&(cost, _)| cost);
        let first_search = tests
            .iter()
            .position(|(_, test)| test.searches_moves())
            .or(has_searching_field.then_some(tests.len() - 1));
        let first_view = tests.iter().position(|(_, test)| {
            test.selectors().iter().any(|one| matches!(one, Selector::Defined(_)))
        });
        Self { first_search, first_view, tests, player: definitions.player.clone() }
    }

    pub fn tags(&self) -> Vec<Vec<String>> {
        self.tests.iter().flat_map(|(_, test)| test.tags()).collect()
    }

    /// Also counts the spellings of the player's name.
    pub fn holds(&self, record: &mut Record<'_>) -> bool {
        let failed = self.tests.iter().position(|(cost, test)| {
            !test.holds(Scope::of_game(&Plies::new(&record.subject(*cost))))
        });
        let (holds, was_asked) = (failed.is_none(), |test: Option<usize>| {
            test.is_some_and(|test| failed.is_none_or(|failed| failed >= test))
        });
        record.tally.note(
            Caveat::SearchedInPart,
            was_asked(self.first_search) && !record.judge.replay.is_complete,
        );
        if let Some(player) = self.player.as_ref().filter(|_| holds || was_asked(self.first_view)) {
            let subject = record.subject(Cost::Variant);
            let side = player.side(&subject);
            let own =
                player.matches(&subject).filter(|(own, _)| side.is_none_or(|side| side == *own));
            let mut names: Vec<_> = own.map(|(_, name)| name.into_owned()).collect();
            record.tally.note(Caveat::BothPlayers, names.len() > 1);
            names.dedup();
            names
                .into_iter()
                .filter(|_| holds)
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
