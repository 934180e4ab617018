//! Where a chess game starts.

use shakmaty::fen::Fen;
use shakmaty::variant::VariantPosition;
use shakmaty::{
    Bitboard, Castles, CastlingMode, Color, EnPassantMode, Position as _, PositionError,
    PositionErrorKinds, Setup, Square,
};

use super::{Position, chess960};
use crate::model::message::{FenFault, Hint, Man, Problem};
use crate::rules::Variant;
use crate::rules::variants::reduce;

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
    pub fn from_tag(variant_tag: Option<&str>) -> Self {
        match variant_tag.map(reduce).as_deref() {
            Some("giveaway" | "giveawaychess") => Self::Giveaway,
            Some("fromposition") => Self::FromPosition,
            _ => Self::Usual,
        }
    }
}

pub struct ChessStart {
    pub variant: Variant,
    pub position: Position,
    /// What was wrong with the FEN but could be set aside.
    pub flaw: Option<Problem>,
}

#[inline]
pub fn initial(variant: Variant, castling: Castling) -> Position {
    let position = Position::from_shakmaty(VariantPosition::new(variant.chess_rules()));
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
pub fn from_fen(
    fen: &str,
    variant: Option<Variant>,
    castling: Castling,
) -> Result<ChessStart, FenFault> {
    let fen = fen.split_whitespace().collect::<Vec<_>>().join(" ").replace(['–', '—'], "-");
    let fen = &fen.replace("[-]", "[]");
    let mut setup = Fen::from_ascii(fen.as_bytes())
        .map_err(|error| FenFault::Unreadable { error })?
        .into_setup();
    match (variant, castling) {
        (Some(variant @ Variant::Antichess), Castling::Giveaway) => {
            let claimed = std::mem::take(&mut setup.castling_rights);
            let position = build(variant, setup)?.0.with_giveaway_castling(claimed);
            return Ok(ChessStart { variant, position, flaw: None });
        }
        (Some(Variant::Chess), Castling::FromPosition)
            if CastlingMode::detect(&setup).is_chess960()
                && Castles::from_setup(&setup, CastlingMode::Chess960).is_ok() =>
        {
            let (position, flaw) = build(Variant::Chess960, setup)?;
            return Ok(ChessStart { variant: Variant::Chess960, position, flaw });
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
    let broken_rank = broken_rank
        .rev()
        .find_map(|(side, rank)| Some(Problem::NoChess960Start { side, fault: rank?.err()? }));
    let (position, flaw) = build(variant, setup)?;
    Ok(ChessStart { variant, position, flaw: broken_rank.or(flaw) })
}

pub fn has_counters(fen: &str) -> bool {
    fen.split_whitespace().count() >= 6
}

fn build(variant: Variant, setup: Setup) -> Result<(Position, Option<Problem>), FenFault> {
    let mode = match variant {
        Variant::Chess => CastlingMode::Standard,
        Variant::Chess960 => CastlingMode::Chess960,
        _ => CastlingMode::detect(&setup),
    };
    let built = VariantPosition::from_setup(variant.chess_rules(), setup, mode);
    let kinds = built.as_ref().err().map_or(PositionErrorKinds::empty(), PositionError::kinds);
    let flaw = if kinds.contains(PositionErrorKinds::INVALID_CASTLING_RIGHTS) {
        Some(Problem::ImpossibleCastling)
    } else {
        kinds
            .contains(PositionErrorKinds::INVALID_EP_SQUARE)
            .then_some(Problem::ImpossibleEnPassant)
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
        .map(|inner| (Position::from_shakmaty(inner), flaw))
        .map_err(|error| impossibility(error.kinds()))
}

fn impossibility(kinds: PositionErrorKinds) -> FenFault {
    let faults = [
        (PositionErrorKinds::EMPTY_BOARD, FenFault::EmptyBoard),
        (PositionErrorKinds::MISSING_KING, FenFault::MissingKing),
        (PositionErrorKinds::TOO_MANY_KINGS, FenFault::TooManyKings),
        (PositionErrorKinds::PAWNS_ON_BACKRANK, FenFault::PawnOnBackRank),
        (PositionErrorKinds::OPPOSITE_CHECK, FenFault::OppositeCheck),
        (PositionErrorKinds::TOO_MUCH_MATERIAL, FenFault::TooMuchMaterial),
    ];
    let found = faults.into_iter().find(|(kind, _)| kinds.contains(*kind));
    found.map_or(FenFault::AgainstVariant, |(_, fault)| fault)
}

/// The start positions of games at knight or rook odds, each with the hint that names it.
pub fn odds() -> impl Iterator<Item = (Hint, Position)> {
    use Square::{A1, A8, B1, B8, G1, G8, H1, H8};
    [B1, A1, G1, H1, B8, A8, G8, H8].into_iter().filter_map(|square| {
        let piece = Setup::initial().board.piece_at(square)?;
        let hint = Hint::LegalAtOdds { side: piece.color, man: Man::Chess(piece.role), square };
        Some((hint, without(&[square])?))
    })
}

/// The usual start without the pieces on `squares`.
pub fn without(squares: &[Square]) -> Option<Position> {
    let mut setup = Setup::initial();
    for &square in squares {
        setup.board.remove_piece_at(square)?;
        setup.castling_rights.discard(square);
    }
    Some(build(Variant::Chess, setup).ok()?.0)
}
