//! Who wins an English ending under best play, by retrograde analysis.
//!
//! Each class of material is solved when first asked for, after the classes that captures and
//! crownings lead to, and is kept for the rest of the run. Move limits are ignored.

use std::sync::OnceLock;

use shakmaty::{ByColor, Color};

use super::geometry::{Flip, SMALL, Square, Squares, bit, each, shift};
use super::position::Position;
use super::ruleset::Ruleset;
use crate::model::Outcome;
use crate::rules::Variant;

pub const MAX_PIECES: u32 = 4;

/// For the side to move. Whatever the analysis never decides is a draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SolvedValue {
    Draw,
    Win,
    Loss,
}

/// White's men and kings, then Black's.
type PieceGroups = [Squares; 4];

/// Indexed by the four counts, each below four.
static TABLES: [OnceLock<Box<[SolvedValue]>>; 256] = [const { OnceLock::new() }; _];

/// None for other variants, and for more than `MAX_PIECES`.
pub fn theory(position: &Position) -> Option<Outcome> {
    let is_covered = position.variant() == Variant::English
        && (position.ours | position.theirs).count_ones() <= MAX_PIECES;
    is_covered.then(|| match value(position) {
        SolvedValue::Draw => Outcome::Draw,
        SolvedValue::Win => Outcome::win_for(position.turn),
        SolvedValue::Loss => Outcome::win_for(!position.turn),
    })
}

fn value(position: &Position) -> SolvedValue {
    if position.ours == 0 {
        return SolvedValue::Loss;
    }
    if position.theirs == 0 {
        return SolvedValue::Win;
    }
    let counts = groups(position).map(Squares::count_ones);
    let class = counts.iter().fold(0, |class, &count| 4 * class + count as usize);
    TABLES[class].get_or_init(|| Class { rules: position.rules, counts }.solve())
        [index(groups(position), position.turn)]
}

fn groups(position: &Position) -> PieceGroups {
    let (white, black, kings) =
        (position.side(Color::White), position.side(Color::Black), position.kings);
    [white & !kings, white & kings, black & !kings, black & kings]
}

/// Five bits per piece, in the order of their groups and squares, then the side to move.
fn index(groups: PieceGroups, turn: Color) -> usize {
    let squares = groups.into_iter().flat_map(each);
    2 * squares
        .fold(0, |index, square| 32 * index + usize::from(SMALL.number(square, Flip::NONE) - 1))
        + usize::from(turn.is_white())
}

struct Class {
    rules: &'static Ruleset,
    counts: [u32; 4],
}

impl Class {
    /// None for an index that `index` never gives, or with a man on its crowning row.
    fn position(&self, wanted: usize) -> Option<Position> {
        let (mut groups, mut rest) = ([0; 4], wanted / 2);
        for (group, &count) in groups.iter_mut().zip(&self.counts).rev() {
            let mut above = Square::MAX;
            for _ in 0..count {
                let square =
                    Some(SMALL.numbered(Flip::NONE)[rest % 32]).filter(|&square| square < above)?;
                (*group, rest, above) = (*group | bit(square), rest / 32, square);
            }
        }
        let sides = ByColor { white: groups[0] | groups[1], black: groups[2] | groups[3] };
        let misplaced = groups[0] & SMALL.crowning_row(Color::White)
            | groups[2] & SMALL.crowning_row(Color::Black);
        (misplaced == 0
            && (sides.white | sides.black).count_ones() == self.counts.iter().sum::<u32>())
        .then(|| {
            Position::new(
                self.rules,
                Color::from_white(wanted % 2 == 1),
                sides,
                groups[1] | groups[3],
            )
        })
    }

    fn solve(&self) -> Box<[SolvedValue]> {
        let size = 2 << (5 * self.counts.iter().sum::<u32>());
        let mut values = vec![SolvedValue::Draw; size];
        // Per position, its moves not yet known to lose. Zero once it is decided, and where a
        // capture is due, since the quiet moves that are retracted below are then not legal.
        let mut open_moves = vec![0u8; size];
        let (mut decided, mut moves) = (Vec::new(), Vec::new());
        for (at, position) in (0..size).filter_map(|at| Some((at, self.position(at)?))) {
            position.generate(&mut moves);
            let (mut open, mut wins) = (0, false);
            for &played in &moves {
                let mut next = position.clone();
                next.play(played);
                let known = if played.is_capture() || played.crowns {
                    value(&next)
                } else {
                    SolvedValue::Draw
                };
                wins |= known == SolvedValue::Loss;
                open += u8::from(known == SolvedValue::Draw);
            }
            let is_blockade = moves.is_empty() && !position.with_turn(!position.turn).can_move();
            if wins || open == 0 && !is_blockade {
                values[at] = if wins { SolvedValue::Win } else { SolvedValue::Loss };
                decided.push(at as u32);
            } else if position.capturers() == 0 {
                open_moves[at] = open;
            }
        }
        while let Some(at) = decided.pop() {
            let is_loss = values[at as usize] == SolvedValue::Loss;
            self.retract(at as usize, |before| {
                if open_moves[before] > 0 {
                    open_moves[before] = if is_loss { 0 } else { open_moves[before] - 1 };
                    if open_moves[before] == 0 {
                        values[before] = if is_loss { SolvedValue::Win } else { SolvedValue::Loss };
                        decided.push(before as u32);
                    }
                }
            });
        }
        values.into()
    }

    /// Visits the positions of this class from which one quiet move leads to `at`.
    fn retract(&self, at: usize, mut visit: impl FnMut(usize)) {
        let Some(position) = self.position(at) else { return };
        let (mover, groups) = (!position.turn, groups(&position));
        let men = mover.fold_wb(0, 2);
        for (group, steps) in [(men, SMALL.forward(mover)), (men + 1, SMALL.all_ways())] {
            for piece in each(groups[group]).map(bit) {
                for origin in steps
                    .iter()
                    .map(|&step| shift(piece, -step) & position.empty())
                    .filter(|&origin| origin != 0)
                {
                    let mut before = groups;
                    before[group] ^= piece | origin;
                    visit(index(before, mover));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::draughts::Draughts;

    /// Plain search: the value that can be forced within `depth` plies.
    fn search(
        position: &Position,
        depth: u32,
        seen: &mut HashMap<(PieceGroups, Color, u32), SolvedValue>,
    ) -> SolvedValue {
        let key = (groups(position), position.turn, depth);
        if let Some(&known) = seen.get(&key) {
            return known;
        }
        let found = match position.finish(0).and_then(|finish| finish.ruling) {
            Some(Outcome::Draw) => SolvedValue::Draw,
            Some(ruling) if ruling.winner() == Some(position.turn) => SolvedValue::Win,
            Some(_) => SolvedValue::Loss,
            None if depth == 0 => SolvedValue::Draw,
            None => {
                let reply = |played| {
                    let mut next = position.clone();
                    next.play(played);
                    search(&next, depth - 1, seen)
                };
                let replies: Vec<SolvedValue> =
                    position.legal_moves().into_iter().map(reply).collect();
                let all_lose = if replies.contains(&SolvedValue::Draw) {
                    SolvedValue::Draw
                } else {
                    SolvedValue::Loss
                };
                if replies.contains(&SolvedValue::Loss) { SolvedValue::Win } else { all_lose }
            }
        };
        seen.insert(key, found);
        found
    }

    #[test]
    fn agrees_with_plain_search() {
        let rules = Draughts::standard(Variant::English).unwrap().rules;
        let (mut random, mut seen) = (fastrand::Rng::with_seed(4), HashMap::new());
        let mut tally = [0; 3];
        // These classes have no win longer than the depth searched, so draws must agree too.
        for counts in [[0, 1, 0, 1], [1, 0, 1, 0], [1, 0, 0, 1], [0, 2, 0, 1]] {
            let class = Class { rules, counts };
            let size = 2 << (5 * counts.iter().sum::<u32>());
            for position in (0..200).filter_map(|_| class.position(random.usize(..size))) {
                let searched = search(&position, 36, &mut seen);
                assert_eq!(value(&position), searched, "{position:?}");
                tally[searched as usize] += 1;
            }
        }
        assert!(tally.iter().all(|&count| count > 20), "{tally:?}");
    }

    #[test]
    fn four_piece_values_match_short_searches() {
        let class = Class {
            rules: Draughts::standard(Variant::English).unwrap().rules,
            counts: [0, 2, 0, 2],
        };
        let mut random = fastrand::Rng::with_seed(5);
        let positions = (0..600).filter_map(|_| class.position(random.usize(..2 << 20)));
        let decided: Vec<_> = positions
            .map(|p| (search(&p, 6, &mut HashMap::new()), value(&p)))
            .filter(|pair| pair.0 != SolvedValue::Draw)
            .collect();
        assert!(
            decided.len() > 3 && decided.iter().all(|(searched, solved)| searched == solved),
            "{decided:?}"
        );
    }
}
