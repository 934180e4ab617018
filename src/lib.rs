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
//!
//! | To | Use |
//! | --- | --- |
//! | Read games | [`Games`], or iterate over an [`Input`] to use all cores |
//! | Ask about a game | [`Game::field`], [`Condition::holds`] and [`Game::root`] |
//! | Add fields of one's own, a player's side or a repertoire | [`Definitions`] |
//! | Build, change and write a game | [`Tree`] and [`Convert::write`] |
//! | Play moves | [`Position`] |
//! | Do what a command does | [`Validate`], [`Replay`], [`Convert`], [`Fix`], [`Format`], [`Analyse`], [`Filter`], [`Dedupe`], [`Sort`], [`Names`], [`OpeningTree`], [`Stats`], [`Standings`], [`Show`], [`Export`] or [`Extract`], from an [`Input`] to an [`Output`] |
//! | Take a command's rows as values | [`Output::batches`] |
//! | Tell errors apart | [`Failure`] |
//!
//! The default features are `cli`, `parquet`, `openings` and `chasolver`. Without `chasolver`, only a lack of
//! material proves that a side cannot mate, so `unwinnable-timeout` is never found.

mod api;
mod archive;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod document;
mod engine;
mod extract;
mod field;
mod input;
mod mend;
mod model;
mod ops;
mod output;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod properties;
mod read;
mod render;
mod replay;
mod rules;
mod run;
mod select;
mod stats;
mod store;
mod tree;
mod write;

pub use api::{
    Condition, ConditionError, Definitions, Encoding, Error, Finding, Game, GameNode, Games, Line,
    Node, Options, Piece, Player, Position, PositionError, Role, Side, Suggestion, Tree,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run as run_command_line, run_with as run_command};
pub use document::Markup;
pub use engine::SearchLimit;
pub use field::{Batch, Field, Unit, Value};
pub use input::OutputEncoding;
pub use model::{
    Code, Ending, Failure, FailureKind, Language, Locale, Omission, Outcome, Remedy, Severity,
    Tally, Termination, UnknownName,
};
pub use ops::{
    Analyse, Convert, Dedupe, Event, Expectation, Export, ExportFormat, Extract, Filter, Fix,
    Format, Input, Names, OpeningTree, Output, ParallelGames, Replay, ReplayFormat, Show,
    ShowFormat, Sort, Split, Standings, Stats, Status, Summary, TableFormat, TreeFormat, Validate,
};
pub use output::{abandon_outputs, printable};
pub use read::split::Shard;
pub use render::findings::FindingFormat;
pub use render::standings::StandingsFormat;
pub use render::stats::StatsFormat;
pub use rules::Variant;
pub use rules::chess::Lettering;
pub use stats::standings::{Sprt, Tiebreak, TiebreakRules, TournamentSystem};
pub use write::{Glyphs, ResultStyle, Squares, Strip};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
