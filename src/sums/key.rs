//! What games are grouped by.

use crate::field::{Selector, Type};

/// `player`, a tag, or a field with `-` for `_`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key<'a>(pub &'a str);

impl Key<'_> {
    /// Each game counts for both its players.
    pub const PLAYER: Self = Self("player");
    /// A game without the tag counts under its first moves.
    pub const OPENING: Self = Self("opening");

    /// Whether the groups read best in the order of their names.
    pub fn is_scale(self) -> bool {
        self.0 == "rating"
            || Selector::key(self.0).is_ok_and(|key| key.column().kind == Type::Integer)
    }
}
