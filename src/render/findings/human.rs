//! A finding with its source line, its hints and its board.

use annotate_snippets::renderer::DEFAULT_LINE_NUM_STYLE;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;

use super::look::{Look, place};
use crate::model::message::Remark;
use crate::model::{Severity, Words};
use crate::output::printable;
use crate::run::{Excerpt, Report};

pub fn render(file: &str, report: &Report, look: Look) -> String {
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
    let label = look.game_name(report).map(|name| printable(&name).into_owned());
    let shown = |words: String| printable(&words).into_owned();
    // The snippet is only a window, so it would count the column wrongly; the place is given apart.
    let snippet = Snippet::source([before, inside, after].concat())
        .line_numbering(report.line.is_some())
        .line_start(report.line.unwrap_or(1) as usize)
        .annotation(underlined.label(label));
    let title = level
        .clone()
        .with_name(look.label(finding.code.severity()))
        .primary_title(shown(finding.problem.say(look.locale)));
    let help = Level::HELP.with_name(Remark::Help.say(look.locale));
    let hints = finding.hints.iter().map(|hint| help.clone().message(shown(hint.say(look.locale))));
    let renderer =
        if look.has_colour { Renderer::styled() } else { Renderer::plain() }.term_width(100);
    let title = renderer.render(&[Group::with_title(title.id(finding.code.name()))]);
    let source = renderer.render(&[Group::with_level(level).element(snippet).elements(hints)]);
    let gutter = " ".repeat(report.line.map_or(0, |line| line.to_string().len()));
    let style = if look.has_colour { DEFAULT_LINE_NUM_STYLE } else { Style::new() };
    let place = shown(place(file, report));
    let mut out = format!("{title}\n{gutter}{style}--> {style:#}{place}\n{source}\n\n");
    if let Some(diagram) = &finding.diagram {
        out.extend(diagram.lines().flat_map(|line| ["    ", line, "\n"]));
        out.push('\n');
    }
    out
}
