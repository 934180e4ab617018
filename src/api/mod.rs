//! What a program reads: games, findings, trees and positions. They own their data, so that the
//! layers below can change.

mod condition;
mod definitions;
mod game;
mod game_node;
mod games;
mod games_job;
mod kept_record;
mod options;
mod piece;
mod position;
mod repertoire_job;
mod suggestion;
mod tree;
mod tree_text;

pub use condition::{Condition, ConditionError};
pub use definitions::{Definitions, Player};
pub use game::{Error, Finding, Game};
pub use game_node::GameNode;
pub use games::Games;
pub use games_job::GamesJob;
pub use options::{Encoding, Options};
pub use piece::{Piece, Role, Side};
pub use position::{Position, PositionError};
pub use suggestion::Suggestion;
pub use tree::{Line, Node, Tree};
