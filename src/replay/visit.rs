//! Goes over a replayed game again, with the board at hand.

use super::{Board, Move, Replay, Step, Turn};
use crate::model::{Game, Kind, Token};
use crate::rules::chess;

/// A move between its two positions.
#[derive(Clone, Copy)]
pub struct Ply<'a> {
    pub before: &'a Board,
    pub step: Step,
    pub after: &'a Board,
    pub turn: Turn,
}

pub enum Visit<'a> {
    Move(Ply<'a>),
    /// The position that a set-up command made.
    SetUp(&'a Board, Turn),
    /// Any other token, or a move that was not played.
    Other(&'a Token),
}

impl Ply<'_> {
    /// Appends the move in English SAN or PDN 3.0 form.
    pub fn write(&self, out: &mut String) {
        match (self.before, self.step.played) {
            (Board::Draughts(_, position), Move::Draughts(played)) => {
                let notation = position.notation();
                notation.spell(position, played, notation.own_style(), out);
            }
            _ => self.write_chess(chess::Style::SAN, out),
        }
    }

    /// Appends nothing for a draughts move.
    #[inline]
    pub fn write_chess(&self, style: chess::Style, out: &mut String) {
        if let (Board::Chess(_, before), Move::Chess(played), Board::Chess(_, after)) =
            (self.before, self.step.played, self.after)
        {
            before.spell(played, style, out);
            after.check_mark(style).chars().for_each(|mark| out.push(mark));
        }
    }

    pub fn piece_name(&self) -> Option<&'static str> {
        match (self.before, self.step.played) {
            (Board::Draughts(_, position), Move::Draughts(played)) => {
                Some(position.piece_name(played))
            }
            (_, Move::Chess(played)) => played.piece_name(),
            (_, Move::Draughts(_)) => None,
        }
    }
}

#[derive(Clone)]
struct VisitedLine {
    now: (Board, Turn),
    before: Option<(Board, Turn)>,
}

impl VisitedLine {
    #[inline]
    fn play(&mut self, step: Step) -> Ply<'_> {
        match (&mut self.before, &self.now) {
            (Some((Board::Chess(_, before), turn)), (Board::Chess(_, now), next)) => {
                before.copy_from(now);
                *turn = *next;
            }
            (before, _) => *before = None,
        }
        let (before, turn) = self.before.get_or_insert_with(|| self.now.clone());
        self.now.0.play(step.played);
        self.now.1 = turn.after(1);
        Ply { before, step, after: &self.now.0, turn: *turn }
    }

    fn set_up(&mut self, game: Game<'_>, index: usize) {
        self.now.0.set_up(game, game.tokens[index].span);
        (self.now.1, self.before) = (Turn::as_written(game, index + 1, false, true), None);
    }
}

impl Replay {
    fn first_line(&self) -> Option<VisitedLine> {
        Some(VisitedLine { now: (self.start.clone()?, self.first_turn), before: None })
    }

    /// Calls `visit` with each legal ply of the main line, and its index from 0.
    pub fn each_ply(&self, game: Game<'_>, visit: impl FnMut(usize, Ply<'_>)) {
        self.each_ply_up_to(usize::MAX, game, visit);
    }

    /// The same for the first `plies` only.
    #[inline]
    pub fn each_ply_up_to(
        &self,
        plies: usize,
        game: Game<'_>,
        mut visit: impl FnMut(usize, Ply<'_>),
    ) {
        self.find_in_plies(plies, game, |index, ply| {
            visit(index, ply);
            None::<()>
        });
    }

    /// Stops at the first of so many plies for which `visit` has a value.
    pub fn find_in_plies<T>(
        &self,
        plies: usize,
        game: Game<'_>,
        mut visit: impl FnMut(usize, Ply<'_>) -> Option<T>,
    ) -> Option<T> {
        let mut line = self.first_line()?;
        let candidates = if self.is_draughts() { game.tokens.len() } else { 0 };
        let main_line = game.line_from(0).take(candidates);
        let mut set_ups = main_line.filter(|(_, token)| token.kind == Kind::SetUp).peekable();
        for (index, &step) in self.steps.iter().enumerate().take(plies) {
            while let Some((set_up, _)) =
                set_ups.next_if(|&(set_up, _)| set_up < step.token as usize)
            {
                line.set_up(game, set_up);
            }
            if let found @ Some(_) = visit(index, line.play(step)) {
                return found;
            }
        }
        None
    }

    /// The first `plies` of the main line in English SAN or PDN 3.0 form, a blank apart.
    pub fn main_line(&self, game: Game<'_>, plies: usize) -> String {
        let mut moves = String::with_capacity(6 * plies.min(self.steps.len()));
        self.each_ply_up_to(plies, game, |index, ply| {
            moves.push_str(if index == 0 { "" } else { " " });
            ply.write(&mut moves);
        });
        moves
    }

    /// Carries a state along each line of play, through its moves and set-up commands. A variation starts
    /// with the state in front of the move that it replaces. `step` also gets the number of the line
    /// and of its parent; the main line is 0.
    pub fn follow_lines<S: Copy>(
        &self,
        game: Game<'_>,
        start: S,
        mut step: impl FnMut(S, Visit<'_>, [usize; 2]) -> S,
    ) {
        // The states before and after the line's last move, and its numbers.
        let (mut line, mut outer, mut count) = (([start; 2], [0; 2]), Vec::new(), 0);
        self.each_token(game, |visit| match visit {
            Visit::Move(_) => line.0 = [line.0[1], step(line.0[1], visit, line.1)],
            Visit::SetUp(..) => line.0 = [step(line.0[1], visit, line.1); 2],
            Visit::Other(token) if token.kind == Kind::Open => {
                outer.push(line);
                count += 1;
                line = ([line.0[0]; 2], [count, line.1[0]]);
            }
            Visit::Other(token) if token.kind == Kind::Close => line = outer.pop().unwrap_or(line),
            Visit::Other(_) => {}
        });
    }

    /// Calls `visit` for every token of a game without errors, variations included.
    pub fn each_token(&self, game: Game<'_>, mut visit: impl FnMut(Visit<'_>)) {
        let Some(mut line) = self.first_line() else { return };
        let (mut main, mut side) =
            (self.steps.iter().peekable(), self.side_steps.iter().peekable());
        let (mut outer, mut index) = (Vec::new(), 0);
        while let Some(token) = game.tokens.get(index) {
            let steps = if outer.is_empty() { &mut main } else { &mut side };
            if let Some(&step) = steps.next_if(|step| step.token as usize == index) {
                visit(Visit::Move(line.play(step)));
                let between_hops = game.tokens[index..step.last as usize].iter();
                between_hops
                    .filter(|token| token.kind.is_comment())
                    .for_each(|token| visit(Visit::Other(token)));
                index = step.last as usize + 1;
                continue;
            }
            match token.kind {
                Kind::Open => {
                    let now = line.before.as_ref().unwrap_or(&line.now).clone();
                    outer.push(std::mem::replace(&mut line, VisitedLine { now, before: None }));
                }
                Kind::Close => line = outer.pop().unwrap_or(line),
                Kind::SetUp => line.set_up(game, index),
                _ => {}
            }
            visit(if token.kind == Kind::SetUp {
                Visit::SetUp(&line.now.0, line.now.1)
            } else {
                Visit::Other(token)
            });
            index += 1;
        }
    }
}
