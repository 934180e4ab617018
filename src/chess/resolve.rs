//! From a move as written to a move on the board.

use shakmaty::variant::VariantPosition;
use shakmaty::{Bitboard, CastlingSide, Color, File, Position as _, Role, Square, attacks};

use super::{Move, Position};
use crate::model::{
    ANY, ChessText, DraughtsText, Form, Game, Kind, Language, Letter, Link, Mark, Resolution,
    SquareName,
};

/// Indexed by file or rank, where `ANY` selects the whole board.
static FILES: [Bitboard; 16] = lines(0x0101_0101_0101_0101, 1);
static RANKS: [Bitboard; 16] = lines(0xff, 8);

const fn lines(first: u64, step: usize) -> [Bitboard; 16] {
    let mut lines = [Bitboard::FULL; 16];
    let mut index = 0;
    while index < ANY as usize {
        lines[index] = Bitboard(first << (step * index));
        index += 1;
    }
    lines
}

#[inline]
pub fn origins(text: ChessText) -> Bitboard {
    FILES[usize::from(text.from_file & 15)] & RANKS[usize::from(text.from_rank & 15)]
}

fn targets(text: ChessText) -> Bitboard {
    FILES[usize::from(text.to_file & 15)] & RANKS[usize::from(text.to_rank & 15)]
}

/// Meaningful only for forms that name a whole square.
#[inline]
pub fn target(text: ChessText) -> Square {
    Square::new(u32::from(text.to_rank & 7) * 8 + u32::from(text.to_file & 7))
}

/// The chess reading of a token. `E2-E4` is read as draughts first.
pub fn written(kind: Kind) -> Option<ChessText> {
    match kind {
        Kind::Chess(text) => Some(text),
        Kind::Draughts(DraughtsText {
            from: SquareName::Lettered { file: from_file @ 0..8, rank: from_rank @ 0..8 },
            to: SquareName::Lettered { file: to_file @ 0..8, rank: to_rank @ 0..8 },
            has_landings: false,
            ..
        }) => {
            let text = ChessText::of_form(Form::Coordinates);
            Some(ChessText {
                from_file,
                from_rank,
                to_file,
                to_rank,
                link: Link::Unstated,
                mark: Mark::Unstated,
                ..text
            })
        }
        _ => None,
    }
}

#[inline]
pub fn resolve(
    position: &Position,
    game: Game<'_>,
    token: usize,
    language: Language,
) -> Resolution<Move> {
    let kind = game.tokens[token].kind;
    if let (VariantPosition::Chess(chess), Kind::Chess(text)) = (&position.inner, kind)
        && let Some(real) = direct(chess, text, language)
    {
        return Resolution::One { played: Move::Real(real), last: token };
    }
    general(position, kind, token, language)
}

/// The usual move: one piece can reach the square, and moving it leaves the king safe.
#[inline]
fn direct(chess: &shakmaty::Chess, text: ChessText, language: Language) -> Option<shakmaty::Move> {
    let (board, turn, to) = (chess.board(), chess.turn(), target(text));
    let (ours, occupied) = (board.by_color(turn), board.occupied());
    let role = match text.form {
        Form::Normal => language.role(text.piece)?,
        Form::Coordinates => board.role_at(origins(text).first()?)?,
        _ => return None,
    };
    if text.promotion != Letter::NONE || ours.contains(to) {
        return None;
    }
    let reach = match role {
        Role::Pawn if Bitboard::BACKRANKS.contains(to) => return None,
        Role::Pawn if occupied.contains(to) && text.from_file == ANY => return None,
        Role::Pawn if occupied.contains(to) => attacks::pawn_attacks(!turn, to),
        Role::Pawn => push_origins(turn, to, occupied),
        _ => attacks::attacks(to, role.of(turn), occupied),
    };
    let from = (reach & origins(text) & ours & board.by_role(role)).single_square()?;
    let king = if role == Role::King { to } else { (board.kings() & ours).first()? };
    let attackers = board.attacks_to(king, !turn, occupied.without(from).with(to)).without(to);
    attackers.is_empty().then(|| shakmaty::Move::Normal {
        role,
        from,
        capture: board.role_at(to),
        to,
        promotion: None,
    })
}

/// The squares from which a pawn could advance to `to`.
#[inline]
pub fn push_origins(turn: Color, to: Square, occupied: Bitboard) -> Bitboard {
    let back = |squares: Bitboard| Bitboard(squares.0.rotate_left(turn.fold_wb(56, 8)));
    let one = back(Bitboard::from(to));
    let third_rank = RANKS[turn.fold_wb(2, 5)];
    one | back(one & third_rank & !occupied)
}

#[inline(never)]
fn general(position: &Position, kind: Kind, token: usize, language: Language) -> Resolution<Move> {
    let Some(text) = written(kind) else { return Resolution::None };
    let one = |played| Resolution::One { played, last: token };
    if text.form == Form::Null {
        return position.after_pass().map_or(Resolution::None, |_| one(Move::Pass));
    }
    match *candidates(position, text, language) {
        [real] => one(Move::Real(real)),
        ref several @ [_, _, ..] if text.form == Form::FilesOnly => Resolution::Several {
            candidates: several.iter().copied().map(Move::Real).collect(),
            literal: None,
        },
        _ => Resolution::None,
    }
}

/// The legal moves that `text` could mean. Its capture and check marks play no part.
pub fn candidates(position: &Position, text: ChessText, language: Language) -> shakmaty::MoveList {
    let (castling, position) = (|side| position.castling_moves(side), &position.inner);
    let (Some(role), Some(promotion)) = (language.role(text.piece), language.role(text.promotion))
    else {
        return shakmaty::MoveList::new();
    };
    let promotion = (text.promotion != Letter::NONE).then_some(promotion);
    let mut moves = match text.form {
        Form::CastleShort => return castling(CastlingSide::KingSide),
        Form::CastleLong => return castling(CastlingSide::QueenSide),
        Form::Normal | Form::Drop => position.san_candidates(role, target(text)),
        _ => position.legal_moves(),
    };
    moves.retain(|&mut real| {
        let leaves_right_square = real.from().map_or(text.form == Form::Drop, |from| {
            text.form != Form::Drop && origins(text).contains(from)
        });
        // `d5` never means `exd5`.
        let names_its_file =
            real.role() != Role::Pawn || !real.is_capture() || text.from_file != ANY;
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
        return castling(side);
    }
    moves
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
