//! Many games as one, with variations. Here the order of moves counts, so no line is cut off at a
//! transposition.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::Result;

use super::ensure_room;
use super::forest::{Forest, Subtree};
use super::root::{self, Root, StartPosition};
use crate::model::message::OverLimit;
use crate::model::{MAX_GAME_BYTES, Omission, ensure};
use crate::ops::Convert;
use crate::ops::run::Run;
use crate::read::commands;
use crate::replay::{Board, Turn};
use crate::rules::Variant;
use crate::run::{Job, Outlet, Record};
use crate::tree::{Annotation, Descent, GameTree, NodeId};
use crate::write::Header;

struct MergeJob<'a>(&'a Root);

#[derive(Default)]
struct Trees {
    /// Each with the nodes at which its lines first have the position of the entrance.
    list: Vec<(StartPosition, GameTree, Vec<NodeId>)>,
    /// The variant of each game that does not come to the root.
    outside: Vec<Variant>,
}

impl Job for MergeJob<'_> {
    type Output = Trees;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Trees>) {
        let Some(variant) = root::replayed(record) else { return };
        let (game, replay) = (record.game, &record.judge.replay);
        let Some(tree) =
            GameTree::from_record(game, replay).filter(|_| record.judge.verdict.is_valid)
        else {
            return record.leave_out(Omission::Invalid);
        };
        for entrance in self.0.entrances(game, replay) {
            let (mut descent, mut nodes) = (Descent::new(&tree), Vec::new());
            while let Some((node, board)) = descent.next(&tree) {
                if board.key() == entrance.board.key() {
                    nodes.push(node);
                    descent.skip_children();
                }
            }
            if !nodes.is_empty() {
                return out.list.push((entrance, tree, nodes));
            }
        }
        out.outside.push(variant);
    }
}

struct Merged {
    tree: GameTree,
    /// For each node, how many games have it, and which of the additions was the last to.
    counts: Vec<(u64, u64)>,
    additions: u64,
    /// The comments that each node has already.
    comments: HashSet<(NodeId, String)>,
}

impl Merged {
    fn new(entrance: &StartPosition) -> Self {
        let tree = GameTree::new(entrance.board.clone(), Turn::starting_from(&entrance.board));
        Self { tree, counts: vec![(0, 0)], additions: 0, comments: HashSet::new() }
    }

    /// Adds `depth` plies of `other` below `target`. Its `sources` have the same position.
    fn add(
        &mut self,
        target: NodeId,
        other: &GameTree,
        sources: &[NodeId],
        depth: usize,
        games: impl Fn(NodeId) -> u64,
    ) {
        self.additions += 1;
        let mut waiting: Vec<_> =
            sources.iter().rev().map(|&source| (target, source, depth)).collect();
        for &source in sources {
            // A glyph speaks of the move that led here, and a comment often of the position.
            let is_kept =
                |one: &&Annotation| source == NodeId::ROOT || matches!(one, Annotation::Comment(_));
            self.annotate(
                target,
                &other[source].after.iter().filter(is_kept).cloned().collect::<Vec<_>>(),
                false,
            );
        }
        while let Some((parent, source, depth)) = waiting.pop() {
            let first = waiting.len();
            for child in other.children(source).into_iter().filter(|_| depth > 0) {
                let node = self.tree.child(parent, &other[child].action);
                self.counts.resize(self.tree.node_count(), (0, 0));
                let (count, last) = &mut self.counts[node.index()];
                if std::mem::replace(last, self.additions) != self.additions {
                    *count += games(child);
                }
                self.annotate(node, &other[child].before, true);
                self.annotate(node, &other[child].after, false);
                waiting.push((node, child, depth - 1));
            }
            waiting[first..].reverse();
        }
    }

    /// Each glyph and comment is kept once, and clocks are not.
    fn annotate(&mut self, node: NodeId, annotations: &[Annotation], is_before: bool) {
        for annotation in annotations {
            let new = match annotation {
                Annotation::Glyph(_) => {
                    Some(annotation.clone()).filter(|glyph| !self.tree[node].after.contains(glyph))
                }
                Annotation::Comment(words)
                | Annotation::Sign(words)
                | Annotation::Unplayed(words, _) => {
                    let words = commands::without(words, |command| command.is_about_time());
                    let words = words.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
                    (!words.is_empty() && self.comments.insert((node, words.clone())))
                        .then_some(Annotation::Comment(words))
                }
                Annotation::Aside(inner) => {
                    self.annotate(node, inner, is_before);
                    None
                }
                Annotation::Variation(_) => None,
            };
            let own = &mut self.tree[node];
            if is_before && matches!(new, Some(Annotation::Comment(_))) {
                &mut own.before
            } else {
                &mut own.after
            }
            .extend(new);
        }
    }

    /// Puts the most played move first, and cuts off the rare ones.
    fn arrange(&mut self, min_games: u64) {
        for node in self.tree.ids() {
            let mut children = self.tree.children(node);
            children.retain(|child| self.counts[child.index()].0 >= min_games);
            children.sort_by_key(|child| Reverse(self.counts[child.index()].0));
            self.tree.set_children(node, &children);
        }
    }
}

/// Adds the games that start from a position of the tree, where it first has that position.
fn absorb(
    Subtree { entrance, games, moves: merged, .. }: &mut Subtree<Merged>,
    others: &mut Forest<Merged>,
    depth: usize,
) -> Result<()> {
    let (mut descent, mut plies) = (Descent::new(&merged.tree), vec![0]);
    while let Some((node, board)) = descent.next(&merged.tree) {
        plies.resize(merged.tree.node_count(), 0);
        plies[node.index()] =
            plies[merged.tree[node].parent.index()] + usize::from(node != NodeId::ROOT);
        let left = depth - plies[node.index()];
        if let Some(other) =
            (left > 0).then(|| others.take(entrance.variant, board.key(), games)).flatten()
        {
            merged
                .add(node, &other.tree, &[NodeId::ROOT], left, |node| other.counts[node.index()].0);
        }
    }
    Ok(())
}

/// The text of the game, and how many went into it.
pub fn merged(
    run: &mut Run<'_>,
    root: &Root,
    depth: usize,
    min_games: u64,
) -> Result<(String, u64)> {
    let (mut forest, mut nodes) = (Forest::new(), 0);
    run.each_part(&MergeJob(root), |part| {
        part.output.outside.drain(..).for_each(|variant| forest.add_outside(variant));
        for (entrance, tree, sources) in part.output.list.drain(..) {
            let merged = forest.add(entrance, Merged::new);
            nodes -= merged.tree.node_count() - 1;
            merged.add(NodeId::ROOT, &tree, &sources, depth, |_| 1);
            nodes += merged.tree.node_count() - 1;
        }
        ensure_room(nodes + forest.len())
    })?;
    let best = forest.into_tree(|tree, others| absorb(tree, others, depth), &mut run.listener)?;
    let Some(Subtree {
        entrance: StartPosition { variant, board, .. },
        games,
        moves: mut merged,
        ..
    }) = best
    else {
        return Ok((String::new(), 0));
    };
    merged.arrange(min_games);
    let (mut header, mut text, converter) =
        (Header::new(variant), String::new(), Convert::default().converter()?);
    if board.key() != Board::initial(variant).key() {
        header.set_start(board.fen());
    }
    let is_written =
        converter.write_tree(header, &merged.tree, &converter.options, &mut text).is_ok();
    ensure(
        is_written && text.len() <= MAX_GAME_BYTES,
        OverLimit::MergedGame { mebibytes: MAX_GAME_BYTES >> 20 },
    )?;
    Ok((text, games))
}
