//! Finds what was really played in a game whose main line breaks off.
//!
//! Each way to mend it has a cost: how unlikely its slips are, how much the record's marks speak
//! against it, and how senseless its play is. `docs/mending.md` describes the method.

mod chess;
mod cut;
mod draughts;
mod edits;
mod entries;
mod evidence;
mod habits;
mod lines;
mod notation_style;
mod rank;
mod search;

pub use cut::{has_written, truncation};
pub use entries::numbered;
pub use notation_style::NotationStyle;

use self::chess::ChessRecord;
use self::draughts::DraughtsRecord;
use crate::check::Judge;
use crate::model::message::Hint;
use crate::model::{Findings, Game, Language, Locale};
use crate::replay::{Board, Replay};
use crate::rules::chess::Chess;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// One likely slip close to the break, for a hint that nobody asked for.
    Glance,
    Full,
}

/// Gives suggestions to the finding that stopped the main line, if one did.
#[cold]
pub fn suggest(
    game: Game<'_>,
    judge: &Judge,
    effort: Effort,
    locale: Locale,
    findings: &mut Findings,
) {
    let replay = &judge.replay;
    let Some(written) = entries::WrittenMoves::from_game(game, replay) else { return };
    let Some(finding) = findings.list.iter_mut().find(|finding| written.breaks_at(finding)) else {
        return;
    };
    let is_other_reading = |hint: &Hint| {
        matches!(
            hint,
            Hint::LegalInLanguage { .. } | Hint::LegalAtOdds { .. } | Hint::LegalInVariants { .. }
        )
    };
    let has_other_reading = finding.hints.iter().any(is_other_reading);
    if has_other_reading && effort == Effort::Glance {
        return;
    }
    let case = rank::MendCase { written: &written, result: judge.verdict.result, effort, locale };
    let Some(start) = &replay.start else { return };
    let by_habit =
        (written.list.len() <= entries::MAX_PLIES).then(|| by_habit(case, replay, start));
    let (suggestions, hint) = by_habit.flatten().unwrap_or_else(|| {
        let (suggestions, hint) = match start {
            Board::Chess(rules, start) => case.solve(&ChessRecord::new(*rules, game), start),
            Board::Draughts(rules, start) => case.solve(&DraughtsRecord::new(*rules, game), start),
        };
        (suggestions, hint.into_iter().filter(|_| effort == Effort::Full).collect())
    });
    finding.hints.extend(hint);
    finding.suggestions = suggestions;
    for suggestion in &mut finding.suggestions {
        suggestion.is_clear &= !has_other_reading;
    }
}

/// None unless the record shows a habit.
fn by_habit(case: rank::MendCase<'_>, replay: &Replay, start: &Board) -> Option<rank::Outcomes> {
    let game = case.written.game;
    let usual = if let Board::Chess(rules, _) = start { rules.language } else { Language::English };
    let readings = habits::Readings::new(game, usual);
    let game = Game { parsed: &readings.parsed, ..game };
    let written = entries::WrittenMoves::from_game(game, replay)?;
    // A capture with a word for each hop is a program's way to write.
    written.list.iter().all(|entry| entry.last == entry.token).then_some(())?;
    match start {
        Board::Chess(_, start) => {
            let rules = Chess { language: readings.language };
            case.solve_by_habit(&ChessRecord::new(rules, game), start, &readings, written)
        }
        Board::Draughts(rules, start) => {
            case.solve_by_habit(&DraughtsRecord::new(*rules, game), start, &readings, written)
        }
    }
}
