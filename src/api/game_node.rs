use std::sync::Arc;

use super::tree::{one_line, spelled};
use super::{Game, Position};
use crate::tree::{Annotation, GameTree, NodeId};

/// A position of a game or of one of its variations, with the move that led to it.
///
/// ```
/// use scoresheet::{Games, Options};
///
/// let text = "1. f3 e5 2. g4? {Too soon.} (2. e4) 2... Qh4# 3. Ke2 *";
/// let game = Games::from_reader(text.as_bytes(), &Options::default()).next().unwrap()?;
/// let line: Vec<_> = game.root().unwrap().main_line().collect();
/// assert_eq!((game.valid, line.len()), (false, 4));
/// assert_eq!((line[2].glyphs(), line[2].comments()), (vec![2], vec!["Too soon.".to_owned()]));
/// assert_eq!(line[1].children()[1].played().unwrap(), "e4");
/// assert!(line[3].position().is_check());
/// # Ok::<(), scoresheet::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct GameNode {
    tree: Arc<GameTree>,
    id: NodeId,
}

impl Game {
    /// The start of the game, from which all its legal moves can be reached, even if the game has
    /// errors. `None` if it has no readable start.
    pub fn root(&self) -> Option<GameNode> {
        let tree =
            self.replayed(|subject| GameTree::from_record(subject.game, &subject.judge.replay))?;
        Some(GameNode { tree: tree.into(), id: NodeId::ROOT })
    }
}

impl GameNode {
    fn at(&self, id: NodeId) -> Self {
        Self { tree: self.tree.clone(), id }
    }

    /// The position after its move. It is played out from the start at each call.
    pub fn position(&self) -> Position {
        Position(self.tree.position(self.id).0)
    }

    /// Its move in English SAN or PDN 3.0 form, or a PDN set-up command. The root has none.
    pub fn played(&self) -> Option<String> {
        Some(spelled(&self.parent()?.position().0, &self.tree[self.id].action))
    }

    /// The node in front of its move. The root has none.
    pub fn parent(&self) -> Option<Self> {
        (self.id != NodeId::ROOT).then(|| self.at(self.tree[self.id].parent))
    }

    /// The moves from here: first the one that continues the line, and then the variations.
    pub fn children(&self) -> Vec<Self> {
        self.tree.children(self.id).into_iter().map(|id| self.at(id)).collect()
    }

    /// The nodes that follow it to the end of its line.
    pub fn main_line(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), |node| {
            node.tree[node.id].next.map(|id| node.at(id))
        })
        .skip(1)
    }

    /// The comments around its move, each on one line and without its braces.
    pub fn comments(&self) -> Vec<String> {
        let text = |annotation: &Annotation| match annotation {
            Annotation::Comment(text) | Annotation::Sign(text) => Some(one_line(text)),
            _ => None,
        };
        self.annotations().filter_map(text).collect()
    }

    /// Its numeric annotation glyphs: 1 is `!`.
    pub fn glyphs(&self) -> Vec<u8> {
        let number = |annotation: &Annotation| {
            if let Annotation::Glyph(number) = annotation { Some(*number) } else { None }
        };
        self.annotations().filter_map(number).collect()
    }

    fn annotations(&self) -> impl Iterator<Item = &Annotation> {
        self.tree[self.id].before.iter().chain(&self.tree[self.id].after)
    }
}
