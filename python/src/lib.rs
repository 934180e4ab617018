//! The Python module. It only translates between Python's values and the library's.

mod error;
mod exit;
mod feed;
mod finding;
mod game;
mod node;
mod position;
mod reader;
mod source;
mod table;
mod words;

use std::ffi::OsString;

use pyo3::prelude::*;

// The moves of a game are made on one thread and freed on another, which glibc does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Run the command, and return its exit status.
#[pyfunction]
fn _run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| scoresheet::run_command(arguments))
}

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let wait = wrap_pyfunction!(super::exit::wait_for_calls, module)?;
        module.py().import("atexit")?.call_method1("register", (wait,)).map(drop)
    }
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
