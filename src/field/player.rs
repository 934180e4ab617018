//! A game from one player's side.

use std::borrow::Cow;

use shakmaty::Color;

use super::Type::{Integer, Text};
use super::definition::Getter::Player;
use super::person::NameQuery;
use super::{Cost, Field, OwnedCell, Subject};

pub const FIELDS: [Field; 5] = [
    Field::new(
        "colour",
        Text,
        Cost::Variant,
        "The colour that the player has",
        Player(|_, side| OwnedCell::text(Some(side.fold_wb("white", "black")))),
    )
    .one_of(|| vec!["white", "black"]),
    Field::new(
        "opponent",
        Text,
        Cost::Variant,
        "The other player's name",
        Player(|of, side| of.player(!side)),
    ),
    Field::new(
        "player_elo",
        Integer,
        Cost::Variant,
        "The player's rating",
        Player(|of, side| OwnedCell::integer(of.rating(side))),
    ),
    Field::new(
        "opponent_elo",
        Integer,
        Cost::Variant,
        "The other player's rating",
        Player(|of, side| OwnedCell::integer(of.rating(!side))),
    ),
    Field::new(
        "outcome",
        Text,
        Cost::Variant,
        "The recorded result for the player: win, draw or loss",
        Player(|of, side| {
            let result = of.judge.verdict.result;
            OwnedCell::text(
                result.map(|result| ["loss", "draw", "win"][result.half_points(side) as usize]),
            )
        }),
    )
    .one_of(|| vec!["win", "draw", "loss"]),
];

/// Whose side is taken.
#[derive(Debug, Clone)]
pub struct PlayerQuery {
    /// As the user gave them. Any will do.
    pub names: Vec<String>,
    /// From the loosest way to match to the strictest.
    queries: [Vec<NameQuery>; 2],
    opponents: Vec<NameQuery>,
    colour: Option<Color>,
}

impl PlayerQuery {
    pub fn new(
        names: &[String],
        opponents: &[String],
        colour: Option<Color>,
        has_whole_words: bool,
    ) -> Self {
        let queries = |names: &[String], is_whole| {
            names.iter().map(|name| NameQuery::new(name, is_whole)).collect()
        };
        Self {
            names: names.to_vec(),
            queries: [queries(names, has_whole_words), queries(names, true)],
            opponents: queries(opponents, has_whole_words),
            colour,
        }
    }

    /// The sides that the player may have, with the name that stands there.
    pub fn matches<'a>(
        &self,
        subject: &Subject<'a>,
    ) -> impl Iterator<Item = (Color, Cow<'a, str>)> {
        let name = |side| subject.game.player(side, subject.judge.replay.first_mover);
        let fits =
            |queries: &[NameQuery], name: &str| queries.iter().any(|query| query.matches(name));
        let meets_opponent = move |side: Color| {
            self.opponents.is_empty()
                || name(!side).is_some_and(|name| fits(&self.opponents, &name))
        };
        let sides =
            Color::ALL.into_iter().filter(|&side| self.colour.is_none_or(|colour| colour == side));
        sides
            .filter_map(move |side| Some((side, name(side)?)))
            .filter(move |(side, name)| fits(&self.queries[0], name) && meets_opponent(*side))
    }

    /// If both players match, it is the one who matches better. None if nothing tells them apart.
    pub fn side(&self, subject: &Subject<'_>) -> Option<Color> {
        let mut matches = self.matches(subject);
        let first = matches.next()?;
        let Some(second) = matches.next() else { return Some(first.0) };
        let closeness = |name: &str| {
            let is_exact = self.names.iter().any(|own| super::fold(own) == super::fold(name));
            (is_exact, self.queries[1].iter().any(|query| query.matches(name)))
        };
        let order = closeness(&first.1).cmp(&closeness(&second.1));
        order.is_ne().then_some(if order.is_gt() { first.0 } else { second.0 })
    }
}
