//! The public face of the library. It owns its data, so that the layers below can change.

mod game;
mod games;
mod position;

pub use game::{Finding, Game};
pub use games::{Error, Games, Options};
pub use position::{Position, PositionError};
