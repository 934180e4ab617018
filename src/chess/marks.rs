//! Check and capture marks that disagree with the move.

use shakmaty::Position as _;

use super::{Move, Position};
use crate::model::{
    ChessText, Code, Finding, Findings, Game, Kind, Language, Link, Mark, Played, Safety, excerpt,
};
use crate::read::chess_move;

#[inline]
pub fn play(
    position: &mut Position,
    game: Game<'_>,
    played: Played<Move>,
    language: Language,
    findings: &mut Findings,
) {
    let Kind::Chess(text) = game.tokens[played.token].kind else {
        return position.play(played.played);
    };
    let before = matches!(text.mark, Mark::Check | Mark::Double).then(|| position.clone());
    position.play(played.played);
    let after = &*position;
    let link_agrees = (text.link == Link::Capture) == played.played.is_capture();
    let is_check = after.is_check();
    if link_agrees & (text.mark == Mark::None) & !is_check {
        return;
    }
    if !link_agrees && text.link != Link::Unstated {
        report_link(game, played, text, language, findings);
    }
    // A check that is answered was no mate, which spares generating the answers.
    let is_answered = || {
        let following = game.tokens[played.token + 1..].iter().take(4).map(|token| token.kind);
        following.take_while(|kind| !matches!(kind, Kind::Open | Kind::Close)).any(Kind::is_move)
    };
    if !(is_check && text.mark == Mark::Check && is_answered()) {
        check_mark(before.as_ref(), after, game, played, text, findings);
    }
}

#[cold]
fn check_mark(
    before: Option<&Position>,
    after: &Position,
    game: Game<'_>,
    played: Played<Move>,
    text: ChessText,
    findings: &mut Findings,
) {
    let (is_check, is_mate) = (after.is_check(), after.is_checkmate());
    let fault = match text.mark {
        Mark::Unstated => return,
        // Programs differ on whether a variant's own win is marked as mate.
        _ if after.inner.variant_outcome().is_known() => return,
        Mark::None if is_mate => "gives mate but is not marked",
        Mark::None if is_check => "gives check but is not marked",
        Mark::Check if is_mate => "gives mate but is marked as a check",
        Mark::Check | Mark::Double if !is_check => "is marked as a check but gives none",
        Mark::Mate if !is_mate => "is marked as mate but is not mate",
        Mark::Stalemate if is_check || after.legal_moves().next().is_some() => {
            "is marked as stalemate but is not stalemate"
        }
        _ => return,
    };
    let span = game.tokens[played.token].span;
    let message = format!("{} {fault}", excerpt(game.slice(span)));
    findings.push(Finding::new(Code::CheckMark, span, message).at_ply(played.ply));
    if let Some(layout) = chess_move::parse(game.slice(span), true) {
        let mark = if is_mate {
            "#"
        } else if is_check {
            "+"
        } else {
            ""
        };
        let is_evidence = matches!(text.mark, Mark::Mate | Mark::Stalemate)
            || !is_check && before.is_some_and(|before| has_similar_check(before, played.played));
        let safety = if is_evidence { Safety::Unsafe } else { Safety::Safe };
        findings.edit(Code::CheckMark, safety, span.part(layout.mark), mark);
    }
}

/// Whether the same kind of piece, or a move to the same square, could have given check.
fn has_similar_check(before: &Position, played: Move) -> bool {
    let Move::Real(played) = played else { return false };
    before.legal_moves().any(|other| {
        let mut after = before.clone();
        after.play(other);
        matches!(other, Move::Real(other) if other.role() == played.role() || other.to() == played.to())
            && after.is_check()
    })
}

#[cold]
fn report_link(
    game: Game<'_>,
    played: Played<Move>,
    text: ChessText,
    language: Language,
    findings: &mut Findings,
) {
    // The king "takes" its own rook to castle in Chess960.
    if matches!(played.played, Move::Real(real) if real.is_castle()) {
        return;
    }
    let span = game.tokens[played.token].span;
    let is_capture = played.played.is_capture();
    let fault = if is_capture {
        "captures but is not marked as a capture"
    } else {
        "is marked as a capture but takes nothing"
    };
    let message = format!("{} {fault}", excerpt(game.slice(span)));
    findings.push(Finding::new(Code::CaptureMark, span, message).at_ply(played.ply));
    if let Some(layout) = chess_move::parse(game.slice(span), true) {
        let is_long = super::resolve::origins(text).count() == 1;
        let sign = match is_capture {
            true if language.is_cyrillic() => ":",
            true => "x",
            false if is_long => "-",
            false => "",
        };
        // People leave the sign out, but hardly put it in: some move is wrong.
        let safety = if is_capture { Safety::Safe } else { Safety::Unsafe };
        findings.edit(Code::CaptureMark, safety, span.part(layout.link), sign);
    }
}
