//! Reads chess PGN and draughts PDN as people write them, replays the games by the rules, and
//! says what is wrong and how each game ended.
//!
//! ```
//! use scoresheet::{Code, Ending, Games, Options};
//!
//! let text = "1. f3 e5 2. g4 Фh4# 0-1\n\n1. e4 e5 2. Крe3 *\n";
//! let games = Games::from_reader(text.as_bytes(), &Options::default());
//! let games = games.collect::<Result<Vec<_>, _>>()?;
//!
//! assert_eq!(games[0].moves, ["f3", "e5", "g4", "Qh4#"]);
//! assert_eq!(games[0].ending, Some(Ending::Checkmate));
//!
//! let finding = &games[1].findings[0];
//! assert_eq!((finding.code, finding.line, finding.column), (Code::IllegalMove, 3, 13));
//! # Ok::<(), scoresheet::Error>(())
//! ```

mod api;
mod check;
mod chess;
mod cli;
mod draughts;
mod edit;
mod export;
mod input;
mod model;
mod output;
mod pipeline;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod properties;
mod read;
mod replay;
mod select;
mod stats;
mod write;

pub use api::{Error, Finding, Game, Games, Options, Position, PositionError};
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use model::{Code, Ending, Language, Outcome, Severity, Termination, UnknownName, Variant};
