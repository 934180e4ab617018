//! What a program reads: games, findings, trees and positions. They own their data, so that the
//! layers below can change.

mod game;
mod games;
mod options;
mod position;
mod suggestion;
mod summarise;
mod tree;
mod tree_text;

pub use game::{Error, Finding, Game};
pub use games::Games;
pub use options::{Encoding, Options};
pub use position::{Position, PositionError};
pub use suggestion::Suggestion;
pub use summarise::Summarise;
pub use tree::{Line, Node, Tree};
