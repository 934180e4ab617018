//! Adds the legal lines that a game's notes quote to its tree, as variations.

use std::collections::HashMap;

use super::move_run::MoveRun;
use super::scan::MoveRuns;
use crate::mend;
use crate::model::{Game, Kind, Language};
use crate::replay::{Board, Move, Ply, Turn};
use crate::tree::{Action, Annotation, GameTree, NodeId};

/// A line that lies deeper is left in its comment.
const MAX_DEPTH: usize = 16;

/// A node, with its position, its plies from the start, and how deep its variation lies.
#[derive(Clone)]
struct BranchPoint {
    node: NodeId,
    board: Board,
    plies: usize,
    depth: usize,
}

struct SideLines<'a> {
    tree: &'a mut GameTree,
    /// By their plies.
    main: Vec<BranchPoint>,
    /// A line behind the end of the game starts with a copy of its last move.
    sequel: Option<NodeId>,
}

/// The tree must be a main line without variations.
pub fn add(tree: &mut GameTree) {
    let (mut board, mut main, mut notes) = (tree.position(NodeId::ROOT).0, Vec::new(), Vec::new());
    let first = Turn::starting_from(&board).half_move() as usize;
    for (plies, node) in (first..).zip(tree.line(Some(NodeId::ROOT))) {
        if let Action::Move(played) = tree[node].action {
            board.play(played);
        }
        main.push(BranchPoint { node, board: board.clone(), plies, depth: 0 });
        notes.extend(tree[node].after.iter().filter_map(|annotation| match annotation {
            Annotation::Comment(note) if !mend::has_written(note) => Some(note.clone()),
            _ => None,
        }));
    }
    let mut lines = SideLines { tree, main, sequel: None };
    notes.iter().for_each(|note| lines.add_note(note));
}

impl SideLines<'_> {
    fn child(&mut self, parent: &BranchPoint, played: Move) -> BranchPoint {
        let mut from = parent.node;
        if self.main.last().is_some_and(|last| last.node == from) {
            let (before, last_move) = (self.tree[from].parent, self.tree[from].action.clone());
            from = *self.sequel.get_or_insert_with(|| self.tree.add_child(before, last_move));
        }
        let node = self.tree.child(from, &Action::Move(played));
        let depth = parent.depth + usize::from(self.tree[from].next != Some(node));
        BranchPoint { node, board: parent.board.after(played), plies: parent.plies + 1, depth }
    }

    fn add_note(&mut self, note: &str) {
        let runs = MoveRuns::scan(note, 0..note.len(), &|_| false);
        // For each depth of brackets, the line that was last quoted there.
        let mut quoted: Vec<Vec<BranchPoint>> = Vec::new();
        for run in runs.list.iter().filter(|run| run.depth < MAX_DEPTH) {
            let Some(plies) = run.plies().map(|plies| plies.start as usize) else { continue };
            quoted.resize(run.depth + 1, Vec::new());
            let within = |line: &[BranchPoint]| {
                line.binary_search_by_key(&plies, |point| point.plies)
                    .ok()
                    .map(|at| line[at].clone())
            };
            let own = within(&quoted[run.depth]);
            let continued = own.clone().filter(|point| {
                quoted[run.depth].last().is_some_and(|last| last.node == point.node)
            });
            let outer = run.depth.checked_sub(1).and_then(|depth| within(&quoted[depth]));
            let main = within(&self.main).filter(|_| self.main.len() > 1);
            let own_node = own.as_ref().map(|point| point.node);
            let readings = [continued, outer, main, own]
                .into_iter()
                .flatten()
                .map(|from| (legal_start(runs.game(note), run, from.board.clone()), from));
            let best = readings.min_by_key(|(moves, _)| run.moves.len() - moves.len());
            let Some((moves, mut point)) =
                best.filter(|(moves, from)| !moves.is_empty() && from.depth < MAX_DEPTH)
            else {
                continue;
            };
            let line = &mut quoted[run.depth];
            line.retain(|earlier| own_node == Some(point.node) && earlier.plies < plies);
            for played in moves {
                let next = self.child(&point, played);
                line.push(std::mem::replace(&mut point, next));
            }
            line.push(point);
        }
    }
}

fn legal_start(game: Game<'_>, run: &MoveRun, mut board: Board) -> Vec<Move> {
    run.moves
        .iter()
        .map_while(|&token| board.meaning(game, token).inspect(|&played| board.play(played)))
        .collect()
}

/// The numbered moves in the notes of a game that was extracted.
pub struct QuotedMoves {
    notes: String,
    runs: MoveRuns,
    /// The tokens for each ply from `1.`.
    tokens: HashMap<u64, Vec<usize>>,
}

impl QuotedMoves {
    /// None for a game from anywhere else.
    pub fn new(game: Game<'_>) -> Option<Self> {
        game.stated("SourceLine")?;
        let comments = game.tokens.iter().filter(|token| token.kind == Kind::Comment);
        let notes = comments
            .map(|token| game.words_of(token).replace('\n', " ") + "\n\n")
            .collect::<String>();
        let (runs, mut tokens) =
            (MoveRuns::scan(&notes, 0..notes.len(), &|_| false), HashMap::<_, Vec<_>>::new());
        for (ply, &token) in
            runs.list.iter().flat_map(|run| run.plies().into_iter().flatten().zip(&run.moves))
        {
            tokens.entry(ply).or_default().push(token);
        }
        Some(Self { notes, runs, tokens })
    }

    /// The notes keep the language of the book.
    pub fn contains(&self, ply: Ply<'_>) -> bool {
        let tokens = self
            .tokens
            .get(&ply.turn.half_move())
            .map_or(&[][..], |all| &all[..all.len().min(256)]);
        Language::ALL.iter().any(|&language| {
            let board = ply.before.clone().in_language(language);
            tokens.iter().any(|&token| {
                board.meanings(self.runs.game(&self.notes), token).contains(&ply.step.played)
            })
        })
    }
}
