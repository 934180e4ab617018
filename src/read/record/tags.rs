//! The tag section, and where a tag starts the next record.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Record;
use crate::input::boundary::has_blank_line;
use crate::model::{Kind, Tag};
use crate::read::{header, space, tag};

impl Record<'_> {
    /// The usual tag section: well-formed tags with distinct names, each on its own line.
    #[inline(never)]
    pub(super) fn plain_tags(&mut self) {
        let bytes = self.text.as_bytes();
        while self.sheet.tokens.is_empty() {
            let start = match bytes[self.at..] {
                [b'\n', b'[', ..] => self.at + 1,
                [b'\r', b'\n', b'[', ..] => self.at + 2,
                [b'[', ..] => self.at,
                _ => return,
            };
            let Some(tag) = tag::plain(bytes, start) else { return };
            if self.names.earlier(bytes, self.sheet, tag).is_some() {
                return;
            }
            self.names.add(bytes, self.sheet, tag);
            self.at = tag.span.end as usize;
        }
    }

    pub(super) fn bracket(&mut self) -> ControlFlow<()> {
        // `[Diagram 3]` among the moves is a remark, but opens a game where one has ended.
        let is_tag = |flaw| {
            flaw != Some(tag::Flaw::Unquoted) || !self.in_movetext || self.opens_tag_section()
        };
        let Some((tag, flaw)) = tag::parse(self.text, self.at).filter(|&(_, flaw)| is_tag(flaw))
        else {
            let nearby = self.text.as_bytes()[self.at + 1..].iter().take(80);
            let close = nearby.take_while(|b| !b"[{}\n\r".contains(b)).position(|&b| b == b']');
            self.push(Kind::Stray, self.at + close.map_or(1, |close| close + 2));
            return Continue(());
        };
        let follows_title = self.sheet.tags.is_empty() && !self.is_empty();
        if self.in_movetext || follows_title || self.is_at_cut() {
            return Break(());
        }
        if let Some(earlier) = self.names.earlier(self.text.as_bytes(), self.sheet, tag) {
            if has_blank_line(self.gap().as_bytes())
                || self.previous().is_some()
                || self.next_tag_repeats(tag)
            {
                return Break(());
            }
            header::report_repeat(self.text, earlier, tag, self.findings);
        }
        if let Some(flaw) = flaw {
            header::report_flaw(self.text, tag, flaw, self.findings);
        }
        self.names.add(self.text.as_bytes(), self.sheet, tag);
        self.at = tag.span.end as usize;
        Continue(())
    }

    fn opens_tag_section(&self) -> bool {
        self.text[self.at..].starts_with("[Event ")
            && space::line_head(self.text, self.at).is_some()
    }

    /// Two repeated names in a row are the next game's tags, blank line or not.
    fn next_tag_repeats(&self, tag: Tag) -> bool {
        let at = space::skip(self.text, tag.span.end as usize);
        // A batch may end at a blank line, so nothing behind one may count.
        let is_adjacent = !has_blank_line(&self.text.as_bytes()[tag.span.end as usize..at]);
        let next = (is_adjacent && self.text[at..].starts_with('['))
            .then(|| tag::parse(self.text, at))
            .flatten();
        next.is_some_and(|(next, _)| {
            self.text[next.name.range()] != self.text[tag.name.range()]
                && self.names.earlier(self.text.as_bytes(), self.sheet, next).is_some()
        })
    }
}
