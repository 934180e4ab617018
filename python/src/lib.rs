//! The Python module. It only translates between Python's values and the library's.

mod error;
mod feed;
mod finding;
mod game;
mod node;
mod position;
mod reader;
mod source;
mod table;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Run the command, and return its exit status.
#[pyfunction]
fn _run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| scoresheet::run_command(arguments))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::_run_command;
    #[pymodule_export]
    use super::finding::Finding;
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::node::Node;
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::reader::{Reader, parse, read};
    #[pymodule_export]
    use super::table::{Table, games, moves};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
