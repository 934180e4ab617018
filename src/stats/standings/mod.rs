//! The tables of tournaments, and the figures of matches.

mod direct;
mod event;
mod match_elo;
mod pairs;
mod ranking;
mod ratings;
mod sprt;
mod system;
mod teams;
mod tiebreak;

pub use event::{Encounter, EventEntry, EventGames, EventName, Events, GameResult, Tournament};
pub use match_elo::MatchElo;
pub use ranking::{Method, Ranking, Standing};
pub use ratings::RatingList;
pub use sprt::{Sprt, Verdict};
pub use system::TournamentSystem;
pub use tiebreak::{Tiebreak, TiebreakRules};

/// Standard errors that hold 95% of a normal distribution.
const REACH: f64 = 1.96;
/// The Elo points by which the odds grow e times.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;
