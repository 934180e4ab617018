//! HTML as a stream of tags. No tree is built, so any depth and any sloppiness will do.

use std::collections::HashMap;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::{LineCounter, Page};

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
const HIDDEN: [&[u8]; 6] = [b"sup", b"style", b"script", b"svg", b"select", b"template"];

#[derive(Default)]
pub struct Html {
    /// How many elements of each name are open.
    open: HashMap<Vec<u8>, usize>,
    /// The open elements that make text bold, by their name and their count at the time.
    bold: Vec<(Vec<u8>, usize)>,
    /// The number that the next item of each open list gets, if it is an ordered one.
    lists: Vec<Option<u32>>,
    tag: Vec<u8>,
    attribute: Vec<u8>,
    attributes: HashMap<Vec<u8>, String>,
    hidden: usize,
    verbatim: usize,
    is_in_cell: bool,
}

impl Html {
    /// Reads a document, or one more piece of it.
    pub fn read(&mut self, text: &str, line: u64, page: &mut Page) {
        let mut lines = LineCounter { text, at: 0, line };
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
            self.take(event, lines.line_at(span.start), page);
            None::<std::convert::Infallible>
        });
        emitter.naively_switch_states(!text.starts_with("<?xml"));
        let Ok(()) = Tokenizer::new_with_emitter(text, emitter).finish();
    }

    fn take(&mut self, event: CallbackEvent<'_>, line: u64, page: &mut Page) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = name.to_vec();
                self.attributes.clear();
            }
            CallbackEvent::AttributeName { name } => self.attribute = name.to_vec(),
            CallbackEvent::AttributeValue { value } => {
                self.attributes
                    .insert(self.attribute.clone(), String::from_utf8_lossy(value).into_owned());
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let name = std::mem::take(&mut self.tag);
                self.start(&name, line, page);
                if self_closing {
                    self.end(&name, page);
                }
            }
            CallbackEvent::EndTag { name: b"br" } => page.break_line(),
            CallbackEvent::EndTag { name } => self.end(name, page),
            CallbackEvent::String { value } => {
                let text = String::from_utf8_lossy(value);
                // Viewers get their games from a script element.
                let is_record = self.hidden > 0 && text.trim_start().starts_with("[Event \"");
                if is_record || self.hidden == 0 && self.verbatim > 0 {
                    page.push(&text, line);
                } else if self.hidden == 0 {
                    page.push_flowing(&text, line);
                }
            }
            _ => {}
        }
    }

    fn value(&self, name: &str) -> &str {
        self.attributes.get(name.as_bytes()).map_or("", String::as_str)
    }

    fn start(&mut self, name: &[u8], line: u64, page: &mut Page) {
        // These end where the next one starts.
        if matches!(name, b"p" | b"li" | b"td" | b"th" | b"tr") {
            self.end(name, page);
        }
        let depth = self.open.entry(name.to_vec()).or_default();
        *depth += 1;
        let (depth, style) = (*depth, self.value("style").replace(' ', "").to_ascii_lowercase());
        let has_weight = ["bold", "600", "700"]
            .iter()
            .any(|weight| style.contains(&format!("font-weight:{weight}")));
        if has_weight || matches!(name, b"b" | b"strong") {
            self.bold.push((name.to_vec(), depth));
        }
        self.part(name, true, page);
        match name {
            b"br" => page.break_line(),
            b"ol" | b"ul" => {
                self.lists.push((name == b"ol").then(|| self.value("start").parse().unwrap_or(1)))
            }
            b"li" if let Some(Some(number)) = self.lists.last_mut() => {
                page.push(&format!("{number}. "), line);
                *number = number.saturating_add(1);
            }
            // A figurine may be a picture.
            b"img" if self.value("alt").chars().count() == 1 => page.push(self.value("alt"), line),
            _ => {}
        }
    }

    fn end(&mut self, name: &[u8], page: &mut Page) {
        let Some(depth) = self.open.get_mut(name).filter(|depth| **depth > 0) else { return };
        // Tags may close in the wrong order, but hardly by more than a few.
        let recent = self.bold.len().saturating_sub(8);
        if let Some(index) =
            self.bold[recent..].iter().position(|open| (&open.0[..], open.1) == (name, *depth))
        {
            self.bold.remove(recent + index);
        }
        *depth -= 1;
        if matches!(name, b"ol" | b"ul") {
            self.lists.pop();
        }
        self.part(name, false, page);
    }

    /// What both ends of an element do to the layout.
    fn part(&mut self, name: &[u8], is_start: bool, page: &mut Page) {
        let count =
            |open: &mut usize| *open = if is_start { *open + 1 } else { open.saturating_sub(1) };
        page.is_bold = !self.bold.is_empty();
        match name {
            b"td" | b"th" => {
                self.is_in_cell = is_start;
                page.end_cell();
            }
            b"tr" | b"table" => self.is_in_cell = false,
            b"pre" | b"textarea" => count(&mut self.verbatim),
            _ if HIDDEN.contains(&name) => count(&mut self.hidden),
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
