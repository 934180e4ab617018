//! A board on which pieces have numbers, as ChessBase's moves need. It spells moves, and leaves their legality to the replay.

use shakmaty::{
    Bitboard, Board, ByColor, CastlingMode, CastlingSide, Chess, Color, FromSetup, Piece, Position,
    PositionError, Rank, Role, Setup, Square, attacks,
};

/// A move in SAN.
#[derive(Clone, Copy, Default)]
pub struct Spelled {
    bytes: [u8; 7],
    length: u8,
}

impl Spelled {
    fn of(text: &str) -> Self {
        let mut spelled = Self::default();
        text.chars().for_each(|sign| spelled.push(sign));
        spelled
    }

    #[inline]
    fn push(&mut self, sign: char) {
        self.bytes[usize::from(self.length)] = sign as u8;
        self.length += 1;
    }

    #[inline]
    pub fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(self.length);
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }

    /// Turns the mark of a check into that of a mate, if it is one on `board`.
    pub fn mark_mate(&mut self, board: &NumberedBoard) {
        if let Some(mark @ b'+') = self.bytes[..usize::from(self.length)].last_mut()
            && board.is_mate()
        {
            *mark = b'#';
        }
    }
}

const NOWHERE: u8 = 64;

/// What a piece reaches on an empty board, by square and role. shakmaty's own table is too large for the cache.
static REACH: [[Bitboard; 7]; 64] = {
    let (mut reach, mut index) = ([[Bitboard::EMPTY; 7]; 64], 0);
    while index < 64 {
        let square = Square::ALL[index];
        let (bishop, rook) = (
            attacks::bishop_attacks(square, Bitboard::EMPTY),
            attacks::rook_attacks(square, Bitboard::EMPTY),
        );
        let (knight, king, none) =
            (attacks::knight_attacks(square), attacks::king_attacks(square), Bitboard::EMPTY);
        reach[index] = [none, none, knight, bishop, rook, Bitboard(bishop.0 | rook.0), king];
        index += 1;
    }
    reach
};

#[derive(Clone)]
pub struct NumberedBoard {
    pub turn: Color,
    /// By colour, and by role from 1.
    pieces: [[Bitboard; 7]; 2],
    sides: [Bitboard; 2],
    roles: [Option<Role>; 64],
    /// The squares of a side's eight pawns, or of its first three pieces of another role.
    numbered: [[[u8; 8]; 7]; 2],
    en_passant: Option<Square>,
}

/// ChessBase counts squares from 0, file by file.
#[inline]
pub fn square(index: usize) -> Square {
    Square::new(index as u32 & 63).flip_diagonal()
}

impl NumberedBoard {
    pub fn new(board: &Board, turn: Color) -> Self {
        let mut own = Self {
            turn,
            pieces: Default::default(),
            sides: Default::default(),
            roles: [None; 64],
            numbered: [[[NOWHERE; 8]; 7]; 2],
            en_passant: None,
        };
        for (square, piece) in
            (0..64).map(square).filter_map(|square| Some((square, board.piece_at(square)?)))
        {
            own.toggle(piece, square, Some(piece.role));
            own.number(piece, square);
        }
        own
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square, left: Option<Role>) {
        self.pieces[piece.color as usize][piece.role as usize] ^= square;
        self.sides[piece.color as usize] ^= square;
        self.roles[square as usize] = left;
    }

    fn number(&mut self, piece: Piece, square: Square) {
        let list = &mut self.numbered[piece.color as usize][piece.role as usize]
            [..if piece.role == Role::Pawn { 8 } else { 3 }];
        if let Some(free) = list.iter_mut().find(|slot| **slot == NOWHERE) {
            *free = square as u8;
        }
    }

    #[inline(always)]
    fn renumber(&mut self, piece: Piece, from: Square, to: u8) {
        let list = &mut self.numbered[piece.color as usize][piece.role as usize];
        *list = list.map(|slot| if slot == from as u8 { to } else { slot });
    }

    /// A pawn keeps its number, and other pieces move up.
    fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square, None);
        self.renumber(piece, square, NOWHERE);
        if piece.role != Role::Pawn {
            let list = &mut self.numbered[piece.color as usize][piece.role as usize];
            for slot in 0..2 {
                if list[slot] == NOWHERE {
                    list.swap(slot, slot + 1);
                }
            }
        }
    }

    #[inline]
    pub fn find(&self, role: Role, number: usize) -> Option<Square> {
        Square::try_from(self.numbered[self.turn as usize][role as usize][number]).ok()
    }

    #[inline(always)]
    fn attackers(&self, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        let [_, pawns, knights, bishops, rooks, queens, _] = self.pieces[side as usize];
        let [_, _, leaps, diagonals, lines, ..] = REACH[square as usize];
        let sliders = lines & (rooks | queens) | diagonals & (bishops | queens);
        let clear: Bitboard = sliders
            .into_iter()
            .filter(|&from| (attacks::between(from, square) & occupied).is_empty())
            .collect();
        clear | leaps & knights | attacks::pawn_attacks(!side, square) & pawns
    }

    #[inline(always)]
    fn end_turn(&mut self, mut spelled: Spelled) -> Spelled {
        let (mover, occupied) = (self.turn, self.sides[0] | self.sides[1]);
        self.turn = !mover;
        if self.find(Role::King, 0).is_some_and(|king| self.attackers(king, mover, occupied).any())
        {
            spelled.push('+');
        }
        spelled
    }

    pub fn pass(&mut self) -> Spelled {
        (self.turn, self.en_passant) = (!self.turn, None);
        Spelled::of("--")
    }

    pub fn castle(&mut self, wing: CastlingSide) -> Option<Spelled> {
        let (us, king) = (self.turn, self.find(Role::King, 0)?);
        let rooks = (self.pieces[us as usize][Role::Rook as usize] & us.backrank()).into_iter();
        let rook = rooks
            .filter(|&rook| (rook > king) == wing.is_king_side())
            .min_by_key(|rook| rook.distance(king))?;
        let paths = [(us.king(), king, wing.king_to(us)), (us.rook(), rook, wing.rook_to(us))];
        paths.iter().for_each(|&(piece, from, _)| self.toggle(piece, from, None));
        for (piece, from, to) in paths {
            self.roles[to as usize].is_none().then_some(())?;
            self.toggle(piece, to, Some(piece.role));
            self.renumber(piece, from, to as u8);
        }
        self.en_passant = None;
        Some(self.end_turn(Spelled::of(if wing.is_king_side() { "O-O" } else { "O-O-O" })))
    }

    /// None if no such piece can go that way. `promotion` counts only on the last rank.
    #[inline]
    pub fn play(&mut self, from: Square, to: Square, promotion: Role) -> Option<Spelled> {
        let (us, ours, occupied) =
            (self.turn, self.sides[self.turn as usize], self.sides[0] | self.sides[1]);
        let piece = self.roles[from as usize].filter(|_| ours.contains(from))?.of(us);
        if piece.role == Role::King && from.distance(to) == 2 && from.rank() == to.rank() {
            return self.castle(CastlingSide::from_king_side(to > from));
        }
        let (mut spelled, mut victim) =
            (Spelled::default(), self.roles[to as usize].map(|role| (role, to)));
        let (is_pawn, passed) = (piece.role == Role::Pawn, attacks::between(from, to));
        (!ours.contains(to) && (passed & occupied).is_empty()).then_some(())?;
        if !is_pawn {
            let origins = REACH[to as usize][piece.role as usize];
            origins.contains(from).then_some(())?;
            spelled.push(piece.role.upper_char());
            let rivals = (origins & self.pieces[us as usize][piece.role as usize]).without(from);
            if rivals.any() {
                self.disambiguate(from, to, rivals, &mut spelled);
            }
        } else if from.file() == to.file() {
            (victim.is_none() && (to > from) == us.is_white() && from.distance(to) <= 2)
                .then_some(())?;
        } else {
            attacks::pawn_attacks(us, from).contains(to).then_some(())?;
            let beside = Square::from_coords(to.file(), from.rank());
            let passer = self.pieces[!us as usize][Role::Pawn as usize]
                .contains(beside)
                .then_some((Role::Pawn, beside));
            victim = Some(victim.or(passer)?);
            spelled.push(from.file().char());
        }
        if let Some((role, square)) = victim {
            self.remove(role.of(!us), square);
            spelled.push('x');
        }
        spelled.push(to.file().char());
        spelled.push(to.rank().char());
        if is_pawn && to.rank() == us.relative_rank(Rank::Eighth) {
            self.remove(piece, from);
            self.toggle(promotion.of(us), to, Some(promotion));
            self.number(promotion.of(us), to);
            spelled.push('=');
            spelled.push(promotion.upper_char());
        } else {
            self.toggle(piece, from, None);
            self.toggle(piece, to, Some(piece.role));
            self.renumber(piece, from, to as u8);
        }
        self.en_passant = passed.first().filter(|_| is_pawn);
        Some(self.end_turn(spelled))
    }

    fn disambiguate(&self, from: Square, to: Square, rivals: Bitboard, spelled: &mut Spelled) {
        let (occupied, king) = (self.sides[0] | self.sides[1], self.find(Role::King, 0));
        let can_go = |&rival: &Square| {
            let is_pinned = |king| {
                self.attackers(king, !self.turn, occupied.without(rival).with(to)).without(to).any()
            };
            (attacks::between(rival, to) & occupied).is_empty() && !king.is_some_and(is_pinned)
        };
        let rivals: Bitboard = rivals.into_iter().filter(can_go).collect();
        let shares_file = (rivals & from.file()).any();
        if rivals.any() && (!shares_file || (rivals & from.rank()).any()) {
            spelled.push(from.file().char());
        }
        if shares_file {
            spelled.push(from.rank().char());
        }
    }

    fn is_mate(&self) -> bool {
        let by_role = shakmaty::ByRole::new_with(|role| {
            self.pieces[0][role as usize] | self.pieces[1][role as usize]
        });
        let Ok(board) =
            Board::try_from_bitboards(by_role, ByColor::new_with(|side| self.sides[side as usize]))
        else {
            return false;
        };
        let setup = Setup { board, turn: self.turn, ep_square: self.en_passant, ..Setup::empty() };
        let position = Chess::from_setup(setup, CastlingMode::Standard)
            .or_else(PositionError::ignore_too_much_material);
        position
            .or_else(PositionError::ignore_impossible_check)
            .is_ok_and(|position| position.is_checkmate())
    }
}
