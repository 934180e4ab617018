//! Plays ahead without reporting, from any ply: to choose among readings, or to try one out.

use super::move_reader::MoveReader;
use crate::model::{Game, Kind};
use crate::rules::{Fit, Rules};

/// How many positions may be followed side by side.
const MAX_BRANCHES: usize = 64;

/// A position, and the token from which its line of play goes on.
pub type TrialBranch<P> = (P, usize);

/// What the word at a token could mean in a position.
pub type WordReader<'a, R> = &'a dyn Fn(&<R as Rules>::Position, usize) -> Fit<<R as Rules>::Move>;

pub struct TrialSearch<'a, R: Rules> {
    /// It takes the place of the rules' own reading.
    pub reader: Option<WordReader<'a, R>>,
    rules: &'a R,
    game: Game<'a>,
    /// The tokens that may yet be spent on choosing, which keeps the time linear.
    budget: usize,
}

impl<'a, R: MoveReader> TrialSearch<'a, R> {
    pub const fn new(rules: &'a R, game: Game<'a>) -> Self {
        Self::with_budget(rules, game, 10_000 + 8 * game.parsed.tokens.len())
    }

    pub const fn with_budget(rules: &'a R, game: Game<'a>, budget: usize) -> Self {
        Self { reader: None, rules, game, budget }
    }

    #[inline]
    fn resolve(&self, position: &R::Position, token: usize) -> (Fit<R::Move>, usize) {
        match self.reader {
            Some(reader) => (reader(position, token), token),
            None => self.rules.resolve(position, self.game, token),
        }
    }

    pub const fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// The index of the one reading that the following moves allow.
    pub fn survivor(
        &mut self,
        readings: impl Iterator<Item = TrialBranch<R::Position>>,
    ) -> Option<usize> {
        let mut branches: Vec<_> = readings.take(MAX_BRANCHES + 1).enumerate().collect();
        while branches.len() <= MAX_BRANCHES {
            let first = branches.first()?.0;
            if branches.iter().all(|&(reading, _)| reading == first) {
                return Some(first);
            }
            for (reading, (position, from)) in std::mem::take(&mut branches) {
                let next = self.next_turn(from).filter(|_| self.budget > 0);
                let cost = next.map_or(self.game.tokens.len() / 64, |next| next - from) + 1;
                self.budget = self.budget.saturating_sub(cost);
                let (moves, last) = match self.resolve(&position, next?) {
                    (Fit::One(played), last) => (vec![played], last),
                    (Fit::Several { candidates, .. }, last) => (candidates, last),
                    (Fit::None, _) => continue,
                };
                let onward = branches_after(self.rules, &position, &moves, last);
                branches.extend(onward.take(MAX_BRANCHES + 1).map(|branch| (reading, branch)));
            }
        }
        None
    }

    /// The move that is meant at `token`, and its last token.
    #[inline]
    pub fn meaning(&mut self, position: &R::Position, token: usize) -> Option<(R::Move, usize)> {
        match self.resolve(position, token) {
            (Fit::One(played), last) => Some((played, last)),
            (Fit::Several { candidates, literal }, last) => {
                let chosen = self.survivor(branches_after(self.rules, position, &candidates, last));
                Some((chosen.map(|index| candidates[index]).or(literal)?, last))
            }
            (Fit::None, _) => None,
        }
    }

    /// How far a line of play is legal, up to `limit` plies.
    pub fn trial(
        &mut self,
        (mut position, mut from): TrialBranch<R::Position>,
        limit: u32,
    ) -> Trial {
        let mut plies = 0;
        while let Some(index) = self.next_turn(from).filter(|_| plies < limit) {
            let (token, stopped) = (self.game.tokens[index], Trial { is_legal: false, plies });
            from = index + 1;
            if token.kind == Kind::SetUp {
                let Ok(next) = self.rules.set_up(&position, self.game, token.span) else {
                    return stopped;
                };
                position = next;
            } else if token.kind != Kind::UnknownMove {
                let Some((played, last)) = self.meaning(&position, index) else { return stopped };
                self.rules.play(&mut position, played);
                (from, plies) = (last + 1, plies + 1);
            }
        }
        Trial { is_legal: true, plies }
    }

    /// The next move or set-up in the line of play that `from` is in.
    fn next_turn(&self, from: usize) -> Option<usize> {
        let mut line = self.game.line_from(from);
        line.find(|(_, token)| token.kind.is_move() || token.kind == Kind::SetUp)
            .map(|(index, _)| index)
    }
}

fn branches_after<R: MoveReader>(
    rules: &R,
    position: &R::Position,
    moves: &[R::Move],
    last: usize,
) -> impl Iterator<Item = TrialBranch<R::Position>> {
    moves.iter().map(move |&played| {
        let mut next = position.clone();
        rules.play(&mut next, played);
        (next, last + 1)
    })
}

/// How well a reading explains a main line. The better trial compares greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    /// Whether no illegal move was met.
    pub is_legal: bool,
    pub plies: u32,
}

/// Tries a game's main line from its start.
pub fn trial<R: MoveReader>(rules: &R, start: R::Position, game: Game<'_>, limit: u32) -> Trial {
    TrialSearch::new(rules, game).trial((start, 0), limit)
}

/// The first of the items with the greatest score.
pub fn first_best<T, S: Ord>(
    items: impl IntoIterator<Item = T>,
    score: impl Fn(&T) -> S,
) -> Option<T> {
    items.into_iter().min_by_key(|item| std::cmp::Reverse(score(item)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Findings, Language};
    use crate::read::Reader;
    use crate::rules::Variant;
    use crate::rules::chess::{Chess, start};

    #[test]
    fn a_search_from_any_ply_finds_the_only_move_that_the_rest_allows() {
        let (rules, mut reader) = (Chess { language: Language::English }, Reader::small());
        let game = reader.read("1. e4 Zz9 2. exd5 Qxd5 3. Nc3 *", 0, &mut Findings::default());
        let (mut search, mut position) = (
            TrialSearch::new(&rules, game),
            start::initial(Variant::Chess, start::Castling::Usual),
        );
        position.play(search.meaning(&position, 1).unwrap().0);

        let legal = rules.legal_moves(&position);
        let chosen = search.survivor(branches_after(&rules, &position, &legal, 2)).unwrap();
        assert_eq!(position.spelled(legal[chosen], crate::rules::chess::Style::SAN), "d5");
        position.play(legal[chosen]);
        assert_eq!(search.trial((position, 3), u32::MAX), Trial { is_legal: true, plies: 3 });
    }
}
