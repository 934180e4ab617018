//! Many games as one, with variations. Here the order of moves counts, so no line is cut off at a
//! transposition.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io::{Error, Result};

use super::ensure_room;
use super::root::Root;
use crate::api::{Line, Node, Tree};
use crate::ops::Convert;
use crate::ops::run::Run;
use crate::replay::Board;
use crate::rules::Variant;
use crate::run::{Job, Outlet, Record};

/// A variant, and a FEN unless it is the usual start.
type Start = (Variant, Option<String>);

struct Lines<'a>(&'a Root);

impl Job for Lines<'_> {
    /// With the key of its start.
    type Output = Vec<(u64, Start, Line)>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if !record.game.is_game || record.is_oversized {
            return;
        }
        record.replay();
        let Some((from, board)) = self
            .0
            .find(record.game, &record.judge.replay)
            .filter(|_| record.judge.verdict.is_valid)
        else {
            return;
        };
        let Tree { variant, mut line, .. } = Tree::of(record.game, record.judge);
        if from > 0 {
            line = line.moves.into_iter().skip(from).collect();
        }
        let is_usual = board.key() == Board::initial(variant).key();
        out.push((board.key(), (variant, (!is_usual).then(|| board.fen())), line));
    }
}

#[derive(Default)]
struct Branch {
    /// With no variations of its own.
    node: Node,
    games: u64,
    last_game: u64,
    children: Vec<usize>,
}

#[derive(Default)]
struct Trie {
    branches: Vec<Branch>,
    /// The comments that each branch has already.
    comments: HashSet<(usize, String)>,
    games: u64,
}

impl Trie {
    fn note(&mut self, index: usize, node: &Node) {
        let branch = &mut self.branches[index];
        branch.games +=
            u64::from(std::mem::replace(&mut branch.last_game, self.games) != self.games);
        for &glyph in &node.glyphs {
            branch.node.glyphs.extend((!branch.node.glyphs.contains(&glyph)).then_some(glyph));
        }
        let new =
            node.comments.iter().filter(|&comment| self.comments.insert((index, comment.clone())));
        branch.node.comments.extend(new.cloned());
    }

    fn add(&mut self, mut parent: usize, line: &Line, depth: usize, is_variation: bool) {
        for (ply, node) in line.moves.iter().take(depth).enumerate() {
            let known = self.branches[parent]
                .children
                .iter()
                .find(|&&child| self.branches[child].node.text == node.text);
            let index = known.copied().unwrap_or(self.branches.len());
            if index == self.branches.len() {
                self.branches.push(Branch { node: Node::new(&node.text), ..Branch::default() });
                self.branches[parent].children.push(index);
            }
            if ply == 0 && is_variation {
                self.note(index, &line.start);
            }
            self.note(index, node);
            node.variations
                .iter()
                .for_each(|variation| self.add(parent, variation, depth - ply, true));
            parent = index;
        }
    }

    /// The line that starts with the first of `choices`, and has the others as variations.
    fn line(&mut self, mut choices: Vec<usize>, min_games: u64) -> Line {
        let mut line = Line::default();
        loop {
            choices.retain(|&choice| self.branches[choice].games >= min_games);
            choices.sort_by_key(|&choice| Reverse(self.branches[choice].games));
            let Some((&first, others)) = choices.split_first() else { return line };
            let mut node = std::mem::take(&mut self.branches[first].node);
            node.variations =
                others.iter().map(|&other| self.line(vec![other], min_games)).collect();
            line.moves.push(node);
            choices = std::mem::take(&mut self.branches[first].children);
        }
    }
}

/// The text of the game, and how many went into it.
pub fn merged(
    run: &mut Run<'_>,
    root: &Root,
    depth: usize,
    min_games: u64,
) -> Result<(String, u64)> {
    let (mut trie, mut starts) = (Trie::default(), HashMap::new());
    run.each_part(&Lines(root), |part| {
        for (key, start, line) in part.output.drain(..) {
            let (root, _) = *starts.entry((start.0, key)).or_insert_with(|| {
                trie.branches.push(Branch::default());
                (trie.branches.len() - 1, start)
            });
            trie.games += 1;
            trie.note(root, &line.start);
            trie.add(root, &line, depth, false);
        }
        // A branch takes several times the room of a bare count.
        ensure_room(4 * trie.branches.len())
    })?;
    let best =
        starts.into_values().max_by_key(|&(root, _)| (trie.branches[root].games, Reverse(root)));
    let Some((root, (variant, fen))) = best else { return Ok((String::new(), 0)) };
    let (Branch { node, games, children, .. }, mut tree) =
        (std::mem::take(&mut trie.branches[root]), Tree::new(variant));
    tree.tags.extend(fen.map(|fen| ("FEN".to_owned(), fen)));
    tree.line = Line { start: node, ..trie.line(children, min_games) };
    let text = Convert::default()
        .write(&tree)
        .map_err(|cause| Error::other(format!("{cause}; lower --depth, or raise --min-games")))?;
    Ok((text, games))
}
