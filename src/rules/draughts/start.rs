//! Start positions, and reading and writing FEN.

use shakmaty::{ByColor, Color};

use super::geometry::bit;
use super::notation::{Draughts, Style};
use super::position::{Position, Streak};
use crate::model::message::FenFault;
use crate::model::{SquareName, WrittenFen};

impl Draughts {
    pub fn initial(&self) -> Position {
        let (geometry, (first, end)) = (self.rules.geometry, self.rules.start_ranks);
        let sides = ByColor {
            white: geometry.rows(first, end),
            black: geometry.rows(geometry.height - end, geometry.height - first),
        };
        Position::new(self.rules, self.first_mover, sides, 0)
    }

    /// A FEN with no piece lists keeps the board of `current`.
    pub fn position(
        &self,
        fen: &WrittenFen,
        current: Option<&Position>,
    ) -> Result<Position, FenFault> {
        let turn = fen.turn.unwrap_or(self.first_mover);
        if let Some(current) = current.filter(|_| !fen.has_lists) {
            return Ok(current.with_turn(turn));
        }
        if fen.pieces.is_empty() {
            return Err(FenFault::EmptyBoard);
        }
        let (mut sides, mut kings) = (ByColor::<u128>::default(), 0);
        for piece in &fen.pieces {
            let name = piece.square;
            let square = self.square(name).map(bit).ok_or_else(|| FenFault::NoSquare {
                variant: self.variant().term(),
                square: name,
            })?;
            if (sides.white | sides.black) & square != 0 {
                return Err(FenFault::ListedTwice { square: name });
            }
            if !piece.is_king && self.rules.geometry.crowning_row(piece.side) & square != 0 {
                return Err(FenFault::Uncrowned { side: piece.side, square: name });
            }
            *sides.get_mut(piece.side) |= square;
            kings |= if piece.is_king { square } else { 0 };
        }
        let mut position = Position::new(self.rules, turn, sides, kings);
        position.count_earlier_plies(fen.quiet_plies);
        for (side, streak) in [Color::Black, Color::White].into_iter().zip(fen.streaks) {
            if let Some((moves, number)) = streak
                && let Some(square) = self.square(SquareName::Number(number))
            {
                *position.streaks.get_mut(side) = Streak { square, moves };
            }
        }
        Ok(position)
    }

    pub fn write_fen(&self, position: &Position, style: Style, out: &mut String) {
        out.push(position.turn.fold_wb('W', 'B'));
        let order = self.rules.geometry.numbered(if style.is_lettered {
            self.lettering
        } else {
            self.numbering
        });
        for side in [Color::White, Color::Black] {
            out.push_str(side.fold_wb(":W", ":B"));
            let pieces = order.iter().filter(|&&square| position.side(side) & bit(square) != 0);
            for (index, &square) in pieces.enumerate() {
                out.push_str(if index == 0 { "" } else { "," });
                out.push_str(if position.kings & bit(square) == 0 { "" } else { "K" });
                self.write_square(square, style, out);
            }
        }
    }
}
