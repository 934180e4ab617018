//! The explanation of each finding code. The manual's page is the one source of the text.

use crate::model::Code;

const PAGE: &str = include_str!("../../docs/findings.md");

/// The code's section of the page, as Markdown without its heading.
pub fn text(code: Code) -> &'static str {
    let section = PAGE
        .split("\n## ")
        .find_map(|section| section.strip_prefix(code.name())?.strip_prefix('\n'));
    section.unwrap_or_default().trim()
}

/// The same for a terminal, with examples indented instead of fenced.
pub fn plain_text(code: Code) -> String {
    let parts = text(code).split("```").enumerate().map(|(index, part)| match index % 2 {
        0 => part.to_owned(),
        _ => part
            .lines()
            .skip(1)
            .map(|line| format!("    {line}").trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n"),
    });
    parts.collect()
}
