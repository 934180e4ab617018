//! The library's errors as Python's own exceptions.

use std::fmt::Display;
use std::io;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use scoresheet::{Error, Failure, FailureKind};

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// `OSError` where a file cannot be read at all, and `ValueError` for what it holds.
pub fn from_io(error: io::Error) -> PyErr {
    let is_of_system = Failure::from(&error).kind() == FailureKind::System;
    match error.kind() {
        kind if is_of_system
            || !matches!(kind, io::ErrorKind::Other | io::ErrorKind::InvalidInput) =>
        {
            error.into()
        }
        _ => value_error(error),
    }
}

pub fn from_library(error: Error) -> PyErr {
    match error {
        Error::Io(cause) => from_io(cause),
        other => value_error(other),
    }
}

/// The value of an option that is given by its name.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(value_error)
}

pub fn warn(py: Python<'_>, text: &str) -> PyResult<()> {
    let category = py.import("scoresheet._support")?.getattr("ReadWarning")?;
    let text =
        text.strip_prefix("warning: ").unwrap_or(text).replace("--variations", "variations=True");
    py.import("warnings")?.call_method1("warn", (text, category)).map(drop)
}
