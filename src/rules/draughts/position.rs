//! A draughts position, its quiet moves, and playing a move.

use shakmaty::{ByColor, Color};

use super::geometry::{Square, Squares, bit, each, shift};
use super::ruleset::{Goal, Kings, Ruleset};
use crate::model::message::Man;
use crate::rules::{RepetitionKey, Variant};

/// Captures with the same ends and victims are one move, whatever their route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    pub(super) from: Square,
    pub(super) to: Square,
    /// Two halves, since a `u128` would double the size of a move by its alignment.
    victims: [u64; 2],
    pub(super) crowns: bool,
}

impl Move {
    #[inline]
    pub(super) const fn new(from: Square, to: Square, victims: Squares, crowns: bool) -> Self {
        Self { from, to, victims: [victims as u64, (victims >> 64) as u64], crowns }
    }

    #[inline]
    pub(super) const fn victims(self) -> Squares {
        self.victims[0] as Squares | (self.victims[1] as Squares) << 64
    }

    #[inline]
    pub const fn is_capture(self) -> bool {
        self.victims() != 0
    }

    pub const fn victim_count(self) -> u32 {
        self.victims().count_ones()
    }

    pub const fn is_crowning(self) -> bool {
        self.crowns
    }

    pub(super) fn is_same_as(self, other: Self) -> bool {
        (self.from, self.to, self.victims) == (other.from, other.to, other.victims)
    }
}

/// The run of quiet moves that one king has made.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Streak {
    pub square: Square,
    pub moves: u8,
}

#[derive(Debug, Clone)]
pub struct Position {
    pub(super) rules: &'static Ruleset,
    pub(super) turn: Color,
    pub(super) ours: Squares,
    pub(super) theirs: Squares,
    pub(super) kings: Squares,
    /// Plies since a capture or a man's move.
    pub(super) king_plies: u32,
    /// Plies since a capture or a crowning.
    pub(super) same_material_plies: u32,
    /// For each of the ruleset's limits, the positions in a row that met its condition.
    pub(super) endgame_runs: [u8; 8],
    reversible_plies: u32,
    pub(super) streaks: ByColor<Streak>,
}

impl Position {
    pub(super) fn new(
        rules: &'static Ruleset,
        turn: Color,
        sides: ByColor<Squares>,
        kings: Squares,
    ) -> Self {
        let mut position = Self {
            rules,
            turn,
            ours: *sides.get(turn),
            theirs: *sides.get(!turn),
            kings,
            king_plies: 0,
            same_material_plies: 0,
            endgame_runs: [0; _],
            reversible_plies: 0,
            streaks: ByColor::default(),
        };
        position.count_endgames();
        position
    }

    pub fn variant(&self) -> Variant {
        Variant::with(self.rules)
    }

    pub fn turn(&self) -> Color {
        self.turn
    }

    pub(super) fn side(&self, side: Color) -> Squares {
        if side == self.turn { self.ours } else { self.theirs }
    }

    #[inline]
    pub(super) fn empty(&self) -> Squares {
        self.rules.geometry.squares & !(self.ours | self.theirs)
    }

    /// The same board with `turn` to move, and no history.
    pub fn with_turn(&self, turn: Color) -> Self {
        Self::new(self.rules, turn, ByColor::new_with(|side| self.side(side)), self.kings)
    }

    /// How many men and kings a side has.
    pub fn material(&self, side: Color) -> [u8; 2] {
        [self.side(side) & !self.kings, self.side(side) & self.kings]
            .map(|pieces| pieces.count_ones() as u8)
    }

    pub fn piece_name(&self, played: Move) -> &'static str {
        self.man_on(played.from).name()
    }

    pub(super) fn man_on(&self, square: Square) -> Man {
        Man::Draughts { is_king: self.kings & bit(square) != 0 }
    }

    /// Whether the same pieces stand on the same squares of the same board.
    pub fn has_board_of(&self, other: &Self) -> bool {
        let board = |position: &Self| (Color::ALL.map(|side| position.side(side)), position.kings);
        std::ptr::eq(self.rules.geometry, other.rules.geometry) && board(self) == board(other)
    }

    /// Whether a variant's own goal has ended the game although moves remain.
    #[inline]
    pub(super) fn is_decided(&self) -> bool {
        self.rules.goal == Goal::FirstKing && self.kings != 0
    }

    pub(super) fn must_rest(&self, king: Square) -> bool {
        let streak = self.streaks.get(self.turn);
        self.rules
            .king_move_limit
            .is_some_and(|limit| streak.square == king && streak.moves >= limit)
            && self.ours & !self.kings != 0
    }

    /// Where the piece on `from` could go if no capture were due.
    #[inline]
    pub(super) fn quiet_targets(&self, from: Square) -> Squares {
        let (geometry, empty, piece) = (self.rules.geometry, self.empty(), bit(from));
        if self.kings & piece == 0 {
            return geometry
                .forward(self.turn)
                .iter()
                .fold(0, |all, &step| all | shift(piece, step))
                & empty;
        }
        if self.must_rest(from) {
            return 0;
        }
        let mut targets = 0;
        for &step in geometry.all_ways() {
            let mut next = shift(piece, step) & empty;
            while next != 0 {
                targets |= next;
                next = if self.rules.kings == Kings::Short { 0 } else { shift(next, step) & empty };
            }
        }
        targets
    }

    #[inline]
    pub(super) fn quiet_move(&self, from: Square, to: Square) -> Move {
        let crowns = self.kings & bit(from) == 0
            && self.rules.geometry.crowning_row(self.turn) & bit(to) != 0;
        Move::new(from, to, 0, crowns)
    }

    /// Replaces the contents of `moves` with the legal ones.
    pub fn generate(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.is_decided() {
            return;
        }
        if self.capturers() != 0 {
            return self.best_captures(moves);
        }
        for from in each(self.ours) {
            moves.extend(each(self.quiet_targets(from)).map(|to| self.quiet_move(from, to)));
        }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.generate(&mut moves);
        moves
    }

    pub(super) fn can_move(&self) -> bool {
        self.capturers() != 0 || each(self.ours).any(|from| self.quiet_targets(from) != 0)
    }

    #[inline(always)]
    pub fn play(&mut self, played: Move) {
        let (from, to, victims) = (bit(played.from), bit(played.to), played.victims());
        let is_king = self.kings & from != 0;
        let keeps_material = victims == 0 && !played.crowns;
        let is_king_move = is_king && victims == 0;
        let count = |plies: u32, goes_on: bool| if goes_on { plies.saturating_add(1) } else { 0 };
        self.king_plies = count(self.king_plies, is_king_move);
        self.same_material_plies = count(self.same_material_plies, keeps_material);
        // A Turkish man can step sideways and back again.
        let is_sideways = played.from.abs_diff(played.to) == 1 && victims == 0;
        self.reversible_plies = count(self.reversible_plies, is_king_move || is_sideways);
        if self.rules.king_move_limit.is_some() {
            self.count_streak(played, is_king_move);
        }
        self.kings = self.kings & !(from | victims) | if is_king || played.crowns { to } else { 0 };
        (self.ours, self.theirs) = (self.theirs & !victims, self.ours & !from | to);
        self.turn = !self.turn;
        self.count_endgames();
    }

    fn count_streak(&mut self, played: Move, is_king_move: bool) {
        let streak = self.streaks.get_mut(self.turn);
        let before = if streak.square == played.from { streak.moves } else { 0 };
        *streak = Streak {
            square: played.to,
            moves: if is_king_move { before.saturating_add(1) } else { 0 },
        };
    }

    #[inline]
    pub fn repetition_key(&self) -> RepetitionKey {
        let mix = |squares: Squares, salt| {
            RepetitionKey::mix(squares as u64, (squares >> 64) as u64, salt)
        };
        RepetitionKey {
            key: mix(self.ours, 1) ^ mix(self.theirs, 2) ^ mix(self.kings, 3),
            reversible_plies: self.reversible_plies,
        }
    }
}
