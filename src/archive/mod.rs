//! What an archive holds twice: copies of one game, and spellings of one name.

pub mod duplicates;
pub mod similar;
pub mod spellings;
