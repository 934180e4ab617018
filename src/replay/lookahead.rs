//! Plays ahead without reporting: to settle a short move, or to try out a reading of a game.

use crate::model::{Game, Kind, Resolution, Rules};

/// How many positions may be followed side by side.
const MAX_BRANCHES: usize = 64;

/// The tokens that one game may spend on settling its moves, which keeps the time linear.
pub struct Budget(usize);

impl Budget {
    pub const fn for_game(game: Game<'_>) -> Self {
        Self(10_000 + 8 * game.sheet.tokens.len())
    }
}

/// The next move or set-up in the line of play that `from` is in.
fn next_turn(game: Game<'_>, from: usize) -> Option<usize> {
    let mut line = game.line_from(from);
    line.find(|(_, token)| token.kind.is_move() || token.kind == Kind::SetUp)
        .map(|(index, _)| index)
}

/// The one candidate for the move at `token` that the following moves allow.
pub fn settle<R: Rules>(
    rules: &R,
    position: &R::Position,
    candidates: &[R::Move],
    game: Game<'_>,
    token: usize,
    budget: &mut Budget,
) -> Option<R::Move> {
    let after = |position: &R::Position, played| {
        let mut next = position.clone();
        rules.play(&mut next, played);
        next
    };
    let starts = candidates.iter().take(MAX_BRANCHES + 1).enumerate();
    let mut branches: Vec<_> =
        starts.map(|(origin, &played)| (origin, after(position, played), token + 1)).collect();
    while branches.len() <= MAX_BRANCHES {
        let first = branches.first()?.0;
        if branches.iter().all(|&(origin, ..)| origin == first) {
            return Some(candidates[first]);
        }
        for (origin, position, from) in std::mem::take(&mut branches) {
            if budget.0 == 0 {
                return None;
            }
            let next = next_turn(game, from);
            budget.0 = budget
                .0
                .saturating_sub(next.map_or(game.tokens.len() / 64, |next| next - from) + 1);
            let next = next?;
            match rules.resolve(&position, game, next) {
                Resolution::One { played, last } => {
                    branches.push((origin, after(&position, played), last + 1))
                }
                Resolution::Several { candidates, .. } => {
                    let some = candidates.into_iter().take(MAX_BRANCHES + 1);
                    branches
                        .extend(some.map(|played| (origin, after(&position, played), next + 1)));
                }
                Resolution::None => {}
            }
        }
    }
    None
}

/// How well a reading explains a main line. The better trial compares greater.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    /// Whether no illegal move was met.
    pub is_legal: bool,
    pub plies: u32,
}

pub fn trial<R: Rules>(rules: &R, mut position: R::Position, game: Game<'_>, limit: u32) -> Trial {
    let (mut plies, mut from, mut budget) = (0, 0, Budget::for_game(game));
    while let Some(index) = next_turn(game, from).filter(|_| plies < limit) {
        let stopped = Trial { is_legal: false, plies };
        from = index + 1;
        let played = match game.tokens[index].kind {
            Kind::UnknownMove => continue,
            Kind::SetUp => {
                let Ok(next) = rules.set_up(&position, game, game.tokens[index].span) else {
                    return stopped;
                };
                position = next;
                continue;
            }
            _ => match rules.resolve(&position, game, index) {
                Resolution::One { played, last } => {
                    from = last + 1;
                    Some(played)
                }
                Resolution::Several { candidates, literal } => {
                    settle(rules, &position, &candidates, game, index, &mut budget).or(literal)
                }
                Resolution::None => None,
            },
        };
        let Some(played) = played else { return stopped };
        rules.play(&mut position, played);
        plies += 1;
    }
    Trial { is_legal: true, plies }
}

/// The first of the items with the greatest score.
pub fn first_best<T, S: Ord>(
    items: impl IntoIterator<Item = T>,
    score: impl Fn(&T) -> S,
) -> Option<T> {
    items.into_iter().min_by_key(|item| std::cmp::Reverse(score(item)))
}
