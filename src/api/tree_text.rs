//! A tree as a record without move numbers, for the reader to check and the converter to write.

use std::time::Duration;

use super::{Error, Line, Tree};
use crate::model::{Findings, Kind, KnownTag, Score};
use crate::read::{Reader, score};
use crate::write::{Lines, write_tag};

impl Tree {
    pub(crate) fn to_record(&self) -> Result<String, Error> {
        let (mut text, score) = (String::new(), Score::from_outcome(self.result, self.first_mover));
        let mut has_result = false;
        for (name, value) in &self.tags {
            check_tag_name(name)?;
            let is_result = matches!(KnownTag::from_name(name.as_bytes()), Some(KnownTag::Result));
            let is_outdated =
                is_result && score::tag_value(value).is_some_and(|tagged| tagged != score);
            let value = if is_outdated { score.text() } else { value };
            has_result |= is_result && score::tag_value(value).is_some();
            write_tag(name, &value.replace(['\n', '\r'], " "), &mut text);
        }
        if self.tags.is_empty() || !has_result && score.is_tag_only() {
            write_tag("Result", score.text(), &mut text);
        }
        text.push('\n');
        let mut lines = Lines::new(&mut text, usize::MAX);
        write_line(&self.line, &mut lines, &mut Reader::small())?;
        lines.word().push_str(score.terminator());
        lines.end_line();
        Ok(text)
    }
}

pub(super) fn check_tag_name(name: &str) -> Result<(), Error> {
    match name.is_empty() || name.contains(|c: char| c.is_whitespace() || "[]\"".contains(c)) {
        true => Err(Error::BadTree(format!("no tag can be called {name:?}"))),
        false => Ok(()),
    }
}

fn write_line(line: &Line, lines: &mut Lines<'_>, reader: &mut Reader) -> Result<(), Error> {
    for (index, node) in [&line.start].into_iter().chain(&line.moves).enumerate() {
        // The number makes moves of words that could also be a title.
        let numbered = format!("1. {}", node.text);
        let game = reader.read(&numbered, 0, &mut Findings::default());
        let is_whole = game.span.end as usize == numbered.len();
        match game.tokens[1..] {
            [] if index == 0 && is_whole => {}
            [only]
                if index > 0 && is_whole && (only.kind.is_move() || only.kind == Kind::SetUp) =>
            {
                lines.word().push_str(&numbered);
            }
            _ => return Err(Error::BadTree(format!("{:?} is not one move", node.text))),
        }
        node.glyphs.iter().for_each(|glyph| lines.word().push_str(&format!("${glyph}")));
        for comment in node.clock.map(clock).iter().chain(&node.comments) {
            lines
                .comment(&comment.replace('{', if comment.contains('}') { "{" } else { "(" }), ';');
        }
        for variation in &node.variations {
            lines.open('(');
            write_line(variation, lines, reader)?;
            lines.close(')');
        }
    }
    Ok(())
}

fn clock(time: Duration) -> String {
    let (seconds, fraction) = (time.as_secs(), format!(".{:03}", time.subsec_millis()));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("[%clk {}:{:02}:{:02}{fraction}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
