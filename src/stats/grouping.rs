//! What games are grouped by.

use std::borrow::Cow;

use shakmaty::Color;

use crate::model::{Game, Variant, named_enum};
use crate::read::date;
use crate::replay::Replay;

named_enum! {
    /// A way to group games.
    pub enum Key {
        Player = "player",
        Opening = "opening",
        Eco = "eco",
        Year = "year",
        Event = "event",
        Variant = "variant",
        TimeControl = "time-control",
        Rating = "rating",
    }
}

const USUAL_OPENING_PLIES: usize = 6;
const RATING_BAND: u32 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grouping {
    pub key: Key,
    /// If given, openings are named by so many plies, whatever the tag says.
    pub opening_plies: Option<usize>,
}

impl Key {
    /// Whether the groups read best in the order of their names.
    pub const fn is_scale(self) -> bool {
        matches!(self, Self::Year | Self::Rating)
    }
}

impl Grouping {
    /// The group of a game, or of the player who has `side`.
    pub(super) fn name<'a>(
        self,
        game: Game<'a>,
        replay: &Replay,
        side: Color,
    ) -> Option<Cow<'a, str>> {
        match self.key {
            Key::Player => game.player(side, replay.first_mover),
            Key::Opening => {
                game.stated("Opening").filter(|_| self.opening_plies.is_none()).or_else(|| {
                    let moves =
                        replay.main_line(game, self.opening_plies.unwrap_or(USUAL_OPENING_PLIES));
                    (!moves.is_empty()).then_some(moves.into())
                })
            }
            Key::Eco => game.stated("ECO"),
            Key::Year => date::of(game).map(|date| date.year.to_string().into()),
            Key::Event => game.stated("Event"),
            Key::Variant => replay.variant.map(Variant::name).map(Cow::from),
            Key::TimeControl => game.stated("TimeControl"),
            Key::Rating => {
                let [white, black] = Color::ALL.map(|side| game.rating(side, replay.first_mover));
                let floor = (white? + black?) / 2 / RATING_BAND * RATING_BAND;
                Some(format!("{floor}-{}", floor + RATING_BAND - 1).into())
            }
        }
    }
}
