//! Fills lines of movetext.

use crate::read::comment;

pub struct Lines<'a> {
    out: &'a mut String,
    width: usize,
    line_start: usize,
    /// Where the last piece starts that may not be broken.
    unit: usize,
    /// Up to where the line's characters have been counted, and how many those are.
    counted: (usize, usize),
    /// Whether the next word follows without a blank, as after `(`.
    is_open: bool,
}

impl<'a> Lines<'a> {
    pub fn new(out: &'a mut String, width: usize) -> Self {
        let start = out.len();
        Self { out, width, line_start: start, unit: start, counted: (start, 0), is_open: false }
    }

    /// Starts a word, in front of which the line may break, and gives the text to append it to.
    #[inline]
    pub fn word(&mut self) -> &mut String {
        if !std::mem::take(&mut self.is_open) && self.unit < self.out.len() {
            self.place();
            self.out.push(' ');
            self.unit = self.out.len();
        }
        self.out
    }

    /// Gives the text to append to the last word.
    pub fn attach(&mut self) -> &mut String {
        self.is_open = false;
        self.out
    }

    /// Attaches a bracket, unless so many have piled up that the line has to break among them.
    pub fn close(&mut self, bracket: char) {
        let unit = &self.out[self.unit..];
        let is_full = unit.len() >= self.width && unit.ends_with([')', '}']);
        if is_full { self.word() } else { self.attach() }.push(bracket);
    }

    pub fn open(&mut self, bracket: char) {
        self.word().push(bracket);
        self.is_open = true;
    }

    /// `sign` opens a line comment.
    pub fn comment(&mut self, text: &str, sign: char) {
        let is_blank = |c: char| c == ' ' || c.is_control();
        let words = text.split(is_blank).filter(|word| !word.is_empty());
        // Braces cannot hold a closing brace, but a line comment can.
        if text.contains('}') {
            let unit = self.word();
            unit.push(sign);
            unit.push_str(&words.collect::<Vec<_>>().join(" "));
            return self.end_line();
        }
        self.open('{');
        let mut previous = None;
        for word in words {
            match previous.replace(word) {
                Some(previous) if comment::must_follow(previous, word) => {
                    self.attach().extend([" ", word])
                }
                _ => self.word().push_str(word),
            }
        }
        self.attach().push('}');
    }

    pub fn whole_line(&mut self, line: &str) {
        self.end_line();
        self.out.push_str(line.replace(char::is_control, " ").trim_end());
        self.end_line();
    }

    pub fn blank_line(&mut self) {
        self.end_line();
        self.out.push('\n');
        let start = self.out.len();
        (self.line_start, self.unit, self.counted) = (start, start, (start, 0));
    }

    pub fn end_line(&mut self) {
        if self.unit == self.out.len() && self.unit > self.line_start {
            self.out.pop();
        } else {
            self.place();
        }
        if self.out.len() > self.line_start {
            self.out.push('\n');
        }
        let start = self.out.len();
        (self.line_start, self.unit, self.counted, self.is_open) =
            (start, start, (start, 0), false);
    }

    /// Characters are counted only once the line has more bytes than it may have of them.
    #[inline]
    fn place(&mut self) {
        if self.counted.1 + (self.out.len() - self.counted.0) > self.width {
            self.break_if_full();
        }
    }

    fn break_if_full(&mut self) {
        self.counted =
            (self.out.len(), self.counted.1 + self.out[self.counted.0..].chars().count());
        if self.counted.1 > self.width && self.unit > self.line_start {
            self.out.replace_range(self.unit - 1..self.unit, "\n");
            (self.line_start, self.counted) = (self.unit, (self.unit, 0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_never_breaks_into_something_else() {
        let mut out = String::new();
        let mut lines = Lines::new(&mut out, 8);
        lines.comment(" about 50 % of\n[%clk\n0:01:00] see [Event \"x\"] ", ';');
        lines.comment("a } b", ';');
        assert_eq!(out, "{about\n50 % of\n[%clk 0:01:00]\nsee [Event\n\"x\"]}\n;a } b\n");
    }
}
