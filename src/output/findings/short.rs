//! One line for a finding, as compilers write it and editors read it.

use super::{one_line, place, severity_style};
use crate::output::text::printable;
use crate::pipeline::Report;

pub fn render(file: &str, report: &Report, has_colour: bool) -> String {
    let (code, severity) = (report.finding.code, report.finding.code.severity());
    let style = severity_style(severity, has_colour);
    format!(
        "{}: {style}{severity}[{code}]{style:#}: {}\n",
        printable(&place(file, report)),
        printable(&one_line(report))
    )
}
