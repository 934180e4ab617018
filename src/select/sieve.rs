//! What a condition asks of a chess move by itself. A game with no such move needs no second walk.

use shakmaty::{Bitboard, Role, Square};

use super::{Expression, Orders};
use crate::replay::Move;
use crate::rules::chess;

const ROLES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/// It lets through every move for which the condition holds, and perhaps others.
#[derive(Clone, Copy)]
pub struct Sieve {
    /// Of the mover, its victim and what it becomes: a bit for each role, and bit 0 for none.
    roles: [u8; 3],
    targets: Bitboard,
}

impl Sieve {
    const OPEN: Self = Self { roles: [!0; 3], targets: Bitboard::FULL };
    const SHUT: Self = Self { roles: [0; 3], targets: Bitboard::EMPTY };

    pub fn of(condition: &Expression) -> Self {
        let joined = |parts: &[Expression], start, join: fn(u64, u64) -> u64| {
            parts.iter().map(Self::of).fold(start, |one: Self, other| Self {
                roles: std::array::from_fn(|at| {
                    join(one.roles[at].into(), other.roles[at].into()) as u8
                }),
                targets: Bitboard(join(one.targets.0, other.targets.0)),
            })
        };
        match condition {
            Expression::All(parts) => joined(parts, Self::OPEN, |one, other| one & other),
            Expression::Any(parts) => joined(parts, Self::SHUT, |one, other| one | other),
            Expression::Name(name) if name.is_of_move() && name.is_among(&["capture"]) => {
                Self::OPEN.with(1, !1)
            }
            Expression::Compare(pair, Orders([false, true, false])) => match &**pair {
                [Expression::Name(name), Expression::Text(text)] if name.is_of_move() => {
                    Self::of_value(|field| name.is_among(&[field]), text)
                }
                _ => Self::OPEN,
            },
            _ => Self::OPEN,
        }
    }

    fn with(mut self, part: usize, roles: u8) -> Self {
        self.roles[part] = roles;
        self
    }

    fn of_value(is_field: impl Fn(&str) -> bool, text: &str) -> Self {
        if let Some(part) = ["piece", "captured", "promotion"].into_iter().position(&is_field) {
            let role = ROLES.iter().position(|&role| role == text);
            return Self::OPEN.with(part, role.map_or(!0, |role| 2 << role));
        } else if !is_field("move") && !is_field("to_square") {
            return Self::OPEN;
        }
        let target =
            text.as_bytes().windows(2).rev().find_map(|name| Square::from_ascii(name).ok());
        let letter = text.chars().next().filter(char::is_ascii_uppercase).and_then(Role::from_char);
        let sieve = Self { targets: target.map_or(Bitboard::FULL, Bitboard::from), ..Self::OPEN };
        sieve
            .with(0, letter.map_or(!0, |role| 1 << role as u8))
            .with(1, if text.contains('x') { !1 } else { !0 })
    }

    #[inline]
    pub fn passes(self, played: Move) -> bool {
        let Move::Chess(chess::Move::Real(real)) = played else { return true };
        let roles = [Some(real.role()), real.capture(), real.promotion()];
        let fits = |(role, allowed): (Option<Role>, u8)| {
            allowed >> role.map_or(0, |role| role as u8) & 1 == 1
        };
        // Castling has the rook's square for its target.
        (real.is_castle() || self.targets.contains(real.to()))
            && roles.into_iter().zip(self.roles).all(fits)
    }
}
