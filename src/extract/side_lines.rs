//! Writes a mended game with the legal lines of its notes as variations.

use super::scan::{Run, Runs};
use crate::mend;
use crate::model::{Game, Kind};
use crate::replay::{Board, Move, Replay, Turn, Visit};

/// A line that lies deeper is left in its comment.
const MAX_DEPTH: usize = 16;

struct Node {
    /// After the move.
    board: Board,
    played: Option<Move>,
    plies: usize,
    depth: usize,
    /// The move, and its glyphs and comments.
    text: String,
    /// The first goes on with the same line.
    children: Vec<usize>,
}

/// The main line comes first, so that a node's index there is its number of plies.
pub struct Tree {
    nodes: Vec<Node>,
    main_plies: usize,
}

impl Tree {
    pub fn of(game: Game<'_>, replay: &Replay) -> Option<Self> {
        let (board, text) = (replay.start.clone()?, String::new());
        let root = Node { board, played: None, plies: 0, depth: 0, text, children: Vec::new() };
        let (mut tree, mut notes) = (Self { nodes: vec![root], main_plies: 0 }, Vec::new());
        replay.each_token(game, |visit| match visit {
            Visit::Move(ply) => tree.main_plies = tree.child(tree.main_plies, ply.step.played),
            Visit::Other(token) if matches!(token.kind, Kind::Comment | Kind::Glyph(_)) => {
                tree.nodes[tree.main_plies].text += &format!(" {}", game.slice(token.span));
                notes.extend((token.kind == Kind::Comment).then(|| game.words_of(token)));
            }
            _ => {}
        });
        notes
            .into_iter()
            .filter(|note| !mend::has_written(note))
            .for_each(|note| tree.add_lines(note));
        Some(tree)
    }

    fn child(&mut self, parent: usize, played: Move) -> usize {
        let (node, index) = (&self.nodes[parent], self.nodes.len());
        if let Some(&known) =
            node.children.iter().find(|&&child| self.nodes[child].played == Some(played))
        {
            return known;
        }
        self.nodes.push(Node {
            board: node.board.after(played),
            played: Some(played),
            plies: node.plies + 1,
            depth: node.depth + usize::from(!node.children.is_empty()),
            text: node.board.spelled(played),
            children: Vec::new(),
        });
        self.nodes[parent].children.push(index);
        index
    }

    fn add_lines(&mut self, note: &str) {
        let runs = Runs::of(note, 0..note.len(), &|_| false);
        // For each depth of brackets, the nodes of the line that was last quoted there.
        let mut quoted: Vec<Vec<usize>> = Vec::new();
        for run in runs.list.iter().filter(|run| run.depth < MAX_DEPTH) {
            let Some(plies) = run.plies().map(|plies| plies.start as usize) else { continue };
            quoted.resize(run.depth + 1, Vec::new());
            let within = |line: &Vec<usize>| {
                line.binary_search_by_key(&plies, |&node| self.nodes[node].plies)
                    .ok()
                    .map(|at| line[at])
            };
            let own = within(&quoted[run.depth]);
            let continued = own.filter(|node| quoted[run.depth].last() == Some(node));
            let outer = run.depth.checked_sub(1).and_then(|depth| within(&quoted[depth]));
            let main = (plies <= self.main_plies).then_some(plies);
            let played = |from: usize| (from, self.legal_start(runs.game(note), run, from));
            let readings = [continued, outer, main, own].into_iter().flatten().map(played);
            let Some((from, moves)) =
                readings.min_by_key(|(_, moves)| run.moves.len() - moves.len())
            else {
                continue;
            };
            if moves.is_empty() || self.nodes[from].depth >= MAX_DEPTH {
                continue;
            }
            let line = &mut quoted[run.depth];
            line.truncate(if own == Some(from) {
                line.partition_point(|&node| self.nodes[node].plies < plies)
            } else {
                0
            });
            line.push(from);
            line.extend(moves.into_iter().scan(from, |node, played| {
                *node = self.child(*node, played);
                Some(*node)
            }));
        }
    }

    fn legal_start(&self, game: Game<'_>, run: &Run, from: usize) -> Vec<Move> {
        let mut board = self.nodes[from].board.clone();
        run.moves
            .iter()
            .map_while(|&token| board.meaning(game, token).inspect(|&played| board.play(played)))
            .collect()
    }

    pub fn write(&self, out: &mut String) {
        out.push_str(&self.nodes[0].text);
        self.write_from(0, true, out);
    }

    fn write_move(&self, node: usize, with_notes: bool, out: &mut String) {
        let Node { plies, text, .. } = &self.nodes[node];
        let text = if with_notes { text } else { text.split(' ').next().unwrap_or(text) };
        out.extend([" ", &mend::numbered(Turn::new(1, false).after(*plies as u32 - 1), text)]);
    }

    fn write_from(&self, mut node: usize, is_main: bool, out: &mut String) {
        while let [next, others @ ..] = &self.nodes[node].children[..] {
            // A line behind the end of the game has to repeat the last move.
            if is_main && node == self.main_plies {
                if node > 0 {
                    out.push_str(" (");
                    self.write_move(node, false, out);
                    self.write_from(node, false, out);
                    out.push(')');
                }
                return;
            }
            self.write_move(*next, true, out);
            for &other in others {
                out.push_str(" (");
                self.write_move(other, true, out);
                self.write_from(other, false, out);
                out.push(')');
            }
            node = *next;
        }
    }
}
