//! Reads an expression.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value};
use nom::sequence::terminated;
use nom::{Offset, Parser};
use unicode_width::UnicodeWidthStr;

use super::types::{Checked, OperandType, TypeFault, Typed, regex};
use super::{Expression, FieldDefinitions, Orders, functions};
use crate::field::{Cost, Selector, Type, Unit};
use crate::model::Failure;
use crate::model::message::BadCondition;

const MAX_DEPTH: usize = 64;

/// Names that each use an earlier one twice would grow without bound.
const MAX_USES: usize = 1000;

struct ExpressionParser<'a> {
    rest: &'a str,
    unit: Unit,
    /// Whether it is inside a function over plies.
    is_in_function: bool,
    depth: usize,
    definitions: &'a FieldDefinitions,
    /// How many of their named expressions it may use, and how often it has done so.
    visible: usize,
    uses: usize,
}

impl Expression {
    /// The error shows the text, with carets under the mistake.
    pub fn parse(text: &str, unit: Unit, definitions: &FieldDefinitions) -> Result<Self, Failure> {
        let text = &text.replace(char::is_control, " ");
        let condition = ExpressionParser::new(text, unit, definitions, usize::MAX).whole();
        condition
            .and_then(|condition| condition.as_condition())
            .map_err(|fault| fault.marked_in(text))
    }

    pub(super) fn parse_value(
        text: &str,
        unit: Unit,
        definitions: &FieldDefinitions,
        visible: usize,
    ) -> Result<(Self, OperandType), Failure> {
        let value = ExpressionParser::new(text, unit, definitions, visible).whole();
        value.map(|value| (value.expression, value.kind)).map_err(|fault| fault.marked_in(text))
    }
}

impl TypeFault<'_> {
    fn marked_in(self, text: &str) -> Failure {
        let Self(cause, place) = self;
        let carets =
            " ".repeat(text[..text.offset(place)].width()) + &"^".repeat(place.width().max(1));
        BadCondition::Marked { cause: cause.into(), text: text.to_owned(), carets }.into()
    }
}

pub(super) fn is_free_name(name: &str) -> bool {
    let is_keyword = ["and", "or", "not", "in", "true", "false"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(name));
    name.starts_with(char::is_alphabetic)
        && name.chars().all(is_name_part)
        && !name.contains(':')
        && !is_keyword
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | ':')
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    terminated(tag_no_case(word), not(satisfy(is_name_part)))
}

impl<'a> ExpressionParser<'a> {
    fn new(text: &'a str, unit: Unit, definitions: &'a FieldDefinitions, visible: usize) -> Self {
        Self { rest: text, unit, is_in_function: false, depth: 0, definitions, visible, uses: 0 }
    }

    fn take<T>(&mut self, mut parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        self.rest = self.rest.trim_start();
        let (rest, found) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(found)
    }

    fn fault(&self, cause: BadCondition) -> TypeFault<'a> {
        let rest = self.rest.trim_start();
        TypeFault(cause, rest.split(' ').next().unwrap_or(rest))
    }

    /// What has been read from `start` on.
    fn typed(&self, start: &'a str, expression: Expression, kind: OperandType) -> Typed<'a> {
        Typed { expression, kind, source: start[..start.offset(self.rest)].trim() }
    }

    fn whole(&mut self) -> Checked<'a, Typed<'a>> {
        let value = self.any()?;
        match self.rest.trim_start().chars().next() {
            None => Ok(value),
            Some('=') => Err(self.fault(BadCondition::SingleEquals)),
            Some(_) => Err(self.fault(BadCondition::NoOperator)),
        }
    }

    fn any(&mut self) -> Checked<'a, Typed<'a>> {
        self.joined("or", Self::all, Expression::Any)
    }

    fn all(&mut self) -> Checked<'a, Typed<'a>> {
        self.joined("and", Self::negation, Expression::All)
    }

    fn joined(
        &mut self,
        word: &'static str,
        part: fn(&mut Self) -> Checked<'a, Typed<'a>>,
        join: fn(Vec<Expression>) -> Expression,
    ) -> Checked<'a, Typed<'a>> {
        let (start, first, mut others) = (self.rest, part(self)?, Vec::new());
        while self.take(keyword(word)).is_some() {
            others.push(part(self)?.as_condition()?);
        }
        if others.is_empty() {
            return Ok(first);
        }
        others.insert(0, first.as_condition()?);
        Ok(self.typed(start, join(others), OperandType::Truth))
    }

    fn nested(&mut self, part: fn(&mut Self) -> Checked<'a, Typed<'a>>) -> Checked<'a, Typed<'a>> {
        if self.depth == MAX_DEPTH {
            return Err(self.fault(BadCondition::TooDeep { most: MAX_DEPTH }));
        }
        self.depth += 1;
        part(self).inspect(|_| self.depth -= 1)
    }

    fn negation(&mut self) -> Checked<'a, Typed<'a>> {
        let start = self.rest;
        if self.take(keyword("not")).is_none() {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?.as_condition()?;
        Ok(self.typed(start, Expression::Not(inner.into()), OperandType::Truth))
    }

    fn comparison(&mut self) -> Checked<'a, Typed<'a>> {
        let (start, left) = (self.rest, self.sum()?);
        let signs = alt((
            value([false, true, false], tag("==")),
            value([true, false, true], tag("!=")),
            value([true, true, false], tag("<=")),
            value([false, true, true], tag(">=")),
            value([true, false, false], tag("<")),
            value([false, false, true], tag(">")),
        ));
        let expression = if let Some(orders) = self.take(signs) {
            let right = self.sum()?;
            left.compared(right, Orders(orders), &start[..start.offset(self.rest)])?
        } else if self.take(char('~')).is_some() {
            let Typed { expression: Expression::Text(pattern), source, .. } = self.atom()? else {
                return Err(TypeFault(BadCondition::NoPattern, left.source));
            };

            Expression::Matches(
                left.as_text()?.into(),
                regex(&pattern).map_err(|cause| TypeFault(cause, source))?,
            )
        } else if self.take(keyword("in")).is_none() {
            return Ok(left);
        } else if let Some(opener) = self.take(one_of("([")) {
            let mut choices = Vec::new();
            while choices.is_empty() || self.take(char(',')).is_some() {
                let choice = self.nested(Self::sum)?;
                let place = choice.source;
                choices.push(left.compared(choice, Orders::EQUAL, place)?);
            }
            self.close(if opener == '(' { ')' } else { ']' })?;
            Expression::Any(choices)
        } else {
            Expression::Contains([self.sum()?.as_text()?, left.as_text()?].into())
        };
        Ok(self.typed(start, expression, OperandType::Truth))
    }

    fn close(&mut self, closer: char) -> Checked<'a, ()> {
        self.take(char(closer)).map(drop).ok_or_else(|| {
            self.fault(if self.rest.starts_with('=') {
                BadCondition::SingleEquals
            } else {
                BadCondition::NoCloser { closer }
            })
        })
    }

    fn sum(&mut self) -> Checked<'a, Typed<'a>> {
        self.arithmetic("+-", |grammar| grammar.arithmetic("*/%", Self::atom))
    }

    fn arithmetic(
        &mut self,
        signs: &'static str,
        part: fn(&mut Self) -> Checked<'a, Typed<'a>>,
    ) -> Checked<'a, Typed<'a>> {
        let (start, first, mut rest) = (self.rest, part(self)?, Vec::new());
        while let Some(sign) = self.take(one_of(signs)) {
            rest.push((sign, part(self)?.as_number()?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.typed(
            start,
            Expression::Arithmetic(first.as_number()?.into(), rest),
            OperandType::Number,
        ))
    }

    fn atom(&mut self) -> Checked<'a, Typed<'a>> {
        let start = self.rest.trim_start();
        let (expression, kind) = if self.take(char('(')).is_some() {
            let inner = self.nested(Self::any)?;
            self.close(')')?;
            (inner.expression, inner.kind)
        } else if self.take(char('-')).is_some() {
            let negated = vec![('-', self.nested(Self::atom)?.as_number()?)];
            (Expression::Arithmetic(Expression::Number(0.0).into(), negated), OperandType::Number)
        } else if let Some(digits) = self.take(recognize((digit1, opt((char('.'), digit1))))) {
            (Expression::Number(digits.parse().unwrap_or(f64::NAN)), OperandType::Number)
        } else if let Some(quote) = self.take(one_of("'\"")) {
            (
                Expression::Text(
                    self.quoted(quote).ok_or(TypeFault(BadCondition::OpenQuote, start))?,
                ),
                OperandType::Text,
            )
        } else if let Some(truth) =
            self.take(alt((value(true, keyword("true")), value(false, keyword("false")))))
        {
            (Expression::Truth(truth), OperandType::Truth)
        } else {
            let name =
                self.take(recognize((satisfy(char::is_alphabetic), take_while(is_name_part))));
            let name = name.ok_or_else(|| self.fault(BadCondition::NoValue))?;
            if self.take(char('(')).is_some() { self.call(name, start)? } else { self.name(name)? }
        };
        Ok(self.typed(start, expression, kind))
    }

    /// Reads on behind the opening bracket.
    fn call(&mut self, name: &'a str, start: &'a str) -> Checked<'a, (Expression, OperandType)> {
        functions::form(name).map_err(|cause| TypeFault(cause, name))?;
        if functions::needs_ply(name) && self.unit == Unit::Game {
            return Err(TypeFault(BadCondition::OfMove { name: format!("{name}()") }, name));
        }
        let (outer, mut arguments) = ((self.unit, self.is_in_function), Vec::new());
        if self.rest.trim_start().starts_with(')') {
            self.close(')')?;
            return functions::call(name, &arguments, &start[..start.offset(self.rest)]);
        }
        while arguments.is_empty() || self.take(char(',')).is_some() {
            let own = functions::unit_of_argument(name, arguments.len(), self.is_last_argument());
            (self.unit, self.is_in_function) = own.map_or(outer, |unit| (unit, unit == Unit::Ply));
            arguments.push(self.nested(Self::any)?);
        }
        self.close(')')?;
        (self.unit, self.is_in_function) = outer;
        functions::call(name, &arguments, &start[..start.offset(self.rest)])
    }

    /// A comma in quotes may mislead it, but only in a call that is wrong anyway.
    fn is_last_argument(&self) -> bool {
        !self.rest.contains(',')
    }

    /// Backslashes belong to regular expressions, so a quote is escaped by doubling it.
    fn quoted(&mut self, quote: char) -> Option<String> {
        let mut text = String::new();
        loop {
            let (part, rest) = self.rest.split_once(quote)?;
            text += part;
            self.rest = rest.strip_prefix(quote).unwrap_or(rest);
            if self.rest.len() == rest.len() {
                return Some(text);
            }
            text.push(quote);
        }
    }

    /// Reads a named expression in the place where it is used.
    fn expand(&mut self, index: usize) -> Checked<'a, (Expression, OperandType)> {
        self.uses += 1;
        if self.uses > MAX_USES {
            return Err(self.fault(BadCondition::TooManyUses { most: MAX_USES }));
        }
        let outer = (self.rest, self.visible);
        (self.rest, self.visible) = (&self.definitions.expressions[index].1, index);
        let value = self.nested(Self::whole)?;
        (self.rest, self.visible) = outer;
        Ok((value.expression, value.kind))
    }

    fn name(&mut self, name: &'a str) -> Checked<'a, (Expression, OperandType)> {
        if let Some(index) = self.definitions.position(name, self.visible) {
            return self.expand(index).map_err(|TypeFault(cause, _)| TypeFault(cause, name));
        }
        let selector = self.definitions.field(name, self.unit).map_err(|cause| {
            match functions::form(name) {
                Ok(form) => TypeFault(BadCondition::Arguments { form }, name),
                Err(_) => TypeFault(cause, name),
            }
        })?;
        if self.is_in_function && selector.is_among(&["material", "epd"]) {
            return Err(TypeFault(BadCondition::OfLastPosition { name: name.to_owned() }, name));
        }
        if selector.cost() == Cost::Place {
            return Err(TypeFault(BadCondition::OnlyColumn { name: name.to_owned() }, name));
        }
        let kind = match (&selector, selector.column().kind) {
            (Selector::Tag(_), _) => OperandType::Tag,
            _ if selector.is_among(&["from_square", "to_square", "round"]) => OperandType::Tag,
            (_, Type::Integer | Type::Real) => OperandType::Number,
            (_, Type::Boolean) => OperandType::Truth,
            _ => OperandType::Text,
        };
        Ok((Expression::Name(selector), kind))
    }
}
