//! A finding with its source line, its hints and its board.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{game_name, place};
use crate::model::Severity;
use crate::output::text::printable;
use crate::pipeline::{Excerpt, Report};

pub fn render(file: &str, report: &Report, has_colour: bool) -> String {
    let finding = &report.finding;
    let level = match finding.code.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let Excerpt { text, marked } = &report.excerpt;
    let [before, inside, after] =
        [&text[..marked.start], &text[marked.clone()], &text[marked.end..]].map(printable);
    let underlined = AnnotationKind::Primary.span(before.len()..before.len() + inside.len());
    let label = game_name(report).map(|name| printable(&name).into_owned());
    // The snippet is only a window, so it would count the column wrongly; the place is given apart.
    let snippet = Snippet::source([before, inside, after].concat())
        .line_numbering(report.line.is_some())
        .line_start(report.line.unwrap_or(1) as usize)
        .annotation(underlined.label(label));
    let group =
        Group::with_title(level.primary_title(printable(&finding.message)).id(finding.code.name()))
            .element(Origin::path(printable(&place(file, report)).into_owned()))
            .element(snippet)
            .elements(finding.hints.iter().map(|hint| Level::HELP.message(printable(hint))));

    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    let rendered = renderer.term_width(100).render(&[group]);
    // The renderer takes the snippet for a second file, and announces it on a line of its own.
    let lines =
        rendered.lines().enumerate().filter(|&(index, line)| !(index == 3 && line.contains(":::")));
    let mut out: String = lines.flat_map(|(_, line)| [line, "\n"]).chain(["\n"]).collect();
    if let Some(diagram) = &finding.diagram {
        out.extend(diagram.lines().flat_map(|line| ["    ", line, "\n"]));
        out.push('\n');
    }
    out
}
