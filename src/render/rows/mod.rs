//! Tables of typed cells. Workers fill rows in their final format; one writer puts them in order.

mod csv;
mod json;
mod layout;
#[cfg(feature = "parquet")]
mod parquet;
mod stencil;
mod table;
mod writer;

pub use layout::{Format, Layout, Rows};
pub use stencil::{Slot, Stencil};
pub use table::{Table, text as cell_text};
pub use writer::RowWriter;
