//! What is known about an input before any one of its games is judged.

use std::sync::OnceLock;

use super::family::{self, Family};
use super::lookahead::first_best;
use crate::input::Decoder;
use crate::model::{Game, Language, Variant};
use crate::read::Reader;

/// How many of an input's first games have a say in the guesses about it.
const VOTERS: usize = 100;

/// What the user said, in place of a guess.
#[derive(Debug, Clone, Copy, Default)]
pub struct Overrides {
    pub variant: Option<Variant>,
    pub language: Option<Language>,
}

#[derive(Debug, Default)]
pub struct Context {
    pub overrides: Overrides,
    pub decoder: Decoder,
    pub(super) is_named_pdn: bool,
    profile: OnceLock<Profile>,
}

/// What an input's first games are. It rests on a fixed prefix, so never on the thread count.
#[derive(Debug, Default)]
pub(super) struct Profile {
    has_games: bool,
    pub language: Option<Language>,
    pub is_draughts: Option<bool>,
    /// Of the last draughts game that names its variant.
    pub tagged: Option<Variant>,
    pub family: Option<Family>,
    pub variants: [Option<Variant>; Family::ALL.len()],
}

impl Context {
    pub fn new(name: &str, decoder: Decoder, overrides: Overrides) -> Self {
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let is_named_pdn = file_name.to_ascii_lowercase().contains(".pdn");
        Self { overrides, decoder, is_named_pdn, profile: OnceLock::new() }
    }

    pub fn starts_with_games(&self) -> bool {
        self.profile().has_games
    }

    /// Worked out on first use, since most games speak for themselves.
    pub(super) fn profile(&self) -> &Profile {
        self.profile.get_or_init(|| {
            let (mut votes, mut reader) = (Votes::default(), Reader::small());
            let prefix = self.decoder.prefix();
            // The last line may be cut off, even within a character.
            let whole_lines = crate::input::line_start(prefix, prefix.len());
            let is_whole = prefix.len() < crate::input::PREFIX_BYTES as usize || whole_lines == 0;
            for segment in
                self.decoder.segments(if is_whole { prefix } else { &prefix[..whole_lines] })
            {
                reader.for_each(&segment.text, |game, _| {
                    if game.is_game && votes.games < VOTERS {
                        votes.add(game);
                    }
                    votes.games < VOTERS
                });
            }
            votes.count()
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
    families: [family::Poll; Family::ALL.len()],
}

impl Votes {
    fn add(&mut self, game: Game<'_>) {
        self.games += 1;
        let tagged = super::identify::tagged_draughts(game).map(|rules| rules.variant());
        self.tagged = tagged.or(self.tagged);
        match tagged.map(|_| true).or_else(|| family::is_draughts(game, || None)) {
            Some(true) => {
                self.draughts += 1;
                if let Some(family) = Family::of(game, || None).filter(|_| tagged.is_none()) {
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
