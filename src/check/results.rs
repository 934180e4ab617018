//! The recorded result: `result-conflict`, `missing-result` and `result-mismatch`.

use shakmaty::Color;

use super::Verdict;
use crate::model::{
    Code, Ending, Finding, Findings, Game, Kind, KnownTag, Outcome, Safety, Score, Span, excerpt,
};
use crate::read::score;
use crate::replay::Replay;

fn tagged(game: Game<'_>) -> Option<Score> {
    score::tag_value(game.known(KnownTag::Result)?.1)
}

fn decided(score: Option<Score>) -> Option<Score> {
    score.filter(|&score| score != Score::Open)
}

/// The Result tag's word, or else the terminator's.
pub fn recorded(game: Game<'_>, first_mover: Color) -> Score {
    decided(tagged(game)).or(game.terminator_score(first_mover)).unwrap_or(Score::Open)
}

/// Where a finding about the result points.
pub fn span(game: Game<'_>) -> Span {
    let tag = game.known_tag(KnownTag::Result).map(|tag| tag.span);
    game.terminator.map(|token| token.span).or(tag).unwrap_or_else(|| game.last_span())
}

/// Checks the Result tag and the terminator against each other.
pub fn check_record(game: Game<'_>, replay: &Replay, verdict: &Verdict, findings: &mut Findings) {
    let (tag, terminator) = (tagged(game), game.terminator_score(replay.first_mover));
    if let (None, Some((tag, value))) = (tag, game.known(KnownTag::Result)) {
        findings.push(Finding::new(
            Code::BadTag,
            tag.span,
            format!("the Result tag holds no result: \"{}\"", excerpt(value)),
        ));
    }
    let mut missing =
        |message: &str| findings.push(Finding::new(Code::MissingResult, span(game), message));
    match (tag, terminator) {
        (_, None) if game.is_cut_short => {}
        (_, None) => {
            findings.push(Finding::new(
                Code::MissingResult,
                game.last_span(),
                "the game does not end with a result or *",
            ));
            // If moves hide in a comment, so does the terminator.
            if !findings.has(Code::UncertainReading) {
                let (end, text) = (game.last_span().after(), missing_terminator(game));
                findings.edit(Code::MissingResult, Safety::Safe, end, text);
            }
        }
        (None, _) => {}
        _ if tag == terminator => {}
        // PDN 3.0 ends every game with `*`, and in chess `0-0` would be castling.
        (Some(score), Some(Score::Open)) if replay.is_draughts() || score == Score::Neither => {}
        (_, Some(Score::Open)) => {
            missing("the game ends with *, although the Result tag has a result");
            rewrite(game, replay, Code::MissingResult, verdict.result, findings);
        }
        (Some(Score::Open), _) => {
            missing("the Result tag is *, although the game ends with a result");
            rewrite(game, replay, Code::MissingResult, verdict.result, findings);
        }
        (Some(_), Some(_)) => {
            let value = game.known(KnownTag::Result).map_or("", |(_, value)| value);
            let message = format!(
                "the Result tag says {}, but the game ends with {}",
                excerpt(value),
                excerpt(game.slice(span(game)))
            );
            findings.push(Finding::new(Code::ResultConflict, span(game), message));
        }
    }
}

/// Checks the result against the final position.
pub fn check_ruling(game: Game<'_>, replay: &Replay, verdict: &Verdict, findings: &mut Findings) {
    let (Some(ending), Some(ruling)) = (verdict.ending, verdict.ruling) else { return };
    // Old games predate these rules, and a timeout rules on positions that force nothing.
    let is_binding = !matches!(
        ending,
        Ending::FivefoldRepetition
            | Ending::SeventyFiveMoves
            | Ending::ThreefoldRepetition
            | Ending::FiftyMoves
            | Ending::MoveLimit
    );
    let fact =
        || format!("the game ended in {}, which is {}", ending.in_words(), ruling.in_words());
    let (code, message) = match verdict.result {
        _ if !is_binding || findings.has(Code::WrongTimeout) => return,
        _ if findings.has(Code::ResultConflict) => {
            return rewrite(game, replay, Code::ResultConflict, Some(ruling), findings);
        }
        None if game.terminator.is_none() => return,
        None => (Code::MissingResult, format!("{}, but no result is recorded", fact())),
        Some(result) if result == Outcome::DoubleForfeit || is_explained(replay, verdict) => return,
        Some(result) => {
            (Code::ResultMismatch, format!("{}, but the result is {}", fact(), result.in_words()))
        }
    };
    let diagram = replay.end.as_ref().map(|end| end.diagram());
    findings.push(Finding { diagram, ..Finding::new(code, span(game), message) });
    rewrite(game, replay, code, Some(ruling), findings);
}

/// Whether the final position accounts for the recorded result.
pub fn is_explained(replay: &Replay, verdict: &Verdict) -> bool {
    let mover_loses = replay.end.as_ref().map(|end| Outcome::win_for(!end.turn()));
    verdict.ending.is_some_and(|ending| {
        // The federations score a blockade as a loss for the side to move.
        verdict.result == verdict.ruling.or(Some(Outcome::Draw))
            || ending == Ending::Blockade && verdict.result == mover_loses
    })
}

/// Offers to change the tag and the terminator to `outcome`, in the record's own scoring.
pub fn rewrite(
    game: Game<'_>,
    replay: &Replay,
    code: Code,
    outcome: Option<Outcome>,
    findings: &mut Findings,
) {
    let score = Score::of(outcome, replay.first_mover);
    let tag = game.known_tag(KnownTag::Result).map(|tag| tag.value);
    let terminator = game.terminator.filter(|token| {
        !replay.is_draughts() || token.kind != Kind::Result(Score::Open) || tag.is_none()
    });
    let places = [tag, terminator.map(|token| token.span)].into_iter().flatten();
    let has_two_points =
        places.clone().any(|span| matches!(game.slice(span), "2-0" | "1-1" | "0-2"));
    for span in places.filter(|&span| score::tag_value(game.slice(span)) != Some(score)) {
        findings.edit(
            code,
            Safety::Unsafe,
            span,
            if has_two_points { score.two_point_text() } else { score.text() },
        );
    }
}

/// What to put behind the last tag or token of a game without a terminator.
pub fn missing_terminator(game: Game<'_>) -> String {
    let text = match (game.known(KnownTag::Result), tagged(game).unwrap_or(Score::Open)) {
        (Some((_, value @ ("2-0" | "1-1" | "0-2"))), _) => value,
        (_, Score::Neither) => "*",
        (_, score) => score.text(),
    };
    let gap = match game
        .tokens
        .last()
        .filter(|token| token.span == game.last_span())
        .map(|token| token.kind)
    {
        None => game.line_ending().repeat(2),
        Some(Kind::LineComment | Kind::Escape) => game.line_ending().to_owned(),
        Some(_) => " ".to_owned(),
    };
    gap + text
}
