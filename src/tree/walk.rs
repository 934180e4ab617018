//! Goes over a tree with the board at hand.

use super::{Action, Annotation, Element, GameTree, NodeId};
use crate::replay::{Board, Ply, Step, Turn};

type TreePoint = (Board, Turn);

/// Where an element stands.
#[derive(Clone, Copy)]
pub struct TreePlace<'a> {
    /// The node of the last move, and the position there.
    pub node: NodeId,
    pub board: &'a Board,
    /// How many variations it lies in.
    pub depth: usize,
    /// Whether the innermost of them has a legal move.
    pub has_moves: bool,
}

type Visitor<'v> = &'v mut dyn FnMut(Element<'_>, TreePlace<'_>);

impl GameTree {
    /// Gives the elements of its movetext in the order in which they are written.
    pub fn walk(&self, mut visit: impl FnMut(Element<'_>, TreePlace<'_>)) {
        let (root, start) = (&self[NodeId::ROOT], self.position(NodeId::ROOT));
        let place = TreePlace { node: NodeId::ROOT, board: &start.0, depth: 0, has_moves: true };
        self.walk_annotations(&root.after, place, [&start; 2], &mut visit);
        self.walk_line(root.next, start.clone(), 0, &mut visit);
    }

    fn walk_line(
        &self,
        first: Option<NodeId>,
        mut now: TreePoint,
        depth: usize,
        visit: Visitor<'_>,
    ) {
        for node in self.line(first) {
            let (own, before) = (&self[node], now.clone());
            let place = TreePlace { node: own.parent, board: &before.0, depth, has_moves: true };
            self.walk_annotations(&own.before, place, [&before; 2], visit);
            own.action.apply(&mut now);
            let (place, [token, last]) = (TreePlace { node, board: &now.0, ..place }, own.tokens);
            let element = match own.action {
                Action::Move(played) => Element::Move(Ply {
                    before: &before.0,
                    step: Step { played, token, last, repetition: Default::default() },
                    after: &now.0,
                    turn: before.1,
                }),
                Action::SetUp(_) => Element::SetUp(&now.0, now.1),
            };
            visit(element, place);
            self.walk_annotations(&own.after, place, [&before, &now], visit);
        }
    }

    /// `points` are those before and after the move of `place`.
    fn walk_annotations(
        &self,
        list: &[Annotation],
        place: TreePlace<'_>,
        points: [&TreePoint; 2],
        visit: Visitor<'_>,
    ) {
        let depth = place.depth + 1;
        for annotation in list {
            match annotation {
                Annotation::Glyph(number) => visit(Element::Glyph(*number), place),
                Annotation::Sign(text) => visit(Element::Sign(text), place),
                Annotation::Comment(text) => visit(Element::Comment(text), place),
                Annotation::Unplayed(text, span) => visit(Element::Unplayed(text, *span), place),
                &Annotation::Variation(first) => {
                    let (node, start) =
                        (self[first].parent, points[usize::from(self[first].parent == place.node)]);
                    let inner = TreePlace { node, board: &start.0, depth, has_moves: true };
                    visit(Element::OpenVariation, inner);
                    self.walk_line(Some(first), start.clone(), depth, visit);
                    visit(Element::CloseVariation, inner);
                }
                Annotation::Aside(list) => {
                    let is_behind_move =
                        !std::ptr::eq(points[0], points[1]) && self[place.node].action.is_move();
                    let (node, start) = if is_behind_move {
                        (self[place.node].parent, points[0])
                    } else {
                        (place.node, points[1])
                    };
                    let inner = TreePlace { node, board: &start.0, depth, has_moves: false };
                    visit(Element::OpenVariation, inner);
                    self.walk_annotations(list, inner, [start; 2], visit);
                    visit(Element::CloseVariation, inner);
                }
            }
        }
    }
}

/// Gives each node with its position, a parent before its children. It does not borrow the tree,
/// so nodes may be added below the last one given.
pub struct Descent {
    /// Each with its parent's position.
    waiting: Vec<(NodeId, TreePoint)>,
    last: Option<(NodeId, TreePoint)>,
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
