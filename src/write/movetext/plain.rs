//! The fast path for writing a main line in short notation.
//!
//! A move that the replay's fast path found without a start square has no rival, and its check
//! mark is right. So it is written without a board, which is brought up to date only for the others.

use shakmaty::san::San;
use shakmaty::{Move as Real, Role};

use super::record::RecordWriter;
use crate::model::{ANY, Kind, Mark};
use crate::replay::{Board, Move, Ply, Replay, Step, Turn, Visit};
use crate::rules::chess::{self, Lettering};
use crate::write::Strip;

impl RecordWriter<'_> {
    /// None, with nothing written, unless the game and the options allow it.
    pub(super) fn write_plain(&mut self, replay: &Replay) -> Option<()> {
        let (options, tokens) = (self.writer.options, &self.game.parsed.tokens[..]);
        let is_short = !options.chess.long
            && matches!(options.chess.lettering, Lettering::Language(_) | Lettering::Figurine);
        let has_extras =
            options.fen_comments || options.own_letters.is_some() || options.strips(Strip::Checks);
        let is_fit =
            is_short && !has_extras && !self.writer.is_draughts && !replay.plain_runs.is_empty();
        let mut board = is_fit.then(|| replay.start.clone())??;
        let (mut on_board, mut next_token) = (0, 0);
        let mut runs = replay.plain_runs.iter().peekable();
        for (index, &step) in replay.steps.iter().enumerate() {
            let between = &tokens[next_token..step.token as usize];
            between.iter().for_each(|token| self.visit(Visit::Other(token)));
            next_token = step.last as usize + 1;
            runs.next_if(|run| run.end <= index);
            // The last check may be mate.
            let is_plain =
                runs.peek().is_some_and(|run| run.start <= index) && index + 1 < replay.steps.len();
            let turn = replay.first_turn.after(index as u32);
            if is_plain
                && let Some((san, is_check)) = as_san(step, &tokens[step.token as usize].kind)
            {
                let word = self.writer.begin_move(turn);
                options.chess.spell(san, None, word);
                if is_check {
                    word.push('+');
                }
            } else {
                self.play_on(&mut board, &replay.steps[on_board..index], step, turn);
                on_board = index + 1;
            }
        }
        tokens[next_token..].iter().for_each(|token| self.visit(Visit::Other(token)));
        Some(())
    }

    #[inline(never)]
    fn play_on(&mut self, board: &mut Board, skipped: &[Step], step: Step, turn: Turn) {
        skipped.iter().for_each(|step| board.play(step.played));
        let before = board.clone();
        board.play(step.played);
        self.writer.play(Ply { before: &before, step, after: board, turn });
    }
}

/// Also whether it gives check.
#[inline(always)]
fn as_san(step: Step, written: &Kind) -> Option<(San, bool)> {
    let (Move::Chess(chess::Move::Real(real)), Kind::Chess(text)) = (step.played, written) else {
        return None;
    };
    let san = match real {
        Real::Normal { role, from, capture, to, promotion } => {
            let is_pawn = role == Role::Pawn;
            (is_pawn | (text.from_file & text.from_rank == ANY)).then_some(())?;
            let file = (is_pawn & capture.is_some()).then_some(from.file());
            San::Normal { role, file, rank: None, capture: capture.is_some(), to, promotion }
        }
        _ => San::Castle(real.castling_side()?),
    };
    (text.mark != Mark::Unstated).then_some((san, text.mark == Mark::Check))
}
