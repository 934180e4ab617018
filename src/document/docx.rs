//! The text of a DOCX as Word shows it once all tracked changes are accepted. A paragraph counts as a line.

use std::io::Result;

use quick_xml::events::{BytesStart, Event};

use super::DocumentText;
use super::numbering::{ListPlace, Numbering};
use super::xml::{self, attribute, damaged};
use crate::model::message::OverLimit;

/// Word itself puts no text box into another.
const MAX_BOX_DEPTH: usize = 8;

#[derive(Default)]
struct DocxState {
    page: DocumentText,
    line: u64,
    is_in_text: bool,
    is_in_run: bool,
    is_in_cell: bool,
    /// Whether the run is hidden, struck out or a footnote mark.
    is_unseen: bool,
    /// Whether the paragraph's end is deleted, so that the next paragraph continues it.
    runs_on: bool,
    numbering: Numbering,
    place: ListPlace,
    /// The paragraph's number, which goes in front of its first text.
    label: Option<String>,
}

pub fn read(name: &str, xml: &str, numbering: Numbering) -> Result<DocumentText> {
    let mut reading =
        DocxState { page: DocumentText::named(name), line: 1, numbering, ..DocxState::default() };
    reading.read(xml, 0)?;
    Ok(reading.page)
}

impl DocxState {
    fn read(&mut self, text: &str, depth: usize) -> Result<()> {
        let (mut reader, mut boxes) = (xml::reader(text), Vec::new());
        // How much had been read where the choice between two forms of one thing began.
        let mut before_choice = (0, 0);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Eof => return Ok(()),
                Event::Start(tag) => {
                    let (read, mut skip) = ((self.page.text.len(), boxes.len()), || {
                        reader.read_to_end(tag.name()).map_err(damaged)
                    });
                    match tag.local_name().as_ref() {
                        b"AlternateContent" => before_choice = read,
                        b"Fallback" if read != before_choice => _ = skip()?,
                        // An empty one marks the end of a paragraph.
                        b"del" | b"moveFrom" => {
                            self.runs_on |= skip()?.is_empty() && !self.is_in_cell
                        }
                        b"rPrChange" | b"pPrChange" => _ = skip()?,
                        b"txbxContent" if depth == MAX_BOX_DEPTH => {
                            return Err(OverLimit::TextBoxes { most: MAX_BOX_DEPTH }.into());
                        }
                        b"txbxContent" => boxes.push(skip()?),
                        _ => self.start(&tag),
                    }
                }
                Event::End(tag) => {
                    self.end(tag.local_name().as_ref());
                    // A box is anchored anywhere in a paragraph, and would cut it in two.
                    if tag.local_name().as_ref() == b"p" {
                        for span in boxes.drain(..) {
                            self.read(
                                text.get(span.start as usize..span.end as usize).unwrap_or(""),
                                depth + 1,
                            )?;
                        }
                    }
                }
                event => self.push(&xml::text(&event)),
            }
        }
    }

    fn push(&mut self, text: &str) {
        if self.is_in_text && !self.is_unseen {
            let label = self.label.take().map(|label| label + " ");
            self.page.push(&(label.unwrap_or_default() + text), self.line);
        }
    }

    fn start(&mut self, tag: &BytesStart<'_>) {
        let value = || attribute(tag, "val").unwrap_or_default().to_lowercase();
        let is_on = || !["0", "false", "off"].contains(&&*value());
        self.place.take(tag.local_name().as_ref(), attribute(tag, "val"));
        let page = &mut self.page;
        match tag.local_name().as_ref() {
            b"r" => (self.is_in_run, self.is_unseen, page.is_bold) = (true, false, false),
            b"b" => page.is_bold = is_on(),
            b"rStyle" => page.is_bold |= value() == "strong",
            b"pStyle" => page.is_title = value().starts_with("heading") || value() == "title",
            b"vertAlign" => self.is_unseen |= value() == "superscript",
            b"vanish" | b"strike" | b"dstrike" => self.is_unseen |= is_on(),
            b"t" => self.is_in_text = true,
            b"tc" => self.is_in_cell = true,
            _ if self.is_unseen || !self.is_in_run => {}
            b"tab" => page.end_cell(),
            b"br" | b"cr" => page.break_line(),
            b"noBreakHyphen" => page.push("-", self.line),
            _ => {}
        }
    }

    fn end(&mut self, name: &[u8]) {
        match name {
            b"t" => self.is_in_text = false,
            b"r" => self.is_in_run = false,
            b"pPr" => {
                let place = std::mem::take(&mut self.place);
                self.label = (!self.runs_on).then(|| self.numbering.label(&place)).flatten();
            }
            b"tc" => self.is_in_cell = false,
            b"tr" => self.page.end_line(),
            b"tbl" => self.page.end_paragraph(),
            b"p" => {
                (self.page.is_title, self.line, self.label) = (false, self.line + 1, None);
                match (std::mem::take(&mut self.runs_on), self.is_in_cell) {
                    (_, true) => self.page.end_cell(),
                    (true, false) => {}
                    (false, false) => self.page.end_paragraph(),
                }
            }
            _ => {}
        }
    }
}
