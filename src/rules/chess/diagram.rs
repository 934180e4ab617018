use shakmaty::{File, Rank, Square};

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
}
