//! Adds to a tree, and cuts parts out of it.

use super::{Action, Annotation, GameTree, NodeId};
use crate::read::commands;
use crate::replay::Turn;

impl GameTree {
    /// The child with this action. A new one continues the line, or else becomes its last variation.
    pub fn child(&mut self, node: NodeId, action: &Action) -> NodeId {
        let known =
            self.children(node).into_iter().find(|&child| self[child].action.is_same(action));
        known.unwrap_or_else(|| self.add_child(node, action.clone()))
    }

    /// The same, even if another child has that action.
    pub fn add_child(&mut self, node: NodeId, action: Action) -> NodeId {
        let child = self.push(node, action);
        match self[node].next {
            Some(next) => self[next].after.push(Annotation::Variation(child)),
            None => self[node].next = Some(child),
        }
        child
    }

    /// The first continues the line, and the others become its variations. Any other child is cut off.
    pub fn set_children(&mut self, node: NodeId, children: &[NodeId]) {
        let old = self.children(node);
        for holder in old.iter().copied().chain([node]) {
            self[holder]
                .after
                .retain(|one| !matches!(one, Annotation::Variation(first) if old.contains(first)));
        }
        self[node].next = children.first().copied();
        if let [first, others @ ..] = children {
            self[*first].after.extend(others.iter().copied().map(Annotation::Variation));
        }
    }

    /// How deep variations stand inside one another.
    pub fn depth(&self) -> usize {
        let (mut deepest, mut waiting) = (0, vec![(NodeId::ROOT, 0)]);
        while let Some((first, depth)) = waiting.pop() {
            deepest = deepest.max(depth);
            waiting.extend(
                self.line(Some(first))
                    .flat_map(|node| self[node].variations())
                    .map(|inner| (inner, depth + 1)),
            );
        }
        deepest
    }

    /// For each node, how many moves lead to it.
    pub fn plies(&self) -> Vec<u32> {
        let mut plies = vec![0; self.node_count()];
        for node in self.ids() {
            plies[node.index()] =
                plies[self[node].parent.index()] + u32::from(self[node].action.is_move());
        }
        plies
    }

    /// Ends every line after so many plies from the start.
    pub fn cut_after(&mut self, plies: usize) {
        for (node, own) in self.ids().zip(self.plies()) {
            if own as usize == plies {
                self.set_children(node, &[]);
            }
        }
    }

    /// Makes a later position the start, and drops all that is said before it. The comments on that
    /// position stay, without the times of the move that led to it.
    pub fn start_at(&mut self, node: NodeId, turn: Turn) {
        let (board, next) = (self.position(node).0, self[node].next);
        self.children(node).into_iter().for_each(|child| self[child].parent = NodeId::ROOT);
        let on_position = |annotation: &Annotation| {
            let Annotation::Comment(text) = annotation else { return None };
            let text = commands::without(text, |command| command.is_about_time());
            (!text.trim().is_empty()).then_some(Annotation::Comment(text))
        };
        let comments = self[node].after.iter().filter_map(on_position).collect();
        let root = &mut self[NodeId::ROOT];
        (root.action, root.next, root.after) =
            (Action::SetUp(Box::new((board, turn))), next, comments);
    }

    /// The last node of each line: of the main line, and then of the variations in reading order.
    pub fn line_ends(&self) -> Vec<NodeId> {
        let (mut ends, mut waiting) = (Vec::new(), vec![NodeId::ROOT]);
        while let Some(first) = waiting.pop() {
            ends.extend(self.line(Some(first)).last());
            let known = waiting.len();
            waiting.extend(self.line(Some(first)).flat_map(|node| self[node].variations()));
            waiting[known..].reverse();
        }
        ends
    }

    /// A tree of just the line that leads to `last`.
    pub fn only_line_to(&self, last: NodeId) -> Self {
        let parent = |&node: &NodeId| (node != NodeId::ROOT).then(|| self[node].parent);
        let path: Vec<_> = std::iter::successors(Some(last), parent).collect();
        let (board, turn) = self.position(NodeId::ROOT);
        let (mut tree, mut tip) = (Self::new(board, turn), NodeId::ROOT);
        for &node in path.iter().rev() {
            let is_own =
                |one: &&Annotation| !matches!(one, Annotation::Variation(_) | Annotation::Aside(_));
            let own = |all: &[Annotation]| all.iter().filter(is_own).cloned().collect::<Vec<_>>();
            // A variation's opening words stay in front of its move, and its glyphs go with that move.
            let (words, glyphs): (Vec<_>, Vec<_>) = own(&self[node].before)
                .into_iter()
                .partition(|one| matches!(one, Annotation::Comment(_)));
            tree[tip].after.extend(words);
            if node != NodeId::ROOT {
                tip = tree.add_child(tip, self[node].action.clone());
            }
            tree[tip].after.extend(glyphs.into_iter().chain(own(&self[node].after)));
            tree[tip].after.sort_by_key(|one| !matches!(one, Annotation::Glyph(_)));
        }
        tree
    }
}
