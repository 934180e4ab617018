//! The fields that a user adds: named expressions, a player's side and a repertoire.

use std::sync::Arc;

use super::parse::is_free_name;
use super::types::OperandType;
use super::{Expression, Scope};
use crate::field::{
    Cell, Column, DefinedField, DefinedGetter, OwnedCell, PlayerQuery, Plies, Repertoire, Selector,
    Type, Unit,
};
use crate::model::Failure;
use crate::model::message::BadCondition;

#[derive(Debug, Clone, Default)]
pub struct FieldDefinitions {
    /// Names with their expressions. They stay text, since `fen` means one thing for a game and another for a move.
    pub expressions: Vec<(String, String)>,
    pub player: Option<Arc<PlayerQuery>>,
    pub repertoire: Option<Arc<Repertoire>>,
}

impl FieldDefinitions {
    /// It may hide a field, so that the fields of later releases break no command.
    pub fn define(&mut self, name: &str, text: &str) -> Result<(), Failure> {
        if !is_free_name(name) {
            return Err(BadCondition::BadFieldName { name: name.to_owned() }.into());
        } else if self.position(name, usize::MAX).is_some() {
            return Err(BadCondition::DefinedTwice { name: name.to_owned() }.into());
        }
        let text = text.replace(char::is_control, " ");
        Expression::parse_value(&text, Unit::Ply, self, self.expressions.len())?;
        self.expressions.push((name.to_owned(), text));
        Ok(())
    }

    /// Among the first `visible` expressions.
    pub(super) fn position(&self, name: &str, visible: usize) -> Option<usize> {
        self.expressions.iter().take(visible).position(|(own, _)| own == name)
    }

    /// Any field or tag but a named expression.
    pub(super) fn field(&self, name: &str, unit: Unit) -> Result<Selector, BadCondition> {
        let own = Selector::of_view(
            &name.replace('-', "_"),
            self.player.as_ref(),
            self.repertoire.as_ref(),
        );
        own.map_or_else(|| Selector::parse(name, unit), Ok).map_err(|cause| match cause {
            BadCondition::UnknownField { name, nearest } => {
                let names = self.expressions.iter().map(|(own, _)| own).chain([&nearest]);
                let nearest = names
                    .min_by_key(|own| strsim::damerau_levenshtein(own, &name))
                    .cloned()
                    .unwrap_or_default();
                BadCondition::UnknownField { name, nearest }
            }
            other => other,
        })
    }

    /// Whether one of them looks through the moves.
    pub fn searches_moves(&self) -> bool {
        let searches = |(index, (_, text)): (usize, &(String, String))| {
            Expression::parse_value(text, Unit::Ply, self, index)
                .is_ok_and(|(own, _)| own.searches_moves())
        };
        self.expressions.iter().enumerate().any(searches)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.position(name, usize::MAX).is_some()
    }

    /// What a column of this name holds.
    pub fn selector(&self, name: &str, unit: Unit) -> Result<Selector, Failure> {
        let Some(index) = self.position(name, usize::MAX) else {
            return Ok(self.field(name, unit)?);
        };
        let (expression, kind) =
            Expression::parse_value(&self.expressions[index].1, unit, self, index)?;
        let kind = match kind {
            OperandType::Number if expression.is_whole() => Type::Integer,
            OperandType::Number => Type::Real,
            OperandType::Truth => Type::Boolean,
            OperandType::Text | OperandType::Tag => Type::Text,
        };
        let (cost, values, parts) = (
            expression.cost(),
            expression.values(),
            expression.selectors().into_iter().cloned().collect(),
        );
        let column = Column {
            has_terms: values.is_some() || kind == Type::Boolean,
            ..Column::new(name, kind)
        };
        let getter = match unit == Unit::Ply && expression.is_of_move() {
            true => DefinedGetter::Ply(Box::new(move |ply, text| {
                match expression.cell(Scope::of_move(ply), kind) {
                    OwnedCell::Cell(cell) => cell,
                    other => {
                        text.extend(other.into_text());
                        Cell::Text(text)
                    }
                }
            })),
            false => DefinedGetter::Game(Box::new(move |game| {
                expression.cell(Scope::of_game(&Plies::new(game)), kind)
            })),
        };
        Ok(Selector::Defined(DefinedField { column, cost, values, parts, getter }.into()))
    }

    /// What games can be compared or grouped by.
    pub fn key(&self, name: &str) -> Result<Selector, Failure> {
        match self.selector(name, Unit::Game)? {
            own @ Selector::Defined(_) => Ok(own),
            _ => Ok(Selector::key(name)?),
        }
    }

    /// The columns that are written unless others are chosen.
    pub fn usual_columns(&self) -> impl Iterator<Item = &str> {
        let of_player =
            self.player.iter().flat_map(|_| ["colour", "opponent", "opponent_elo", "outcome"]);
        let of_book = self
            .repertoire
            .iter()
            .flat_map(|_| ["book_plies", "left_book_by", "left_book_with", "book_moves"]);
        of_player.chain(of_book).chain(self.expressions.iter().map(|(name, _)| &**name))
    }
}
