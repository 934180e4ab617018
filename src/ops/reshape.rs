//! Makes other games of a game: its start, its end, or each of its lines.

use crate::api::{Line, Node, Tree};
use crate::check::Judge;
use crate::model::{Features, Game, Score};

/// More than all the lines of any book of analysis hold.
pub const MAX_PLIES: usize = 2_000_000;
/// They speak of the end of the game as it was played.
const OF_THE_END: [&str; 8] = [
    "Termination",
    "TerminationDetails",
    "FinalFEN",
    "CurrentPosition",
    "EndTime",
    "WhiteRatingDiff",
    "BlackRatingDiff",
    "TotalPlyCount",
];

#[derive(Debug, Clone, Copy, Default)]
pub struct Reshape {
    /// Both count from the start of the record.
    pub cut_after: Option<usize>,
    pub start_at: usize,
    pub splits: bool,
}

fn is_move(node: &Node) -> bool {
    !node.text.starts_with("/FEN")
}

/// How many of the nodes make up so many plies.
fn nodes_for(line: &Line, plies: usize) -> usize {
    let mut moves = line.moves.iter().enumerate().filter(|(_, node)| is_move(node));
    plies
        .checked_sub(1)
        .map_or(0, |last| moves.nth(last).map_or(line.moves.len(), |(index, _)| index + 1))
}

fn cut(line: &mut Line, mut plies: usize) {
    line.moves.truncate(nodes_for(line, plies));
    for node in &mut line.moves {
        node.variations.iter_mut().for_each(|variation| cut(variation, plies));
        plies = plies.saturating_sub(is_move(node).into());
    }
}

/// Takes from a game that no longer ends as it did all that says how it ended.
fn reopen(tree: &mut Tree, judge: &Judge) {
    tree.tags.retain(|(name, _)| {
        !OF_THE_END.iter().chain(&["Result", "Risultato"]).any(|own| own.eq_ignore_ascii_case(name))
    });
    if let Some(result) = tree.result.take() {
        set(
            tree,
            "OriginalResult",
            Score::of(Some(result), judge.replay.first_mover).text().to_owned(),
        );
    }
}

fn set(tree: &mut Tree, name: &str, value: String) {
    tree.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    tree.tags.push((name.to_owned(), value));
}

impl Reshape {
    pub fn changes(self, game: Game<'_>, judge: &Judge) -> bool {
        let has_variations = game.features.has(Features::VARIATION);
        let is_cut =
            self.cut_after.is_some_and(|plies| has_variations || judge.replay.steps.len() > plies);
        is_cut || self.start_at > 0 || self.splits && has_variations
    }

    /// None if they would be too long. A game that ends before its new start gives none.
    pub fn apply(self, game: Game<'_>, judge: &Judge) -> Option<Vec<Tree>> {
        let (mut tree, replay) = (Tree::of(game, judge), &judge.replay);
        if replay.steps.len() < self.start_at {
            return Some(Vec::new());
        }
        if let Some(plies) = self.cut_after {
            cut(&mut tree.line, plies);
            if replay.steps.len() > plies {
                reopen(&mut tree, judge);
            }
        }
        if self.start_at > 0 {
            let mut fen = String::new();
            replay.each_ply_up_to(self.start_at, game, |index, ply| {
                if index + 1 == self.start_at {
                    fen = ply.after.fen();
                }
            });
            set(&mut tree, "FEN", fen);
            tree.line = tree
                .line
                .moves
                .split_off(nodes_for(&tree.line, self.start_at))
                .into_iter()
                .collect();
        }
        if !self.splits {
            return Some(vec![tree]);
        }
        let (whole, mut lines, mut allowance) =
            (std::mem::take(&mut tree.line), Vec::new(), MAX_PLIES);
        leaves(&whole, &mut Vec::new(), &mut lines, &mut allowance)?;
        let game = |(index, moves): (usize, Vec<Node>)| {
            let mut own = tree.clone();
            (own.line.start, own.line.moves) =
                (Node { variations: Vec::new(), ..whole.start.clone() }, moves);
            if index > 0 {
                reopen(&mut own, judge);
            }
            own
        };
        Some(lines.into_iter().enumerate().map(game).collect())
    }
}

/// Each line of play from the start, behind `path`: this one first, and then its variations.
fn leaves(
    line: &Line,
    path: &mut Vec<Node>,
    all: &mut Vec<Vec<Node>>,
    allowance: &mut usize,
) -> Option<()> {
    let bare = |node: &Node| Node {
        text: node.text.clone(),
        glyphs: node.glyphs.clone(),
        comments: node.comments.clone(),
        clock: node.clock,
        variations: Vec::new(),
    };
    let (start, is_variation) = (path.len(), !all.is_empty());
    path.extend(line.moves.iter().map(bare));
    // A variation's opening words have no place of their own in a main line.
    if let Some(first) = path.get_mut(start).filter(|_| is_variation) {
        first.comments.splice(..0, line.start.comments.iter().cloned());
    }
    *allowance = allowance.checked_sub(path.len())?;
    all.push(path.clone());
    let own: Vec<_> = path.split_off(start);
    for (node, plain) in line.moves.iter().zip(own) {
        for variation in node.variations.iter().filter(|variation| !variation.moves.is_empty()) {
            leaves(variation, path, all, allowance)?;
        }
        path.push(plain);
    }
    for variation in line.start.variations.iter().filter(|variation| !variation.moves.is_empty()) {
        path.truncate(start);
        leaves(variation, path, all, allowance)?;
    }
    path.truncate(start);
    Some(())
}
