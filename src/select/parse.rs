//! Reads an expression.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value};
use nom::sequence::terminated;
use nom::{Offset, Parser};
use unicode_width::UnicodeWidthStr;

use super::types::{Checked, OperandType, TypeFault, Typed, regex};
use super::{Expression, Orders, functions};
use crate::field::{Cost, Selector, Type, Unit};
use crate::model::Failure;
use crate::model::message::BadCondition;

const MAX_DEPTH: usize = 64;

struct ExpressionParser<'a> {
    rest: &'a str,
    unit: Unit,
    depth: usize,
}

impl Expression {
    /// The error shows the text, with carets under the mistake.
    pub fn parse(text: &str, unit: Unit) -> Result<Self, Failure> {
        let text = &text.replace(|c: char| c.is_control(), " ");
        ExpressionParser { rest: text, unit, depth: 0 }.whole().map_err(
            |TypeFault(cause, place)| {
                let (indent, carets) = (
                    " ".repeat(text[..text.offset(place)].width()),
                    "^".repeat(place.width().max(1)),
                );
                BadCondition::Marked {
                    cause: cause.into(),
                    text: text.clone(),
                    carets: indent + &carets,
                }
                .into()
            },
        )
    }
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | ':')
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    terminated(tag_no_case(word), not(satisfy(is_name_part)))
}

impl<'a> ExpressionParser<'a> {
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

    fn whole(mut self) -> Checked<'a, Expression> {
        let condition = self.any()?;
        match self.rest.trim_start().chars().next() {
            None => condition.as_condition(),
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
        self.take(char(closer))
            .map(drop)
            .ok_or_else(|| self.fault(BadCondition::NoCloser { closer }))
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
        let (outer_unit, mut arguments) = (self.unit, Vec::new());
        self.unit = match name {
            "any" => Unit::Ply,
            "ever" => Unit::Game,
            _ => outer_unit,
        };
        while arguments.is_empty() || self.take(char(',')).is_some() {
            arguments.push(self.nested(Self::any)?);
        }
        self.close(')')?;
        self.unit = outer_unit;
        functions::call(name, &arguments, &start[..start.offset(self.rest)])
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

    fn name(&self, name: &'a str) -> Checked<'a, (Expression, OperandType)> {
        let selector = Selector::parse(name, self.unit).map_err(|cause| TypeFault(cause, name))?;
        if selector.cost() == Cost::Place {
            return Err(TypeFault(BadCondition::OnlyColumn { name: name.to_owned() }, name));
        }
        let kind = match (&selector, selector.column().kind) {
            (Selector::Tag(_), _) => OperandType::Tag,
            (_, Type::Integer | Type::Real) => OperandType::Number,
            (_, Type::Boolean) => OperandType::Truth,
            _ => OperandType::Text,
        };
        Ok((Expression::Name(selector), kind))
    }
}
