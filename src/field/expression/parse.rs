//! Reads an expression and checks its types.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value};
use nom::sequence::terminated;
use nom::{Offset, Parser};
use unicode_width::UnicodeWidthStr;

use super::Expression;
use crate::field::{Cost, Selector, Type, Unit};
use crate::read::date;

const MAX_DEPTH: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sort {
    Number,
    Text,
    Truth,
    /// Text, or a number where one is wanted.
    Tag,
}

struct Typed<'a> {
    expression: Expression,
    sort: Sort,
    source: &'a str,
}

/// What is wrong, and with which part of the text.
struct Fault<'a>(String, &'a str);

type Read<'a, T> = Result<T, Fault<'a>>;

struct Grammar<'a> {
    rest: &'a str,
    unit: Unit,
    depth: usize,
}

impl Expression {
    /// The error shows the text, with carets under the mistake.
    pub fn parse(text: &str, unit: Unit) -> Result<Self, String> {
        let text = &text.replace(|c: char| c.is_control(), " ");
        Grammar { rest: text, unit, depth: 0 }.whole().map_err(|Fault(cause, place)| {
            let (indent, carets) =
                (" ".repeat(text[..text.offset(place)].width()), "^".repeat(place.width().max(1)));
            format!("{cause}\n  {text}\n  {indent}{carets}")
        })
    }
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | ':')
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    terminated(tag_no_case(word), not(satisfy(is_name_part)))
}

impl<'a> Grammar<'a> {
    fn take<T>(&mut self, mut parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        self.rest = self.rest.trim_start();
        let (rest, found) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(found)
    }

    fn fault(&self, cause: &str) -> Fault<'a> {
        let rest = self.rest.trim_start();
        Fault(cause.to_owned(), rest.split(' ').next().unwrap_or(rest))
    }

    /// What has been read from `start` on.
    fn typed(&self, start: &'a str, expression: Expression, sort: Sort) -> Typed<'a> {
        Typed { expression, sort, source: start[..start.offset(self.rest)].trim() }
    }

    fn whole(mut self) -> Read<'a, Expression> {
        let condition = self.any()?;
        match self.rest.trim_start().chars().next() {
            None => condition.as_condition(),
            Some('=') => Err(self.fault("to compare, write ==")),
            Some(_) => Err(self.fault("expected an operator, such as ==, and or or")),
        }
    }

    fn any(&mut self) -> Read<'a, Typed<'a>> {
        self.joined("or", Self::all, Expression::Any)
    }

    fn all(&mut self) -> Read<'a, Typed<'a>> {
        self.joined("and", Self::negation, Expression::All)
    }

    fn joined(
        &mut self,
        word: &'static str,
        part: fn(&mut Self) -> Read<'a, Typed<'a>>,
        join: fn(Vec<Expression>) -> Expression,
    ) -> Read<'a, Typed<'a>> {
        let (start, first, mut others) = (self.rest, part(self)?, Vec::new());
        while self.take(keyword(word)).is_some() {
            others.push(part(self)?.as_condition()?);
        }
        if others.is_empty() {
            return Ok(first);
        }
        others.insert(0, first.as_condition()?);
        Ok(self.typed(start, join(others), Sort::Truth))
    }

    fn nested(&mut self, part: fn(&mut Self) -> Read<'a, Typed<'a>>) -> Read<'a, Typed<'a>> {
        if self.depth == MAX_DEPTH {
            return Err(self.fault(&format!("this is nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        part(self).inspect(|_| self.depth -= 1)
    }

    fn negation(&mut self) -> Read<'a, Typed<'a>> {
        let start = self.rest;
        if self.take(keyword("not")).is_none() {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?.as_condition()?;
        Ok(self.typed(start, Expression::Not(inner.into()), Sort::Truth))
    }

    fn comparison(&mut self) -> Read<'a, Typed<'a>> {
        const EQUAL: [bool; 3] = [false, true, false];
        let (start, left) = (self.rest, self.sum()?);
        let signs = alt((
            value(EQUAL, tag("==")),
            value([true, false, true], tag("!=")),
            value([true, true, false], tag("<=")),
            value([false, true, true], tag(">=")),
            value([true, false, false], tag("<")),
            value([false, false, true], tag(">")),
        ));
        let expression = if let Some(orders) = self.take(signs) {
            let right = self.sum()?;
            left.compared(right, orders, &start[..start.offset(self.rest)])?
        } else if self.take(char('~')).is_some() {
            let Typed { expression: Expression::Text(pattern), source, .. } = self.atom()? else {
                return Err(Fault(
                    "~ needs a regular expression in quotes".to_owned(),
                    left.source,
                ));
            };
            let cause = |error: regex::Error| {
                error.to_string().lines().last().unwrap_or_default().replace("error: ", "")
            };
            Expression::Matches(
                left.as_text()?.into(),
                pattern.parse().map_err(|error| Fault(cause(error), source))?,
            )
        } else if self.take(keyword("in")).is_none() {
            return Ok(left);
        } else if let Some(opener) = self.take(one_of("([")) {
            let mut choices = Vec::new();
            while choices.is_empty() || self.take(char(',')).is_some() {
                let choice = self.nested(Self::sum)?;
                let place = choice.source;
                choices.push(left.compared(choice, EQUAL, place)?);
            }
            self.close(if opener == '(' { ')' } else { ']' })?;
            Expression::Any(choices)
        } else {
            Expression::Contains([self.sum()?.as_text()?, left.as_text()?].into())
        };
        Ok(self.typed(start, expression, Sort::Truth))
    }

    fn close(&mut self, closer: char) -> Read<'a, ()> {
        self.take(char(closer)).map(drop).ok_or_else(|| self.fault(&format!("expected {closer}")))
    }

    fn sum(&mut self) -> Read<'a, Typed<'a>> {
        self.arithmetic("+-", |grammar| grammar.arithmetic("*/%", Self::atom))
    }

    fn arithmetic(
        &mut self,
        signs: &'static str,
        part: fn(&mut Self) -> Read<'a, Typed<'a>>,
    ) -> Read<'a, Typed<'a>> {
        let (start, first, mut rest) = (self.rest, part(self)?, Vec::new());
        while let Some(sign) = self.take(one_of(signs)) {
            rest.push((sign, part(self)?.as_number()?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.typed(start, Expression::Arithmetic(first.as_number()?.into(), rest), Sort::Number))
    }

    fn atom(&mut self) -> Read<'a, Typed<'a>> {
        let start = self.rest.trim_start();
        let (expression, sort) = if self.take(char('(')).is_some() {
            let inner = self.nested(Self::any)?;
            self.close(')')?;
            (inner.expression, inner.sort)
        } else if self.take(char('-')).is_some() {
            let negated = vec![('-', self.nested(Self::atom)?.as_number()?)];
            (Expression::Arithmetic(Expression::Number(0.0).into(), negated), Sort::Number)
        } else if let Some(digits) = self.take(recognize((digit1, opt((char('.'), digit1))))) {
            (Expression::Number(digits.parse().unwrap_or(f64::NAN)), Sort::Number)
        } else if let Some(quote) = self.take(one_of("'\"")) {
            (
                Expression::Text(
                    self.quoted(quote)
                        .ok_or(Fault("this quote is never closed".to_owned(), start))?,
                ),
                Sort::Text,
            )
        } else if let Some(truth) =
            self.take(alt((value(true, keyword("true")), value(false, keyword("false")))))
        {
            (Expression::Truth(truth), Sort::Truth)
        } else {
            let name =
                self.take(recognize((satisfy(char::is_alphabetic), take_while(is_name_part))));
            self.name(name.ok_or_else(|| {
                self.fault("expected a value: a field, a tag, a number or text in quotes")
            })?)?
        };
        Ok(self.typed(start, expression, sort))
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

    fn name(&self, name: &'a str) -> Read<'a, (Expression, Sort)> {
        let selector = Selector::parse(name, self.unit).map_err(|cause| Fault(cause, name))?;
        if selector.cost() == Cost::Place {
            return Err(Fault(
                format!("{name} can only be a column; filter --games selects by number"),
                name,
            ));
        }
        let sort = match (&selector, selector.column().kind) {
            (Selector::Tag(_), _) => Sort::Tag,
            (_, Type::Integer | Type::Real) => Sort::Number,
            (_, Type::Boolean) => Sort::Truth,
            _ => Sort::Text,
        };
        Ok((Expression::Name(selector), sort))
    }
}

impl<'a> Typed<'a> {
    /// A name alone asks whether it has a value.
    fn as_condition(&self) -> Read<'a, Expression> {
        let is_one = self.sort == Sort::Truth || matches!(self.expression, Expression::Name(_));
        is_one.then(|| self.expression.clone()).ok_or_else(|| {
            Fault("this is no condition; compare it with something".to_owned(), self.source)
        })
    }

    fn as_number(&self) -> Read<'a, Expression> {
        match self.sort {
            Sort::Number => Ok(self.expression.clone()),
            Sort::Tag => Ok(Expression::AsNumber(self.expression.clone().into())),
            _ => Err(Fault("this is no number".to_owned(), self.source)),
        }
    }

    fn as_text(&self) -> Read<'a, Expression> {
        let is_text = matches!(self.sort, Sort::Text | Sort::Tag);
        is_text
            .then(|| self.expression.clone())
            .ok_or_else(|| Fault("this is no text".to_owned(), self.source))
    }

    fn sorts_with(&self, bound: &str) -> bool {
        let is_iso = matches!(&self.expression, Expression::Name(name) if name.is_among(&["iso_date", "timestamp", "played_at"]));
        let rest = bound.trim_start_matches(|c: char| c.is_ascii_digit());
        bound.len() - rest.len() == 4 && rest.starts_with(if is_iso { '-' } else { '.' })
    }

    /// None unless a date meets another, or one in quotes.
    fn compared_as_dates(&self, other: &Self, orders: [bool; 3]) -> Read<'a, Option<Expression>> {
        let is_date =
            |side: &Self| matches!(&side.expression, Expression::Name(name) if name.is_date());
        let is_order = orders[0] != orders[2];
        let is_comparable = match &other.expression {
            _ if is_date(other) && !is_date(self) => {
                return other.compared_as_dates(self, [orders[2], orders[1], orders[0]]);
            }
            _ if !is_date(self) => false,
            // `== '2024.??.??'` asks for those very signs.
            Expression::Text(text) if text.contains('?') && !is_order => false,
            Expression::Text(text)
                if date::parse_strictly(text).and(date::seconds(text)).is_some() =>
            {
                true
            }
            // A bound such as `'2025-05-01T09'` or `'2024-02-31'` sorts rightly among values of its own form.
            Expression::Text(text) if self.sorts_with(text) => false,
            Expression::Text(_) if is_order => {
                let cause = "expected a real date such as '2024', '2024-03' or '2024-03-09'";
                return Err(Fault(cause.to_owned(), other.source));
            }
            _ => is_date(other),
        };
        let pair = || [self.expression.clone(), other.expression.clone()].into();
        Ok(is_comparable.then(|| Expression::CompareDates(pair(), orders)))
    }

    fn compared(&self, other: Self, orders: [bool; 3], place: &'a str) -> Read<'a, Expression> {
        for (name, literal) in [(self, &other), (&other, self)] {
            if let (Expression::Name(selector), Expression::Text(text)) =
                (&name.expression, &literal.expression)
                && let Some(values) =
                    selector.values().filter(|values| !values.contains(&text.as_str()))
            {
                return Err(Fault(
                    format!("{} is one of {}", name.source, values.join(", ")),
                    literal.source,
                ));
            }
        }
        if let Some(dates) = self.compared_as_dates(&other, orders)? {
            return Ok(dates);
        }
        let pair = match (self.sort, other.sort) {
            (Sort::Number, Sort::Number | Sort::Tag) | (Sort::Tag, Sort::Number) => {
                [self.as_number()?, other.as_number()?]
            }
            (Sort::Text | Sort::Tag, Sort::Text | Sort::Tag) | (Sort::Truth, Sort::Truth) => {
                [self.expression.clone(), other.expression]
            }
            (Sort::Truth, _) | (_, Sort::Truth) => {
                return Err(Fault(
                    "a truth can only be compared with true or false".to_owned(),
                    place.trim(),
                ));
            }
            _ => {
                return Err(Fault(
                    "this compares text with a number; text goes in quotes".to_owned(),
                    place.trim(),
                ));
            }
        };
        Ok(Expression::Compare(pair.into(), orders))
    }
}
