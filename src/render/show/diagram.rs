//! A board in SVG. A cell is 100 units wide.

use askama::Template;

use super::board_view::{BoardCell, BoardLayout, EMPTY};
use super::game_view::{GameView, ViewMark};

#[derive(Template)]
#[template(path = "diagram.svg")]
pub struct Diagram<'a> {
    face: &'a BoardLayout,
    is_flipped: bool,
    /// None for an empty board in a page, which holds the shapes itself.
    title: Option<String>,
    /// Whether it defines the pieces that it uses.
    pub(super) has_shapes: bool,
    ends: &'a [BoardCell],
    path: &'a [BoardCell],
    taken: &'a [(BoardCell, char)],
    pieces: Vec<(BoardCell, char)>,
    marks: &'a [ViewMark],
    hand: &'a str,
}

impl<'a> Diagram<'a> {
    pub fn empty(face: &'a BoardLayout, is_flipped: bool) -> Self {
        Self {
            face,
            is_flipped,
            title: None,
            has_shapes: true,
            ends: &[],
            path: &[],
            taken: &[],
            pieces: Vec::new(),
            marks: &[],
            hand: "",
        }
    }

    pub fn new(sheet: &'a GameView, node: usize, is_flipped: bool) -> Option<Self> {
        let (empty, own) = (Self::empty(sheet.face.as_ref()?, is_flipped), &sheet.nodes[node]);
        Some(Self {
            title: Some(format!("{} {}", sheet.players, own.label).trim_end().to_owned()),
            ends: &own.ends,
            path: &own.path,
            taken: &own.taken,
            pieces: (0..).zip(sheet.pieces(node)).filter(|&(_, piece)| piece != EMPTY).collect(),
            marks: &own.marks,
            hand: &own.hand,
            ..empty
        })
    }

    fn width(&self) -> usize {
        100 * usize::from(self.face.width)
    }

    fn height(&self) -> usize {
        100 * self.face.cells.len() / usize::from(self.face.width)
    }

    /// The top left corner of a cell.
    fn corner(&self, &cell: &BoardCell) -> (usize, usize) {
        let (cell, width) = (usize::from(cell), usize::from(self.face.width));
        let cell = if self.is_flipped { self.face.cells.len() - 1 - cell } else { cell };
        (100 * (cell % width), 100 * (cell / width))
    }

    /// A path that covers the dark cells.
    fn dark_cells(&self) -> String {
        let dark = (0..).zip(&self.face.cells).filter(|(_, (is_dark, _))| *is_dark);
        dark.map(|(cell, _)| self.corner(&cell))
            .map(|(x, y)| format!("M{x} {y}h100v100h-100z"))
            .collect()
    }

    fn numbers(&self) -> Vec<((usize, usize), u8)> {
        let cells = (0..).zip(&self.face.cells);
        cells.filter_map(|(cell, (_, number))| Some((self.corner(&cell), (*number)?))).collect()
    }

    /// The files and the ranks, each with its distance from the corner, unless cells have numbers.
    fn edges(&self) -> [Vec<(usize, String)>; 2] {
        let width = self.face.width;
        let height = if self.numbers().is_empty() { (self.height() / 100) as u8 } else { 0 };
        let files = (0..width)
            .filter(|_| height > 0)
            .map(|file| (self.corner(&file).0, char::from(b'a' + file).to_string()));
        let ranks =
            (0..height).map(|row| (self.corner(&(row * width)).1, (height - row).to_string()));
        [files.collect(), ranks.collect()]
    }
}
