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
mod notation_style;
mod rank;
mod search;

pub use cut::{has_written, truncation};
pub use entries::numbered;
pub use notation_style::NotationStyle;

use crate::check::Judge;
use crate::model::message::Hint;
use crate::model::{Findings, Game, Locale};
use crate::replay::Board;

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
    let (suggestions, hint) = match &replay.start {
        Some(Board::Chess(rules, start)) => {
            case.solve(&chess::ChessRecord::new(*rules, game), start)
        }
        Some(Board::Draughts(rules, start)) => {
            case.solve(&draughts::DraughtsRecord::new(*rules, game), start)
        }
        None => return,
    };
    finding.hints.extend(hint.filter(|_| effort == Effort::Full));
    finding.suggestions = suggestions;
    for suggestion in &mut finding.suggestions {
        suggestion.is_clear &= !has_other_reading;
    }
}
