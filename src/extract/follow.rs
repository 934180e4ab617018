//! Tells a game from the talk about it: which runs, one after the other, are its main line.
//!
//! Many candidates are followed side by side. Each gains by runs that are laid out like the first,
//! that have the right numbers, and that are legal. A candidate that meets an illegal move goes on by
//! numbers and layout alone, since that may be a misprint.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::move_run::MoveRun;
use super::wings::{Wings, exactly};
use super::{ending, players};
use crate::model::Game;
use crate::replay::{Board, Move, Turn};

const BEAM_WIDTH: usize = 64;
/// The longest note, in bytes, in a game that is set off and in one that is not.
const REACH: [usize; 2] = [30_000, 1_500];

/// After so many missing plies, moves are taken for those of another game.
const MAX_GAP: u64 = 12;

const BREAK: i32 = 3;
const WRONG_NUMBER: i32 = 6;
const LOST_PLY: i32 = 8;
/// Passing over a run that looks just like the game's next.
const PASS: i32 = 12;
const RESULT: i32 = 8;

#[derive(Debug, Clone, Copy)]
pub struct PlayedLink {
    pub run: usize,
    /// How many plies are missing in front of it.
    pub lost: u64,
}

pub struct FollowedLine {
    /// Which of the start positions.
    pub start: usize,
    pub links: Vec<PlayedLink>,
    /// The turn of its first move. Plies count from `1.`, wherever it starts.
    pub first: Turn,
    pub plies: u64,
    /// Before the first illegal move.
    pub legal: u64,
    /// The tokens whose meaning rests on where a piece began, and the move that each means.
    pub exact: Vec<(usize, String)>,
    /// Whether the rules end the game there.
    pub is_over: bool,
    /// Whether its notes are known by their indent.
    has_inset_notes: bool,
}

#[derive(Clone)]
struct Candidate {
    start: usize,
    /// None after an illegal move.
    board: Option<Board>,
    plies: u64,
    legal: u64,
    score: i32,
    wings: Wings,
    exact: Vec<(usize, String)>,
    /// Its last entry in the trail.
    last: Option<usize>,
}

pub struct BeamSearch<'a> {
    game: Game<'a>,
    runs: &'a [MoveRun],
    /// Links, each with the entry before it and whether a result stands behind it.
    trail: Vec<(PlayedLink, Option<usize>, bool)>,
}

impl<'a> BeamSearch<'a> {
    /// The game that starts with the first of `runs`, from the likeliest of `starts` that fits.
    pub fn follow(game: Game<'a>, runs: &'a [MoveRun], starts: &[Board]) -> Option<FollowedLine> {
        let mut follower = Self { game, runs, trail: Vec::new() };
        let first = runs[0].turn.unwrap_or(Turn::new(1, false));
        let root = |(start, board): (usize, &Board)| Candidate {
            start,
            board: Some(board.clone()),
            plies: first.half_move(),
            legal: 0,
            score: -(start as i32),
            wings: Wings::START,
            exact: Vec::new(),
            last: None,
        };
        let mut candidates: Vec<_> = starts.iter().enumerate().map(root).collect();
        let mut is_decided = false;
        for (index, run) in runs.iter().enumerate() {
            if index > 0
                && (follower.starts_another(run)
                    || candidates.iter().all(|candidate| !follower.reaches(candidate, run)))
            {
                break;
            }
            // Behind a result and a new heading, no move can be this game's.
            let gap = index
                .checked_sub(1)
                .and_then(|last| game.text.get(runs[last].span.end..run.span.start));
            is_decided |= candidates.iter().any(|candidate| follower.has_ended(candidate));
            if is_decided
                && gap.is_some_and(|gap| {
                    gap.lines().any(|line| line.len() < 200 && players::named_in(line).is_some())
                })
            {
                break;
            }
            let has_result = OnceCell::new();
            let longer: Vec<_> = candidates
                .iter_mut()
                .flat_map(|candidate| follower.extend(candidate, index, &has_result))
                .collect();
            if !longer.is_empty() || index == 0 {
                candidates.extend(longer);
                candidates.retain(|candidate| candidate.legal > 0);
                prune(&mut candidates);
            }
        }
        let total = |candidate: &Candidate| {
            candidate.score + RESULT * i32::from(follower.has_ended(candidate))
        };
        let best = candidates.iter().min_by_key(|candidate| Reverse(total(candidate)))?;
        let entries = std::iter::successors(best.last, |&entry| follower.trail[entry].1);
        let mut links: Vec<_> = entries.map(|entry| follower.trail[entry].0).collect();
        links.reverse();
        let is_over = best.board.as_ref().and_then(|board| board.finish(1)?.ruling).is_some();
        Some(FollowedLine {
            start: best.start,
            links,
            first,
            plies: best.plies,
            legal: best.legal,
            exact: best.exact.clone(),
            is_over,
            has_inset_notes: !runs[0].is_inset && runs[0].is_set_off(),
        })
    }

    fn starts_another(&self, run: &MoveRun) -> bool {
        let is_prominent = run.is_set_off() || run.opens_line && run.moves.len() > 5;
        let is_alike = run.turn.is_some() || self.runs[0].turn.is_none() && !run.adjoins;
        let is_note = run.is_inset && !self.runs[0].is_inset && !run.is_bold;
        may_start(run) && is_alike && !is_note && (is_prominent || !self.runs[0].is_set_off())
    }

    fn last_run(&self, candidate: &Candidate) -> Option<&'a MoveRun> {
        candidate.last.map(|entry| &self.runs[self.trail[entry].0.run])
    }

    fn has_ended(&self, candidate: &Candidate) -> bool {
        candidate.last.is_some_and(|entry| self.trail[entry].2)
    }

    fn reaches(&self, candidate: &Candidate, run: &MoveRun) -> bool {
        let reach = REACH[usize::from(!self.runs[0].is_set_off())];
        self.last_run(candidate).is_none_or(|last| run.span.start <= last.span.end + reach)
    }

    /// What each legal ply of a run is worth.
    fn worth(&self, run: &MoveRun, has_result: bool) -> i32 {
        let first = &self.runs[0];
        let by_place = match (run.is_bold, first.is_bold) {
            (true, _) => 10,
            _ if run.is_inset && !first.is_inset && first.is_set_off() => -2,
            (false, true) if run.is_set_off() => 2,
            (false, true) => -2,
            _ if run.is_set_off() || run.opens_line && has_result => 8,
            _ if run.is_supposed && !first.is_supposed => -2,
            _ if run.opens_line && run.turn.is_some() => 4,
            _ if first.is_set_off() => 0,
            _ => 2,
        };
        let is_in_prose_style = first.is_tabular && !run.is_tabular && run.moves.len() > 1;
        let by_place = by_place
            - 5 * i32::from(
                !run.is_bold
                    && first.is_tight.zip(run.is_tight).is_some_and(|(one, other)| one != other),
            );
        match (first.is_long, run.is_long) {
            (Some(true), Some(true)) if run.turn.is_some() && !first.is_bold => by_place.max(4),
            (Some(true), Some(false)) => by_place - 6,
            _ => by_place - 5 * i32::from(is_in_prose_style),
        }
    }

    /// Each way in which a run's number can follow the candidate: the plies lost, and the cost.
    fn joints(&self, candidate: &Candidate, index: usize) -> Vec<(u64, i32)> {
        let run = &self.runs[index];
        let is_next = self.last_run(candidate).is_some_and(|last| last.block == run.block);
        let Some(turn) = run.turn else {
            // Without any numbers, nothing could show that a line of the game is a note.
            let is_unbroken = self.last_run(candidate).is_none_or(|last| {
                !run.continues
                    // In the next column, a run may stand higher than the last.
                || self.game.text.get(last.span.end..run.span.start).is_none_or(|gap| !gap.contains(char::is_alphanumeric))
            });
            let is_due = match self.runs[0].turn {
                // Within a sentence, `d6` may be any move or just a square.
                Some(_) => {
                    let is_beside_moves = run.adjoins
                        || self.runs.get(index + 1).is_some_and(|next| {
                            next.adjoins && next.turn.is_some() && !run.closes_line
                        });
                    let stands_out = run.opens_line && (run.closes_line || !run.is_bold);
                    candidate.plies % 2 == 1
                        && run.moves.len() == 1
                        && (is_beside_moves || stands_out)
                }
                None => is_unbroken,
            };
            return if is_due { vec![(0, 1)] } else { Vec::new() };
        };
        let is_lone = run.moves.len() == 1 && !turn.is_second();
        let mut joints = Vec::new();
        match turn.half_move().checked_sub(candidate.plies) {
            Some(0) => return vec![(0, 0)],
            _ if !run.is_set_off() => return joints,
            // Only its column shows that the move is Black's.
            None if is_lone && turn.half_move() + 1 == candidate.plies => return vec![(0, 2)],
            Some(lost @ ..=2) => joints.push((lost, LOST_PLY * lost as i32)),
            _ => {}
        }
        if is_next && turn.half_move() % 2 == candidate.plies % 2 {
            joints.push((0, WRONG_NUMBER));
        }
        joints
    }

    /// The candidates that come of taking a run. This one passes it over.
    fn extend(
        &mut self,
        candidate: &mut Candidate,
        index: usize,
        has_result: &OnceCell<bool>,
    ) -> Vec<Candidate> {
        let run = &self.runs[index];
        let joints = if run.depth == 0 && self.reaches(candidate, run) {
            self.joints(candidate, index)
        } else {
            Vec::new()
        };
        if joints.is_empty()
            || candidate.board.as_ref().is_some_and(|board| board.legal_moves().is_empty())
        {
            return Vec::new();
        }
        let has_result = *has_result.get_or_init(|| {
            (run.is_set_off() || !run.is_supposed)
                && ending::is_stated(&self.game.text[run.span.end..])
        });
        let (worth, mut longer) = (self.worth(run, has_result), Vec::new());
        // A handout's note may tell of a resignation, and its moves go on to show why.
        let is_in_note = self.game.text[run.span.end..]
            .strip_prefix("\n  ")
            .is_some_and(|note| !note.starts_with(' '))
            && !run.is_inset;
        let has_result = has_result && worth >= 0 && !is_in_note;
        for &(lost, cost) in &joints {
            self.trail.push((PlayedLink { run: index, lost }, candidate.last, has_result));
            let mut branches = vec![Candidate {
                board: candidate.board.clone().filter(|_| lost == 0),
                plies: candidate.plies + lost,
                score: candidate.score
                    - cost
                    - 1
                    - 2 * RESULT * i32::from(self.has_ended(candidate)),
                last: Some(self.trail.len() - 1),
                exact: candidate.exact.clone(),
                ..*candidate
            }];
            for &token in &run.moves {
                branches = branches
                    .into_iter()
                    .flat_map(|branch| self.play(branch, token, worth))
                    .collect();
                prune(&mut branches);
            }
            longer.extend(branches);
        }
        let is_legal = longer.iter().any(|branch| branch.board.is_some());
        if worth >= 8
            && joints[0] == (0, 0)
            && (is_legal || candidate.board.is_none())
            && !self.has_ended(candidate)
        {
            candidate.score -= PASS;
        }
        longer
    }

    fn play(&self, candidate: Candidate, token: usize, worth: i32) -> Vec<Candidate> {
        let (plies, score) = (candidate.plies + 1, candidate.score + worth);
        let Some(board) = &candidate.board else {
            return vec![Candidate { plies, score: score - 1, ..candidate }];
        };
        let meanings = board.meanings(self.game, token);
        let named = candidate.wings.only_named(self.game, token, &meanings);
        let after = |&played: &Move| {
            let mut exact = candidate.exact.clone();
            exact.extend((named == Some(played)).then(|| (token, exactly(board, played))));
            let (board, score) =
                (Some(board.after(played)), score + i32::from(named == Some(played)));
            Candidate {
                board,
                plies,
                legal: plies,
                score,
                wings: candidate.wings.after(played),
                exact,
                ..candidate
            }
        };
        let branches: Vec<_> = meanings.iter().map(after).collect();
        match branches.is_empty() {
            true => vec![Candidate { board: None, plies, score: score - 1 - BREAK, ..candidate }],
            false => branches,
        }
    }
}

impl FollowedLine {
    /// The first of `later` that the game could go on with, by its number. If the text gives a result,
    /// a supposed line is a note on it. If the result follows the last move at once, any prose is.
    pub fn sequel<'a>(
        &self,
        later: &'a [MoveRun],
        afterword: Range<usize>,
        has_result: bool,
        has_ended: bool,
    ) -> Option<&'a MoveRun> {
        let end = afterword.start;
        let near =
            later.iter().take_while(|run| run.span.start < end + REACH[0] && !may_start(run));
        near.filter(|run| run.depth == 0 && !(run.is_inset && self.has_inset_notes && has_result))
            .find(|run| {
                let gap = run.plies().and_then(|plies| (plies.start + 1).checked_sub(self.plies));
                match run.is_set_off() && !run.is_supposed {
                    true if has_ended => gap == Some(1),
                    true => gap.is_some_and(|gap| {
                        (gap <= MAX_GAP || afterword.contains(&run.span.start))
                            && gap + run.moves.len() as u64 > 1
                    }),
                    false => {
                        !has_ended
                            && gap == Some(1)
                            && run.span.start < end + REACH[1]
                            && !(run.is_supposed && has_result)
                    }
                }
            })
    }
}

/// Whether a game could begin with it.
pub fn may_start(run: &MoveRun) -> bool {
    let is_bare_game = !run.continues
        && run.opens_line
        && run.bare_plies > 5
        && (run.is_set_off() || run.moves.len() > 5);
    run.depth == 0 && (is_bare_game || run.plies().is_some_and(|plies| plies.start == 0))
}

/// Keeps the best candidates, and of those that have come to the same point only one.
fn prune(candidates: &mut Vec<Candidate>) {
    if candidates.len() > 1 {
        let mut seen = HashSet::new();
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
        candidates.retain(|candidate| {
            seen.insert((
                candidate.start,
                candidate.plies,
                candidate.board.as_ref().map(Board::key),
            ))
        });
        candidates.truncate(BEAM_WIDTH);
    }
}
