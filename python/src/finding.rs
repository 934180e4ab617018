use pyo3::prelude::*;
use scoresheet::{Code, Severity};

use crate::error::named;

/// Something that is wrong with a record, or worth knowing about it.
#[pyclass(frozen, eq, from_py_object, module = "scoresheet")]
#[derive(Clone, PartialEq)]
pub struct Finding {
    code: Code,
    /// Its line in the file, from 1.
    #[pyo3(get)]
    line: u64,
    /// In characters, from 1.
    #[pyo3(get)]
    column: u64,
    /// The offending move, from 1.
    #[pyo3(get)]
    ply: Option<u32>,
    /// For people. Its wording may change.
    #[pyo3(get)]
    message: String,
}

impl From<&scoresheet::Finding> for Finding {
    fn from(
        &scoresheet::Finding { code, line, column, ply, ref message, .. }: &scoresheet::Finding,
    ) -> Self {
        Self { code, line, column, ply, message: message.clone() }
    }
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

#[pymethods]
impl Finding {
    #[new]
    fn new(
        code: &str,
        line: u64,
        column: u64,
        ply: Option<u32>,
        message: String,
    ) -> PyResult<Self> {
        Ok(Self { code: named(code)?, line, column, ply, message })
    }

    /// Its kind, such as "illegal-move".
    #[getter]
    fn code(&self) -> &str {
        self.code.name()
    }

    /// "error" or "warning".
    #[getter]
    fn severity(&self) -> String {
        self.code.severity().to_string()
    }

    fn __getnewargs__(&self) -> (&str, u64, u64, Option<u32>, &str) {
        (self.code(), self.line, self.column, self.ply, &self.message)
    }

    pub fn __repr__(&self) -> String {
        format!(
            "{}:{}: {}[{}]: {}",
            self.line,
            self.column,
            self.severity(),
            self.code,
            self.message
        )
    }
}
