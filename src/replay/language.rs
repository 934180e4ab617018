//! Chooses the language of a chess game: once for the game, never for a move.

use super::context::ContextLookup;
use super::search::{self, Trial, first_best};
use crate::model::message::{Hint, Problem};
use crate::model::{Features, Finding, Findings, Game, KnownTag, Language};
use crate::rules::chess::{Chess, Position};

#[inline]
pub fn choose(
    game: Game<'_>,
    start: &Position,
    inquiry: &ContextLookup<'_>,
    findings: &mut Findings,
) -> Language {
    if let Some(language) = inquiry.context.overrides.language {
        return language;
    }
    let letters = game.features.letters();
    let tagged = game.known(KnownTag::Notation).and_then(|(_, value)| value.parse().ok());
    let mut fitting = letters.languages();
    match (tagged.filter(|&language| letters.fit(language)), fitting.next(), fitting.next()) {
        (Some(language), ..) | (_, Some(language), None) => language,
        (_, None, _) => tagged.unwrap_or_else(|| by_most_moves(game, inquiry)),
        // The moves are the same whichever is chosen; only the style of a repair depends on it.
        (_, Some(first), _) if !letters.are_ambiguous_in(first) => {
            inquiry.context.profile().language.filter(|&usual| letters.fit(usual)).unwrap_or(first)
        }
        _ => {
            let choice = LanguageChoice { game, start };
            match inquiry.profile().language.filter(|&usual| letters.fit(usual)) {
                Some(usual) => choice.usual_or_english(usual, findings),
                None => choice.by_trial(findings),
            }
        }
    }
}

/// No language has every letter, so some are typing errors.
fn by_most_moves(game: Game<'_>, inquiry: &ContextLookup<'_>) -> Language {
    let readable = |language: &Language| {
        let moves = game.tokens.iter().filter(|token| token.kind.is_readable_move());
        moves.filter(|token| Features::from_kind(token.kind).letters().fit(*language)).count()
    };
    let usual_first = inquiry.profile().language.into_iter().chain(Language::ALL.iter().copied());
    first_best(usual_first, readable).unwrap_or(Language::English)
}

/// A game whose letters mean other pieces in some of the languages that have them.
struct LanguageChoice<'a> {
    game: Game<'a>,
    start: &'a Position,
}

impl LanguageChoice<'_> {
    fn trial(&self, language: Language) -> Trial {
        search::trial(&Chess { language }, self.start.clone(), self.game, u32::MAX)
    }

    fn is_rival(&self, other: Language, chosen: Language) -> bool {
        let letters = self.game.features.letters();
        letters.fit(other) && !letters.read_alike(other, chosen)
    }

    /// English is the standard, so it may turn up in a file of any language.
    fn usual_or_english(&self, usual: Language, findings: &mut Findings) -> Language {
        if self.is_rival(Language::English, usual) {
            let is_english_legal = self.trial(Language::English).is_legal;
            if self.trial(usual).is_legal {
                findings.push(self.doubt(usual, Language::English, is_english_legal));
            } else if is_english_legal {
                return Language::English;
            }
        }
        usual
    }

    fn by_trial(&self, findings: &mut Findings) -> Language {
        let fitting = self.game.features.letters().languages();
        let best = first_best(fitting.clone(), |&language| self.trial(language));
        let Some(best) = best.filter(|&best| best != Language::English) else {
            return Language::English;
        };
        let is_open = |&other: &Language| {
            self.is_rival(other, best) && (other == Language::English || self.trial(other).is_legal)
        };
        match fitting.into_iter().find(is_open).filter(|_| self.trial(best).is_legal) {
            Some(rival) => findings.push(self.doubt(best, rival, rival != Language::English)),
            None => {
                let finding = Finding::new(
                    self.game.first_span(),
                    Problem::GuessedLanguage { language: best },
                );
                findings.push(finding.with_hint(Hint::SetLanguage));
            }
        }
        best
    }

    fn doubt(&self, chosen: Language, rival: Language, is_rival_legal: bool) -> Finding {
        let differs = |kind| !Features::from_kind(kind).letters().read_alike(chosen, rival);
        let first = self.game.tokens.iter().find(|token| differs(token.kind));
        let problem = match is_rival_legal {
            true => Problem::LegalInTwoLanguages { chosen, rival },
            false => Problem::MaybeOtherLanguage { chosen, rival },
        };
        let span = first.map_or(self.game.first_span(), |token| token.span);
        Finding::new(span, problem).with_hint(Hint::SettleLanguage)
    }
}
