//! From a move as written to a move on the board.

use shakmaty::variant::VariantPosition;
use shakmaty::{Bitboard, CastlingSide, File, Position as _, Role};

use super::squares::{origins, target, targets};
use super::{Move, Position};
use crate::model::{ANY, ChessText, Form, Language, Letter, Link};
use crate::rules::{Fit, RepetitionKey, Rules};

/// Chess as written in one language.
#[derive(Debug, Clone, Copy)]
pub struct Chess {
    pub language: Language,
}

impl Rules for Chess {
    type Position = Position;
    type Move = Move;
    type Written<'a> = ChessText;

    fn legal_moves(&self, position: &Position) -> Vec<Move> {
        position.legal_moves().collect()
    }

    fn fit(&self, position: &Position, text: ChessText) -> Fit<Move> {
        if text.form == Form::Null {
            return position.after_pass().map_or(Fit::None, |_| Fit::One(Move::Pass));
        }
        with_candidates(position, text, self.language, |moves| match *moves {
            [real] => Fit::One(Move::Real(real)),
            ref several @ [_, _, ..] if text.form == Form::FilesOnly => Fit::Several {
                candidates: several.iter().copied().map(Move::Real).collect(),
                literal: None,
            },
            _ => Fit::None,
        })
    }

    #[inline]
    fn play(&self, position: &mut Position, played: Move) {
        position.play(played);
    }

    #[inline]
    fn repetition_key(&self, position: &Position) -> RepetitionKey {
        position.repetition_key()
    }
}

/// Gives `look` the legal moves that `text` could mean. Its capture and check marks play no part.
/// Returning them would copy a list of some kilobytes.
pub fn with_candidates<T>(
    position: &Position,
    text: ChessText,
    language: Language,
    look: impl FnOnce(&[shakmaty::Move]) -> T,
) -> T {
    let (castling, position) = (|side| position.castling_moves(side), &position.inner);
    let (Some(role), Some(promotion)) = (language.role(text.piece), language.role(text.promotion))
    else {
        return look(&[]);
    };
    let promotion = (text.promotion != Letter::NONE).then_some(promotion);
    let mut moves = match text.form {
        Form::CastleShort => return look(&castling(CastlingSide::KingSide)),
        Form::CastleLong => return look(&castling(CastlingSide::QueenSide)),
        Form::Normal | Form::Drop => position.san_candidates(role, target(text)),
        _ => position.legal_moves(),
    };
    moves.retain(|&mut real| {
        let leaves_right_square = real.from().map_or(text.form == Form::Drop, |from| {
            text.form != Form::Drop && origins(text).contains(from)
        });
        // `d5` never means `exd5`, but `Pxd5` does.
        let names_its_file = real.role() != Role::Pawn
            || text.from_file != ANY
            || real.is_capture() == (text.link == Link::Capture && text.piece != Letter::NONE);
        (real.role() == role || text.form == Form::Coordinates)
            && !real.is_castle()
            && leaves_right_square
            && names_its_file
            && targets(text).contains(real.to())
            && real.promotion() == promotion
    });
    if moves.is_empty()
        && promotion.is_none()
        && let Some(side) = castling_by_king_move(position, text, role)
    {
        return look(&castling(side));
    }
    look(&moves)
}

/// Castling written as the king's move from its square to the g- or c-file, or onto its rook.
pub fn castling_by_king_move(
    position: &VariantPosition,
    text: ChessText,
    role: Role,
) -> Option<CastlingSide> {
    let king = position.board().king_of(position.turn())?;
    let (to, is_long_form) = (target(text), origins(text) == Bitboard::from(king));
    let moves_king = text.form == Form::Coordinates && is_long_form
        || text.form == Form::Normal && role == Role::King && origins(text).contains(king);
    if !moves_king || to.rank() != position.turn().backrank() || to.rank() != king.rank() {
        return None;
    }
    if position.our(Role::Rook).contains(to) && (is_long_form || text.link == Link::Capture) {
        let side = CastlingSide::from_king_side(to > king);
        return (position.castles().rook(position.turn(), side) == Some(to)).then_some(side);
    }
    let is_leap = is_long_form && king.distance(to) > 1;
    match to.file() {
        File::G if is_leap => Some(CastlingSide::KingSide),
        File::C if is_leap => Some(CastlingSide::QueenSide),
        _ => None,
    }
}
