//! Games to look at: a diagram, a handout, or a page to step through.

mod compose;
mod diagram;
pub mod handout;
mod page;
mod sheet;
mod view;

pub use compose::Composer;
pub use diagram::Diagram;
pub use page::Page;
pub use sheet::Sheet;
