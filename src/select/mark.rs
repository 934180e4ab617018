//! The place in a game at which a condition found what it looks for.

use super::expression::Aggregate;
use super::{Expression, Scope};
use crate::model::{Kind, Span};

impl Expression {
    /// Whether it can point at a move in a game for which it holds.
    pub fn has_place(&self) -> bool {
        match self {
            Self::Not(_) | Self::OverPlies(Aggregate::All, _) => false,
            Self::OverPlies(..) | Self::OfMove(_) | Self::Ever(_) | Self::At(_) => true,
            _ => self.parts().into_iter().any(Self::has_place),
        }
    }

    /// A comment with this text, and the empty span where it goes: behind the move and its glyphs.
    pub fn mark(&self, scope: Scope<'_, '_>, text: &str) -> Option<(Span, String)> {
        let game = scope.plies.subject.game;
        let (at, comment) = match self.place(scope)? {
            Some(last) => {
                let (own, following) = game.tokens[last as usize..].split_first()?;
                let glyphs =
                    following.iter().take_while(|token| matches!(token.kind, Kind::Glyph(_)));
                (glyphs.last().unwrap_or(own).span.end, format!(" {{{text}}}"))
            }
            None => {
                let first = game.tokens.iter().find(|token| {
                    token.kind.is_move()
                        || matches!(token.kind, Kind::Number { .. } | Kind::Result(_))
                })?;
                (first.span.start, format!("{{{text}}} "))
            }
        };
        Some((Span { start: at, end: at }, comment))
    }

    /// The last token of a move, or None inside for the start.
    fn place(&self, scope: Scope<'_, '_>) -> Option<Option<u32>> {
        let index = match self {
            Self::Not(_) | Self::OverPlies(Aggregate::All, _) => return None,
            Self::OverPlies(Aggregate::Streak, part) => {
                Some(part.longest_run(scope)).filter(|&(_, length)| length > 0)?.0
            }
            Self::OverPlies(Aggregate::Any, part) => return part.first_move(scope).map(Some),
            Self::OverPlies(_, part) | Self::OfMove(part) => part.first_index(scope, true)?,
            Self::At(pair) => match pair[0].ply_number(scope)? {
                0 => return Some(None),
                ply => ply - 1,
            },
            Self::Ever(part) => return part.first_position(scope),
            Self::InVariations(part) => return part.place(scope.with_variations()),
            Self::Any(parts) => {
                return parts
                    .iter()
                    .filter(|part| part.holds(scope))
                    .find_map(|part| part.place(scope));
            }
            _ => return self.parts().into_iter().find_map(|part| part.place(scope)),
        };
        scope.plies.subject.judge.replay.steps.get(index).map(|step| Some(step.last))
    }
}
