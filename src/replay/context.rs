//! What is known about an input before any one of its games is judged.

use std::cell::Cell;
use std::sync::OnceLock;

use super::profile::Profile;
use crate::model::{Kind, Language};
use crate::read::Reader;
use crate::read::split::Decoder;
use crate::rules::Variant;

/// What the user said, in place of a guess.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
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

impl Context {
    pub fn new(name: &str, decoder: Decoder, overrides: Overrides) -> Self {
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let is_named_pdn = file_name.to_ascii_lowercase().contains(".pdn");
        Self { overrides, decoder, is_named_pdn, profile: OnceLock::new() }
    }

    /// Keeps what the input's first games show, and lets go of their bytes.
    pub fn without_bytes(self) -> Self {
        self.profile();
        Self { decoder: Decoder::default(), ..self }
    }

    /// Whether any game reads the same in both.
    pub fn guesses_as(&self, other: &Self) -> bool {
        self.overrides == other.overrides
            && self.profile() == other.profile()
            && (self.is_named_pdn == other.is_named_pdn || self.profile().is_draughts.is_some())
    }

    pub fn starts_with_games(&self) -> bool {
        self.profile().has_games
    }

    /// Whether it starts with no tags, and with many words among its moves.
    #[cold]
    pub fn starts_with_prose(&self) -> bool {
        let (prefix, mut has_tags, mut prose) = (self.decoder.prefix(), false, 0);
        for segment in self.decoder.segments(prefix) {
            Reader::small().for_each(&segment.text, |game, _| {
                let words = game.tokens.iter().filter(|token| token.kind == Kind::Stray);
                prose += words.map(|token| token.span.range().len()).sum::<usize>();
                has_tags |= !game.tags.is_empty();
                !has_tags
            });
        }
        !has_tags && prose > 30 && 5 * prose > prefix.len()
    }

    /// Worked out on first use, since most games speak for themselves.
    pub(super) fn profile(&self) -> &Profile {
        self.profile.get_or_init(|| Profile::from_prefix(&self.decoder))
    }
}

/// One game's questions to its context. A game that asks none reads the same in any file.
pub(super) struct ContextLookup<'a> {
    pub context: &'a Context,
    has_asked: Cell<bool>,
}

impl<'a> ContextLookup<'a> {
    pub fn new(context: &'a Context) -> Self {
        let Overrides { variant, language } = context.overrides;
        Self { context, has_asked: Cell::new(variant.is_some() || language.is_some()) }
    }

    pub fn profile(&self) -> &'a Profile {
        self.has_asked.set(true);
        self.context.profile()
    }

    pub fn has_asked(&self) -> bool {
        self.has_asked.get()
    }
}
