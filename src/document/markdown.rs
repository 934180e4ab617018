//! Markdown, with the HTML and the front matter that it may hold.

use std::io::Result;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::html::Html;
use super::{DocumentText, LineCounter};
use crate::model::message::OverLimit;

/// The parser's tree can take fifty times the size of its text, so it gets no more at once.
const PIECE_BYTES: usize = 2 << 20;

pub fn read(mut text: &str, page: &mut DocumentText) -> Result<()> {
    let (mut html, mut line, mut fence) = (Html::default(), 1, None);
    while !text.is_empty() {
        let most = &text[..text.floor_char_boundary(PIECE_BYTES)];
        let end = match most.rfind("\n\n").or_else(|| most.rfind('\n')) {
            _ if most.len() == text.len() => text.len(),
            Some(end) => end + 1,
            None => {
                return Err(OverLimit::MarkdownLine { line, mebibytes: PIECE_BYTES >> 20 }.into());
            }
        };
        let (piece, rest) = text.split_at(end);
        match fence {
            Some(fence) => read_piece(&format!("{fence}\n{piece}"), line - 1, &mut html, page),
            None => read_piece(piece, line, &mut html, page),
        }
        for own in piece.lines() {
            let mark = ["```", "~~~"].into_iter().find(|mark| own.starts_with(mark));
            fence = if fence == mark { None } else { fence.or(mark) };
            line += 1;
        }
        text = rest;
    }
    Ok(())
}

/// The numbers of an ordered list. A game looks like one, and its numbers need not count by one.
#[derive(Default)]
struct ListNumbering {
    first: Option<u64>,
    items: u64,
    is_written_out: bool,
}

impl ListNumbering {
    /// The label of the item with this source: as written, unless every item has the first one's number.
    fn label(&mut self, item: &str) -> Option<String> {
        let (mark, rest) = item.trim_start().split_once(char::is_whitespace).unwrap_or((item, ""));
        let (written, first) =
            (mark.trim_end_matches(['.', ')']).parse::<u64>().ok()?, self.first?);
        self.is_written_out |= written != first || rest.trim_start().starts_with(['.', '…']);
        self.items += 1;
        Some(format!("{}. ", if self.is_written_out { written } else { first + self.items - 1 }))
    }
}

fn read_piece(text: &str, line: u64, html: &mut Html, page: &mut DocumentText) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | if line == 1 { Options::ENABLE_YAML_STYLE_METADATA_BLOCKS } else { Options::empty() };
    let (mut lines, mut lists) = (LineCounter { text, at: 0, line }, Vec::<ListNumbering>::new());
    let (mut is_in_front_matter, mut unseen, mut is_item_new) = (false, 0, false);
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        let (line, source) = (lines.line_at(range.start), &text[range]);
        let follows_number = std::mem::take(&mut is_item_new);
        match event {
            Event::Text(matter) if is_in_front_matter => title(&matter, line, page),
            Event::Text(words) | Event::Code(words) if unseen == 0 && html.is_showing() => {
                page.push(&words, line)
            }
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => html.read(source, line, page),
            Event::SoftBreak | Event::HardBreak => page.break_line(),
            Event::Start(Tag::List(first)) => {
                lists.push(ListNumbering { first, ..ListNumbering::default() });
                page.end_paragraph();
            }
            Event::End(TagEnd::List(_)) => drop(lists.pop()),
            Event::Start(Tag::Item) => {
                page.end_line();
                let label = lists.last_mut().and_then(|list| list.label(source));
                label.iter().for_each(|label| page.push(label, line));
                is_item_new = true;
            }
            Event::Start(Tag::MetadataBlock(_)) => is_in_front_matter = true,
            Event::End(TagEnd::MetadataBlock(_)) => is_in_front_matter = false,
            Event::Start(Tag::Image { .. } | Tag::Strikethrough) => unseen += 1,
            Event::End(TagEnd::Image | TagEnd::Strikethrough) => unseen -= 1,
            Event::Start(Tag::Strong) => page.is_bold = true,
            Event::End(TagEnd::Strong) => page.is_bold = false,
            Event::End(TagEnd::TableCell) => page.end_cell(),
            Event::End(TagEnd::TableRow | TagEnd::TableHead) => page.end_line(),
            Event::Start(Tag::Heading { .. }) | Event::End(TagEnd::Heading(_)) => {
                page.is_title = matches!(event, Event::Start(_));
                page.end_paragraph();
            }
            Event::Start(Tag::Paragraph) if follows_number => {}
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_) | Tag::Table(_))
            | Event::End(
                TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::Table | TagEnd::HtmlBlock,
            ) => page.end_paragraph(),
            _ => {}
        }
    }
}

fn title(front_matter: &str, line: u64, page: &mut DocumentText) {
    if let Some(title) = front_matter.lines().find_map(|entry| entry.strip_prefix("title:")) {
        page.is_title = true;
        page.push(title.trim().trim_matches(['"', '\'']), line);
        page.is_title = false;
        page.end_paragraph();
    }
}
