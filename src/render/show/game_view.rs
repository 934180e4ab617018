//! A game made ready to be looked at. The page's script reads it as JSON, and knows no rules.

use serde::Serialize;

use super::board_view::{BoardCell, BoardLayout, EMPTY};

#[derive(Serialize)]
pub struct GameView {
    /// Its index in its part, until the order of parts gives it a number.
    pub number: Option<u64>,
    pub players: String,
    pub result: &'static str,
    /// Where, when and what opening.
    pub facts: String,
    pub is_valid: bool,
    /// None if the record gives no position to start from.
    #[serde(skip)]
    pub face: Option<BoardLayout>,
    /// The start first, and each position behind its parent.
    pub nodes: Vec<ViewNode>,
    pub main_line: Vec<usize>,
    pub flow: Vec<ViewItem>,
}

/// A position.
#[derive(Default, Serialize)]
pub struct ViewNode {
    pub parent: usize,
    /// The move that leads to it, with its number.
    pub label: String,
    /// The cells that differ from the parent's.
    pub changes: Vec<(BoardCell, char)>,
    pub ends: Vec<BoardCell>,
    /// Where a draughts capture starts and each time lands, and what it takes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<BoardCell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub taken: Vec<(BoardCell, char)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<ViewMark>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub hand: String,
    /// In words, and as White's share of the graph from -1 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<(String, f32)>,
    /// Of the move that leads to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judgement: Option<&'static str>,
    /// Whether it is White's, and its milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<(bool, i64)>,
}

/// A colour's initial, and two cells, which are the same unless it is an arrow.
#[derive(Clone, Copy, Serialize)]
pub struct ViewMark(pub char, pub BoardCell, pub BoardCell);

/// A piece of the movetext, and the position that it belongs to.
#[derive(Serialize)]
pub struct ViewItem(pub ViewItemKind, pub String, pub usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ViewItemKind {
    Move,
    /// A move that is illegal, or follows one that is.
    Unplayed,
    Comment,
    Open,
    /// Opens a variation that a note spells out already, so paper leaves it out.
    Quoted,
    Close,
    /// Its text is the board in letters.
    Diagram,
    Error,
    Warning,
    Note,
}

impl GameView {
    /// The position after so many plies of the main line, or else its last.
    pub fn node_at(&self, ply: Option<usize>) -> usize {
        let chosen = ply.and_then(|ply| self.main_line.get(ply));
        chosen.or(self.main_line.last()).copied().unwrap_or(0)
    }

    pub fn pieces(&self, node: usize) -> Vec<char> {
        let mut pieces = vec![EMPTY; self.face.as_ref().map_or(0, |face| face.cells.len())];
        let parent = |&node: &usize| (node > 0).then(|| self.nodes[node].parent);
        let path: Vec<_> = std::iter::successors(Some(node), parent).collect();
        for &(cell, piece) in path.iter().rev().flat_map(|&node| &self.nodes[node].changes) {
            pieces[usize::from(cell)] = piece;
        }
        pieces
    }
}
