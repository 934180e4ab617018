//! The recorded result: `result-conflict`, `missing-result` and `result-mismatch`.

use shakmaty::Color;

use super::Verdict;
use crate::model::message::Problem;
use crate::model::{
    Code, Ending, Finding, Findings, Game, Kind, KnownTag, Outcome, Safety, Score, Span, excerpt,
};
use crate::read::score;
use crate::replay::Replay;

fn tagged(game: Game<'_>) -> Option<Score> {
    score::tag_value(game.known(KnownTag::Result)?.1)
}

/// The two places where a record gives its result.
#[derive(Debug, Clone, Copy, Default)]
pub struct RecordedResult {
    tag: Option<Score>,
    terminator: Option<Score>,
}

impl RecordedResult {
    pub fn from_game(game: Game<'_>, first_mover: Color) -> Self {
        Self { tag: tagged(game), terminator: game.terminator_score(first_mover) }
    }

    /// The Result tag's word, or else the terminator's.
    pub fn score(self) -> Score {
        self.tag.filter(|&score| score != Score::Open).or(self.terminator).unwrap_or(Score::Open)
    }
}

/// Where a finding about the result points.
pub fn span(game: Game<'_>) -> Span {
    let tag = game.known_tag(KnownTag::Result).map(|tag| tag.span);
    game.terminator.map(|token| token.span).or(tag).unwrap_or_else(|| game.last_span())
}

/// Checks the Result tag and the terminator against each other.
pub fn check_record(
    game: Game<'_>,
    replay: &Replay,
    recorded: RecordedResult,
    findings: &mut Findings,
) {
    let RecordedResult { tag, terminator } = recorded;
    if let (None, Some((tag, value))) = (tag, game.known(KnownTag::Result)) {
        findings.add(tag.span, Problem::NoResultInTag { value: excerpt(value) });
    }
    let mut missing = |problem| {
        findings.add(span(game), problem);
        let result = recorded.score().outcome(replay.first_mover);
        rewrite(game, replay, Code::MissingResult, result, findings);
    };
    match (tag, terminator) {
        (_, None) if game.is_cut_short => {}
        (_, None) => {
            findings.add(game.last_span(), Problem::NoTerminator);
            // If moves hide in a comment, so does the terminator. And none may go into a damaged tag.
            if !findings.has(Code::UncertainReading)
                && !game.slice(game.last_span()).starts_with('[')
            {
                let (end, text) = (game.last_span().after(), missing_terminator(game));
                findings.edit(Code::MissingResult, Safety::Safe, end, text);
            }
        }
        (None, _) => {}
        _ if tag == terminator => {}
        // PDN 3.0 ends every game with `*`, and in chess `0-0` would be castling.
        (Some(score), Some(Score::Open)) if replay.is_draughts() || score.is_tag_only() => {}
        (_, Some(Score::Open)) => missing(Problem::OpenTerminator),
        (Some(Score::Open), _) => missing(Problem::OpenResultTag),
        (Some(_), Some(_)) => {
            let tag = excerpt(game.known(KnownTag::Result).map_or("", |(_, value)| value));
            let terminator = excerpt(game.slice(span(game)));
            findings.add(span(game), Problem::TwoResults { tag, terminator });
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
    let problem = match verdict.result {
        _ if !is_binding || findings.has(Code::WrongTimeout) => return,
        _ if findings.has(Code::ResultConflict) => {
            return rewrite(game, replay, Code::ResultConflict, Some(ruling), findings);
        }
        None if game.terminator.is_none() => return,
        None => Problem::UnrecordedResult { ending, ruling },
        Some(result) if result.is_penalty() || is_explained(replay, verdict) => return,
        Some(result) => Problem::ResultAgainstBoard { ending, ruling, result },
    };
    let (code, diagram) = (problem.code(), replay.end.as_ref().map(|end| end.diagram()));
    findings.push(Finding { diagram, ..Finding::new(span(game), problem) });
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
    let score = Score::from_outcome(outcome, replay.first_mover);
    let tag = game.known_tag(KnownTag::Result).map(|tag| tag.value);
    let terminator = game.terminator.filter(|token| {
        !replay.is_draughts() || token.kind != Kind::Result(Score::Open) || tag.is_none()
    });
    let places = [tag, terminator.map(|token| token.span)].into_iter().flatten();
    let has_two_points = has_two_points(game);
    for span in places.filter(|&span| score::tag_value(game.slice(span)) != Some(score)) {
        findings.edit(
            code,
            Safety::Unsafe,
            span,
            if has_two_points { score.two_point_text() } else { score.text() },
        );
    }
}

/// Whether the result is written with two points for a win.
pub fn has_two_points(game: Game<'_>) -> bool {
    let places = [
        game.known_tag(KnownTag::Result).map(|tag| tag.value),
        game.terminator.map(|token| token.span),
    ];
    let figures = |span| game.slice(span).chars().filter(|c| c.is_alphanumeric() || *c == '+');
    places
        .into_iter()
        .flatten()
        .any(|span| ["20", "11", "02"].iter().any(|two| figures(span).eq(two.chars())))
}

/// What to put behind the last tag or token of a game without a terminator.
pub fn missing_terminator(game: Game<'_>) -> String {
    let text = match (game.known(KnownTag::Result), tagged(game).unwrap_or(Score::Open)) {
        (Some((_, value @ ("2-0" | "1-1" | "0-2"))), _) => value,
        (_, score) => score.terminator(),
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
