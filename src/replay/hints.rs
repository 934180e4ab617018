//! Says when a game would be legal if it were read another way.

use super::{Board, Replay, family, search};
use crate::model::message::{Choices, Hint, Problem};
use crate::model::{
    ChessText, Code, Findings, Game, Kind, KnownTag, Letter, Safety, Span, excerpt,
};
use crate::rules::Variant;
use crate::rules::chess::{self, Chess};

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

/// `N c6` is a novelty and then a pawn move, unless a blank has strayed into `Nc6`.
#[cold]
pub fn doubt_letter_glyphs(replay: &Replay, game: Game<'_>, findings: &mut Findings) {
    // Each costs a replay, and a game has one novelty.
    const MOST_TRIED: usize = 8;
    let Some(Board::Chess(rules, start)) = &replay.start else { return };
    let joined = replay.steps.iter().filter_map(|step| {
        let index = step.token as usize;
        let (glyph, played) = (game.tokens[index.checked_sub(1)?], game.tokens[index]);
        let (Kind::Glyph(_), Kind::Chess(text)) = (glyph.kind, played.kind) else { return None };
        let piece = Letter::from_spelling(game.slice(glyph.span))?;
        let span = Span { start: glyph.span.start, end: played.span.end };
        (text.piece == Letter::NONE).then_some((index, ChessText { piece, ..text }, span))
    });
    for (index, text, span) in joined.take(MOST_TRIED) {
        let mut parsed = game.parsed.clone();
        parsed.tokens[index].kind = Kind::Chess(text);
        if is_legal(*rules, start, Game { parsed: &parsed, ..game }) {
            findings.add(span, Problem::GlyphOrLetter { written: excerpt(game.slice(span)) });
        }
    }
}

fn is_legal(rules: Chess, start: &chess::Position, game: Game<'_>) -> bool {
    search::trial(&rules, start.clone(), game, u32::MAX).is_legal
}

fn other_language(start: &chess::Position, game: Game<'_>) -> Option<Hint> {
    let letters = game.features.letters();
    let language = letters
        .languages()
        .find(|&language| letters.need_a_language() && is_legal(Chess { language }, start, game))?;
    Some(Hint::LegalInLanguage { language, code: language.name() })
}

fn odds(rules: Chess, game: Game<'_>, findings: &mut Findings) -> Option<Hint> {
    let mut fitting = chess::start::odds().filter(|(_, start)| is_legal(rules, start, game));
    let (hint, start) = fitting.next()?;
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
    Some(hint)
}

fn other_variants(replay: &Replay, game: Game<'_>) -> Option<Hint> {
    let others =
        Variant::ALL.iter().filter(|&&other| other.is_guessed() && Some(other) != replay.variant);
    let legal = others.filter(|&&other| family::trial(other, game, u32::MAX).is_legal);
    let variants = Choices::new(legal, Variant::to_string);
    (!variants.is_empty()).then_some(Hint::LegalInVariants { variants })
}
