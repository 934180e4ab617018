//! Markdown, with the HTML and the front matter that it may hold.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::html::Html;
use super::{LineCounter, Page};

pub fn read(text: &str, page: &mut Page) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut lines, mut html) = (LineCounter { text, at: 0, line: 1 }, Html::default());
    let (mut is_in_front_matter, mut is_in_image, mut is_item_new) = (false, false, false);
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        let (line, source) = (lines.line_at(range.start), &text[range]);
        let follows_number = std::mem::take(&mut is_item_new);
        match event {
            Event::Text(matter) if is_in_front_matter => title(&matter, line, page),
            Event::Text(words) | Event::Code(words) if !is_in_image => page.push(&words, line),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => html.read(source, line, page),
            Event::SoftBreak | Event::HardBreak => page.break_line(),
            // A game looks like an ordered list, whose numbers the parser does not keep.
            Event::Start(Tag::Item) => {
                page.end_line();
                let number = source.split_whitespace().next().filter(|mark| mark.len() > 1);
                number.iter().for_each(|number| page.push(&format!("{number} "), line));
                is_item_new = true;
            }
            Event::Start(Tag::MetadataBlock(_)) => is_in_front_matter = true,
            Event::End(TagEnd::MetadataBlock(_)) => is_in_front_matter = false,
            Event::Start(Tag::Image { .. }) => is_in_image = true,
            Event::End(TagEnd::Image) => is_in_image = false,
            Event::Start(Tag::Strong) => page.is_bold = true,
            Event::End(TagEnd::Strong) => page.is_bold = false,
            Event::End(TagEnd::TableCell) => page.end_cell(),
            Event::End(TagEnd::TableRow | TagEnd::TableHead) => page.end_line(),
            Event::Start(Tag::Heading { .. }) | Event::End(TagEnd::Heading(_)) => {
                page.is_title = matches!(event, Event::Start(_));
                page.end_paragraph();
            }
            Event::Start(Tag::Paragraph) if follows_number => {}
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_) | Tag::Table(_) | Tag::List(_))
            | Event::End(
                TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::Table | TagEnd::HtmlBlock,
            ) => page.end_paragraph(),
            _ => {}
        }
    }
}

fn title(front_matter: &str, line: u64, page: &mut Page) {
    if let Some(title) = front_matter.lines().find_map(|entry| entry.strip_prefix("title:")) {
        page.is_title = true;
        page.push(title.trim().trim_matches(['"', '\'']), line);
        page.is_title = false;
        page.end_paragraph();
    }
}
