//! Which positions of a game an engine is asked about, and what follows from its answers.

use super::uci::{self, Engine, Halt};
use crate::field::{Judgement, MoveQuality, Plies};
use crate::model::{Ending, Outcome};
use crate::read::evaluation::Evaluation;
use crate::replay::{Board, Move};
use crate::rules::chess;

/// So much of the better line is written.
const LINE_PLIES: usize = 10;

/// A position of the main line.
pub(super) struct Stop {
    pub board: Board,
    pub evaluation: Option<Evaluation>,
    /// Whether its evaluation is to come from the engine.
    pub is_new: bool,
    /// The engine's line from it, once it has been searched.
    line: Vec<Move>,
    /// For the move that is played from it, with the better line.
    pub error: Option<(Judgement, Vec<Move>)>,
}

pub struct Review {
    /// The start first.
    pub(super) stops: Vec<Stop>,
    moves: Vec<Move>,
    has_usual_start: bool,
    /// By a rule that an engine does not apply to the position that it is given.
    is_drawn: bool,
    /// Whether the record's own evaluations make way.
    pub(super) replaces: bool,
}

fn is_over(board: &Board) -> bool {
    board.legal_moves().is_empty()
        || board.as_chess().is_some_and(|position| position.is_variant_end())
}

impl Review {
    /// None for draughts, and for a game that has no start.
    pub fn new(plies: &Plies<'_>, again: bool) -> Option<Self> {
        let start =
            plies.subject.judge.replay.start.as_ref().filter(|start| start.as_chess().is_some())?;
        let (has_usual_start, mut moves) = (plies.has_usual_start(), Vec::new());
        let stop = |board: &Board, evaluation: Option<_>| Stop {
            board: board.clone(),
            evaluation,
            is_new: evaluation.is_none(),
            line: Vec::new(),
            error: None,
        };
        let mut stops = vec![stop(start, plies.start_evaluation())];
        plies.find(|ply| {
            stops.push(stop(ply.ply.after, ply.evaluation()));
            moves.push(ply.ply.step.played);
            None::<()>
        });
        if again {
            stops[usize::from(has_usual_start)..]
                .iter_mut()
                .for_each(|stop| (stop.evaluation, stop.is_new) = (None, true));
        }
        let verdict = &plies.subject.judge.verdict;
        let is_drawn = match verdict.ending {
            Some(Ending::ThreefoldRepetition | Ending::FiftyMoves) => {
                verdict.result == Some(Outcome::Draw)
            }
            ending => matches!(ending, Some(Ending::FivefoldRepetition | Ending::SeventyFiveMoves)),
        };
        let mut review = Self { stops, moves, has_usual_start, is_drawn, replaces: again };
        review.leave_out_the_end();
        Some(review)
    }

    /// A mate gets no evaluation, and nor does a game without moves.
    fn leave_out_the_end(&mut self) {
        let is_won = |board: &Board| {
            is_over(board)
                && board.finish(1).and_then(|finish| finish.ruling) != Some(Outcome::Draw)
        };
        if let Some(last) =
            self.stops.last_mut().filter(|last| self.moves.is_empty() || is_won(&last.board))
        {
            last.is_new = false;
        }
    }

    /// How many positions lack an evaluation.
    pub fn due(&self) -> u64 {
        self.stops.iter().filter(|stop| stop.is_new).count() as u64
    }

    /// With the moves before it, so that the engine sees repetitions. The protocol has no null move.
    fn command(&self, index: usize, spelled: &[String]) -> String {
        let first = self.moves[..index]
            .iter()
            .rposition(|&played| played == Move::Chess(chess::Move::Pass))
            .map_or(0, |pass| pass + 1);
        let start = if first == 0 && self.has_usual_start {
            "startpos".to_owned()
        } else {
            format!("fen {}", self.stops[first].board.fen())
        };
        format!(
            "position {start}{}{}",
            if first < index { " moves " } else { "" },
            spelled[first..index].join(" ")
        )
    }

    /// Goes backwards, so that the engine's memory of what follows helps it to judge earlier moves.
    pub fn run(&mut self, engine: &Engine<'_>) -> Result<(), Halt> {
        let spelled: Vec<_> = self
            .stops
            .iter()
            .zip(&self.moves)
            .map(|(stop, &played)| uci::spelled(&stop.board, played))
            .collect();
        for index in (0..self.stops.len()).rev() {
            let search = |review: &Self| {
                engine.search(&review.command(index, &spelled), &review.stops[index].board)
            };
            if self.stops[index].is_new {
                let is_drawn = self.is_drawn && index == self.moves.len();
                let found = (!is_drawn && !is_over(&self.stops[index].board))
                    .then(|| search(self))
                    .transpose()?;
                let (evaluation, line) = found
                    .map_or((Evaluation::Pawns(0.0), Vec::new()), |found| {
                        (found.evaluation, found.line)
                    });
                (self.stops[index].evaluation, self.stops[index].line) = (Some(evaluation), line);
            }
            let [own, next, ..] = &self.stops[index..] else { continue };
            let quality = own
                .evaluation
                .zip(next.evaluation)
                .filter(|_| (own.is_new || next.is_new) && !is_over(&own.board));
            if let Some(judgement) = quality.and_then(|(before, after)| {
                MoveQuality::new(before, after, own.board.turn()).judgement()
            }) {
                let mut line =
                    if own.line.is_empty() { search(self)?.line } else { own.line.clone() };
                line.truncate(LINE_PLIES);
                // The engine's own choice is no error, even if it thinks less of it a move later.
                self.stops[index].error =
                    (line[0] != self.moves[index]).then_some((judgement, line));
            }
        }
        Ok(())
    }
}
