//! The rules and the start of a draughts game, as far as its own tags and moves tell.

use super::Board;
use super::draughts_moves::read_fen;
use super::search::first_best;
use crate::model::message::FenFault;
use crate::model::{Game, Kind, KnownTag, SquareName};
use crate::read::{draughts_fen, game_type};
use crate::rules::Variant;
use crate::rules::draughts::Draughts;

/// The draughts variant that the tags name.
#[inline]
pub fn tagged_draughts(game: Game<'_>) -> Option<Draughts> {
    let named = |tag| Draughts::standard(Variant::from_tag(game.known(tag)?.1)?);
    let numbered = game
        .known(KnownTag::GameType)
        .and_then(|(_, value)| Draughts::from_game_type(game_type::parse(value)?));
    match (numbered, named(KnownTag::Variant)) {
        // Variants on the large board often carry its number, and their own name.
        (Some(numbered), Some(named))
            if numbered.variant() == Variant::International
                && named.variant() != Variant::International =>
        {
            Some(named)
        }
        (numbered, by_variant) => numbered.or(by_variant).or_else(|| named(KnownTag::GameType)),
    }
}

/// Where the tags leave the side to move or the names of squares in doubt, the reading that replays.
pub fn draughts_start(rules: Draughts, game: Game<'_>) -> Result<Board, FenFault> {
    const PROOF: u32 = 6;
    let fen = game.known(KnownTag::Fen).map(|(_, fen)| fen);
    let start = |rules: Draughts| {
        fen.map_or_else(|| Ok(rules.initial()), |fen| read_fen(&rules, fen, None))
    };
    let is_turn_open =
        fen.is_some_and(|fen| fen.starts_with('?') && draughts_fen::is_draughts(fen));
    let has_long_game_type =
        game.known(KnownTag::GameType).is_some_and(|(_, value)| value.contains(','));
    let is_numeric =
        |kind| matches!(kind, Kind::Draughts(text) if matches!(text.from, SquareName::Number(_)));
    let first_move = || game.tokens.iter().find(|token| token.kind.is_move());
    let has_foreign_letters =
        !rules.own_style().is_lettered && first_move().is_some_and(|token| !is_numeric(token.kind));
    let own = start(rules).map(|position| Board::Draughts(rules, position));
    if !is_turn_open && !has_long_game_type && !has_foreign_letters {
        return own;
    }
    let readings = [rules]
        .into_iter()
        .chain(rules.rereadings())
        .filter_map(|rules| Some((rules, start(rules).ok()?)));
    let boards = readings.flat_map(|(rules, position)| {
        let other_turn = is_turn_open.then(|| position.with_turn(!position.turn()));
        [position]
            .into_iter()
            .chain(other_turn)
            .map(move |position| Board::Draughts(rules, position))
    });
    first_best(boards, |board| board.trial(game, PROOF)).map_or(own, Ok)
}
