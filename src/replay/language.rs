//! Chooses the language of a chess game: once for the game, never for a move.

use super::Context;
use super::lookahead::{self, first_best};
use crate::chess::{Chess, Position};
use crate::model::{Code, Features, Finding, Findings, Game, Kind, KnownTag, Language};

#[inline]
pub fn choose(
    game: Game<'_>,
    start: &Position,
    context: &Context,
    findings: &mut Findings,
) -> Language {
    if let Some(language) = context.overrides.language {
        return language;
    }
    let letters = game.features.letters();
    let tagged = game.known(KnownTag::Notation).and_then(|(_, value)| value.parse().ok());
    let mut fitting = letters.languages();
    match (tagged.filter(|&language| letters.fit(language)), fitting.next(), fitting.next()) {
        (Some(language), ..) | (_, Some(language), None) => language,
        (_, None, _) => by_most_moves(game, context),
        _ => context
            .profile()
            .language
            .filter(|&usual| letters.fit(usual))
            .unwrap_or_else(|| by_trial(game, start, findings)),
    }
}

/// No language has every letter, so some are typing errors.
fn by_most_moves(game: Game<'_>, context: &Context) -> Language {
    let readable = |language: &Language| {
        let moves = game.tokens.iter().filter(|token| matches!(token.kind, Kind::Chess(_)));
        moves.filter(|token| Features::of(token.kind).letters().fit(*language)).count()
    };
    let usual_first = context.profile().language.into_iter().chain(Language::ALL.iter().copied());
    first_best(usual_first, readable).unwrap_or(Language::English)
}

fn by_trial(game: Game<'_>, start: &Position, findings: &mut Findings) -> Language {
    let letters = game.features.letters();
    let first = letters.languages().next().unwrap_or(Language::English);
    if !letters.are_ambiguous_in(first) {
        return first;
    }
    let trial =
        |&language: &Language| lookahead::trial(&Chess { language }, start.clone(), game, u32::MAX);
    let best = first_best(letters.languages(), trial).unwrap_or(first);
    if best != Language::English {
        let message = format!(
            "piece letters are read as {}, in which the moves replay best",
            best.english_name()
        );
        findings.push(
            Finding::new(Code::Guessed, game.first_span(), message)
                .with_hint("--language sets another".to_owned()),
        );
    }
    best
}
