//! Paths, containers, and bytes to text.

mod archive;
mod binary;
mod charset;
mod compression;
pub mod detect;
mod lines;
mod live;
mod paths;
mod prefetch;
mod source;
mod utf16;

pub use archive::{EPUB_INDEX, OFFICE_INDEX};
pub use charset::{BYTE_ORDER_MARK, Charset, OutputEncoding};
pub use compression::Compression;
pub use lines::{Locator, count_lines, line_end, line_start};
pub use live::read_unit;
pub use paths::{InputPath, PassedOver, Sought, content_extension, expand};
pub use source::{PREFIX_BYTES, Source, SourceOptions, Sources};

/// Names the folder, since the system's message does not.
pub fn temporary_failure(cause: impl std::fmt::Display) -> std::io::Error {
    let folder = std::env::temp_dir();
    std::io::Error::other(format!(
        "cannot use temporary files in {}: {cause}; TMPDIR names another folder",
        folder.display()
    ))
}

/// An input that could not be read to its end.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct InputError {
    pub name: String,
    pub cause: std::io::Error,
}

impl InputError {
    pub fn new(name: impl ToString, cause: std::io::Error) -> Self {
        Self { name: name.to_string(), cause }
    }
}

impl From<InputError> for std::io::Error {
    fn from(failure: InputError) -> Self {
        Self::new(failure.cause.kind(), failure.to_string())
    }
}
