//! Weighs the solutions of a search against each other, and against none of them being true.

use std::collections::HashSet;

use super::entries::{MAX_PLIES, WrittenMoves};
use super::evidence::{Evidence, FAR, MoveOf, Penalty, PositionOf, SLIP};
use super::habits::{Habits, Readings};
use super::lines::{HabitReader, Line, Lines};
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

/// How many readings of a habit are followed side by side: in a full search, and otherwise.
const WIDTHS: [usize; 2] = [1500, 24];
/// How many ways to mend a scoresheet with a habit are read to their end.
const MOST_REREAD: usize = 100;

pub type Outcomes = (Vec<Suggestion>, Vec<Hint>);

#[derive(Clone, Copy)]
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
    /// How its words were read, in a record with a habit.
    line: Option<Line<M>>,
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
        let mut candidates = Vec::new();
        for attempt in best_solutions(&mut search, MOST_WEIGHED) {
            let Some(moves) = search.moves(&attempt) else { break };
            candidates.push(RankedMend {
                cost: attempt.slips + attempt.marks,
                attempt,
                moves,
                line: None,
            });
        }
        let mut suggestions = self.rank(evidence, start, candidates, search.usual_marks, None);
        is_finished &= search.renew();
        for suggestion in &mut suggestions {
            suggestion.is_clear &= is_finished && !is_doubtful;
        }
        let is_at_end = self.breaks_at_end()
            && !self.is_plain(evidence, start, &search.legal_moves, &suggestions);
        if is_at_end && self.effort == Effort::Glance {
            suggestions.clear();
        } else if is_at_end {
            suggestions = self.with_cut(evidence.board(start.clone()), &search, suggestions);
        }
        self.keep_what_is_shown(&mut suggestions);
        let hint = match is_finished || is_at_end {
            _ if is_doubtful => Some(Hint::MayHaveCastled),
            false => Some(Hint::SearchCutShort),
            true => suggestions.is_empty().then_some(Hint::NothingMends),
        };
        (suggestions, hint)
    }

    /// None unless the record shows a habit. `written` has the words as `readings` takes them.
    pub fn solve_by_habit<E: Evidence>(
        self,
        evidence: &E,
        start: &PositionOf<E>,
        readings: &Readings,
        mut written: WrittenMoves<'_>,
    ) -> Option<Outcomes> {
        let root = MendAttempt::as_written(&written);
        let reader = HabitReader { evidence, readings, written: &written };
        // A long record gets less room, which bounds the time.
        let width =
            WIDTHS[usize::from(self.effort == Effort::Glance)] * 100 / root.items.len().max(100);
        let lines = reader.lines(start, &root.items, width.max(2));
        let best = lines.list.first()?;
        let is_evident = reader.is_habitual(best);
        // An early slip may hide the habit.
        (is_evident || readings.may_have_habit && self.effort == Effort::Full).then_some(())?;
        let (habits, is_whole) = (best.habits(), best.plies.len() == root.items.len());
        written.legal = best.plies.len();

        let (case, written) = (MendCase { written: &written, ..self }, &written);
        let reader = HabitReader { evidence, readings, written };
        let (mut candidates, mut usual_marks, mut is_finished) = (Vec::new(), 0, !lines.is_partial);
        if is_whole {
            candidates.extend(ranked(&root, lines));
        } else if self.effort == Effort::Full {
            let fit = |position: &PositionOf<E>, token| reader.fit(position, token);
            let mut search = MendSearch::new(evidence, written, start).reading_by(&fit);
            is_finished = search.run(Effort::Full) & search.renew();
            for attempt in best_solutions(&mut search, MOST_REREAD) {
                candidates.extend(ranked(&attempt, reader.lines(start, &attempt.items, WIDTHS[1])));
            }
            usual_marks = search.usual_marks;
        }
        let likeliest = candidates.iter().min_by_key(|candidate| candidate.cost);
        (is_evident || reader.is_habitual(likeliest?.line.as_ref()?)).then_some(())?;
        let mut suggestions = case.rank(evidence, start, candidates, usual_marks, Some(readings));
        for suggestion in &mut suggestions {
            suggestion.is_clear &= is_finished && (is_whole || !case.breaks_at_end());
        }
        self.keep_what_is_shown(&mut suggestions);
        let mut hints = Vec::new();
        if suggestions.is_empty() {
            let named = habits.without(Habits::GAPS).slips();
            hints.extend(named.map(|slip| Hint::Habit { slip }));
            hints.extend(
                (!is_whole).then(|| Hint::BreaksAgain { written: written.label(written.legal) }),
            );
        }
        hints.extend((!is_finished && self.effort == Effort::Full).then_some(Hint::SearchCutShort));
        Some((suggestions, hints))
    }

    fn breaks_at_end(&self) -> bool {
        self.written.legal > 0 && self.written.legal + 2 >= self.written.list.len()
    }

    /// Whether the best suggestion just reads the move that breaks the line as it is plainly meant.
    fn is_plain<E: Evidence>(
        &self,
        evidence: &E,
        start: &PositionOf<E>,
        legal_moves: &[MoveOf<E>],
        suggestions: &[Suggestion],
    ) -> bool {
        let mut position = start.clone();
        legal_moves.iter().for_each(|&played| evidence.rules().play(&mut position, played));
        let meant = evidence.plainly_meant(&position, self.written.list[self.written.legal].token);
        meant.zip(suggestions.first()).is_some_and(|(meant, best)| {
            let line = main_line(evidence.board(start.clone()), &[legal_moves, &[meant]].concat());
            best.slips.len() == 1 && best.moves.starts_with(&line)
        })
    }

    fn keep_what_is_shown(&self, suggestions: &mut Vec<Suggestion>) {
        if self.effort == Effort::Glance {
            suggestions.retain(|suggestion| suggestion.is_clear);
            suggestions.iter_mut().for_each(|suggestion| suggestion.confidence = None);
        }
    }

    fn rank<E: Evidence>(
        &self,
        evidence: &E,
        start: &PositionOf<E>,
        mut candidates: Vec<RankedMend<MoveOf<E>>>,
        usual_marks: Penalty,
        readings: Option<&Readings>,
    ) -> Vec<Suggestion> {
        let mut seen = HashSet::<Vec<Move>>::new();
        candidates.sort_by_key(|candidate| candidate.cost);
        candidates.retain(|candidate| {
            seen.insert(candidate.moves.iter().map(|&played| played.into()).collect())
        });
        candidates.truncate(MOST_WEIGHED);
        for candidate in &mut candidates {
            // Whoever has habits is a beginner, whose play need not make much sense.
            let trust = if readings.is_some() { 2 } else { 1 };
            candidate.cost += self.play_cost(evidence, start, &candidate.moves) / trust;
        }
        candidates.sort_by_key(|candidate| candidate.cost);
        let Some(best) = candidates.first() else { return Vec::new() };

        let weight = |cost: Penalty| (f64::from(best.cost - cost) / 10.0).exp();
        let further = best.attempt.changes.len().saturating_sub(1) as Penalty;
        let unexplained = best.attempt.slips + (best.attempt.marks - usual_marks).max(0) / 2;
        let unknown = weight(best.cost - unexplained + UNKNOWN + further * UNKNOWN_FURTHER);
        let total = unknown + candidates.iter().map(|other| weight(other.cost)).sum::<f64>();
        let shares = candidates.iter().map(|candidate| (candidate, weight(candidate.cost) / total));
        let shown = shares.take(MOST_SHOWN).take_while(|&(_, share)| share >= NEGLIGIBLE);
        let suggestion =
            |(RankedMend { attempt, moves, line, .. }, share): (&RankedMend<_>, f64)| {
                let mut mending =
                    edits::Mending::new(evidence, start, self.written, attempt, moves);
                if let Some((line, readings)) = line.as_ref().zip(readings) {
                    let is_disputed = |ply: usize| {
                        shown.clone().any(|(other, _)| other.moves.get(ply) != moves.get(ply))
                    };
                    mending.respell(evidence, start, line, readings, is_disputed);
                }
                Suggestion {
                    slips: mending.slips(),
                    moves: main_line(evidence.board(start.clone()), moves),
                    confidence: Some((1000.0 * share).round() as u16),
                    is_clear: share >= CLEAR && !attempt.is_doubtful,
                    edits: mending.edits(self.locale),
                }
            };
        shown.clone().map(suggestion).collect()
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

fn best_solutions<E: Evidence>(
    search: &mut MendSearch<'_, E>,
    most: usize,
) -> Vec<MendAttempt<MoveOf<E>>> {
    let mut solutions = std::mem::take(&mut search.solutions);
    solutions.sort_by_key(|attempt| attempt.slips + attempt.marks);
    solutions.truncate(most);
    solutions
}

/// Each reading of an attempt that is legal to its end.
fn ranked<M: Copy>(
    attempt: &MendAttempt<M>,
    lines: Lines<M>,
) -> impl Iterator<Item = RankedMend<M>> {
    let whole = lines.list.into_iter().filter(|line| line.plies.len() == attempt.items.len());
    whole.map(move |line| RankedMend {
        attempt: MendAttempt {
            is_doubtful: attempt.is_doubtful || lines.is_partial,
            ..attempt.clone()
        },
        moves: line.plies.iter().map(|ply| ply.played).collect(),
        cost: attempt.slips + line.cost,
        line: Some(line),
    })
}

fn main_line<M: Copy + Into<Move>>(mut board: Board, moves: &[M]) -> String {
    let spell = |&played: &M| {
        let spelled = board.spelled(played.into());
        board.play(played.into());
        spelled
    };
    moves.iter().map(spell).collect::<Vec<_>>().join(" ")
}
