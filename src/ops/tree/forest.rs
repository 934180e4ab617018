//! One subtree for each position that games start from, and which of them make the tree.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::Result;

use super::root::StartPosition;
use crate::model::message::Remark;
use crate::model::{Omission, Words};
use crate::ops::listener::Listener;
use crate::replay::Board;
use crate::rules::Variant;

pub struct Subtree<T> {
    pub entrance: StartPosition,
    pub games: u64,
    /// How many subtrees there were before it.
    order: usize,
    pub moves: T,
}

pub struct Forest<T> {
    subtrees: HashMap<(Variant, u64), Subtree<T>>,
    /// The games that have no subtree.
    outside: BTreeMap<Variant, u64>,
}

impl<T> Forest<T> {
    pub fn new() -> Self {
        Self { subtrees: HashMap::new(), outside: BTreeMap::new() }
    }

    pub fn len(&self) -> usize {
        self.subtrees.len()
    }

    /// Counts a game, and gives the subtree that its moves belong in.
    pub fn add(
        &mut self,
        entrance: StartPosition,
        empty: impl FnOnce(&StartPosition) -> T,
    ) -> &mut T {
        let order = self.subtrees.len();
        let subtree = self.subtrees.entry((entrance.variant, entrance.board.key()));
        let subtree = subtree.or_insert_with(|| Subtree {
            moves: empty(&entrance),
            entrance,
            games: 0,
            order,
        });
        subtree.games += 1;
        &mut subtree.moves
    }

    pub fn add_outside(&mut self, variant: Variant) {
        *self.outside.entry(variant).or_default() += 1;
    }

    /// The moves of the games that start from a position, which become part of a tree that has `games`.
    pub fn take(&mut self, variant: Variant, position: u64, games: &mut u64) -> Option<T> {
        let subtree = self.subtrees.remove(&(variant, position))?;
        *games += subtree.games;
        Some(subtree.moves)
    }

    /// The tree that has the most games, once `absorb` has added the subtrees that start inside it.
    /// The summary is told of all other games.
    pub fn into_tree(
        mut self,
        mut absorb: impl FnMut(&mut Subtree<T>, &mut Self) -> Result<()>,
        listener: &mut Listener<'_>,
    ) -> Result<Option<Subtree<T>>> {
        let roots = self.subtrees.iter().filter(|(_, subtree)| subtree.entrance.may_be_root);
        let commonest = roots
            .max_by_key(|(_, subtree)| (subtree.games, Reverse(subtree.order)))
            .map(|(&key, _)| key);
        // The usual start goes first, since the commonest may lie inside its tree.
        let keys =
            commonest.into_iter().flat_map(|key| [(key.0, Board::initial(key.0).key()), key]);
        let mut trees = Vec::new();
        for key in keys {
            if let Some(mut tree) = self.subtrees.remove(&key) {
                if !self.subtrees.is_empty() {
                    absorb(&mut tree, &mut self)?;
                }
                trees.push(tree);
            }
        }
        trees.sort_by_key(|tree| (tree.games, Reverse(tree.order)));
        let tree = trees.pop();
        for other in trees.iter().chain(self.subtrees.values()) {
            *self.outside.entry(other.entrance.variant).or_default() += other.games;
        }
        let (own, mut others) = (tree.as_ref().map(|tree| tree.entrance.variant), Vec::new());
        for (variant, games) in self.outside {
            let is_other = own.is_some_and(|own| own != variant);
            listener.summary.tally.leave_out(
                if is_other { Omission::OtherVariant } else { Omission::OutsideTree },
                games,
            );
            others.extend(
                is_other
                    .then(|| format!("{} ({games})", variant.term().said(listener.look.locale))),
            );
        }
        if let Some(variant) = own.filter(|_| !others.is_empty()) {
            listener
                .warn(Remark::TreeVariant { variant: variant.term(), others: others.join(", ") });
        }
        Ok(tree)
    }
}
