//! Says when a game with an illegal move would be legal if it were read another way.

use super::{Board, Replay, family, lookahead};
use crate::chess::{self, Chess};
use crate::model::{Code, Findings, Game, KnownTag, Safety, Span, Variant, join_list};

/// Adds to the finding that stopped the main line, which is the last since `first_new`.
pub fn add(replay: &Replay, game: Game<'_>, first_new: usize, findings: &mut Findings) {
    let stopped_at = Some(replay.steps.len() as u32 + 1);
    let is_refusal = |code| matches!(code, Code::IllegalMove | Code::Syntax);
    if !findings.list[first_new..]
        .last()
        .is_some_and(|last| last.ply == stopped_at && is_refusal(last.code))
    {
        return;
    }
    let hint = match &replay.start {
        Some(Board::Chess(rules, start)) => other_language(start, game).or_else(|| {
            let is_plain =
                replay.variant == Some(Variant::Chess) && game.known(KnownTag::Fen).is_none();
            is_plain.then(|| odds(*rules, game, findings))?
        }),
        _ => other_variants(replay, game),
    };
    if let Some(last) = findings.list.last_mut() {
        last.hints.extend(hint);
    }
}

fn is_legal(rules: Chess, start: &chess::Position, game: Game<'_>) -> bool {
    lookahead::trial(&rules, start.clone(), game, u32::MAX).is_legal
}

fn other_language(start: &chess::Position, game: Game<'_>) -> Option<String> {
    let letters = game.features.letters();
    let language = letters
        .languages()
        .find(|&language| letters.need_a_language() && is_legal(Chess { language }, start, game))?;
    Some(format!(
        "the game would be legal in {} notation (--language {language})",
        language.english_name()
    ))
}

fn odds(rules: Chess, game: Game<'_>, findings: &mut Findings) -> Option<String> {
    let mut fitting = chess::start::odds().filter(|(_, start)| is_legal(rules, start, game));
    let (piece, start) = fitting.next()?;
    if fitting.next().is_none() {
        let mut fen = String::new();
        start.write_fen(&mut fen);
        let line_end = game.line_ending();
        let set_up = if game.known_tag(KnownTag::SetUp).is_some() {
            String::new()
        } else {
            format!("[SetUp \"1\"]{line_end}")
        };
        let tags = format!("{set_up}[FEN \"{fen}\"]");
        let first = game.first_span().start as usize;
        let (span, text) = match game.tags.last() {
            Some(last) => (last.span.after(), format!("{line_end}{tags}")),
            None => (Span::new(first, first), format!("{tags}{line_end}{line_end}")),
        };
        findings.edit(Code::IllegalMove, Safety::Unsafe, span, text);
    }
    Some(format!("the game would be legal at odds, without {piece}"))
}

fn other_variants(replay: &Replay, game: Game<'_>) -> Option<String> {
    // These play like another variant that is named already.
    const DERIVED: [Variant; 3] =
        [Variant::Antidraughts, Variant::Breakthrough, Variant::Portuguese];
    let others = Variant::ALL.iter().filter(|&&other| {
        other.is_draughts() && Some(other) != replay.variant && !DERIVED.contains(&other)
    });
    let legal = others.filter(|&&other| family::trial(other, game, u32::MAX).is_legal);
    let names = join_list(legal.map(Variant::to_string), "or");
    (!names.is_empty()).then(|| format!("the game would be legal in {names} draughts"))
}
