//! Fills lines of movetext.

use crate::read::comment;

pub struct Lines<'a> {
    out: &'a mut String,
    width: usize,
    column: usize,
    /// What may not be broken, and has no place yet.
    unit: String,
    /// Whether the next word follows without a blank, as after `(`.
    is_open: bool,
}

impl<'a> Lines<'a> {
    pub fn new(out: &'a mut String, width: usize) -> Self {
        Self { out, width, column: 0, unit: String::new(), is_open: false }
    }

    /// Starts a word, in front of which the line may break, and gives the text to append it to.
    pub fn word(&mut self) -> &mut String {
        if !std::mem::take(&mut self.is_open) {
            self.place();
        }
        &mut self.unit
    }

    /// Gives the last word, to append to it.
    pub fn attach(&mut self) -> &mut String {
        self.is_open = false;
        &mut self.unit
    }

    /// Attaches a bracket, unless so many have piled up that the line has to break among them.
    pub fn close(&mut self, bracket: char) {
        let is_full = self.unit.len() >= self.width && self.unit.ends_with([')', '}']);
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
        self.out.extend([line.replace(char::is_control, " ").trim_end(), "\n"]);
    }

    pub fn end_line(&mut self) {
        self.place();
        self.is_open = false;
        if std::mem::take(&mut self.column) > 0 {
            self.out.push('\n');
        }
    }

    fn place(&mut self) {
        let length = self.unit.chars().count();
        if length > 0 && self.column > 0 {
            let fits = self.column + 1 + length <= self.width;
            self.out.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.out.push_str(&self.unit);
        self.column += length;
        self.unit.clear();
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
