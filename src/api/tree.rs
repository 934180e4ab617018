//! A game that can be changed, and how one is made from a record.

use std::time::Duration;

use shakmaty::Color;

use crate::check::Judge;
use crate::model::{Game, Outcome};
use crate::read::commands;
use crate::replay::{Board, Move};
use crate::rules::Variant;
use crate::tree::{Action, Annotation, GameTree, NodeId};
use crate::write::Header;

/// A game with its comments, glyphs, clocks and variations. Its moves are checked when
/// [`Convert::write`](crate::Convert::write) writes it.
///
/// ```
/// use scoresheet::{Convert, Games, Node, Options};
///
/// let mut options = Options::default();
/// options.trees = true;
/// let game = Games::from_reader("1. Кf3 d5! (1... Кf6) *".as_bytes(), &options).next().unwrap()?;
/// let mut tree = game.tree.unwrap();
/// assert_eq!(tree.line.moves[1].variations[0].moves[0].text, "Nf6");
///
/// tree.line.moves.push(Node::new("c4"));
/// assert!(Convert::default().write(&tree)?.ends_with("1. Nf3 d5 $1 (1... Nf6) 2. c4 *\n\n"));
/// # Ok::<(), scoresheet::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tree {
    /// The rules, whatever the tags say.
    pub variant: Variant,
    /// Names and values. A FEN tag gives the start.
    pub tags: Vec<(String, String)>,
    /// The result, whatever the tags say.
    pub result: Option<Outcome>,
    /// The main line.
    pub line: Line,
    pub(super) first_mover: Color,
}

/// A line of play.
///
/// ```
/// use scoresheet::{Line, Node};
///
/// let line: Line = ["e4", "c5"].into_iter().map(Node::new).collect();
/// assert_eq!(line.moves.len(), 2);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What is said in front of the first move. Its text is empty, and its variations are other
    /// lines from the same position.
    pub start: Node,
    /// In the order of play.
    pub moves: Vec<Node>,
}

/// A move, and what is said of it.
///
/// ```
/// use scoresheet::{Convert, Node, Tree, Variant};
///
/// let (mut tree, mut node) = (Tree::new(Variant::Chess), Node::new("e4"));
/// node.glyphs.push(3);
/// node.comments.push("Best by test".to_owned());
/// tree.line.moves.push(node);
/// assert!(Convert::default().write(&tree)?.contains("1. e4 $3 {Best by test} *"));
/// # Ok::<(), scoresheet::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// In English SAN or PDN 3.0 form, or a PDN set-up command. Long algebraic and UCI are taken
    /// too, and [`Position::play_in`](crate::Position::play_in) translates other piece letters.
    pub text: String,
    /// Numeric annotation glyphs: 1 is `!`.
    pub glyphs: Vec<u8>,
    /// Each on one line, without its braces and without the clock.
    pub comments: Vec<String>,
    /// The mover's time after the move.
    pub clock: Option<Duration>,
    /// The lines that could have been played instead of it.
    pub variations: Vec<Line>,
}

impl Tree {
    /// A game without tags, moves or a result.
    ///
    /// ```
    /// use scoresheet::{Tree, Variant};
    ///
    /// assert!(Tree::new(Variant::Russian).line.moves.is_empty());
    /// ```
    pub fn new(variant: Variant) -> Self {
        let first_mover = Header::new(variant).first_mover;
        Self { variant, tags: Vec::new(), result: None, line: Line::default(), first_mover }
    }

    /// The game must be valid.
    pub(crate) fn from_record(game: Game<'_>, judge: &Judge) -> Self {
        let tree = GameTree::from_record(game, &judge.replay);
        let line = tree.as_ref().map_or_else(Line::default, Line::main_line);
        let pair = |&tag: &crate::model::Tag| {
            (game.slice(tag.name).to_owned(), game.value_of(tag).into_owned())
        };
        Self {
            variant: judge.replay.variant.unwrap_or(Variant::Chess),
            tags: game.tags.iter().map(pair).collect(),
            result: judge.verdict.result,
            line,
            first_mover: judge.replay.first_mover,
        }
    }
}

/// With the squares that the game's own tags name.
pub(super) fn spelled(before: &Board, action: &Action) -> String {
    match (before, action) {
        (Board::Draughts(rules, position), Action::Move(Move::Draughts(played))) => {
            rules.spelled(position, *played, rules.own_style())
        }
        (board, Action::Move(played)) => board.spelled(*played),
        (_, Action::SetUp(start)) => {
            let mut fen = String::new();
            if let Board::Draughts(rules, position) = &start.0 {
                rules.write_fen(position, rules.own_style(), &mut fen);
            }
            format!("/FEN \"{fen}\"/")
        }
    }
}

pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c == ' ' || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

impl Line {
    pub(super) fn main_line(tree: &GameTree) -> Self {
        let (root, start) = (&tree[NodeId::ROOT], tree.position(NodeId::ROOT).0);
        Self::from_nodes(tree, &root.after, root.next, start)
    }

    fn from_nodes(
        tree: &GameTree,
        lead: &[Annotation],
        first: Option<NodeId>,
        mut board: Board,
    ) -> Self {
        let mut line = Self::default();
        line.start.annotate(tree, lead, &board);
        for id in tree.line(first) {
            let own = &tree[id];
            let mut node = Node::new(&spelled(&board, &own.action));
            if let Action::SetUp(start) = &own.action {
                board.clone_from(&start.0);
            }
            node.annotate(tree, &own.after, &board);
            if let Action::Move(played) = own.action {
                board.play(played);
            }
            line.moves.push(node);
        }
        line
    }
}

impl FromIterator<Node> for Line {
    fn from_iter<I: IntoIterator<Item = Node>>(moves: I) -> Self {
        Self { moves: moves.into_iter().collect(), ..Self::default() }
    }
}

impl Node {
    /// A move with nothing said of it.
    ///
    /// ```
    /// assert_eq!(scoresheet::Node::new("32-28").clock, None);
    /// ```
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// `board` is the position that its variations start from.
    fn annotate(&mut self, tree: &GameTree, annotations: &[Annotation], board: &Board) {
        for annotation in annotations {
            match annotation {
                Annotation::Glyph(number) => self.glyphs.push(*number),
                Annotation::Comment(words)
                | Annotation::Sign(words)
                | Annotation::Unplayed(words, _) => self.add_comment(words, board.turn()),
                &Annotation::Variation(first) => self.variations.push(Line::from_nodes(
                    tree,
                    &tree[first].before,
                    Some(first),
                    board.clone(),
                )),
                Annotation::Aside(lead) => {
                    self.variations.push(Line::from_nodes(tree, lead, None, board.clone()))
                }
            }
        }
    }

    pub(super) fn add_comment(&mut self, words: &str, mover: Color) {
        let clock =
            commands::find_all(words).filter(|command| command.name == "clk").find_map(|command| {
                let time = u64::try_from(commands::time_for(command.value, mover)??).ok()?;
                Some((command.span, Duration::from_millis(time)))
            });
        let Some((span, time)) = clock.filter(|_| self.clock.is_none()) else {
            return self.comments.push(one_line(words));
        };
        self.clock = Some(time);
        let rest = commands::without(words, |command| command.span == span);
        self.comments.extend(Some(one_line(&rest)).filter(|rest| !rest.is_empty()));
    }
}
