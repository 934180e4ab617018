//! The tag section, and where a tag starts the next record.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Record;
use crate::input::boundary::{has_blank_line, tag_name};
use crate::model::{Code, Finding, Kind, Span, Tag};
use crate::read::tag::Flaw;
use crate::read::{header, space, tag, title, word};

impl Record<'_> {
    /// The usual tag section: well-formed tags with distinct names, each on its own line.
    #[inline(never)]
    pub(super) fn plain_tags(&mut self) {
        let bytes = self.text.as_bytes();
        while self.sheet.tokens.is_empty() && self.unclosed_tag.is_none() {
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
        let is_tag =
            |flaw| flaw != Some(Flaw::Unquoted) || !self.in_movetext || self.opens_tag_section();
        match tag::parse(self.text, self.at).filter(|&(_, flaw)| is_tag(flaw)) {
            Some((tag, flaw)) => self.tag(tag, flaw),
            None => {
                self.remark_in_brackets();
                Continue(())
            }
        }
    }

    fn remark_in_brackets(&mut self) {
        let rest = &self.text[self.at + 1..];
        let nearby = rest.bytes().take(80).take_while(|b| !b"[{}\n\r".contains(b));
        if let Some(close) = nearby.clone().position(|b| b == b']') {
            return self.push(Kind::Stray, self.at + close + 2);
        }
        // `[Whi`, with nothing more on its line but perhaps the next file's first tag.
        let scrap = rest[..rest.floor_char_boundary(nearby.count())].trim_end();
        let is_scrap = !self.in_movetext && scrap.bytes().all(|b| b.is_ascii_alphanumeric());
        let end = self.at + 1 + if is_scrap { scrap.len() } else { 0 };
        let is_lone_bracket = scrap.is_empty() && self.sheet.tags.is_empty();
        if is_scrap && !is_lone_bracket && !self.text[end..].starts_with(['{', '}']) {
            self.unclosed_tag = Some(Span::new(self.at, end));
        }
        self.push(Kind::Stray, end);
    }

    pub(super) fn tag(&mut self, tag: Tag, flaw: Option<Flaw>) -> ControlFlow<()> {
        let follows_title = self.sheet.tags.is_empty() && !self.is_empty();
        if self.in_movetext || follows_title || self.is_at_cut() {
            return Break(());
        }
        let earlier = self.names.earlier(self.text.as_bytes(), self.sheet, tag);
        let is_another_files = || {
            self.gap().is_empty() && &self.text[tag.name.range()] == "Event"
                || has_blank_line(self.gap().as_bytes())
        };
        if self.unclosed_tag.is_some() && (earlier.is_some() || is_another_files()) {
            return Break(());
        }
        if let Some(earlier) = earlier {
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
        self.unclosed_tag = (flaw == Some(Flaw::Unclosed)).then_some(tag.span);
        self.names.add(self.text.as_bytes(), self.sheet, tag);
        self.at = tag.span.end as usize;
        Continue(())
    }

    /// Where a remark ends that stands between two tags, or behind one on its line.
    pub(super) fn remark_end(&self) -> Option<usize> {
        let end = title::end(self.text, self.at)?;
        let next = space::skip(self.text, end);
        let bytes = self.text.as_bytes();
        let is_before_tag =
            tag_name(&bytes[next..]).is_some() && !has_blank_line(&bytes[end..next]);
        let is_figure = || matches!(word::read(&self.text[self.at..], None).0, Kind::Number { .. });
        let has_blank_before = has_blank_line(self.gap().as_bytes());
        (is_before_tag && !has_blank_before || !space::has_line_break(self.gap()) && is_figure())
            .then_some(end)
    }

    /// A record that ends in half a tag has lost its moves.
    pub(super) fn check_last_tag(&mut self) {
        let Some(span) = self.unclosed_tag.filter(|span| span.end == self.sheet.last_span().end)
        else {
            return;
        };
        self.findings.list.retain(|finding| finding.span != span);
        self.findings.push(Finding::new(Code::Syntax, span, "the game is cut off inside a tag"));
        self.sheet.is_cut_short = true;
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
