//! Departures that both standards know.

use crate::model::message::Departure;
use crate::model::{Game, Span, Token, excerpt};

pub type Departures = Option<(Span, Departure)>;

pub fn should_be(game: Game<'_>, span: Span, standard: &str) -> Departures {
    let written = game.slice(span);
    (written != standard).then(|| {
        (span, Departure::ShouldBe { written: excerpt(written), standard: standard.to_owned() })
    })
}

pub fn out_of_place(game: Game<'_>, token: &Token) -> Departures {
    Some((token.span, Departure::OutOfPlace { written: excerpt(game.slice(token.span)) }))
}

pub fn number_form(game: Game<'_>, span: Span, value: u32, ellipsis: bool) -> Departures {
    should_be(game, span, &format!("{value}{}", if ellipsis { "..." } else { "." }))
}
