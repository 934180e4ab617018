//! Tables of typed cells. Workers fill rows in their final format; one writer puts them in order.

mod csv;
mod json;
mod layout;
#[cfg(feature = "parquet")]
mod parquet;
mod table;
mod template;
mod writer;

pub use layout::{RowFormat, RowLayout, Rows};
pub use table::{TextTable, text as cell_text};
pub use template::{RowTemplate, Slot};
pub use writer::RowWriter;
