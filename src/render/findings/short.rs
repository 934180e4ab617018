//! One line for a finding, as compilers write it and editors read it.

use super::look::{Appearance, place};
use crate::output::printable;
use crate::run::Report;

pub fn render(file: &str, report: &Report, look: Appearance) -> String {
    let (code, severity) = (report.finding.code, report.finding.code.severity());
    let style = look.style(severity);
    format!(
        "{}: {style}{severity}[{code}]{style:#}: {}\n",
        printable(&place(file, report)),
        printable(&look.one_line(report))
    )
}
