//! Where a chess game starts.

use shakmaty::fen::Fen;
use shakmaty::variant::{self, VariantPosition};
use shakmaty::{
    Bitboard, Castles, CastlingMode, Color, EnPassantMode, Position as _, PositionError,
    PositionErrorKinds, Setup, Square,
};

use super::{Position, chess960};
use crate::model::{Variant, reduce_variant_name, side_name};

/// How a Variant tag changes castling, without naming other rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Castling {
    Usual,
    /// Antichess, but with castling.
    Giveaway,
    /// Lichess lets any position castle as Chess960 does.
    FromPosition,
}

impl Castling {
    pub fn of(variant_tag: Option<&str>) -> Self {
        match variant_tag.map(reduce_variant_name).as_deref() {
            Some("giveaway" | "giveawaychess") => Self::Giveaway,
            Some("fromposition") => Self::FromPosition,
            _ => Self::Usual,
        }
    }
}

pub struct Start {
    pub variant: Variant,
    pub position: Position,
    /// What was wrong with the FEN but could be set aside.
    pub flaw: Option<String>,
}

fn rules_of(variant: Variant) -> variant::Variant {
    match variant {
        Variant::Crazyhouse => variant::Variant::Crazyhouse,
        Variant::Atomic => variant::Variant::Atomic,
        Variant::Antichess => variant::Variant::Antichess,
        Variant::Horde => variant::Variant::Horde,
        Variant::KingOfTheHill => variant::Variant::KingOfTheHill,
        Variant::RacingKings => variant::Variant::RacingKings,
        Variant::ThreeCheck => variant::Variant::ThreeCheck,
        _ => variant::Variant::Chess,
    }
}

#[inline]
pub fn initial(variant: Variant, castling: Castling) -> Position {
    let position = Position::of(VariantPosition::new(rules_of(variant)));
    match variant {
        Variant::Chess960 => {}
        Variant::Antichess if castling == Castling::Giveaway => {
            return position.with_giveaway_castling(Bitboard::CORNERS);
        }
        _ => return position,
    }
    let setup = position.inner.to_setup(EnPassantMode::Legal);
    build(variant, setup).map_or(position, |(position, _)| position)
}

/// Reads a FEN. Without a `variant` it is standard chess, unless the FEN shows another.
pub fn from_fen(fen: &str, variant: Option<Variant>, castling: Castling) -> Result<Start, String> {
    let fen = fen.split_whitespace().collect::<Vec<_>>().join(" ").replace(['–', '—'], "-");
    let fen = &fen.replace("[-]", "[]");
    let mut setup =
        Fen::from_ascii(fen.as_bytes()).map_err(|error| error.to_string())?.into_setup();
    match (variant, castling) {
        (Some(variant @ Variant::Antichess), Castling::Giveaway) => {
            let claimed = std::mem::take(&mut setup.castling_rights);
            let position = build(variant, setup)?.0.with_giveaway_castling(claimed);
            return Ok(Start { variant, position, flaw: None });
        }
        (Some(Variant::Chess), Castling::FromPosition)
            if CastlingMode::detect(&setup).is_chess960()
                && Castles::from_setup(&setup, CastlingMode::Chess960).is_ok() =>
        {
            let (position, flaw) = build(Variant::Chess960, setup)?;
            return Ok(Start {
                variant: Variant::Chess960,
                position,
                flaw: flaw.map(str::to_owned),
            });
        }
        _ => {}
    }
    let variant = variant.or(setup.pockets.map(|_| Variant::Crazyhouse));
    let ranks =
        Color::ALL.map(|side| chess960::full_rank(&setup.board, side).map(chess960::rank_number));
    let variant = variant.unwrap_or_else(|| {
        let castling = fen.split(' ').nth(2).unwrap_or_default();
        let has_shredder_letters = castling.contains(|c: char| matches!(c.to_ascii_lowercase(), 'a'..='h'));
        let is_shuffled = matches!(ranks, [Some(Ok(white)), Some(Ok(black))] if [white, black] != [chess960::STANDARD; 2]);
        if has_shredder_letters || is_shuffled { Variant::Chess960 } else { Variant::Chess }
    });
    let broken_rank = Color::ALL
        .into_iter()
        .zip(ranks)
        .filter(|_| variant == Variant::Chess960 && setup.fullmoves.get() == 1);
    let broken_rank = broken_rank.rev().find_map(|(side, rank)| {
        Some(format!("{}'s back rank is no Chess960 start: {}", side_name(side), rank?.err()?))
    });
    let (position, flaw) = build(variant, setup)?;
    Ok(Start { variant, position, flaw: broken_rank.or(flaw.map(str::to_owned)) })
}

pub fn has_counters(fen: &str) -> bool {
    fen.split_whitespace().count() >= 6
}

fn build(variant: Variant, setup: Setup) -> Result<(Position, Option<&'static str>), String> {
    let mode = match variant {
        Variant::Chess => CastlingMode::Standard,
        Variant::Chess960 => CastlingMode::Chess960,
        _ => CastlingMode::detect(&setup),
    };
    let built = VariantPosition::from_setup(rules_of(variant), setup, mode);
    let kinds = built.as_ref().err().map_or(PositionErrorKinds::empty(), PositionError::kinds);
    let flaw = if kinds.contains(PositionErrorKinds::INVALID_CASTLING_RIGHTS) {
        Some("the FEN claims castling rights that cannot exist; they are dropped")
    } else {
        kinds
            .contains(PositionErrorKinds::INVALID_EP_SQUARE)
            .then_some("the FEN names an en passant square that cannot exist; it is dropped")
    };
    // Composed positions need not be reachable from the start.
    let mut built = built
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_impossible_check);
    // With full pockets as well, the moves could outnumber shakmaty's list.
    if variant != Variant::Crazyhouse {
        built = built.or_else(PositionError::ignore_too_much_material);
    }
    built
        .map(|inner| (Position::of(inner), flaw))
        .map_err(|error| impossibility(error.kinds()).to_owned())
}

fn impossibility(kinds: PositionErrorKinds) -> &'static str {
    const REASONS: [(PositionErrorKinds, &str); 6] = [
        (PositionErrorKinds::EMPTY_BOARD, "the board is empty"),
        (PositionErrorKinds::MISSING_KING, "a king is missing"),
        (PositionErrorKinds::TOO_MANY_KINGS, "a side has more than one king"),
        (PositionErrorKinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (PositionErrorKinds::OPPOSITE_CHECK, "the side that is not to move is in check"),
        (PositionErrorKinds::TOO_MUCH_MATERIAL, "there are too many pieces"),
    ];
    let found = REASONS.iter().find(|(kind, _)| kinds.contains(*kind));
    found.map_or("the position breaks this variant's rules", |(_, reason)| reason)
}

/// The start positions of games at knight or rook odds, each with a description.
pub fn odds() -> impl Iterator<Item = (String, Position)> {
    use Square::{A1, A8, B1, B8, G1, G8, H1, H8};
    [B1, A1, G1, H1, B8, A8, G8, H8].into_iter().filter_map(|square| {
        let mut setup = Setup::initial();
        let piece = setup.board.remove_piece_at(square)?;
        setup.castling_rights.discard(square);
        let description =
            format!("{}'s {} on {square}", side_name(piece.color), super::piece_name(piece.role));
        Some((description, build(Variant::Chess, setup).ok()?.0))
    })
}
