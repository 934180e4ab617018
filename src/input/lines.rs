//! Lines and columns. A line ends with LF, CR LF or a lone CR.

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

/// The number of lines that end in `bytes[..end]`.
pub fn count_lines(bytes: &[u8], end: usize) -> u64 {
    let head = &bytes[..end];
    let feeds = memchr_iter(b'\n', head).count();
    let lone_returns = match memchr(b'\r', head) {
        None => 0,
        Some(_) => memchr_iter(b'\r', head).filter(|&at| bytes.get(at + 1) != Some(&b'\n')).count(),
    };
    (feeds + lone_returns) as u64
}

pub fn line_start(bytes: &[u8], at: usize) -> usize {
    memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

pub fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// Turns positions in a text into lines and columns. It goes on from the position last asked
/// for, so a whole batch costs one pass, and a batch that nobody asks about costs none.
#[derive(Debug, Clone, Copy)]
pub struct Locator {
    position: usize,
    line: u64,
    column: u64,
}

impl Locator {
    pub const fn new(line: u64) -> Self {
        Self { position: 0, line, column: 1 }
    }

    /// The line and column of `position`, which must not lie before the last one.
    pub fn advance(&mut self, text: &str, position: usize) -> (u64, u64) {
        let mut passed = &text[self.position..position];
        self.line += count_lines(&text.as_bytes()[self.position..], passed.len());
        if let Some(end) = memrchr2(b'\n', b'\r', passed.as_bytes()) {
            passed = &passed[end + 1..];
            self.column = 1;
        }
        self.column += passed.chars().filter(|&c| c != '\u{feff}').count() as u64;
        self.position = position;
        (self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_every_kind_of_line_end_and_columns_in_characters() {
        let text = "\u{feff}a\r\nb\rc\nКр x";
        let mut locator = Locator::new(1);
        assert_eq!(locator.advance(text, 3), (1, 1));
        assert_eq!(locator.advance(text, text.find('x').unwrap()), (4, 4));
    }
}
