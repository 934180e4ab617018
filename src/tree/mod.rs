//! A game as a tree of resolved moves, for the jobs that change or merge games.

mod edit;
mod element;
mod record;
mod walk;

use std::ops::{Index, IndexMut};

pub use element::Element;
pub use walk::{Descent, TreePlace};

use crate::model::Span;
use crate::replay::{Board, Move, Turn};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);

    /// Nodes are numbered in the order in which they were added.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a node's position comes from its parent's.
#[derive(Debug, Clone)]
pub enum Action {
    Move(Move),
    /// The start of the game, or a PDN set-up command.
    SetUp(Box<(Board, Turn)>),
}

/// What a record has between two moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Annotation {
    Glyph(u8),
    /// A glyph that has no number.
    Sign(String),
    /// Without its braces. Stray prose is kept as a comment too.
    Comment(String),
    /// A move that is illegal, or that follows one.
    Unplayed(String, Span),
    /// The first node of a line that replaces this node's move. At the root, of a line from the start.
    Variation(NodeId),
    /// A variation without a legal move.
    Aside(Vec<Annotation>),
}

#[derive(Debug, Clone)]
pub struct TreeNode {
    /// The root is its own parent.
    pub parent: NodeId,
    pub action: Action,
    /// The first and the last token of its move, if the tree comes from a record.
    pub tokens: [u32; 2],
    /// The node that continues the same line.
    pub next: Option<NodeId>,
    /// What stands in front of the first move of a variation.
    pub before: Vec<Annotation>,
    /// In the record's order.
    pub after: Vec<Annotation>,
}

/// A node holds its move, and its position is played out on request: a board in each node would
/// triple the memory of a large tree.
#[derive(Debug, Clone)]
pub struct GameTree {
    nodes: Vec<TreeNode>,
}

impl Index<NodeId> for GameTree {
    type Output = TreeNode;

    fn index(&self, node: NodeId) -> &TreeNode {
        &self.nodes[node.index()]
    }
}

impl IndexMut<NodeId> for GameTree {
    fn index_mut(&mut self, node: NodeId) -> &mut TreeNode {
        &mut self.nodes[node.index()]
    }
}

impl Action {
    pub const fn is_move(&self) -> bool {
        matches!(self, Self::Move(_))
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Move(one), Self::Move(other)) => one == other,
            (Self::SetUp(one), Self::SetUp(other)) => one.0.key() == other.0.key(),
            _ => false,
        }
    }

    /// Changes the position and the turn of the parent into those of the node.
    fn apply(&self, point: &mut (Board, Turn)) {
        match self {
            Self::Move(played) => {
                point.0.play(*played);
                point.1 = point.1.after(1);
            }
            Self::SetUp(own) => point.clone_from(own),
        }
    }
}

impl TreeNode {
    fn new(parent: NodeId, action: Action) -> Self {
        Self { parent, action, tokens: [0; 2], next: None, before: Vec::new(), after: Vec::new() }
    }

    /// The first nodes of the variations that are written around its move.
    pub fn variations(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.before.iter().chain(&self.after).filter_map(|annotation| match annotation {
            Annotation::Variation(first) => Some(*first),
            _ => None,
        })
    }
}

impl GameTree {
    pub fn new(start: Board, turn: Turn) -> Self {
        Self { nodes: vec![TreeNode::new(NodeId::ROOT, Action::SetUp(Box::new((start, turn))))] }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// A node that no line leads to yet.
    fn push(&mut self, parent: NodeId, action: Action) -> NodeId {
        self.nodes.push(TreeNode::new(parent, action));
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// The nodes that follow from a position: the one that continues its line, and then the variations.
    pub fn children(&self, node: NodeId) -> Vec<NodeId> {
        let from_start = self[node].variations().rev().filter(|&first| self[first].parent == node);
        let (mut children, mut waiting) =
            (Vec::new(), Vec::from_iter(from_start.chain(self[node].next)));
        while let Some(child) = waiting.pop() {
            children.push(child);
            waiting
                .extend(self[child].variations().rev().filter(|&other| self[other].parent == node));
        }
        children
    }

    /// The line that starts with `first`.
    pub fn line(&self, first: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        std::iter::successors(first, |&node| self[node].next)
    }

    /// The moves of the main line.
    pub fn main_moves(&self) -> impl Iterator<Item = Move> {
        self.line(Some(NodeId::ROOT)).filter_map(|node| match self[node].action {
            Action::Move(played) => Some(played),
            Action::SetUp(_) => None,
        })
    }

    /// The position after a node's move, and whose turn it is by the move numbers.
    pub fn position(&self, mut node: NodeId) -> (Board, Turn) {
        let mut path = Vec::new();
        let mut point = loop {
            match &self[node].action {
                Action::SetUp(start) => break (**start).clone(),
                action => path.push(action),
            }
            node = self[node].parent;
        };
        path.into_iter().rev().for_each(|action| action.apply(&mut point));
        point
    }
}
