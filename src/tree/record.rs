//! The tree of a replayed record.

use super::{Action, Annotation, GameTree, NodeId};
use crate::model::{Game, Kind};
use crate::replay::{Replay, Visit};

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
        let mut outer = Vec::new();
        replay.each_token(game, |visit| match visit {
            Visit::Move(ply) => tree.extend(&mut line, Action::Move(ply.step.played)),
            Visit::SetUp(board, turn) => {
                tree.extend(&mut line, Action::SetUp(Box::new((board.clone(), turn))))
            }
            Visit::Other(token) => {
                let words = || game.words_of(token).to_owned();
                let annotation = match token.kind {
                    Kind::Number { .. } | Kind::Result(_) | Kind::Filler | Kind::Again => return,
                    Kind::Open => {
                        let has_move = line.first.is_some()
                            && matches!(tree[line.tip].action, Action::Move(_));
                        let tip = if has_move { tree[line.tip].parent } else { line.tip };
                        let variation = OpenLine { tip, first: None, lead: Vec::new() };
                        return outer.push(std::mem::replace(&mut line, variation));
                    }
                    Kind::Close => {
                        return outer
                            .pop()
                            .into_iter()
                            .for_each(|parent| tree.close(&mut line, parent));
                    }
                    Kind::Glyph(Some(number)) => Annotation::Glyph(number),
                    kind if kind.is_move() => Annotation::Unplayed(words()),
                    _ => Annotation::Comment(words()),
                };
                tree.annotate(&mut line, annotation);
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
