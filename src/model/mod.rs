//! The data that every other layer shares. It does no I/O and knows no rules.

mod code;
mod finding;
mod game;
mod language;
mod named;
mod outcome;
mod rules;
mod span;
mod token;
mod variant;
mod written;

pub use code::{Code, Severity};
pub use finding::{Edit, Finding, Findings, Safety, excerpt, join_list};
pub use game::{Features, Game, KnownTag, Sheet, Tag};
pub use language::{Language, Letter, Letters};
pub use named::UnknownName;
pub(crate) use named::named_enum;
pub use outcome::{Ending, Outcome, Score, Termination, side_name};
pub use rules::{Finish, Footprint, PlainRun, Played, Resolution, Rules};
pub use span::Span;
pub use token::{Kind, Token};
pub use variant::{Variant, reduce as reduce_variant_name};
pub use written::{ANY, ChessText, DraughtsText, Form, Link, Mark, SquareName};

/// The longest game that is read, in bytes.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The deepest variation that is replayed.
pub const MAX_VARIATION_DEPTH: usize = 1000;
