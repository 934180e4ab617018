//! The tree of a replayed record.

use super::{Action, Annotation, Element, GameTree, NodeId};
use crate::model::{Game, MAX_VARIATION_DEPTH};
use crate::replay::Replay;

/// A line of play that is being read.
struct OpenLine {
    /// The position that the next move starts from.
    tip: NodeId,
    /// None until a variation has a move.
    first: Option<NodeId>,
    /// What a variation has in front of its first move.
    lead: Vec<Annotation>,
}

impl GameTree {
    /// It holds the legal moves, and the others as text. None if the record gives no start.
    pub fn from_record(game: Game<'_>, replay: &Replay) -> Option<Self> {
        let mut tree = Self::new(replay.start.clone()?, replay.first_turn);
        let mut line = OpenLine { tip: NodeId::ROOT, first: Some(NodeId::ROOT), lead: Vec::new() };
        // Variations past the limit are not replayed, and their brackets are left out.
        let (mut outer, mut excess) = (Vec::new(), 0);
        replay.each_token(game, |visit| match Element::from_visit(game, visit) {
            None => {}
            Some(Element::Move(ply)) => {
                tree.extend(&mut line, Action::Move(ply.step.played));
                tree[line.tip].tokens = [ply.step.token, ply.step.last];
            }
            Some(Element::SetUp(board, turn)) => {
                tree.extend(&mut line, Action::SetUp(Box::new((board.clone(), turn))))
            }
            Some(Element::Glyph(number)) => tree.annotate(&mut line, Annotation::Glyph(number)),
            Some(Element::Sign(text)) => {
                tree.annotate(&mut line, Annotation::Sign(text.to_owned()))
            }
            Some(Element::Comment(text)) => {
                tree.annotate(&mut line, Annotation::Comment(text.to_owned()))
            }
            Some(Element::Unplayed(text, span)) => {
                tree.annotate(&mut line, Annotation::Unplayed(text.to_owned(), span))
            }
            Some(Element::OpenVariation) if outer.len() == MAX_VARIATION_DEPTH => excess += 1,
            Some(Element::CloseVariation) if excess > 0 => excess -= 1,
            Some(Element::OpenVariation) => {
                let has_move = line.first.is_some() && tree[line.tip].action.is_move();
                let tip = if has_move { tree[line.tip].parent } else { line.tip };
                outer.push(std::mem::replace(
                    &mut line,
                    OpenLine { tip, first: None, lead: Vec::new() },
                ));
            }
            Some(Element::CloseVariation) => {
                outer.pop().into_iter().for_each(|parent| tree.close(&mut line, parent))
            }
        });
        while let Some(parent) = outer.pop() {
            tree.close(&mut line, parent);
        }
        Some(tree)
    }

    fn extend(&mut self, line: &mut OpenLine, action: Action) {
        let node = self.push(line.tip, action);
        match line.first {
            Some(_) => self[line.tip].next = Some(node),
            None => (line.first, self[node].before) = (Some(node), std::mem::take(&mut line.lead)),
        }
        line.tip = node;
    }

    fn annotate(&mut self, line: &mut OpenLine, annotation: Annotation) {
        if line.first.is_some() { &mut self[line.tip].after } else { &mut line.lead }
            .push(annotation);
    }

    fn close(&mut self, line: &mut OpenLine, parent: OpenLine) {
        let OpenLine { first, lead, .. } = std::mem::replace(line, parent);
        self.annotate(line, first.map_or(Annotation::Aside(lead), Annotation::Variation));
    }
}
