//! One walk over a game's tree of moves, for any rules.

use std::mem::take;

use super::move_reader::{MoveReader, PlainRun, Played};
use super::numbering::Numbering;
use super::search::TrialSearch;
use super::{Move, Replay, Step, Turn};
use crate::model::message::Problem;
use crate::model::{
    Features, Finding, Findings, Form, Game, Kind, MAX_VARIATION_DEPTH, Mark, Token,
};
use crate::rules::Refusal;

#[derive(Clone)]
struct WalkPoint<P> {
    position: P,
    turn: Turn,
    ply: u32,
}

#[derive(Clone)]
struct WalkedLine<P> {
    last_move: Option<Move>,
    now: WalkPoint<P>,
    /// Before the last move, which is where a variation starts.
    before: Option<WalkPoint<P>>,
    numbering: Numbering,
}

pub struct Replayer<'a, R> {
    rules: &'a R,
    game: Game<'a>,
    replay: &'a mut Replay,
    findings: &'a mut Findings,
    search: TrialSearch<'a, R>,
}

impl<'a, R: MoveReader<Move: Into<Move>>> Replayer<'a, R> {
    pub fn new(
        rules: &'a R,
        game: Game<'a>,
        replay: &'a mut Replay,
        findings: &'a mut Findings,
    ) -> Self {
        Self { rules, game, replay, findings, search: TrialSearch::new(rules, game) }
    }

    /// Returns the position where the main line ends or breaks.
    pub fn run(mut self, position: R::Position) -> R::Position {
        let tokens = &self.game.parsed.tokens[..];
        let has_variations = self.game.features.has(Features::VARIATION);
        self.replay.repetition_keys.push(self.rules.repetition_key(&position));
        let mut line = WalkedLine {
            now: WalkPoint { position, turn: self.replay.first_turn, ply: 0 },
            before: None,
            last_move: None,
            numbering: Numbering::default(),
        };
        let mut outer: Vec<WalkedLine<R::Position>> = Vec::new();
        let (mut index, mut number) = (0, None);
        let last_move = tokens.iter().rposition(|token| token.kind.is_move());
        let is_unmarked = |last: usize| !matches!(tokens[last].kind, Kind::Chess(text) if text.mark != Mark::None);
        let plain_end = last_move
            .filter(|_| !has_variations)
            .map_or(0, |last| last + usize::from(is_unmarked(last)));
        loop {
            if index < plain_end && number.is_none() && line.numbering.is_in_step() {
                index = self.plain_run(&mut line.now, &tokens[..plain_end], index);
            }
            let Some(token) = tokens.get(index) else { break };
            let next = match token.kind {
                kind if kind.is_move() => {
                    if has_variations {
                        line.before = Some(line.now.clone());
                    }
                    self.step(&mut line, index, number.take(), outer.is_empty())
                }
                Kind::Number { .. } => {
                    number = Some(token);
                    Some(index + 1)
                }
                Kind::Open if outer.len() >= MAX_VARIATION_DEPTH => {
                    Some(self.line_end(index + 1) + 1)
                }
                Kind::Open => {
                    let now = line.before.as_ref().unwrap_or(&line.now).clone();
                    let variation = WalkedLine {
                        now,
                        before: None,
                        last_move: None,
                        numbering: line.numbering,
                    };
                    outer.push(std::mem::replace(&mut line, variation));
                    number = None;
                    Some(index + 1)
                }
                Kind::Again => {
                    if let Some(parent) = outer.last().filter(|parent| parent.before.is_some())
                        && let Some(played) = parent.last_move
                    {
                        line = parent.clone();
                        let token = index as u32;
                        self.replay.side_steps.push(Step { played, token, last: token });
                    }
                    Some(index + 1)
                }
                Kind::Close => {
                    line = outer.pop().unwrap_or(line);
                    number = None;
                    Some(index + 1)
                }
                Kind::SetUp => self.set_up(&mut line, index, outer.is_empty()),
                _ => Some(index + 1),
            };
            index = match next {
                Some(next) => next,
                None if outer.is_empty() => return line.now.position,
                None => self.line_end(index),
            };
        }
        self.replay.is_complete = !self.game.is_cut_short;
        outer.into_iter().next().unwrap_or(line).now.position
    }

    #[inline(never)]
    fn plain_run(
        &mut self,
        now: &mut WalkPoint<R::Position>,
        tokens: &[Token],
        from: usize,
    ) -> usize {
        let (mut steps, mut repetition_keys) =
            (take(&mut self.replay.steps), take(&mut self.replay.repetition_keys));
        let (before, key) = (steps.len(), repetition_keys.last().map_or(0, |last| last.key));
        let run = PlainRun { tokens, from, half_move: now.turn.half_move(), key };
        let is_played = self.rules.play_plain(
            &mut now.position,
            run,
            #[inline(always)]
            |token, played, repetition_key| {
                steps.push(Step { played: played.into(), token: token as u32, last: token as u32 });
                repetition_keys.push(repetition_key);
            },
        );
        if !is_played {
            steps.truncate(before);
            repetition_keys.truncate(before + 1);
        }
        let plies = (steps.len() - before) as u32;
        if plies > 0 {
            self.replay.plain_runs.push(before..steps.len());
        }
        let next = steps[before..].last().map_or(from, |step| step.last as usize + 1);
        (now.ply, now.turn) = (now.ply + plies, now.turn.after(plies));
        (self.replay.steps, self.replay.repetition_keys) = (steps, repetition_keys);
        next
    }

    /// Plays the move at `index`, and returns the token to go on with unless the line is broken.
    #[inline]
    fn step(
        &mut self,
        line: &mut WalkedLine<R::Position>,
        index: usize,
        number: Option<&Token>,
        is_main: bool,
    ) -> Option<usize> {
        let (rules, game, now) = (self.rules, self.game, &mut line.now);
        let ply = now.ply + 1;
        let Some((played, last)) = self.search.meaning(&now.position, index) else {
            return self.refuse(now, index);
        };
        if let Some(number) = number {
            line.numbering.check(game, number, now.turn, ply, self.findings);
        }
        if last > index {
            line.numbering.count_hops(&game.tokens[index + 1..=last]);
        }
        let marked = Played { played, token: index, ply };
        rules.play_marked(&mut now.position, game, marked, self.findings);
        (now.ply, now.turn, line.last_move) = (ply, now.turn.after(1), Some(played.into()));
        let step = Step { played: played.into(), token: index as u32, last: last as u32 };
        if is_main {
            self.replay.steps.push(step);
            self.replay.repetition_keys.push(rules.repetition_key(&now.position));
            if is_null(game.tokens[index].kind) {
                let finding = Finding::new(game.tokens[index].span, Problem::NullMove);
                self.findings.push(finding.at_ply(ply));
            }
        } else {
            self.replay.side_steps.push(step);
        }
        Some(last + 1)
    }

    #[cold]
    fn refuse(&mut self, now: &WalkPoint<R::Position>, index: usize) -> Option<usize> {
        let token = self.game.tokens[index];
        let is_draughts = self.replay.is_draughts();
        let is_dash = |kind| kind == Kind::UnknownMove || is_draughts && is_null(kind);
        if !is_dash(token.kind) {
            let Refusal { problem, hint, diagram } =
                self.rules.refuse(&now.position, self.game, index);
            let finding = Finding { diagram, ..Finding::new(token.span, problem) };
            self.findings.push(finding.with_hint(hint).at_ply(now.ply + 1));
            return None;
        }
        // `1. - 22-18` only says that the second mover starts.
        let follows_number =
            index > 0 && matches!(self.game.tokens[index - 1].kind, Kind::Number { .. });
        if now.turn.is_second() && now.ply == 0 && follows_number {
            return Some(index + 1);
        }
        if self.game.line_from(index).any(|(_, later)| later.kind.is_move() && !is_dash(later.kind))
        {
            self.findings.push(Finding::new(token.span, Problem::MissingMove).at_ply(now.ply + 1));
            return None;
        }
        self.findings.push(Finding::new(token.span, Problem::UnrecordedMove).at_ply(now.ply + 1));
        Some(self.line_end(index))
    }

    #[cold]
    fn set_up(
        &mut self,
        line: &mut WalkedLine<R::Position>,
        index: usize,
        is_main: bool,
    ) -> Option<usize> {
        let position =
            self.rules.set_up(&line.now.position, self.game, self.game.tokens[index].span);
        line.now.position = position.map_err(|finding| self.findings.push(*finding)).ok()?;
        line.now.turn = Turn::as_written(self.game, index + 1, false, true);
        line.before = None;
        if let Some(repetition_key) = self.replay.repetition_keys.last_mut().filter(|_| is_main) {
            *repetition_key = self.rules.repetition_key(&line.now.position);
        }
        Some(index + 1)
    }

    /// The `)` that ends the line of play at `from`, or the end of the game.
    fn line_end(&self, from: usize) -> usize {
        let mut depth = 0;
        let closes = |token: &Token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth < 0
        };
        self.game.tokens[from..]
            .iter()
            .position(closes)
            .map_or(self.game.tokens.len(), |length| from + length)
    }
}

#[inline]
fn is_null(kind: Kind) -> bool {
    matches!(kind, Kind::Chess(text) if text.form == Form::Null)
}
