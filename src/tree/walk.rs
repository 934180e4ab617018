//! Goes over a tree with the board at hand.

use super::{GameTree, NodeId};
use crate::replay::{Board, Turn};

/// Gives each node with its position, a parent before its children. It does not borrow the tree,
/// so nodes may be added below the last one given.
pub struct Descent {
    /// Each with its parent's position.
    waiting: Vec<(NodeId, (Board, Turn))>,
    last: Option<(NodeId, (Board, Turn))>,
}

impl Descent {
    pub fn new(tree: &GameTree) -> Self {
        Self { waiting: vec![(NodeId::ROOT, tree.position(NodeId::ROOT))], last: None }
    }

    pub fn next(&mut self, tree: &GameTree) -> Option<(NodeId, &Board)> {
        if let Some((node, point)) = self.last.take() {
            self.waiting
                .extend(tree.children(node).into_iter().rev().map(|child| (child, point.clone())));
        }
        let (node, mut point) = self.waiting.pop()?;
        tree[node].action.apply(&mut point);
        Some((node, &self.last.insert((node, point)).1.0))
    }

    /// Passes over all that follows from the last node.
    pub fn skip_children(&mut self) {
        self.last = None;
    }
}
