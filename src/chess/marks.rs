//! Check and capture marks that disagree with the move.

use shakmaty::Position as _;

use super::{Move, Position};
use crate::model::{
    ChessText, Code, Finding, Findings, Game, Kind, Language, Link, Mark, Played, Safety, excerpt,
};
use crate::read::chess_move;

#[inline]
pub fn check(
    after: &Position,
    game: Game<'_>,
    played: Played<Move>,
    language: Language,
    findings: &mut Findings,
) {
    let Kind::Chess(text) = game.tokens[played.token].kind else { return };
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
        check_mark(after, game, played, text, findings);
    }
}

#[cold]
fn check_mark(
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
        findings.edit(Code::CheckMark, Safety::Safe, span.part(layout.mark), mark);
    }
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
        findings.edit(Code::CaptureMark, Safety::Safe, span.part(layout.link), sign);
    }
}
