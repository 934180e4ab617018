//! Games to look at: a diagram, a handout, or a page to step through.

mod board_view;
mod compose;
mod diagram;
pub mod exercises;
mod game_view;
pub mod handout;
mod page;
mod site;

pub use compose::ShowJob;
pub use diagram::Diagram;
pub use game_view::GameView;
pub use page::GamePage;
pub use site::Site;
