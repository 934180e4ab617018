//! What an input's first games are. It rests on a fixed prefix, so never on the thread count.

use super::family;
use super::search::{Trial, first_best};
use super::start::tagged_draughts;
use crate::input::{PREFIX_BYTES, line_start};
use crate::model::{Game, KnownTag, Language};
use crate::read::Reader;
use crate::read::split::Decoder;
use crate::rules::{Family, Variant};

/// How many of an input's first games have a say in the guesses about it.
pub const VOTERS: usize = 100;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub has_games: bool,
    pub language: Option<Language>,
    pub is_draughts: Option<bool>,
    /// Of the last draughts game that names its variant.
    tagged: Option<Variant>,
    family: Option<Family>,
    variants: [Option<Variant>; Family::ALL.len()],
}

impl Profile {
    pub fn from_prefix(decoder: &Decoder) -> Self {
        let (mut votes, mut reader, prefix) = (Votes::default(), Reader::small(), decoder.prefix());
        // The last line may be cut off, even within a character.
        let whole_lines = line_start(prefix, prefix.len());
        let is_whole = prefix.len() < PREFIX_BYTES as usize || whole_lines == 0;
        for segment in decoder.segments(if is_whole { prefix } else { &prefix[..whole_lines] }) {
            reader.for_each(&segment.text, |game, _| {
                if game.is_game && votes.games < VOTERS {
                    votes.add(game);
                }
                votes.games < VOTERS
            });
            if votes.games == VOTERS {
                break;
            }
        }
        votes.count()
    }

    /// The variant of a draughts game that names none.
    pub fn variant_of(&self, game: Game<'_>) -> Variant {
        let Some(family) = Family::from_game(game, || self.family) else {
            let usual = self.family.and_then(|family| self.variants[family as usize]);
            return usual.or(self.tagged).unwrap_or(Variant::International);
        };
        // A game that cannot even start in the input's variant is of another kind, not mistaken.
        let can_start = |&variant: &Variant| {
            game.known(KnownTag::Fen).is_some() || family::trial(variant, game, 1).is_legal
        };
        let usual = self.variants[family as usize];
        usual.filter(can_start).unwrap_or_else(|| {
            let best = family.best_member(game);
            let is_unproven = family::trial(best, game, 2) < Trial { is_legal: true, plies: 2 };
            usual.filter(|_| is_unproven).unwrap_or(best)
        })
    }
}

#[derive(Default)]
struct Votes {
    games: usize,
    chess: u32,
    draughts: u32,
    languages: [u32; Language::ALL.len()],
    tagged: Option<Variant>,
    families: [family::FamilyVotes; Family::ALL.len()],
}

impl Votes {
    fn add(&mut self, game: Game<'_>) {
        self.games += 1;
        let tagged = tagged_draughts(game).map(|rules| rules.variant());
        self.tagged = tagged.or(self.tagged);
        match tagged.map(|_| true).or_else(|| family::is_draughts(game, || None)) {
            Some(true) => {
                self.draughts += 1;
                if let Some(family) = Family::from_game(game, || None).filter(|_| tagged.is_none())
                {
                    self.families[family as usize].add(family, game);
                }
            }
            Some(false) => {
                self.chess += 1;
                let letters = game.features.letters();
                for language in letters
                    .languages()
                    .filter(|&l| letters.need_a_language() && !letters.are_ambiguous_in(l))
                {
                    self.languages[language as usize] += 1;
                }
            }
            None => {}
        }
    }

    fn count(self) -> Profile {
        let language_votes = |language: &Language| self.languages[*language as usize];
        let family_votes = |family: &Family| self.families[*family as usize].games;
        Profile {
            has_games: self.games > 0,
            language: first_best(Language::ALL.iter().copied(), language_votes)
                .filter(|l| language_votes(l) > 0),
            is_draughts: (self.chess != self.draughts).then_some(self.draughts > self.chess),
            tagged: self.tagged,
            family: first_best(Family::ALL, family_votes).filter(|family| family_votes(family) > 0),
            variants: Family::ALL.map(|family| self.families[family as usize].winner(family)),
        }
    }
}
