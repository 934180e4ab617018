//! Why play stopped: `termination-mismatch` and `abnormal-end`.

use super::{Verdict, results};
use crate::model::message::Problem;
use crate::model::{
    Ending, Features, Finding, Findings, Game, Kind, KnownTag, Outcome, Span, Termination, excerpt,
};
use crate::read::stated_termination::{self, StatedTermination, TagReader};
use crate::read::{commands, score};
use crate::replay::Replay;

/// What the record itself says, or else what is presumed. Reports words that cannot be true.
pub fn find(
    game: Game<'_>,
    replay: &Replay,
    reader: &mut TagReader,
    verdict: &mut Verdict,
    findings: &mut Findings,
) {
    let mut in_tag = |tag| {
        let (tag, value) = game.known(tag)?;
        Some((tag.value, reader.read(value, |side| game.player(side, replay.first_mover))))
    };
    let statements = [
        in_tag(KnownTag::Termination),
        in_tag(KnownTag::TerminationDetails),
        in_last_remark(game, replay),
    ];
    let mut statements = statements.iter().flatten();
    let mismatch =
        |&(span, stated): &(Span, StatedTermination)| mismatch(game, replay, verdict, span, stated);
    if let Some(finding) = statements.clone().find_map(mismatch) {
        findings.push(finding);
    }
    // The tag may say only `abandoned` where the comment names a stall.
    verdict.abnormal_end = statements.clone().rev().find_map(|&(span, stated)| {
        let loser = stated.outcome.or(verdict.result).and_then(Outcome::winner).map(|side| !side);
        Some((stated.abnormal_end?, loser.or_else(|| Some(replay.end.as_ref()?.turn()))?, span))
    });
    let is_forfeit =
        || game.known(KnownTag::Result).is_some_and(|(_, value)| score::is_forfeit(value));
    verdict.termination = statements
        .find_map(|(_, stated)| stated.termination)
        .or_else(|| is_forfeit().then_some(Termination::Forfeit))
        .unwrap_or_else(|| presumed(replay, verdict));
}

pub fn check_abnormal_end(
    game: Game<'_>,
    replay: &Replay,
    verdict: &Verdict,
    findings: &mut Findings,
) {
    if let Some((abnormal_end, side, span)) = verdict.abnormal_end {
        let player = excerpt(game.player(side, replay.first_mover).as_deref().unwrap_or("?"));
        findings.add(span, Problem::AbnormalEnd { player, side, abnormal_end });
    }
}

/// The last words behind the last move.
fn in_last_remark(game: Game<'_>, replay: &Replay) -> Option<(Span, StatedTermination)> {
    if !game.features.has(Features::COMMENT | Features::STRAY) || !replay.is_complete {
        return None;
    }
    let after_last_move = game.line_from(replay.steps.last().map_or(0, |step| step.last as usize));
    let remarks = after_last_move.map(|(_, token)| token).filter(|token| {
        matches!(token.kind, Kind::Stray)
            || token.kind.is_comment() && !commands::is_wordless(game.words_of(token))
    });
    let last = remarks.last()?;
    Some((
        last.span,
        stated_termination::in_comment(&commands::without(game.words_of(last), |_| true)),
    ))
}

fn mismatch(
    game: Game<'_>,
    replay: &Replay,
    verdict: &Verdict,
    span: Span,
    stated: StatedTermination,
) -> Option<Finding> {
    let is_judged = replay.is_complete && !replay.is_draughts() && !replay.steps.is_empty();
    let is_shown = |ending| [Some(ending), Some(Ending::VariantEnd)].contains(&verdict.ending);
    let missing = stated.ending.filter(|&ending| is_judged && !is_shown(ending));
    // A flag fall, or a resignation, against a side that cannot mate is a draw.
    let other_result = stated
        .outcome
        .zip(verdict.result)
        .filter(|&(said, result)| said != result && result.winner().is_some());
    let words = || excerpt(game.slice(span).trim_matches(['{', '}']));
    let problem = match (missing, other_result) {
        (Some(ending), _) => Problem::EndingNotOnBoard { words: words(), ending },
        (_, Some((_, result))) => Problem::WordsAgainstResult { words: words(), result },
        _ => return None,
    };
    Some(Finding::new(span, problem))
}

fn presumed(replay: &Replay, verdict: &Verdict) -> Termination {
    match (verdict.result, verdict.ending) {
        (None, _) => Termination::Unfinished,
        (Some(Outcome::DoubleForfeit), _) => Termination::Forfeit,
        (Some(result), _) if result.is_penalty() => Termination::Adjudication,
        (_, Some(ending)) if results::is_explained(replay, verdict) => Termination::Ending(ending),
        (Some(Outcome::Draw), _) => Termination::Agreement,
        _ => Termination::Resignation,
    }
}
