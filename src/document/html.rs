//! HTML as a stream of tags. No tree is built, so any depth and any sloppiness will do.

use std::collections::HashMap;
use std::sync::LazyLock;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use regex::{Captures, Regex};

use super::elements::{Counter, ElementStack, OpenElement, Visibility};
use super::{DocumentText, LineCounter, scripts};

const PARAGRAPHS: [&[u8]; 15] = [
    b"p",
    b"pre",
    b"textarea",
    b"blockquote",
    b"table",
    b"ul",
    b"ol",
    b"dl",
    b"hr",
    b"section",
    b"article",
    b"figure",
    b"figcaption",
    b"caption",
    b"center",
];
const LINES: [&[u8]; 5] = [b"div", b"tr", b"li", b"dt", b"dd"];
const TITLES: [&[u8]; 7] = [b"title", b"h1", b"h2", b"h3", b"h4", b"h5", b"h6"];
/// Footnote marks, and what is no running text.
const HIDDEN: [&[u8]; 9] =
    [b"sup", b"style", b"script", b"noscript", b"iframe", b"svg", b"select", b"template", b"rt"];
const DELETED: [&[u8]; 3] = [b"del", b"s", b"strike"];
/// These have no content and no end tag.
const VOID: [&[u8]; 13] = [
    b"area", b"base", b"br", b"col", b"embed", b"hr", b"img", b"input", b"link", b"meta",
    b"source", b"track", b"wbr",
];
const ATTRIBUTES: [&str; 9] =
    ["alt", "data-pgn", "pgn", "hidden", "reversed", "start", "style", "type", "value"];

#[derive(Default)]
pub struct Html {
    open: ElementStack,
    tag: Vec<u8>,
    attribute: Option<&'static str>,
    attributes: HashMap<&'static str, String>,
    is_in_cell: bool,
    hides_title: bool,
}

/// Puts XHTML's empty elements and CDATA sections into HTML's terms. To an HTML tokenizer, `<title/>`
/// opens a title that never ends.
fn as_html(text: &str) -> std::borrow::Cow<'_, str> {
    static XML: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let raw = "title|script|style|textarea|iframe|noscript|noembed|noframes|xmp";
        Regex::new(&format!(r"(?s)<(?i:({raw}))(?:\s[^<>]*)?/>|<!\[CDATA\[(.*?)\]\]>")).ok()
    });
    let respelled = |found: &Captures<'_>| match (found.get(1), found.get(2)) {
        (Some(name), _) => format!("{}</{}>", &found[0], name.as_str()),
        // In the script of an HTML page, the section may hold the script's end.
        (_, Some(data)) if !data.as_str().contains("</script") => {
            quick_xml::escape::minimal_escape(data.as_str()).into_owned()
        }
        _ => found[0].to_owned(),
    };
    XML.as_ref().map_or(text.into(), |xml| xml.replace_all(text, respelled))
}

impl Html {
    /// For a chapter of a book, whose `title` element no reader shows.
    pub fn chapter() -> Self {
        Self { hides_title: true, ..Self::default() }
    }
    /// Reads a document, or one more piece of it.
    pub fn read(&mut self, text: &str, line: u64, page: &mut DocumentText) {
        let text = &*as_html(text);
        let mut lines = LineCounter { text, at: 0, line };
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
            self.take(event, lines.line_at(span.start), page);
            None::<std::convert::Infallible>
        });
        emitter.naively_switch_states(true);
        let Ok(()) = Tokenizer::new_with_emitter(text, emitter).finish();
    }

    /// Whether text that stands here is seen by a reader.
    pub fn is_showing(&self) -> bool {
        self.open.visibility() == Visibility::Shown
    }

    fn take(&mut self, event: CallbackEvent<'_>, line: u64, page: &mut DocumentText) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = name.to_vec();
                self.attributes.clear();
            }
            CallbackEvent::AttributeName { name } => {
                self.attribute = ATTRIBUTES.into_iter().find(|known| known.as_bytes() == name);
                self.attributes.extend(self.attribute.map(|name| (name, String::new())));
            }
            CallbackEvent::AttributeValue { value } => {
                self.attributes.extend(
                    self.attribute.map(|name| (name, String::from_utf8_lossy(value).into_owned())),
                );
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let name = std::mem::take(&mut self.tag);
                self.start(&name, line, page);
                if self_closing || VOID.contains(&&name[..]) {
                    self.end(&name, &[], page);
                }
            }
            CallbackEvent::EndTag { name: b"br" } => self.part(b"br", true, page),
            CallbackEvent::EndTag { name } => self.end(name, &[], page),
            CallbackEvent::String { value } => {
                let text = String::from_utf8_lossy(value);
                // Viewers get their games from a script or from a hidden element.
                if self.open.visibility() == Visibility::Hidden
                    && text.trim_start().starts_with("[Event \"")
                {
                    self.open.reveal();
                    page.end_paragraph();
                }
                if self.open.visibility() == Visibility::Hidden {
                    let mut lines = LineCounter { text: &text, at: 0, line };
                    for (offset, record) in scripts::records(&text) {
                        page.push_paragraph(&record, lines.line_at(offset));
                    }
                }
                match (self.is_showing(), self.open.is_verbatim()) {
                    (true, true) => page.push(&text, line),
                    (true, false) => page.push_flowing(&text, line),
                    (false, _) => {}
                }
            }
            _ => {}
        }
    }

    fn value(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", |value| value.trim())
    }

    fn start(&mut self, name: &[u8], line: u64, page: &mut DocumentText) {
        // These end where the next of their kind starts, and a paragraph where any block does.
        match name {
            b"li" => self.end(name, &[b"ol", b"ul"], page),
            b"tr" => self.end(name, &[b"table"], page),
            b"td" | b"th" => {
                [b"td", b"th"].iter().for_each(|cell| self.end(*cell, &[b"table"], page))
            }
            _ if PARAGRAPHS.contains(&name) || TITLES.contains(&name) || name == b"div" => {
                self.end(b"p", &[b"td", b"th"], page)
            }
            _ => {}
        }
        self.open.open(self.element(name));
        page.is_bold = self.open.is_bold();
        self.part(name, true, page);
        let records = ["data-pgn", "pgn"].map(|name| self.value(name));
        records
            .iter()
            .filter(|text| scripts::is_record(text))
            .for_each(|text| page.push_paragraph(text, line));
        let own_number = self.value("value").parse().ok();
        match name {
            _ if !self.is_showing() => {}
            b"li"
                if let Some(counter) = self.open.counter().filter(|counter| counter.step != 0) =>
            {
                let number = own_number.or(counter.next);
                number.iter().for_each(|number| page.push(&format!("{number}. "), line));
                counter.next = number.map(|number| number.saturating_add(counter.step));
            }
            // A figurine may be a picture.
            b"img" if self.value("alt").chars().count() == 1 => page.push(self.value("alt"), line),
            _ => {}
        }
    }

    /// The element that the last start tag opens.
    fn element(&self, name: &[u8]) -> OpenElement {
        let style = self.value("style").replace(char::is_whitespace, "").to_ascii_lowercase();
        let has = |rules: &[&str]| rules.iter().any(|rule| style.contains(rule));
        let visibility = if DELETED.contains(&name) || has(&["line-through"]) {
            Visibility::Deleted
        } else if HIDDEN.contains(&name)
            || self.hides_title && name == b"title"
            || self.attributes.contains_key("hidden")
            || has(&["display:none", "visibility:hidden"])
        {
            Visibility::Hidden
        } else {
            Visibility::Shown
        };
        let has_figures = name == b"ol"
            && matches!(self.value("type"), "" | "1")
            && !has(&["list-style:none", "list-style-type:none"]);
        let start = self.value("start").parse().ok();
        let counter = match (has_figures, self.attributes.contains_key("reversed")) {
            (true, false) => Counter { next: start.or(Some(1)), step: 1 },
            (true, true) => Counter { next: start, step: -1 },
            (false, _) => Counter { next: None, step: 0 },
        };
        OpenElement {
            name: name.to_vec(),
            is_bold: matches!(name, b"b" | b"strong")
                || has(&["font-weight:bold", "font-weight:600", "font-weight:700"]),
            is_verbatim: matches!(name, b"pre" | b"textarea"),
            visibility,
            counter: matches!(name, b"ol" | b"ul").then_some(counter),
        }
    }

    fn end(&mut self, name: &[u8], bounds: &[&[u8]], page: &mut DocumentText) {
        let closed = self.open.close(name, bounds);
        if closed.last().is_some_and(|own| own.visibility == Visibility::Shown) {
            closed.iter().for_each(|element| self.part(&element.name, false, page));
        }
        if !closed.is_empty() {
            page.is_bold = self.open.is_bold();
        }
    }

    /// What both ends of an element do to the layout.
    fn part(&mut self, name: &[u8], is_start: bool, page: &mut DocumentText) {
        match name {
            _ if !self.is_showing() => return,
            b"br" if is_start => page.break_line(),
            b"td" | b"th" => {
                self.is_in_cell = is_start;
                page.end_cell();
            }
            b"tr" | b"table" => self.is_in_cell = false,
            _ if TITLES.contains(&name) => page.is_title = is_start,
            _ => {}
        }
        // Word processors put a paragraph in each cell of a table of moves.
        let is_short_cell =
            self.is_in_cell && page.text.bytes().rev().take(40).any(|byte| byte == b'\t');
        if is_short_cell && matches!(name, b"p" | b"div") {
            page.push_flowing(" ", page.line_at(page.text.len()));
        } else if PARAGRAPHS.contains(&name) || TITLES.contains(&name) || name == b"script" {
            page.end_paragraph();
        } else if LINES.contains(&name) {
            page.end_line();
        }
    }
}
