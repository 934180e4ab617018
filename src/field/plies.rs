//! The plies of one game, for fields and conditions that look beyond a single move.

use std::cell::{OnceCell, RefCell};

use super::{OwnedCell, PlySubject, Subject};
use crate::read::evaluation::EvaluationStyle;
use crate::replay::{Board, Ply, Step, Turn, Visit};

/// Nothing is worked out before it is asked for.
pub struct Plies<'a> {
    /// The whole game, whatever ply a row stops at.
    pub subject: Subject<'a>,
    style: OnceCell<EvaluationStyle>,
    lines: OnceCell<Lines>,
    /// Values that are the same at every ply.
    known: RefCell<Vec<(usize, OwnedCell<'static>)>>,
}

/// Every move with its positions, in reading order.
#[derive(Default)]
struct Lines {
    boards: Vec<Board>,
    nodes: Vec<PlyNode>,
    main_line: Vec<usize>,
}

struct PlyNode {
    step: Step,
    turn: Turn,
    /// Before and after the move.
    boards: [usize; 2],
    index: usize,
    variation: [usize; 2],
    previous: Option<usize>,
    next: Option<usize>,
}

impl Lines {
    fn new(subject: &Subject<'_>) -> Self {
        let replay = &subject.judge.replay;
        let mut lines = Self { boards: replay.start.iter().cloned().collect(), ..Self::default() };
        replay.follow_lines(
            subject.game,
            (0, None),
            |(before, previous): (_, Option<usize>), visit, variation| {
                let (after, own) = (lines.boards.len(), lines.nodes.len());
                let ply = match visit {
                    Visit::Move(ply) => ply,
                    Visit::SetUp(board, _) => {
                        lines.boards.push(board.clone());
                        return (after, previous);
                    }
                    Visit::Other(_) => return (before, previous),
                };
                let index = previous.map_or(0, |previous| lines.nodes[previous].index + 1);
                if let Some(node) = previous
                    .map(|previous| &mut lines.nodes[previous])
                    .filter(|node| node.variation == variation)
                {
                    node.next = Some(own);
                }
                lines.main_line.extend((variation[0] == 0).then_some(own));
                lines.boards.push(ply.after.clone());
                lines.nodes.push(PlyNode {
                    step: ply.step,
                    turn: ply.turn,
                    boards: [before, after],
                    index,
                    variation,
                    previous,
                    next: None,
                });
                (after, Some(own))
            },
        );
        lines
    }
}

impl<'a> Plies<'a> {
    pub fn new(subject: &Subject<'a>) -> Self {
        Self {
            subject: Subject { last_ply: usize::MAX, ..*subject },
            style: OnceCell::new(),
            lines: OnceCell::new(),
            known: RefCell::default(),
        }
    }

    pub fn style(&self) -> EvaluationStyle {
        *self.style.get_or_init(|| EvaluationStyle::from_game(self.subject.game))
    }

    #[inline]
    pub fn of<'p>(&'p self, index: usize, ply: Ply<'p>, variation: [usize; 2]) -> PlySubject<'p> {
        PlySubject {
            game: self.subject.game,
            judge: self.subject.judge,
            plies: self,
            index,
            ply,
            variation,
        }
    }

    /// Goes along the main line until `visit` has a value.
    #[inline]
    pub fn find<T>(&self, mut visit: impl FnMut(&PlySubject<'_>) -> Option<T>) -> Option<T> {
        let Subject { game, judge, .. } = self.subject;
        judge
            .replay
            .find_in_plies(usize::MAX, game, |index, ply| visit(&self.of(index, ply, [0; 2])))
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.subject))
    }

    fn node(&self, node: usize) -> PlySubject<'_> {
        let lines = self.lines();
        let PlyNode { step, turn, boards, index, variation, .. } = lines.nodes[node];
        let [before, after] = boards.map(|board| &lines.boards[board]);
        self.of(index, Ply { before, step, after, turn }, variation)
    }

    /// The ply of the main line with this index, from 0.
    pub fn at(&self, index: usize) -> Option<PlySubject<'_>> {
        self.lines().main_line.get(index).map(|&node| self.node(node))
    }

    pub fn of_variations(&self) -> impl Iterator<Item = PlySubject<'_>> {
        let count = if self.subject.judge.replay.side_steps.is_empty() {
            0
        } else {
            self.lines().nodes.len()
        };
        (0..count).map(|node| self.node(node)).filter(|ply| ply.variation[0] > 0)
    }

    /// The ply so many later or earlier in the same line of play.
    pub fn beside(&self, ply: &PlySubject<'_>, distance: isize) -> Option<PlySubject<'_>> {
        if ply.variation[0] == 0 {
            return self.at(ply.index.checked_add_signed(distance)?);
        }
        let nodes = &self.lines().nodes;
        let own = nodes.binary_search_by_key(&ply.ply.step.token, |node| node.step.token).ok()?;
        let step =
            |node: usize, _| if distance < 0 { nodes[node].previous } else { nodes[node].next };
        (0..distance.unsigned_abs()).try_fold(own, step).map(|node| self.node(node))
    }

    /// Works a value out once for each `key`.
    pub fn remember(
        &self,
        key: usize,
        value: impl FnOnce() -> OwnedCell<'static>,
    ) -> OwnedCell<'static> {
        if let Some((_, known)) = self.known.borrow().iter().find(|(own, _)| *own == key) {
            return known.clone();
        }
        let value = value();
        self.known.borrow_mut().push((key, value.clone()));
        value
    }
}
