//! Workflow commands, which GitHub Actions shows as annotations.

use super::Appearance;
use crate::model::Severity;
use crate::output::printable;
use crate::run::Report;

pub fn render(file: &str, report: &Report, look: Appearance) -> String {
    let code = report.finding.code;
    let level = match code.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let file =
        escape(file.strip_prefix("./").unwrap_or(file)).replace(':', "%3A").replace(',', "%2C");
    let place =
        report.line.map(|line| format!(",line={line},col={}", report.column)).unwrap_or_default();
    format!("::{level} file={file}{place},title={code}::{}\n", escape(&look.one_line(report)))
}

/// No line break is left, so a file's text cannot start a command of its own.
fn escape(text: &str) -> String {
    printable(text).replace('%', "%25")
}
