//! Fills lines of movetext.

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

    pub fn open(&mut self, bracket: char) {
        self.word().push(bracket);
        self.is_open = true;
    }

    pub fn comment(&mut self, text: &str) {
        let mut words = text.split_ascii_whitespace();
        // Braces cannot hold a closing brace, but a line comment can.
        if text.contains('}') {
            let unit = self.word();
            unit.push(';');
            unit.push_str(&words.collect::<Vec<_>>().join(" "));
            return self.end_line();
        }
        self.open('{');
        let mut in_command = false;
        if let Some(first) = words.next() {
            in_command = first.starts_with("[%") && !first.contains(']');
            self.word().push_str(first);
        }
        for word in words {
            // At the start of a line these would pass for an escape, a tag or a new game.
            let must_follow = in_command
                || word.starts_with('%')
                || word.starts_with("1.")
                || word.starts_with('[') && !word.starts_with("[%");
            in_command = word.starts_with("[%") && !word.contains(']');
            if must_follow {
                self.attach().extend([" ", word]);
            } else {
                self.word().push_str(word);
            }
        }
        self.attach().push('}');
    }

    pub fn whole_line(&mut self, line: &str) {
        self.end_line();
        self.out.extend([line.trim_end(), "\n"]);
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
        lines.comment(" about 50 % of\n[%clk\n0:01:00] see [Event \"x\"] ");
        lines.comment("a } b");
        assert_eq!(out, "{about\n50 % of\n[%clk 0:01:00]\nsee [Event\n\"x\"]}\n;a } b\n");
    }
}
