//! One of several disjoint parts of an input.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::str::FromStr;

use super::boundary::{self, COMMENT_REACH};
use crate::input::line_end;

/// Part I of N of an input. Every game is in exactly one part.
///
/// ```
/// assert!("2/8".parse::<scoresheet::Shard>().is_ok());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    index: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (part, count) = text.split_once('/').unwrap_or_default();
        match (part.parse::<u64>(), count.parse()) {
            (Ok(part), Ok(count)) if (1..=count).contains(&part) => {
                Ok(Self { index: part - 1, count })
            }
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}

impl Shard {
    /// Deals out the games of an input that cannot seek.
    pub(crate) fn owns(self, offset: u64) -> bool {
        // Scrambled, because games of equal length would otherwise all fall to one shard.
        (offset.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % self.count == self.index
    }

    /// This shard's bytes of a plain file. Both ends are places where a game starts.
    pub(crate) fn byte_range(self, file: &mut File) -> io::Result<Range<u64>> {
        let size = file.metadata()?.len();
        let mut edge = |index: u64| {
            let nominal = u128::from(size) * u128::from(index) / u128::from(self.count);
            if index == 0 { Ok(0) } else { first_cut(file, nominal as u64, size) }
        };
        Ok(edge(self.index)?..edge(self.index + 1)?)
    }
}

/// The first cut at or after `from`, or `size`. Windows lie on a fixed grid, so that every
/// shard judges a place by the same bytes and the edges can never cross.
fn first_cut(file: &mut File, from: u64, size: u64) -> io::Result<u64> {
    const WINDOW: u64 = 256 << 10;
    const MARGIN: u64 = COMMENT_REACH as u64;
    let mut bytes = Vec::new();
    for window in (from / WINDOW * WINDOW..size).step_by(WINDOW as usize) {
        let start = window.saturating_sub(MARGIN);
        bytes.clear();
        file.seek(SeekFrom::Start(start))?;
        file.by_ref().take(window - start + WINDOW + MARGIN).read_to_end(&mut bytes)?;
        // Half a line could pass for the end of a game.
        let partial = if start == 0 { 0 } else { line_end(&bytes, 0) };
        let (whole_lines, base) = (&bytes[partial..], start + partial as u64);
        let local = |offset: u64| whole_lines.len().min(offset.saturating_sub(base) as usize);
        let mut cuts = boundary::cuts(whole_lines, local(from.max(window)), local(window + WINDOW));
        if let Some(cut) = cuts.next() {
            return Ok(base + cut as u64);
        }
    }
    Ok(size)
}
