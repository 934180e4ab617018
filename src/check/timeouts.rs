//! Wins by a side that could not have mated: `wrong-timeout`, `unwinnable-timeout`, `dead-position`.

use super::{Verdict, results};
use crate::model::message::Problem;
use crate::model::{Code, Ending, Finding, Findings, Game, Outcome, Termination};
use crate::replay::Replay;
use crate::rules::chess::winnable;

/// Also gives a timeout its ruling. With `every_win`, other decided games are tested too.
pub fn check(
    game: Game<'_>,
    replay: &Replay,
    verdict: &mut Verdict,
    every_win: bool,
    findings: &mut Findings,
) {
    let is_timeout = verdict.termination == Termination::Timeout;
    let (Some(end), Some(result)) = (&replay.end, verdict.result) else { return };
    let is_over = verdict.ruling.is_some()
        && !(is_timeout && verdict.ending == Some(Ending::InsufficientMaterial));
    let is_in_doubt = findings.has(Code::ResultConflict) || findings.has(Code::TerminationMismatch);
    if is_over || !(is_timeout || every_win) || is_in_doubt {
        return;
    }
    // In a drawn game it was the side to move that flagged.
    let Some(winner) =
        result.winner().or((is_timeout && result == Outcome::Draw).then_some(!end.turn()))
    else {
        return;
    };
    let hopeless = end.as_chess().filter(|position| winnable::cannot_mate(position, winner));
    if is_timeout && (end.as_chess().is_some() || result != Outcome::Draw) {
        verdict.ruling =
            Some(if hopeless.is_some() { Outcome::Draw } else { Outcome::win_for(winner) });
    }
    let Some(position) = hopeless.filter(|_| result != Outcome::Draw) else { return };
    let has_material = position.has_mating_material(winner);
    let problem = match (is_timeout, has_material) {
        (true, false) => Problem::TimeoutWithoutMaterial { winner },
        (true, true) => Problem::TimeoutWithoutMate { winner },
        (false, false) => Problem::WinWithoutMaterial { winner },
        (false, true) => Problem::WinWithoutMate { winner },
    };
    let code = problem.code();
    findings.push(Finding::new(results::span(game), problem).with_diagram(position.diagram()));
    if is_timeout {
        results::rewrite(game, replay, code, Some(Outcome::Draw), findings);
    }
}
