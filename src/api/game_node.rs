use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::tree::{one_line, spelled};
use super::tree_text::check_tag_name;
use super::{Error, Game, Node, Position, PositionError};
use crate::model::{KnownTag, Language, MAX_VARIATION_DEPTH};
use crate::read::score;
use crate::replay::{Board, Move};
use crate::rules::chess::Style;
use crate::run::lock;
use crate::tree::{Action, Annotation, GameTree, NodeId};
use crate::write::{Header, WriteOptions, write_tree};

/// A position of a game or of one of its variations, with the move that led to it. The nodes from one
/// root share their tree, so a change through one shows in all. [`Game::revised`] makes a game of it.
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
    shared: Arc<Mutex<SharedTree>>,
    id: NodeId,
}

#[derive(Debug)]
struct SharedTree {
    tree: GameTree,
    /// The position that was last asked for, so that a walk along a line plays each move once.
    cursor: (NodeId, Board),
}

impl SharedTree {
    fn board(&mut self, id: NodeId) -> &Board {
        let (node, (at, board)) = (&self.tree[id], &mut self.cursor);
        match node.action {
            _ if *at == id => {}
            Action::Move(played) if node.parent == *at => board.play(played),
            _ => *board = self.tree.position(id).0,
        }
        *at = id;
        board
    }
}

impl PartialEq for GameNode {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) && self.id == other.id
    }
}

impl Eq for GameNode {}

impl Hash for GameNode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.shared), self.id).hash(state);
    }
}

impl Game {
    /// The start of the game, from which all its legal moves can be reached, even if the game has
    /// errors. `None` if it has no readable start.
    pub fn root(&self) -> Option<GameNode> {
        let tree =
            self.replayed(|subject| GameTree::from_record(subject.game, &subject.judge.replay))?;
        let cursor = (NodeId::ROOT, tree.position(NodeId::ROOT).0);
        Some(GameNode { shared: Mutex::new(SharedTree { tree, cursor }).into(), id: NodeId::ROOT })
    }

    pub(crate) fn with_changes(
        &self,
        tags: &[(String, String)],
        node: &GameNode,
    ) -> Result<String, Error> {
        let tree = &node.shared().tree;
        if tree.depth() > MAX_VARIATION_DEPTH {
            return Err(Error::BadTree(format!(
                "its variations are over {MAX_VARIATION_DEPTH} deep"
            )));
        }
        self.replayed(|subject| {
            let mut header = Header::from_record(subject.game, subject.judge);
            let old = std::mem::take(&mut header.tags);
            if self.tag("Result").is_some()
                && !tags.iter().any(|(name, _)| name.eq_ignore_ascii_case("Result"))
            {
                (header.result, header.stated.result, header.stated.terminator) =
                    (None, None, None);
            }
            for (name, value) in tags {
                // A tag that is unchanged keeps its repeats.
                if self.tags.iter().any(|own| (&own.0, &own.1) == (name, value))
                    && old.iter().any(|own| own.0 == *name)
                {
                    header.tags.extend(old.iter().filter(|own| own.0 == *name).cloned());
                    continue;
                }
                check_tag_name(name)?;
                match KnownTag::from_name(name.as_bytes()) {
                    Some(KnownTag::Fen | KnownTag::Variant | KnownTag::GameType) => {
                        return Err(Error::BadTree(format!(
                            "the {name} tag cannot be changed, since the moves rest on it"
                        )));
                    }
                    Some(KnownTag::Result) => {
                        let score = score::tag_value(value)
                            .ok_or_else(|| Error::BadTree(format!("{value:?} is no result")))?;
                        header.result = score.outcome(header.first_mover);
                        (header.stated.result, header.stated.terminator) =
                            (Some(value.as_str()), None);
                    }
                    _ => {}
                }
                header.tags.push((name.into(), value.replace(['\n', '\r'], " ").into()));
            }
            let mut text = String::new();
            write_tree(header, tree, &WriteOptions::default(), &mut text);
            Ok(text)
        })
    }
}

impl GameNode {
    fn at(&self, id: NodeId) -> Self {
        Self { shared: self.shared.clone(), id }
    }

    fn shared(&self) -> MutexGuard<'_, SharedTree> {
        lock(&self.shared)
    }

    /// The position after its move.
    pub fn position(&self) -> Position {
        Position(self.shared().board(self.id).clone())
    }

    fn spell(&self, spell: fn(&Board, &Action) -> Option<String>) -> Option<String> {
        let (parent, mut shared) = (self.parent()?.id, self.shared());
        let action = shared.tree[self.id].action.clone();
        spell(shared.board(parent), &action)
    }

    /// Its move in English SAN or PDN 3.0 form, or a PDN set-up command. The root has none.
    pub fn played(&self) -> Option<String> {
        self.spell(|before, action| Some(spelled(before, action)))
    }

    /// A chess move as engines write it.
    pub fn uci(&self) -> Option<String> {
        self.spell(|before, action| match action {
            Action::Move(Move::Chess(played)) => {
                Some(before.as_chess()?.spelled(*played, Style::UCI))
            }
            _ => None,
        })
    }

    /// The node in front of its move. The root has none.
    pub fn parent(&self) -> Option<Self> {
        (self.id != NodeId::ROOT).then(|| self.at(self.shared().tree[self.id].parent))
    }

    /// The moves from here: first the one that continues the line, and then the variations.
    pub fn children(&self) -> Vec<Self> {
        self.shared().tree.children(self.id).into_iter().map(|id| self.at(id)).collect()
    }

    /// The nodes that follow it to the end of its line.
    pub fn main_line(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), |node| {
            node.shared().tree[node.id].next.map(|id| node.at(id))
        })
        .skip(1)
    }

    /// The comments around its move, each on one line and without its braces.
    pub fn comments(&self) -> Vec<String> {
        self.annotations(|annotation| match annotation {
            Annotation::Comment(text) | Annotation::Sign(text) => Some(one_line(text)),
            _ => None,
        })
    }

    /// Its numeric annotation glyphs: 1 is `!`.
    pub fn glyphs(&self) -> Vec<u8> {
        self.annotations(|annotation| {
            if let Annotation::Glyph(number) = annotation { Some(*number) } else { None }
        })
    }

    /// The mover's time after the move, from a `[%clk]` in its comments.
    pub fn clock(&self) -> Option<Duration> {
        let (mover, mut node) = (self.parent()?.position().0.turn(), Node::default());
        self.comments().iter().for_each(|comment| node.add_comment(comment, mover));
        node.clock
    }

    fn annotations<T>(&self, pick: fn(&Annotation) -> Option<T>) -> Vec<T> {
        let own = &self.shared().tree[self.id];
        own.before.iter().chain(&own.after).filter_map(pick).collect()
    }

    /// The child with this move. A new one continues the line, or else becomes its last variation.
    pub fn add(&self, language: Language, written: &str) -> Result<Self, PositionError> {
        let played = self.position().meaning(language, written)?;
        Ok(self.at(self.shared().tree.child(self.id, &Action::Move(played))))
    }

    /// Makes its move the first of its parent's children.
    pub fn promote(&self) {
        self.rearrange(|siblings, place| siblings[..=place].rotate_right(1));
    }

    /// Takes its move, and all that follows, out of the tree. The root stays.
    pub fn remove(&self) {
        self.rearrange(|siblings, place| _ = siblings.remove(place));
    }

    fn rearrange(&self, change: fn(&mut Vec<NodeId>, usize)) {
        let tree = &mut self.shared().tree;
        let (parent, mut siblings) = (tree[self.id].parent, tree.children(tree[self.id].parent));
        let Some(place) = siblings.iter().position(|&sibling| sibling == self.id) else { return };
        change(&mut siblings, place);
        tree.set_children(parent, &siblings);
        // Only a variation has room in front of its first move.
        if let Some(&first) = siblings.first() {
            let lead = std::mem::take(&mut tree[first].before);
            let glyphs = tree[first]
                .after
                .iter()
                .take_while(|one| matches!(one, Annotation::Glyph(_)))
                .count();
            tree[first].after.splice(glyphs..glyphs, lead);
        }
    }

    /// Replaces its comments. Those at the start of the list that stood in front of the move stay there.
    pub fn set_comments(&self, comments: &[String]) {
        let is_one_for_one = comments.len() == self.comments().len();
        let own = &mut self.shared().tree[self.id];
        let mut new = comments.iter().peekable();
        own.before.retain_mut(|one| match one {
            Annotation::Comment(text) if is_one_for_one => {
                new.next().map(|new| text.clone_from(new)).is_some()
            }
            Annotation::Comment(text) | Annotation::Sign(text) => {
                new.next_if(|new| **new == one_line(text)).is_some()
            }
            _ => true,
        });
        own.after.retain(|one| !matches!(one, Annotation::Comment(_) | Annotation::Sign(_)));
        let glyphs = own.after.iter().take_while(|one| matches!(one, Annotation::Glyph(_))).count();
        own.after.splice(glyphs..glyphs, new.cloned().map(Annotation::Comment));
    }

    /// Replaces its glyphs.
    pub fn set_glyphs(&self, glyphs: &[u8]) {
        let own = &mut self.shared().tree[self.id];
        for annotations in [&mut own.before, &mut own.after] {
            annotations.retain(|one| !matches!(one, Annotation::Glyph(_)));
        }
        own.after.splice(0..0, glyphs.iter().copied().map(Annotation::Glyph));
    }
}
