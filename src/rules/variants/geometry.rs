//! Boards as 128-bit sets.
//!
//! Rows are laid out with gaps between them, so a step in any direction is a shift, and a
//! step off the board lands on a bit that is no square. White is at the bottom and a1 is
//! played on. Mirrored boards differ only in how squares are named, as the rules are symmetric.

use shakmaty::Color;

pub type Squares = u128;
/// The index of a bit in `Squares`.
pub type Square = u8;
/// A direction, as a difference between squares.
pub type Direction = i8;

/// Room below the first row for a step off the board.
pub const MARGIN: u8 = 16;
const MOST_SQUARES: usize = 72;

/// A reflection of the board, which gives another way to name its squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Flip {
    pub files: bool,
    pub ranks: bool,
}

impl Flip {
    pub const NONE: Self = Self { files: false, ranks: false };
    pub const FILES: Self = Self { files: true, ranks: false };
    pub const RANKS: Self = Self { files: false, ranks: true };
    pub const BOTH: Self = Self { files: true, ranks: true };
    const ALL: [Self; 4] = [Self::NONE, Self::FILES, Self::RANKS, Self::BOTH];

    pub const fn then(self, other: Self) -> Self {
        Self { files: self.files ^ other.files, ranks: self.ranks ^ other.ranks }
    }

    const fn index(self) -> usize {
        self.files as usize + 2 * self.ranks as usize
    }
}

#[derive(Debug)]
pub struct Geometry {
    pub width: u8,
    pub height: u8,
    /// Whether every square is played on, with straight steps instead of diagonal ones.
    is_dense: bool,
    pub squares: Squares,
    /// Downward steps first and upward ones last; then the straight ones of a diagonal board.
    steps: [Direction; 8],
    /// Where Black's men and White's are crowned.
    crowning_rows: [Squares; 2],
    /// Per flip, the square with each number from 1.
    numbered: [[Square; MOST_SQUARES]; 4],
}

pub static SMALL: Geometry = Geometry::new(8, 8, false);
pub static WIDE: Geometry = Geometry::new(10, 8, false);
pub static LARGE: Geometry = Geometry::new(10, 10, false);
pub static HUGE: Geometry = Geometry::new(12, 12, false);
pub static DENSE: Geometry = Geometry::new(8, 8, true);

#[inline]
pub const fn bit(square: Square) -> Squares {
    1 << (square & 127)
}

#[inline]
pub const fn shift(squares: Squares, step: Direction) -> Squares {
    if step < 0 { squares >> (-step & 63) } else { squares << (step & 63) }
}

pub fn each(mut squares: Squares) -> impl Iterator<Item = Square> + Clone {
    std::iter::from_fn(move || {
        let square = (squares != 0).then(|| squares.trailing_zeros() as Square)?;
        squares &= squares - 1;
        Some(square)
    })
}

impl Geometry {
    const fn new(width: u8, height: u8, is_dense: bool) -> Self {
        let mut geometry = Self {
            width,
            height,
            is_dense,
            squares: 0,
            steps: [0; 8],
            crowning_rows: [0; 2],
            numbered: [[0; _]; _],
        };
        let row = geometry.stride() as Direction;
        let (left, right) = ((row - 1) / 2, (row + 1) / 2);
        geometry.steps = if is_dense {
            [-row, -1, 1, row, 0, 0, 0, 0]
        } else {
            [-right, -left, left, right, -row, -1, 1, row]
        };
        let mut flip = 0;
        while flip < Flip::ALL.len() {
            let (mut cell, mut number) = (0, 0);
            while cell < width * height {
                if let Some(square) =
                    geometry.square(cell % width, height - 1 - cell / width, Flip::ALL[flip])
                {
                    geometry.numbered[flip][number] = square;
                    geometry.squares |= bit(square);
                    number += 1;
                }
                cell += 1;
            }
            flip += 1;
        }
        geometry.crowning_rows = [geometry.rows(0, 1), geometry.rows(height - 1, height)];
        geometry
    }

    /// Cells per row, gap included. On a diagonal board two cells share a bit.
    const fn stride(&self) -> u8 {
        self.width + if self.is_dense { 1 } else { 3 }
    }

    const fn flipped(&self, file: u8, rank: u8, flip: Flip) -> (u8, u8) {
        (
            if flip.files { self.width - 1 - file } else { file },
            if flip.ranks { self.height - 1 - rank } else { rank },
        )
    }

    #[inline]
    pub const fn square(&self, file: u8, rank: u8, flip: Flip) -> Option<Square> {
        if file >= self.width || rank >= self.height {
            return None;
        }
        let (file, rank) = self.flipped(file, rank, flip);
        let cell = rank * self.stride() + file;
        if self.is_dense {
            Some(MARGIN + cell)
        } else if cell.is_multiple_of(2) {
            Some(MARGIN + cell / 2)
        } else {
            None
        }
    }

    pub const fn coordinates(&self, square: Square, flip: Flip) -> (u8, u8) {
        let cell = (square - MARGIN) * if self.is_dense { 1 } else { 2 };
        self.flipped(cell % self.stride(), cell / self.stride(), flip)
    }

    const fn per_row(&self) -> u8 {
        if self.is_dense { self.width } else { self.width / 2 }
    }

    /// In the order of their numbers.
    #[inline]
    pub fn numbered(&self, flip: Flip) -> &[Square] {
        &self.numbered[flip.index()][..usize::from(self.per_row() * self.height)]
    }

    pub fn number(&self, square: Square, flip: Flip) -> u8 {
        let (file, rank) = self.coordinates(square, flip);
        (self.height - 1 - rank) * self.per_row() + file / (self.width / self.per_row()) + 1
    }

    /// The ranks from `first` up to but not including `end`.
    pub const fn rows(&self, first: u8, end: u8) -> Squares {
        let (mut rows, mut cell) = (0, first * self.width);
        while cell < end * self.width {
            if let Some(square) = self.square(cell % self.width, cell / self.width, Flip::NONE) {
                rows |= bit(square);
            }
            cell += 1;
        }
        rows
    }

    #[inline]
    pub fn crowning_row(&self, side: Color) -> Squares {
        self.crowning_rows[usize::from(side.is_white())]
    }

    pub fn long_diagonal(&self) -> Squares {
        (0..self.height)
            .filter_map(|index| self.square(index, index, Flip::NONE))
            .fold(0, |all, square| all | bit(square))
    }

    /// The steps of a man.
    #[inline]
    pub fn forward(&self, side: Color) -> &[Direction] {
        let count = 2 + usize::from(self.is_dense);
        side.fold_wb(&self.steps[4 - count..4], &self.steps[..count])
    }

    /// The steps of a king.
    #[inline]
    pub fn all_ways(&self) -> &[Direction] {
        &self.steps[..4]
    }

    /// Diagonal and straight steps, on a diagonal board.
    #[inline]
    pub fn eight_ways(&self) -> &[Direction] {
        &self.steps
    }
}
