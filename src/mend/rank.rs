//! Weighs the solutions of a search against each other, and against none of them being true.

use std::collections::HashSet;

use super::entries::{MAX_PLIES, WrittenMoves};
use super::evidence::{Evidence, FAR, MoveOf, Penalty, PositionOf, SLIP};
use super::search::{MendAttempt, MendSearch};
use super::{Effort, cut, edits};
use crate::model::message::{Hint, Slip};
use crate::model::{Locale, Outcome, Suggestion};
use crate::replay::{Board, Move};
use crate::rules::Rules;

const MOST_SHOWN: usize = 5;
/// How many of the solutions are judged on their play.
const MOST_WEIGHED: usize = 2000;
/// The share of the weight that `fix --guess` asks for.
const CLEAR: f64 = 0.85;
const NEGLIGIBLE: f64 = 0.005;
/// What a cut at the very end is given in advance, in thousandths.
const CUT_SHARE: u16 = 900;
const LAST_PLIES: usize = 6;
const AGAINST_RESULT: Penalty = 80;
/// An explanation that the search does not know, for each slip of the best one that it does.
const UNKNOWN: Penalty = SLIP + FAR + 30;
const UNKNOWN_FURTHER: Penalty = SLIP + 30;

pub struct MendCase<'a> {
    pub written: &'a WrittenMoves<'a>,
    pub result: Option<Outcome>,
    pub effort: Effort,
    /// That of the comments that the edits leave.
    pub locale: Locale,
}

struct RankedMend<M> {
    attempt: MendAttempt<M>,
    moves: Vec<M>,
    cost: Penalty,
}

impl MendCase<'_> {
    pub fn solve<E: Evidence>(
        &self,
        evidence: &E,
        start: &PositionOf<E>,
    ) -> (Vec<Suggestion>, Option<Hint>) {
        let written = self.written;
        if written.list.len() > MAX_PLIES {
            return (Vec::new(), Some(Hint::TooLongToMend { plies: MAX_PLIES }));
        }
        let mut search = MendSearch::new(evidence, written, start);
        let mut is_finished = search.run(self.effort) & search.renew();
        let is_doubtful = search.may_have_stood;
        let mut suggestions = self.rank(evidence, start, &mut search);
        is_finished &= search.renew();
        for suggestion in &mut suggestions {
            suggestion.is_clear &= is_finished && !is_doubtful;
        }
        let is_at_end = written.legal > 0 && written.legal + 2 >= written.list.len();
        if is_at_end && self.effort == Effort::Glance {
            suggestions.clear();
        } else if is_at_end {
            suggestions = self.with_cut(evidence.board(start.clone()), &search, suggestions);
        }
        if self.effort == Effort::Glance {
            suggestions.retain(|suggestion| suggestion.is_clear);
            suggestions.iter_mut().for_each(|suggestion| suggestion.confidence = None);
        }
        let hint = match is_finished || is_at_end {
            _ if is_doubtful => Some(Hint::MayHaveCastled),
            false => Some(Hint::SearchCutShort),
            true => suggestions.is_empty().then_some(Hint::NothingMends),
        };
        (suggestions, hint)
    }

    fn rank<E: Evidence>(
        &self,
        evidence: &E,
        start: &PositionOf<E>,
        search: &mut MendSearch<'_, E>,
    ) -> Vec<Suggestion> {
        let mut solutions = std::mem::take(&mut search.solutions);
        solutions.sort_by_key(|attempt| attempt.slips + attempt.marks);
        solutions.truncate(MOST_WEIGHED);
        let (mut seen, mut candidates) = (HashSet::<Vec<Move>>::new(), Vec::new());
        for attempt in solutions {
            let Some(moves) = search.moves(&attempt) else { break };
            if seen.insert(moves.iter().map(|&played| played.into()).collect()) {
                let cost = attempt.slips + attempt.marks + self.play_cost(evidence, start, &moves);
                candidates.push(RankedMend { attempt, moves, cost });
            }
        }
        candidates.sort_by_key(|candidate| candidate.cost);
        let Some(best) = candidates.first() else { return Vec::new() };

        let weight = |cost: Penalty| (f64::from(best.cost - cost) / 10.0).exp();
        let further = best.attempt.changes.len() as Penalty - 1;
        let unexplained = best.attempt.slips + (best.attempt.marks - search.usual_marks).max(0) / 2;
        let unknown = weight(best.cost - unexplained + UNKNOWN + further * UNKNOWN_FURTHER);
        let total = unknown + candidates.iter().map(|other| weight(other.cost)).sum::<f64>();
        let shares = candidates.iter().map(|candidate| (candidate, weight(candidate.cost) / total));
        let shown = shares.take(MOST_SHOWN).take_while(|&(_, share)| share >= NEGLIGIBLE);
        let suggestion = |(RankedMend { attempt, moves, .. }, share): (&RankedMend<_>, f64)| {
            let mending = edits::Mending::new(evidence, start, self.written, attempt, moves);
            Suggestion {
                slips: mending.slips(),
                moves: main_line(evidence.board(start.clone()), moves),
                confidence: Some((1000.0 * share).round() as u16),
                is_clear: share >= CLEAR && !attempt.is_doubtful,
                edits: mending.edits(self.locale),
            }
        };
        shown.map(suggestion).collect()
    }

    fn play_cost<E: Evidence>(
        &self,
        evidence: &E,
        start: &PositionOf<E>,
        moves: &[MoveOf<E>],
    ) -> Penalty {
        let mut end = start.clone();
        moves.iter().for_each(|&played| evidence.rules().play(&mut end, played));
        let ruling = evidence.board(end).finish(1).and_then(|finish| finish.ruling);
        let is_against = ruling.zip(self.result).is_some_and(|(ruling, result)| ruling != result);
        evidence.folly(start, moves) + if is_against { AGAINST_RESULT } else { 0 }
    }

    /// Electronic boards record the kings being put in the centre, and nothing later could show
    /// what else was meant, so the last two plies are cut and never replaced.
    fn with_cut<E: Evidence>(
        &self,
        start: Board,
        search: &MendSearch<'_, E>,
        mut others: Vec<Suggestion>,
    ) -> Vec<Suggestion> {
        let (written, first_lost) = (self.written, self.written.legal);
        // A cut would hide a slip that lies well before the end, so neither is applied.
        let last_moves = written.span(first_lost.saturating_sub(LAST_PLIES)).start;
        let is_early = |best: &Suggestion| best.slips.iter().all(|slip| slip.0.start < last_moves);
        let has_rival = others.first().is_some_and(|best| best.is_clear && is_early(best));
        let share = if has_rival { 1000 - CUT_SHARE } else { CUT_SHARE };
        for other in &mut others {
            other.is_clear = false;
            other.confidence = other
                .confidence
                .map(|own| (u32::from(own) * (1000 - u32::from(share)) / 1000) as u16);
        }
        others.retain(|other| other.confidence >= Some((1000.0 * NEGLIGIBLE) as u16));
        let cut = Suggestion {
            slips: vec![(
                written.span(first_lost),
                Slip::Cut { written: written.label(first_lost) },
            )],
            moves: main_line(start, &search.legal_moves),
            confidence: Some(share),
            is_clear: !has_rival && !search.may_have_stood,
            edits: vec![cut::line_from(written.game, written.list[first_lost].token, self.locale)],
        };
        others.insert(usize::from(has_rival), cut);
        others.truncate(MOST_SHOWN);
        others
    }
}

fn main_line<M: Copy + Into<Move>>(mut board: Board, moves: &[M]) -> String {
    let spell = |&played: &M| {
        let spelled = board.spelled(played.into());
        board.play(played.into());
        spelled
    };
    moves.iter().map(spell).collect::<Vec<_>>().join(" ")
}
