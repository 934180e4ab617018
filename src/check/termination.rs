//! Why play stopped.

use super::{Verdict, results};
use crate::model::{Features, Game, KnownTag, Outcome, Termination};
use crate::read::score;
use crate::replay::Replay;

/// In a Termination tag a single word is enough. The first match counts.
const TAG_WORDS: [(Termination, &[&str]); 4] = [
    (Termination::Timeout, &["time", "flag", "врем"]),
    (Termination::Adjudication, &["adjudicat", "присужд"]),
    (Termination::Abandoned, &["abandon", "disconnect", "stalled"]),
    (Termination::Forfeit, &["forfeit", "infraction", "illegal move", "default", "неявк"]),
];

/// A comment is free prose, so it must end in a set phrase.
const COMMENT_ENDS: [(Termination, &[&str]); 4] = [
    (
        Termination::Timeout,
        &[
            "loses on time",
            "lost on time",
            "wins on time",
            "won on time",
            "forfeits on time",
            "forfeited on time",
            "time forfeit",
            "out of time",
            "timeout",
            "time out",
            "and white has no material to mate",
            "and black has no material to mate",
            "просрочили время",
            "просрочка времени",
            "по времени",
        ],
    ),
    (Termination::Adjudication, &["by adjudication", "adjudicated", "adjudication"]),
    (Termination::Abandoned, &["left the game", "disconnects", "by disconnection", "abandoned"]),
    (Termination::Forfeit, &["by forfeit", "by default", "forfeits", "forfeited"]),
];

/// What the record itself says.
pub fn stated(game: Game<'_>, replay: &Replay) -> Option<Termination> {
    let by_tag = game.known(KnownTag::Termination).and_then(|(_, value)| match value {
        "Normal" => None,
        "Time forfeit" => Some(Termination::Timeout),
        _ => {
            // In `NAME won on time`, the name says nothing.
            let reason = value.rfind(" won ").map_or(value, |at| &value[at..]).to_lowercase();
            TAG_WORDS
                .iter()
                .find(|(_, words)| words.iter().any(|word| reason.contains(word)))
                .map(|&(found, _)| found)
        }
    });
    let is_forfeit =
        || game.known(KnownTag::Result).is_some_and(|(_, value)| score::is_forfeit(value));
    by_tag
        .or_else(|| in_last_comment(game, replay))
        .or_else(|| is_forfeit().then_some(Termination::Forfeit))
}

fn in_last_comment(game: Game<'_>, replay: &Replay) -> Option<Termination> {
    const HEDGES: [&str; 5] = ["almost", "nearly", "would", " not ", "едва"];
    if !game.features.has(Features::COMMENT) || !replay.is_complete {
        return None;
    }
    let after_last_move = game.line_from(replay.steps.last().map_or(0, |step| step.last as usize));
    let (_, comment) = after_last_move.filter(|(_, token)| token.kind.is_comment()).last()?;
    let words =
        game.words_of(comment).trim_end_matches(|c: char| c.is_whitespace() || ".!".contains(c));
    if words.ends_with(']') {
        return None;
    }
    let last_clause = words.rsplit(['.', ',', ';', ']']).next()?;
    let clause = last_clause.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let found =
        COMMENT_ENDS.iter().find(|(_, ends)| ends.iter().any(|end| clause.ends_with(end)))?;
    (!HEDGES.iter().any(|hedge| clause.contains(hedge))).then_some(found.0)
}

/// For a record that does not say.
pub fn presumed(replay: &Replay, verdict: &Verdict) -> Termination {
    match (verdict.result, verdict.ending) {
        (None, _) => Termination::Unfinished,
        (Some(Outcome::DoubleForfeit), _) => Termination::Forfeit,
        (_, Some(ending)) if results::is_explained(replay, verdict) => Termination::Ending(ending),
        (Some(Outcome::Draw), _) => Termination::Agreement,
        _ => Termination::Resignation,
    }
}
