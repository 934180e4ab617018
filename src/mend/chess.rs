//! How people slip in chess notation, and what sensible chess looks like.

use shakmaty::attacks::{attacks, between};
use shakmaty::{CastlingSide, File, Rank, Role, Square};

use super::evidence::{Evidence, FAR, NEAR, ONE_SIGN, Penalty, WeighedPly, are_alike};
use super::notation_style::NotationStyle;
use crate::model::{
    ANY, ChessText, Described, DescribedAction, Form, Game, Kind, Letter, Link, Mark, Party, Token,
};
use crate::replay::Board;
use crate::rules::chess::{Chess, Move, Position, descriptive, with_candidates};
use crate::rules::{Fit, Rules};

const WRONG_PIECE: Penalty = 35;
const WRONG_ORIGIN: Penalty = 25;
const FALSE_MARK: Penalty = 60;
const MISSING_MARK: Penalty = 45;
const NEEDLESS_ORIGIN: Penalty = 40;
/// A slip that leaves no doubt about the move.
const PLAIN: Penalty = 15;

pub struct ChessRecord<'a> {
    rules: Chess,
    game: Game<'a>,
    manner: NotationStyle,
    /// Whether its letter for the knight may be its letter for the king too.
    lacks_king: bool,
}

impl<'a> ChessRecord<'a> {
    pub fn new(rules: Chess, game: Game<'a>) -> Self {
        let is_king = |token: &Token| matches!(token.kind, Kind::Chess(text) if rules.language.role(text.piece) == Some(Role::King));
        let lacks_king = rules.language.is_cyrillic() && !game.tokens.iter().any(is_king);
        Self { rules, game, manner: NotationStyle::from_game(game, rules.language), lacks_king }
    }

    fn text(&self, token: usize) -> Option<ChessText> {
        match self.game.tokens[token].kind {
            Kind::Chess(text) => Some(text),
            _ => None,
        }
    }

    fn piece_cost(&self, text: ChessText, real: shakmaty::Move) -> Penalty {
        let role = |letter| self.rules.language.role(letter);
        let is_right = text.form == Form::Coordinates || role(text.piece) == Some(real.role());
        let promoted = role(text.promotion).filter(|_| text.promotion != Letter::NONE);
        let promotion = match (promoted, real.promotion()) {
            (written, played) if written == played => 0,
            (None, Some(Role::Queen)) => 10,
            _ => ONE_SIGN,
        };
        let piece = match real.role() {
            _ if is_right => 0,
            // A letter is more easily lost than added.
            Role::Pawn => ONE_SIGN,
            _ => WRONG_PIECE,
        };
        piece + promotion
    }

    fn described_likeness(
        &self,
        before: &Position,
        real: shakmaty::Move,
        text: Described,
    ) -> Penalty {
        if real.is_castle() || text.action == DescribedAction::Castles {
            return if real.is_castle() == (text.action == DescribedAction::Castles) {
                NEAR
            } else {
                FAR
            };
        }
        let (side, role) = (before.turn(), |letter| self.rules.language.role(letter));
        let place = |party: Party, piece: Option<Role>, owner, square: Square| {
            let is_at = |party| descriptive::squares(party, piece, side, owner).contains(square);
            let rank = side.relative_rank(square.rank()) as u8;
            let file = match party.files {
                _ if is_at(Party { rank: ANY, ..party }) => 0,
                // King's side for queen's side.
                files if files.reverse_bits() >> square.file() as u8 & 1 == 1 => NEAR,
                _ => ONE_SIGN - 10,
            };
            file + square_cost(
                (ANY, party.rank),
                Square::from_coords(square.file(), Rank::new(rank.into())),
            )
        };
        let deed = match (text.action, real.capture()) {
            (DescribedAction::Takes, Some(victim)) if role(text.target.piece) != Some(victim) => {
                WRONG_PIECE
            }
            (DescribedAction::Takes | DescribedAction::TakesInPassing, None) => FAR,
            (DescribedAction::Moves | DescribedAction::Steps, Some(_)) => NEAR,
            _ => 0,
        };
        let piece = if role(text.mover.piece) == Some(real.role()) { 0 } else { WRONG_PIECE };
        let origin = real.from().map_or(0, |from| place(text.mover, Some(real.role()), side, from));
        (deed + piece + origin + place(text.target, real.capture(), !side, real.to())).min(FAR)
    }
}

impl Evidence for ChessRecord<'_> {
    type Rules = Chess;

    fn rules(&self) -> &Chess {
        &self.rules
    }

    fn board(&self, position: Position) -> Board {
        Board::Chess(self.rules, position)
    }

    fn spell(&self, position: &Position, played: Move) -> String {
        self.manner.spell(position, played)
    }

    fn likeness(&self, before: &Position, played: Move, token: usize) -> Option<Penalty> {
        let Move::Real(real) = played else { return Some(FAR) };
        if let Kind::Described(text) = self.game.tokens[token].kind {
            return Some(self.described_likeness(before, real, text));
        }
        let text = self.text(token)?;
        if text.to_file == real.to().file() as u8
            && self.plainly_meant(before, token) == Some(played)
        {
            return Some(PLAIN);
        }
        let cost = match (castling(text), real.castling_side()) {
            (Some(_), Some(_)) => NEAR,
            (None, None) if text.form != Form::Null => {
                let cost = self.piece_cost(text, real)
                    + square_cost((text.to_file, text.to_rank), real.to())
                    + origin_cost(text, real);
                let is_vague = text.from_file == ANY && text.from_rank == ANY;
                // Not naming the piece is the commonest slip of all, but a second one on top of another.
                cost + Penalty::from(
                    cost > 0 && is_vague && real.role() != Role::Pawn && has_rival(before, real),
                ) * 20
            }
            _ => FAR,
        };
        Some(cost.min(FAR))
    }

    fn marks(
        &self,
        WeighedPly { before, played, after }: WeighedPly<'_, Self>,
        token: usize,
    ) -> Penalty {
        let text = match self.game.tokens[token].kind {
            Kind::Described(text) => Some(text.marks()),
            _ => self.text(token),
        };
        let (Some(text), Move::Real(real)) = (text, played) else { return 0 };
        let missing = |is_habit| match is_habit {
            _ if self.manner.marks_nothing => 0,
            true => MISSING_MARK,
            false => MISSING_MARK / 3,
        };
        let capture = match (text.link, real.is_capture()) {
            (Link::Capture, false) if !real.is_castle() => FALSE_MARK,
            (Link::Quiet, true) => missing(self.manner.marks_captures),
            _ => 0,
        };
        let check = match (text.mark, after.is_check()) {
            (Mark::None, true) => missing(self.manner.marks_checks),
            (Mark::Check | Mark::Double, false) => FALSE_MARK,
            (Mark::Mate, _) if !after.is_checkmate() && !after.is_variant_end() => FALSE_MARK,
            _ => 0,
        };
        let is_needless = (text.from_file == ANY) != (text.from_rank == ANY)
            && real.role() != Role::Pawn
            && !has_rival(before, real);
        capture + check + if is_needless { NEEDLESS_ORIGIN } else { 0 }
    }

    /// A sacrifice costs once. A piece that hangs for many moves, and is never taken, costs often.
    fn folly(&self, start: &Position, moves: &[Move]) -> Penalty {
        let weigh = |pawns: i32| [0, 6, 12, 18, 21, 24][pawns.clamp(0, 5) as usize] + pawns / 9 * 6;
        let (mut position, mut on_offer, mut total) = (start.clone(), start.best_exchange(), 0);
        for &played in moves {
            position.play(played);
            let left_hanging = position.best_exchange();
            let ignored = (on_offer - played.booty()).max(0);
            total += weigh((left_hanging - played.booty()).max(0));
            total += weigh(ignored) / if position.is_check() { 3 } else { 1 };
            on_offer = left_hanging;
        }
        total
    }

    fn oddness(&self, before: &Position, played: Move) -> Penalty {
        let Move::Real(real @ shakmaty::Move::Normal { role, from, to, .. }) = played else {
            return 0;
        };
        let from_centre = |square: Square| {
            let off = |line: u8| (2 * i32::from(line) - 7).abs() / 2;
            off(square.file() as u8) + off(square.rank() as u8)
        };
        let outward = (from_centre(to) - from_centre(from)).clamp(-2, 3);
        let is_retreat =
            before.turn().relative_rank(to.rank()) < before.turn().relative_rank(from.rank());
        let is_underpromotion = real.promotion().is_some_and(|role| role != Role::Queen);
        let kind = match role {
            _ if is_underpromotion => 40,
            _ if real.is_capture() => 0,
            Role::King if before.board().queens().any() => 14,
            Role::Pawn => 8,
            Role::Knight | Role::King => 6 + 2 * outward,
            _ => 9 + outward,
        };
        kind + if is_retreat { 3 } else { 0 }
    }

    fn unnamed(&self, position: &Position, word: Kind) -> Vec<Move> {
        let Kind::Chess(text) = word else { return Vec::new() };
        with_candidates(position, text, self.rules.language, |moves| {
            moves.iter().copied().map(Move::Real).collect()
        })
    }

    /// A long move from a square where no such piece stands, or `К` where only the king can go.
    fn plainly_meant(&self, position: &Position, token: usize) -> Option<Move> {
        let text = self.text(token)?;
        let role = self.rules.language.role(text.piece)?;
        let meant = if text.names_origin() {
            let from = Square::from_coords(
                File::new(text.from_file.into()),
                Rank::new(text.from_rank.into()),
            );
            let is_piece_known =
                text.piece != Letter::NONE || self.game.features.letters().need_a_language();
            (is_piece_known && position.board().piece_at(from) != Some(role.of(position.turn())))
                .then_some(())?;
            let piece = Letter::figurine(role);
            ChessText { form: Form::Normal, piece, from_file: ANY, from_rank: ANY, ..text }
        } else {
            let is_illegal = || self.unnamed(position, Kind::Chess(text)).is_empty();
            (self.lacks_king && role == Role::Knight && is_illegal()).then_some(())?;
            ChessText { piece: Letter::figurine(Role::King), ..text }
        };
        if let Fit::One(played) = self.rules.fit(position, meant) { Some(played) } else { None }
    }

    /// Castling through check, or after the king or the rook has been away.
    fn may_have_stood(&self, position: &Position, token: usize) -> bool {
        let (board, side) = (position.board(), position.turn());
        self.text(token).and_then(castling).is_some_and(|wing| {
            let corner = if wing.is_king_side() { File::H } else { File::A };
            let [king, rook] =
                [File::E, corner].map(|file| Square::from_coords(file, side.backrank()));
            board.piece_at(king) == Some(side.king())
                && board.piece_at(rook) == Some(side.rook())
                && (between(king, rook) & board.occupied()).is_empty()
        })
    }
}

fn castling(text: ChessText) -> Option<CastlingSide> {
    match text.form {
        Form::CastleShort => Some(CastlingSide::KingSide),
        Form::CastleLong => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

/// Ranks are mirrored by those who count from Black's side.
fn square_cost((file, rank): (u8, u8), square: Square) -> Penalty {
    let line = |written: u8, played: u8, first: u8, mirrored: Penalty| match written {
        _ if written == ANY || written == played => 0,
        _ if are_alike((first + written).into(), (first + played).into()) => NEAR,
        _ if written + played == 7 => mirrored,
        _ => ONE_SIGN,
    };
    let file = line(file, square.file() as u8, b'a', NEAR + 12);
    let rank = line(rank, square.rank() as u8, b'1', NEAR);
    file + rank + if file > 0 && rank > 0 { 15 } else { 0 }
}

fn origin_cost(text: ChessText, real: shakmaty::Move) -> Penalty {
    let Some(from) = real.from() else { return 0 };
    let is_named = text.from_file != ANY || text.from_rank != ANY;
    let wrong = square_cost((text.from_file, text.from_rank), from);
    match real.role() {
        _ if text.names_origin() => wrong,
        Role::Pawn if is_named => wrong,
        Role::Pawn => Penalty::from(real.is_capture()) * WRONG_ORIGIN,
        _ if is_named => wrong.min(WRONG_ORIGIN),
        _ => 0,
    }
}

/// Whether another piece of its kind looks at the same square.
fn has_rival(before: &Position, real: shakmaty::Move) -> bool {
    let (board, piece) = (before.board(), real.role().of(before.turn()));
    (attacks(real.to(), piece, board.occupied()) & board.by_piece(piece)).more_than_one()
}
