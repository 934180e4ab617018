//! Wins by a side that could not have mated: `wrong-timeout`, `unwinnable-timeout`, `dead-position`.

use super::{Verdict, results};
use crate::chess::winnable;
use crate::model::{Code, Ending, Finding, Findings, Game, Outcome, Termination, side_name};
use crate::replay::Replay;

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
    let code = match (is_timeout, has_material) {
        (true, false) => Code::WrongTimeout,
        (true, true) => Code::UnwinnableTimeout,
        (false, _) => Code::DeadPosition,
    };
    let lack =
        if has_material { "no legal sequence of moves that mates" } else { "no mating material" };
    let message = match is_timeout {
        true => format!("{} wins on time but has {lack}, so the game is a draw", side_name(winner)),
        false => format!("{} wins but has {lack}", side_name(winner)),
    };
    findings
        .push(Finding::new(code, results::span(game), message).with_diagram(position.diagram()));
    if is_timeout {
        results::rewrite(game, replay, code, Some(Outcome::Draw), findings);
    }
}
