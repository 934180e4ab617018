//! A board of either game as cells, which count row by row from the top left, with White below.

use shakmaty::{File, Rank, Square};

use crate::model::SquareName;
use crate::read::draughts_move;
use crate::replay::{Board, Move};
use crate::rules::chess;
use crate::rules::draughts::Style;
use crate::write::WriteOptions;

pub type BoardCell = u8;
pub const EMPTY: char = '.';

/// What an empty board looks like.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct BoardLayout {
    pub width: u8,
    /// Whether each cell is dark, and its number unless files and ranks name it.
    pub cells: Vec<(bool, Option<u8>)>,
}

#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    pub board: &'a Board,
    pub options: &'a WriteOptions,
}

impl BoardView<'_> {
    fn size(self) -> (u8, u8) {
        match self.board {
            Board::Chess(..) => (8, 8),
            Board::Draughts(_, position) => position.size(),
        }
    }

    /// The file and the rank of each cell.
    fn places(self) -> impl Iterator<Item = (u8, u8)> {
        let (width, height) = self.size();
        (0..height).rev().flat_map(move |rank| (0..width).map(move |file| (file, rank)))
    }

    fn cell(self, (file, rank): (u8, u8)) -> Option<BoardCell> {
        let (width, height) = self.size();
        (file < width && rank < height).then(|| (height - 1 - rank) * width + file)
    }

    fn draughts_square(self, place: (u8, u8)) -> Option<(SquareName, char)> {
        let Board::Draughts(rules, position) = self.board else { return None };
        let (notation, style) = self.options.draughts(rules);
        notation.at(position, place, style)
    }

    pub fn face(self) -> BoardLayout {
        let is_played_on = |place| self.draughts_square(place).is_some();
        let is_mirrored = !is_played_on((0, 0)) && is_played_on((1, 0));
        let cells = self.places().map(|(file, rank)| {
            let number = match self.draughts_square((file, rank)) {
                Some((SquareName::Number(number), _)) => Some(number),
                _ => None,
            };
            ((file + rank).is_multiple_of(2) != is_mirrored, number)
        });
        BoardLayout { width: self.size().0, cells: cells.collect() }
    }

    /// FEN letters, with `M` for a draughts man and `D` for a king.
    pub fn pieces(self) -> Vec<char> {
        let letter = |(file, rank): (u8, u8)| match self.board {
            Board::Chess(_, position) => {
                let square = Square::from_coords(File::new(file.into()), Rank::new(rank.into()));
                position.board().piece_at(square).map_or(EMPTY, |piece| piece.char())
            }
            Board::Draughts(..) => match self.draughts_square((file, rank)) {
                Some((_, 'w')) => 'M',
                Some((_, 'W')) => 'D',
                Some((_, 'b')) => 'm',
                Some((_, 'B')) => 'd',
                _ => EMPTY,
            },
        };
        self.places().map(letter).collect()
    }

    /// A square as the record names it.
    pub fn cell_named(self, name: SquareName) -> Option<BoardCell> {
        match (self.board, name) {
            (Board::Chess(..), SquareName::Lettered { file, rank }) => self.cell((file, rank)),
            (Board::Chess(..), _) => None,
            (Board::Draughts(rules, _), _) => {
                let (notation, style) = self.options.draughts(rules);
                self.cell(notation.place(rules.square(name)?, style))
            }
        }
    }

    /// Where a move starts and ends.
    pub fn ends(self, played: Move) -> Vec<BoardCell> {
        let names = match (self.board, played) {
            (Board::Draughts(rules, _), Move::Draughts(played)) => {
                rules.ends(played, rules.own_style()).to_vec()
            }
            (_, Move::Chess(chess::Move::Real(real))) => {
                let to = match real.castling_side() {
                    Some(side) => Square::from_coords(side.king_to_file(), real.to().rank()),
                    None => real.to(),
                };
                let name = |square: Square| SquareName::Lettered {
                    file: square.file() as u8,
                    rank: square.rank() as u8,
                };
                real.from().into_iter().chain([to]).map(name).collect()
            }
            _ => Vec::new(),
        };
        names.into_iter().filter_map(|name| self.cell_named(name)).collect()
    }

    /// Where a draughts capture starts, and where it lands behind each piece.
    pub fn path(self, played: Move) -> Vec<BoardCell> {
        let (Board::Draughts(rules, position), Move::Draughts(played)) = (self.board, played)
        else {
            return Vec::new();
        };
        let style = Style { full_paths: true, ..rules.own_style() };
        let landings = draughts_move::landings(&rules.spelled(position, played, style));
        let names = [rules.ends(played, style)[0]].into_iter().chain(landings);
        names.filter_map(|name| self.cell_named(name)).collect()
    }

    pub fn text(self) -> String {
        match self.board {
            Board::Chess(..) => self.board.diagram(),
            Board::Draughts(rules, position) => {
                let (notation, style) = self.options.draughts(rules);
                notation.diagram(position, style)
            }
        }
    }
}
