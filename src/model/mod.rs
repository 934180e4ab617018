//! The data that every other layer shares. It does no I/O and knows no rules.

mod code_set;
mod described;
mod failure;
mod finding;
mod game;

mod language;
pub mod message;
mod named;
mod outcome;
mod span;
mod suggestion;
mod tally;
mod token;
mod written;

pub use code_set::CodeSet;
pub use described::{Described, DescribedAction, Party};
pub use failure::{Failure, FailureKind, Remedy, ensure};
pub use finding::{Edit, Finding, Findings, Safety, excerpt};
pub use game::{Features, Game, KnownTag, ParsedGame, Tag, write_tag};

pub use language::{Language, Letter, Letters};
pub use message::{Code, Locale, Severity, Words};
pub use named::UnknownName;
pub(crate) use named::named_enum;
pub use outcome::{Ending, Outcome, Score, Termination};
pub use span::Span;
pub use suggestion::Suggestion;
pub use tally::{Caveat, Omission, Tally};
pub use token::{Kind, Token};
pub use written::{
    ANY, ChessText, Details, DraughtsText, Form, GameType, Link, Mark, SquareName, WrittenFen,
    WrittenPiece,
};

/// The longest game that is read, in bytes.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The deepest variation that is replayed.
pub const MAX_VARIATION_DEPTH: usize = 1000;
