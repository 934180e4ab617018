//! Tells chess from draughts, and guesses the draughts variant, where no tag says.

use super::Board;
use super::search::{Trial, first_best};
use super::start::draughts_start;
use crate::model::{Features, Game, Kind, KnownTag, SquareName};
use crate::read::draughts_fen;
use crate::rules::draughts::Draughts;
use crate::rules::{Family, Variant};

impl Family {
    const fn holding(square: u8) -> Self {
        match square {
            ..=32 => Self::Small,
            33..=50 => Self::Large,
            _ => Self::Huge,
        }
    }

    /// None for a game with neither moves nor a position. `usual` is the input's own family.
    pub fn from_game(game: Game<'_>, usual: impl FnOnce() -> Option<Self>) -> Option<Self> {
        let mut origins = game.tokens.iter().filter_map(|token| match token.kind {
            Kind::Draughts(text) => Some(text.from),
            Kind::Chess(text) => {
                text.could_be_draughts().then_some(SquareName::File(text.from_file))
            }
            _ => None,
        });
        let first = origins.next();
        let set_up = game.tokens.iter().take(8).find(|token| token.kind == Kind::SetUp);
        let set_up = set_up.map(|token| draughts_fen::from_set_up(game.slice(token.span)));
        let fen =
            game.known(KnownTag::Fen).map(|(_, fen)| fen).or(set_up).and_then(draughts_fen::parse);
        let number = |name| if let SquareName::Number(number) = name { Some(number) } else { None };
        let highest =
            fen.iter().flat_map(|fen| &fen.pieces).map(|piece| number(piece.square)).max();
        Some(match (first.map(number), highest) {
            (None, None) => return None,
            (Some(None), _) | (None, Some(None)) => Self::Lettered,
            (Some(Some(31..=35)), None) => Self::Large,
            (Some(Some(..=24)), None) => Self::Small,
            (Some(Some(43..=48)), None) if trial(Variant::Canadian, game, 2).is_legal => Self::Huge,
            (Some(Some(from)), None | Some(None)) => {
                Self::holding(origins.filter_map(number).fold(from, u8::max).min(50))
            }
            // A position on a large board may leave its high squares empty.
            (_, Some(Some(highest @ ..=32))) => {
                let likeliest = usual()
                    .filter(|&family| family == Self::Large)
                    .unwrap_or(Self::holding(highest));
                first_best([likeliest, Self::Small, Self::Large], |family| family.best_trial(game))?
            }
            (_, Some(Some(highest))) => Self::holding(highest),
        })
    }

    fn best_trial(self, game: Game<'_>) -> Trial {
        self.members()
            .iter()
            .map(|&variant| trial(variant, game, u32::MAX))
            .max()
            .unwrap_or_default()
    }

    pub fn best_member(self, game: Game<'_>) -> Variant {
        let mut poll = FamilyVotes::default();
        poll.add(self, game);
        poll.winner(self).unwrap_or(self.members()[0])
    }
}

pub fn trial(variant: Variant, game: Game<'_>, limit: u32) -> Trial {
    let start = Draughts::standard(variant).map(|rules| draughts_start(rules, game));
    start.and_then(Result::ok).map_or_else(Trial::default, |board| board.trial(game, limit))
}

/// How well each member of a family explains some games.
#[derive(Default)]
pub struct FamilyVotes {
    pub games: u32,
    legal: [u32; Variant::ALL.len()],
    plies: [u64; Variant::ALL.len()],
}

impl FamilyVotes {
    pub fn add(&mut self, family: Family, game: Game<'_>) {
        self.games += 1;
        for (index, &variant) in family.members().iter().enumerate() {
            let trial = trial(variant, game, u32::MAX);
            self.legal[index] += u32::from(trial.is_legal);
            self.plies[index] += u64::from(trial.plies);
        }
    }

    pub fn winner(&self, family: Family) -> Option<Variant> {
        let members = 0..family.members().len();
        let can_start = members.clone().find(|&index| self.plies[index] > 0).unwrap_or(0);
        let best = first_best(members, |&index| self.legal[index])?;
        // One game's mistake may happen to be legal elsewhere, and must not move the whole input.
        let lead = if self.legal[can_start] == 0 { 1 } else { 2 };
        let chosen =
            if self.legal[best] >= self.legal[can_start] + lead { best } else { can_start };
        (self.games > 0).then_some(family.members()[chosen])
    }
}

/// By the FEN or the moves; None if they do not tell. `usual` is what the input's first games are.
#[inline]
pub fn is_draughts(game: Game<'_>, usual: impl FnOnce() -> Option<bool>) -> Option<bool> {
    if let Some((_, fen)) = game.known(KnownTag::Fen) {
        return Some(draughts_fen::is_draughts(fen));
    }
    if game.features.letters().need_a_language() && !game.features.has(Features::DRAUGHTS_MOVE) {
        return Some(false);
    }
    let (mut chess, mut either, mut draughts) = (0, 0, 0);
    for token in game.tokens.iter().take(200) {
        match token.kind {
            Kind::Chess(text) if text.could_be_draughts() => either += 1,
            Kind::Chess(_) | Kind::Described(_) => chess += 1,
            Kind::Draughts(text) if !matches!(text.from, SquareName::Number(_)) => either += 1,
            Kind::Draughts(_) | Kind::SetUp => draughts += 1,
            _ => {}
        }
    }
    if either == 0 || chess > either + draughts || draughts > either + chess {
        return (chess != draughts).then_some(draughts > chess);
    }
    const OPENING: u32 = 4;
    let as_chess = Board::initial(Variant::Chess).trial(game, OPENING).plies;
    let lettered = Family::Lettered.members().iter();
    let as_draughts =
        lettered.map(|&variant| trial(variant, game, OPENING).plies).max().unwrap_or(0);
    let by_trial = (as_chess != as_draughts).then_some(as_draughts > as_chess);
    if as_chess.abs_diff(as_draughts) > 1 { by_trial } else { usual().or(by_trial) }
}
