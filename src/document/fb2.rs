//! FictionBook, the XML in which Russian libraries keep their books.

use std::io::Result;

use quick_xml::events::{BytesStart, Event};

use super::xml::{self, attribute, damaged};
use super::{DocumentText, LineCounter};

pub fn is_one(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(1024)];
    start.trim_start().starts_with('<') && start.contains("<FictionBook")
}

/// The catalogue card, pictures, footnote marks and what is struck out.
fn is_unseen(tag: &BytesStart<'_>) -> bool {
    match tag.local_name().as_ref() {
        b"description" | b"binary" | b"stylesheet" | b"sup" | b"strikethrough" => true,
        b"a" => attribute(tag, "type").is_some_and(|kind| kind == "note"),
        _ => false,
    }
}

pub fn read(text: &str, page: &mut DocumentText) -> Result<()> {
    let (mut reader, mut lines) = (xml::reader(text), LineCounter { text, at: 0, line: 1 });
    // Books that were made by hand have stray tags and bare ampersands.
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
        (false, true, true);
    loop {
        let line = lines.line_at(reader.buffer_position() as usize);
        match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) if is_unseen(&tag) => {
                _ = reader.read_to_end(tag.name()).map_err(damaged)?
            }
            Event::Start(tag) => part(tag.local_name().as_ref(), true, page),
            Event::End(tag) => part(tag.local_name().as_ref(), false, page),
            event => page.push_flowing(&xml::text(&event), line),
        }
    }
}

fn part(name: &[u8], is_start: bool, page: &mut DocumentText) {
    match name {
        b"strong" => page.is_bold = is_start,
        b"td" | b"th" => page.end_cell(),
        b"v" | b"tr" => page.end_line(),
        b"p" if page.is_title => page.end_line(),
        b"title" | b"subtitle" => {
            page.end_paragraph();
            page.is_title = is_start;
        }
        b"p" | b"stanza" | b"table" | b"section" | b"empty-line" | b"text-author" => {
            page.end_paragraph()
        }
        _ => {}
    }
}
