//! What the tag section of a game is written from.

use std::borrow::Cow;

use shakmaty::Color;

use crate::check::Judge;
use crate::field::Opening;
use crate::model::{Game, KnownTag, Outcome};
use crate::rules::Variant;
use crate::rules::draughts::Draughts;

#[derive(Debug, Clone)]
pub struct Header<'a> {
    pub tags: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub stated: StatedTags<'a>,
    pub variant: Variant,
    pub first_mover: Color,
    pub result: Option<Outcome>,
    pub opening: Option<&'a Opening>,
}

/// What the record itself says of its rules, its start and its end, even if those tags are dropped.
#[derive(Debug, Clone, Default)]
pub struct StatedTags<'a> {
    pub result: Option<&'a str>,
    pub terminator: Option<&'a str>,
    pub has_termination: bool,
    pub game_type: Option<&'a str>,
    pub variant: Option<&'a str>,
    pub fen: Option<Cow<'a, str>>,
}

impl<'a> Header<'a> {
    /// That of a game without tags or a result.
    pub fn new(variant: Variant) -> Self {
        let first_mover =
            Draughts::standard(variant).map_or(Color::White, |rules| rules.first_mover);
        Self {
            tags: Vec::new(),
            stated: StatedTags::default(),
            variant,
            first_mover,
            result: None,
            opening: None,
        }
    }

    pub fn from_record(game: Game<'a>, judge: &'a Judge) -> Self {
        let known = |tag| game.known(tag).map(|(_, value)| value);
        let mut tags = Vec::with_capacity(game.tags.len() + crate::check::ROSTER.len());
        tags.extend(
            game.parsed.tags.iter().map(|&tag| (game.slice(tag.name).into(), game.value_of(tag))),
        );
        Self {
            tags,
            stated: StatedTags {
                result: known(KnownTag::Result),
                terminator: game.terminator.map(|token| game.slice(token.span)),
                has_termination: known(KnownTag::Termination).is_some(),
                game_type: known(KnownTag::GameType),
                variant: known(KnownTag::Variant),
                fen: known(KnownTag::Fen).map(Cow::from),
            },
            variant: judge.replay.variant.unwrap_or(Variant::Chess),
            first_mover: judge.replay.first_mover,
            result: judge.verdict.result,
            opening: judge.opening.as_ref(),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    }

    pub fn set(&mut self, name: &'a str, value: String) {
        self.remove(name);
        self.tags.push((name.into(), value.into()));
    }

    pub fn set_start(&mut self, fen: String) {
        self.stated.fen = Some(fen.clone().into());
        self.set("FEN", fen);
    }
}
