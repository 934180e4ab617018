//! Paths, containers, and bytes to text.

mod archive;
mod binary;
mod charset;
#[cfg(feature = "chessbase")]
mod chessbase;
mod compression;
mod database;
pub mod detect;
mod frames;
mod json;
mod lichess;
mod lines;
mod live;
mod paths;
mod prefetch;
mod source;
mod utf16;

use std::io;

use crate::model::Failure;
use crate::model::message::BadOutput;

pub use archive::{EPUB_INDEX, OFFICE_INDEX};
pub use charset::{BYTE_ORDER_MARK, Charset, OutputEncoding};
pub use compression::Compression;
pub use lines::{Locator, count_lines, line_end, line_start};
pub use live::read_unit;
pub use paths::{InputKind, InputPath, PassedOver, content_extension, expand};
pub use source::{PREFIX_BYTES, Source, SourceOptions, Sources};

/// Names the folder, since the system's message does not.
pub fn temporary_failure(cause: io::Error) -> io::Error {
    BadOutput::Temporary {
        folder: std::env::temp_dir().display().to_string(),
        cause: (&cause).into(),
    }
    .into()
}

/// An input that could not be read to its end.
#[derive(Debug, Clone)]
pub struct InputError {
    pub name: String,
    pub cause: Failure,
}

impl InputError {
    pub fn new(name: impl ToString, cause: io::Error) -> Self {
        Self { name: name.to_string(), cause: (&cause).into() }
    }

    pub fn into_failure(self) -> Failure {
        self.cause.at(self.name)
    }
}

impl From<InputError> for io::Error {
    fn from(failure: InputError) -> Self {
        failure.into_failure().into()
    }
}
