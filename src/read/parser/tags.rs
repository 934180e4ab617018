//! The tag section, and where a tag starts the next record.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Parser;
use crate::model::message::{Problem, TagFlaw};
use crate::model::{Kind, Span, Tag};
use crate::read::boundary::{has_blank_line, starts_game, tag_name};
use crate::read::{header, space, tag, title, word};

impl Parser<'_> {
    /// The usual tag section: well-formed tags with distinct names, each on its own line.
    #[inline(never)]
    pub(super) fn plain_tags(&mut self) {
        if !self.parsed.tokens.is_empty() || self.unclosed_tag.is_some() {
            return;
        }
        let (bytes, parsed, mut at) = (self.text.as_bytes(), &mut *self.parsed, self.at);
        loop {
            let start = match bytes[at..] {
                [b'\n', b'[', ..] => at + 1,
                [b'\r', b'\n', b'[', ..] => at + 2,
                [b'[', ..] => at,
                _ => break,
            };
            let Some((tag, name)) = tag::plain(bytes, start) else { break };
            if self.names.note(name) && self.names.earlier(bytes, parsed, tag).is_some() {
                break;
            }
            parsed.add_tag(name, tag);
            at = start + (tag.span.end - tag.span.start) as usize;
        }
        self.at = at;
    }

    pub(super) fn bracket(&mut self) -> ControlFlow<()> {
        // `[Diagram 3]` among the moves is a remark, but opens a game where one has ended.
        let is_tag =
            |flaw| flaw != Some(TagFlaw::Unquoted) || !self.in_movetext || self.opens_tag_section();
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
        let is_lone_bracket = scrap.is_empty() && self.parsed.tags.is_empty();
        if is_scrap && !is_lone_bracket && !self.text[end..].starts_with(['{', '}']) {
            self.unclosed_tag = Some(Span::new(self.at, end));
        }
        self.push(Kind::Stray, end);
    }

    pub(super) fn tag(&mut self, tag: Tag, flaw: Option<TagFlaw>) -> ControlFlow<()> {
        let earlier = self.names.earlier(self.text.as_bytes(), self.parsed, tag);
        if self.tag_starts_next_game(tag, earlier.is_some()) {
            return Break(());
        }
        if let Some(earlier) = earlier {
            header::report_repeat(self.text, earlier, tag, self.findings);
        }
        if let Some(flaw) = flaw {
            header::report_flaw(self.text, tag, flaw, self.findings);
        }
        self.unclosed_tag = (flaw == Some(TagFlaw::Unclosed)).then_some(tag.span);
        let name = self.text[tag.name.range()].as_bytes();
        self.names.note(name);
        self.parsed.add_tag(name, tag);
        self.at = tag.span.end as usize;
        Continue(())
    }

    /// Where a remark ends that stands between two tags, or behind one on its line.
    pub(super) fn remark_end(&self) -> Option<usize> {
        let end = title::end(self.text, self.at)?;
        let next = space::skip(self.text, end);
        let bytes = self.text.as_bytes();
        // Behind any text, a repeated name starts the next game.
        let ends_game = |(tag, _)| self.names.earlier(bytes, self.parsed, tag).is_some();
        let is_before_tag = tag_name(&bytes[next..]).is_some()
            && !tag::parse(self.text, next).is_some_and(ends_game)
            && !has_blank_line(&bytes[end..next])
            && !space::line_head(self.text, next).is_some_and(|head| starts_game(bytes, head));
        let is_figure = || matches!(word::read(&self.text[self.at..], None).0, Kind::Number { .. });
        let has_blank_before = has_blank_line(self.gap().as_bytes());
        (is_before_tag && !has_blank_before || !space::has_line_break(self.gap()) && is_figure())
            .then_some(end)
    }

    /// A record that ends in half a tag has lost its moves.
    pub(super) fn check_last_tag(&mut self) {
        let is_last = |span: &Span| {
            self.parsed
                .tokens
                .iter()
                .all(|token| token.span.end <= span.end || token.kind == Kind::Escape)
                && self.parsed.tags.last().is_none_or(|tag| tag.span.end <= span.end)
        };
        let Some(span) = self.unclosed_tag.filter(is_last) else {
            return;
        };
        self.findings.list.retain(|finding| finding.span != span);
        self.findings.add(span, Problem::CutOffInTag);
        self.parsed.is_cut_short = true;
    }

    fn opens_tag_section(&self) -> bool {
        self.text[self.at..].starts_with("[Event ")
            && space::line_head(self.text, self.at).is_some()
    }
}
