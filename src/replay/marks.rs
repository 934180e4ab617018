//! Check and capture marks that disagree with the move.

use super::move_reader::Played;
use crate::model::message::Problem;
use crate::model::{
    ChessText, Code, Finding, Findings, Game, Kind, Language, Link, Mark, Safety, excerpt,
};
use crate::read::chess_move;
use crate::rules::chess::{Move, Position};

#[inline]
pub fn play(
    position: &mut Position,
    game: Game<'_>,
    played: Played<Move>,
    language: Language,
    findings: &mut Findings,
) {
    let text = match game.tokens[played.token].kind {
        Kind::Chess(text) => text,
        Kind::Described(text) => text.marks(),
        _ => return position.play(played.played),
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
    if text.mark
        == if is_mate {
            Mark::Mate
        } else if is_check {
            Mark::Check
        } else {
            Mark::None
        }
    {
        return;
    }
    let span = game.tokens[played.token].span;
    let written = excerpt(game.slice(span));
    let problem = match text.mark {
        Mark::Unstated => return,
        // Programs differ on whether a variant's own win is marked as mate.
        _ if after.is_variant_end() => return,
        Mark::None if is_mate => Problem::UnmarkedMate { written },
        Mark::None if is_check => Problem::UnmarkedCheck { written },
        Mark::Check if is_mate => Problem::MateMarkedAsCheck { written },
        Mark::Check | Mark::Double if !is_check => Problem::FalseCheck { written },
        Mark::Mate if !is_mate => Problem::FalseMate { written },
        Mark::Stalemate if is_check || after.legal_moves().next().is_some() => {
            Problem::FalseStalemate { written }
        }
        _ => return,
    };
    findings.push(Finding::new(span, problem).at_ply(played.ply));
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
    let written = excerpt(game.slice(span));
    let problem = if is_capture {
        Problem::UnmarkedCapture { written }
    } else {
        Problem::FalseCapture { written }
    };
    findings.push(Finding::new(span, problem).at_ply(played.ply));
    if let Some(layout) = chess_move::parse(game.slice(span), true) {
        let sign = match is_capture {
            true if language.is_cyrillic() => ":",
            true => "x",
            false if text.names_origin() => "-",
            false => "",
        };
        // People leave the sign out, but hardly put it in: some move is wrong.
        let safety = if is_capture { Safety::Safe } else { Safety::Unsafe };
        findings.edit(Code::CaptureMark, safety, span.part(layout.link), sign);
    }
}
