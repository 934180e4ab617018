//! A finding with its source line, its hints, its suggestions and its board.

use annotate_snippets::renderer::DEFAULT_LINE_NUM_STYLE;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;

use super::look::{Appearance, place_at};
use crate::model::message::Remark;
use crate::model::{Severity, Words};
use crate::output::printable;
use crate::run::{Excerpt, Report, Spot};

pub fn render(file: &str, report: &Report, look: Appearance) -> String {
    let (finding, locale) = (&report.finding, look.locale);
    let level = match finding.code.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let renderer =
        if look.has_colour { Renderer::styled() } else { Renderer::plain() }.term_width(100);
    let page =
        FindingText { file, look, renderer, help: Level::HELP.with_name(Remark::Help.say(locale)) };
    let title = level.clone().with_name(look.label(finding.code.severity()));
    let title = title.primary_title(shown(&finding.problem.say(locale))).id(finding.code.name());
    let mut out = page.renderer.render(&[Group::with_title(title)]) + "\n";

    let spot = Spot { line: report.line, column: report.column, excerpt: report.excerpt.clone() };
    let mut hints: Vec<_> = finding.hints.iter().map(|hint| hint.say(locale)).collect();
    let is_open = finding.suggestions.iter().all(|suggestion| !suggestion.is_clear);
    let mut sentences = finding.suggestions.iter().zip(1..).map(|(suggestion, number)| {
        let sentence = suggestion.sentence(locale);
        match report.game.filter(|_| is_open) {
            Some(game) => format!("{sentence}: fix --accept {game}:{number}"),
            None => sentence,
        }
    });
    let mut slips = report.slips.first().cloned().unwrap_or_default();
    slips.dedup();
    match Some(slips).filter(|slips| slips.iter().any(|slip| *slip != spot)) {
        None => {
            hints.extend(sentences);
            out += &page.source(level, &spot, look.game_name(report), &hints);
        }
        // The best suggestion is about other moves, and points at them.
        Some(slips) => {
            out += &page.source(level, &spot, look.game_name(report), &hints);
            let title =
                page.help.clone().secondary_title(shown(&sentences.next().unwrap_or_default()));
            out += &(page.renderer.render(&[Group::with_title(title)]) + "\n");
            let others: Vec<_> = sentences.collect();
            for (index, slip) in slips.iter().enumerate() {
                let hints = if index + 1 == slips.len() { &others[..] } else { &[] };
                out += &page.source(Level::HELP, slip, None, hints);
            }
        }
    }
    out.push('\n');
    if let Some(diagram) = &finding.diagram {
        out.extend(diagram.lines().flat_map(|line| ["    ", line, "\n"]));
        out.push('\n');
    }
    out
}

struct FindingText<'a> {
    file: &'a str,
    look: Appearance,
    renderer: Renderer,
    help: Level<'a>,
}

impl FindingText<'_> {
    fn source(
        &self,
        level: Level<'_>,
        spot: &Spot,
        label: Option<String>,
        hints: &[String],
    ) -> String {
        let Excerpt { text, marked } = &spot.excerpt;
        let [before, inside, after] =
            [&text[..marked.start], &text[marked.clone()], &text[marked.end..]].map(printable);
        let underlined = AnnotationKind::Primary.span(before.len()..before.len() + inside.len());
        // The snippet is only a window, so it would count the column wrongly; the place is given apart.
        let snippet = Snippet::source([before, inside, after].concat())
            .line_numbering(spot.line.is_some())
            .line_start(spot.line.unwrap_or(1) as usize)
            .annotation(underlined.label(label.as_deref().map(shown)));
        let hints = hints.iter().map(|hint| self.help.clone().message(shown(hint)));
        let source =
            self.renderer.render(&[Group::with_level(level).element(snippet).elements(hints)]);
        let gutter = " ".repeat(spot.line.map_or(0, |line| line.to_string().len()));
        let style = if self.look.has_colour { DEFAULT_LINE_NUM_STYLE } else { Style::new() };
        let place = shown(&place_at(self.file, spot.line, spot.column));
        format!("{gutter}{style}--> {style:#}{place}\n{source}\n")
    }
}

fn shown(words: &str) -> String {
    printable(words).into_owned()
}
