use shakmaty::{Color, File, Position as _, Rank, Role, Square};

use super::Position;

impl Position {
    /// The board in FEN letters, with White at the bottom.
    pub fn diagram(&self) -> String {
        let mut out = String::new();
        for rank in Rank::ALL.into_iter().rev() {
            out.extend([rank.char(), ' ']);
            for file in File::ALL {
                let piece = self.board().piece_at(Square::from_coords(file, rank));
                out.extend([' ', piece.map_or('.', |piece| piece.char())]);
            }
            out.push('\n');
        }
        out + "   a b c d e f g h"
    }

    /// The pieces that can be dropped in crazyhouse, in FEN letters.
    pub fn hand(&self) -> String {
        let pieces = Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| role.of(side)));
        let count = |piece: shakmaty::Piece| {
            self.inner.pockets().map_or(0, |all| all[piece.color][piece.role])
        };
        pieces.flat_map(|piece| std::iter::repeat_n(piece.char(), count(piece).into())).collect()
    }
}
