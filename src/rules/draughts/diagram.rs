use shakmaty::Color;

use super::geometry::{Flip, Square, bit};
use super::notation::{Draughts, Style};
use super::position::Position;
use crate::model::SquareName;

impl Draughts {
    fn view(&self, style: Style) -> Flip {
        if style.is_lettered {
            self.lettering
        } else {
            Flip { files: self.rules.is_mirrored, ranks: false }
        }
    }

    /// The board with its squares named as in `style`. `w` and `b` are men, `W` and `B` kings.
    pub fn diagram(&self, position: &Position, style: Style) -> String {
        let geometry = self.rules.geometry;
        let view = self.view(style);
        let mut lines = Vec::new();
        for rank in (0..geometry.height).rev() {
            let mut line =
                if style.is_lettered { format!("{:>2} ", rank + 1) } else { String::new() };
            for file in 0..geometry.width {
                let square = geometry.square(file, rank, view);
                line += &match (square, style.is_lettered) {
                    (None, true) => "  ".to_owned(),
                    (None, false) => "   ".to_owned(),
                    (Some(square), true) => format!(" {}", piece_letter(position, square)),
                    (Some(square), false) => format!(
                        "{:>2}{}",
                        geometry.number(square, self.numbering),
                        piece_letter(position, square)
                    ),
                };
            }
            lines.push(line.trim_end().to_owned());
        }
        if style.is_lettered {
            let files = (0..geometry.width).flat_map(|file| [' ', char::from(b'a' + file)]);
            lines.push("   ".chars().chain(files).collect());
        }
        lines.join("\n")
    }

    /// The file and the rank of a square, counted as the diagram shows them.
    pub fn place(&self, square: Square, style: Style) -> (u8, u8) {
        self.rules.geometry.coordinates(square, self.view(style))
    }

    /// The name of the square in such a place, and its piece's letter, if it is played on.
    pub fn at(
        &self,
        position: &Position,
        (file, rank): (u8, u8),
        style: Style,
    ) -> Option<(SquareName, char)> {
        let square = self.rules.geometry.square(file, rank, self.view(style))?;
        Some((self.name(square, style), piece_letter(position, square)))
    }
}

fn piece_letter(position: &Position, square: Square) -> char {
    let side = Color::ALL.into_iter().find(|&side| position.side(side) & bit(square) != 0);
    let man = side.map_or('.', Color::char);
    if position.kings & bit(square) == 0 { man } else { man.to_ascii_uppercase() }
}

impl Position {
    /// Files and ranks.
    pub fn size(&self) -> (u8, u8) {
        let geometry = self.notation().rules.geometry;
        (geometry.width, geometry.height)
    }

    /// The piece on a square, counted as the diagram shows them.
    pub fn letter_at(&self, file: u8, rank: u8) -> Option<char> {
        let notation = self.notation();
        let (_, letter) = notation.at(self, (file, rank), notation.own_style())?;
        Some(letter).filter(|&letter| letter != '.')
    }
}
