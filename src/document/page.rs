//! The text of a document. A blank line parts paragraphs, and a tab the cells of a row.

use std::ops::Range;

#[derive(Debug, Default)]
pub struct DocumentText {
    /// Where each file that it is made of begins, and its name.
    parts: Vec<(usize, String)>,
    pub text: String,
    /// Whether what is pushed next is bold, or part of a title.
    pub(super) is_bold: bool,
    pub(super) is_title: bool,
    bold: Vec<Range<usize>>,
    titles: Vec<Range<usize>>,
    /// Where in `text` each line of the source begins, unless it is blank.
    lines: Vec<(u32, u32)>,
}

impl DocumentText {
    pub fn named(name: &str) -> Self {
        Self { parts: vec![(0, name.to_owned())], ..Self::default() }
    }

    /// What follows comes from another file, such as the next chapter.
    pub(super) fn start_part(&mut self, name: String) {
        self.end_paragraph();
        (self.is_bold, self.is_title) = (false, false);
        self.parts.push((self.text.len(), name));
    }

    pub fn name_at(&self, offset: usize) -> &str {
        let next = self.parts.partition_point(|&(start, _)| start <= offset);
        self.parts[..next].last().map_or("", |(_, name)| name)
    }

    pub fn is_bold_at(&self, offset: usize) -> bool {
        let next = self.bold.partition_point(|range| range.end <= offset);
        self.bold.get(next).is_some_and(|range| range.contains(&offset))
    }

    /// The parts of `range` that are marked as titles.
    pub fn titles_in(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let first = self.titles.partition_point(|title| title.end <= range.start);
        let last = self.titles.partition_point(|title| title.start < range.end).max(first);
        let within =
            move |title: &Range<usize>| title.start.max(range.start)..title.end.min(range.end);
        self.titles[first..last].iter().map(within)
    }

    pub fn line_at(&self, offset: usize) -> u64 {
        let next = self.lines.partition_point(|&(start, _)| start as usize <= offset);
        self.lines[..next].last().map_or(1, |&(_, line)| line.into())
    }

    /// Adds text that starts on `line` of the source, with its layout.
    pub(super) fn push(&mut self, text: &str, line: u64) {
        self.append(text, line, false);
    }

    pub(super) fn push_paragraph(&mut self, text: &str, line: u64) {
        self.end_paragraph();
        self.push(text, line);
        self.end_paragraph();
    }

    /// The same where any white space counts as one blank.
    pub(super) fn push_flowing(&mut self, text: &str, line: u64) {
        self.append(text, line, true);
    }

    fn append(&mut self, text: &str, first_line: u64, flows: bool) {
        let start = self.text.len();
        for (part, line) in text.split_inclusive('\n').zip(first_line..) {
            if !part.trim().is_empty()
                && self.lines.last().is_none_or(|&(_, last)| u64::from(last) != line)
            {
                self.lines.push((self.text.len() as u32, line as u32));
            }
            for character in part.chars() {
                match character {
                    '…' => self.text.push_str("..."),
                    '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
                    // Marks of writing direction, which word processors and web pages put around figures.
                    '\u{61c}'
                    | '\u{200e}'
                    | '\u{200f}'
                    | '\u{202a}'..='\u{202e}'
                    | '\u{2066}'..='\u{2069}' => {}
                    _ if flows && character.is_ascii_whitespace() => {
                        if !self.text.ends_with(char::is_whitespace) {
                            self.text.push(' ');
                        }
                    }
                    '\n' | '\t' => self.text.push(character),
                    _ if character.is_whitespace() || character.is_control() => self.text.push(' '),
                    _ => self.text.push(character),
                }
            }
        }
        for (is_on, ranges) in [(self.is_bold, &mut self.bold), (self.is_title, &mut self.titles)] {
            match ranges.last_mut() {
                Some(last) if is_on && last.end + 1 >= start => last.end = self.text.len(),
                _ if is_on => ranges.push(start..self.text.len()),
                _ => {}
            }
        }
    }

    pub(super) fn end_cell(&mut self) {
        self.text.push('\t');
    }

    pub(super) fn break_line(&mut self) {
        self.text.push('\n');
    }

    /// Unless the line is still empty.
    pub(super) fn end_line(&mut self) {
        if !self.text.ends_with('\n') {
            self.break_line();
        }
    }

    pub(super) fn end_paragraph(&mut self) {
        while !self.text.ends_with("\n\n") {
            self.break_line();
        }
    }
}
