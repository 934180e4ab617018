//! Writes a tree of moves in the order of PGN. ChessBase stores a whole line before the variations that leave it.

use std::collections::BTreeMap;

use super::annotations::MoveNotes;
use super::moves::MoveTree;

/// A line is ended once it is longer than this.
const WIDTH: usize = 66;

enum Task {
    /// The moves from this one on, with the variations that replace it.
    Line(u32),
    /// The same in brackets, and then the next variation.
    Variation(u32),
    Close,
}

struct MovetextWriter<'a> {
    out: &'a mut Vec<u8>,
    line_start: usize,
    is_number_due: bool,
    is_gap_due: bool,
}

impl MovetextWriter<'_> {
    #[inline(always)]
    fn gap(&mut self) {
        if std::mem::replace(&mut self.is_gap_due, true) {
            let is_full = self.out.len() - self.line_start > WIDTH;
            self.out.push(if is_full { b'\n' } else { b' ' });
            self.line_start = if is_full { self.out.len() } else { self.line_start };
        }
    }

    fn comments<'c>(&mut self, comments: impl IntoIterator<Item = &'c String>) {
        for comment in comments.into_iter().filter(|comment| !comment.is_empty()) {
            self.gap();
            self.out.extend([b"{", comment.as_bytes(), b"}"].concat());
            self.is_number_due = true;
        }
    }

    fn notes_after(&mut self, notes: &MoveNotes) {
        for glyph in &notes.glyphs {
            self.gap();
            self.out.extend(format!("${glyph}").bytes());
        }
        self.comments([&notes.commands.join(" ")].into_iter().chain(&notes.after));
    }

    #[inline(always)]
    fn play(&mut self, tree: &MoveTree, node: u32, notes: Option<&MoveNotes>) {
        if let Some(notes) = notes {
            self.comments(&notes.before);
        }
        self.gap();
        let node = &tree.nodes[node as usize];
        let is_white = node.half_moves % 2 == 1;
        if std::mem::take(&mut self.is_number_due) || is_white {
            match node.half_moves.div_ceil(2) {
                number @ ..10 => self.out.push(b'0' + number as u8),
                number @ ..100 => self
                    .out
                    .extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
                number => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            }
            if is_white {
                self.out.extend_from_slice(b". ")
            } else {
                self.out.extend_from_slice(b"... ")
            }
        }
        node.spelled.write(self.out);
        if let Some(notes) = notes {
            self.notes_after(notes);
        }
    }
}

impl MoveTree {
    pub fn main_line(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(0), |&node| {
            Some(self.nodes[node as usize].first_child).filter(|&child| child != 0)
        })
        .skip(1)
    }

    pub fn write(&self, notes: &BTreeMap<u32, MoveNotes>, result: &str, out: &mut Vec<u8>) {
        let mut writer =
            MovetextWriter { line_start: out.len(), out, is_number_due: true, is_gap_due: false };
        if let Some(notes) = notes.get(&0) {
            writer.comments(&notes.before);
            writer.notes_after(notes);
        }
        let (mut task, mut waiting) = (Some(Task::Line(self.nodes[0].first_child)), Vec::new());
        while let Some(own) = task.take().or_else(|| waiting.pop()) {
            match own {
                Task::Line(0) | Task::Variation(0) => {}
                Task::Line(node) => {
                    writer.play(self, node, notes.get(&node));
                    let node = &self.nodes[node as usize];
                    task = Some(Task::Line(node.first_child));
                    if node.next_sibling != 0 {
                        waiting.extend(task.replace(Task::Variation(node.next_sibling)));
                    }
                }
                Task::Variation(node) => {
                    writer.gap();
                    writer.out.push(b'(');
                    (writer.is_gap_due, writer.is_number_due) = (false, true);
                    writer.play(self, node, notes.get(&node));
                    let node = &self.nodes[node as usize];
                    waiting.extend([
                        Task::Variation(node.next_sibling),
                        Task::Close,
                        Task::Line(node.first_child),
                    ]);
                }
                Task::Close => {
                    writer.out.push(b')');
                    writer.is_number_due = true;
                }
            }
        }
        writer.gap();
        out.extend_from_slice(result.as_bytes());
        out.extend_from_slice(b"\n\n");
    }
}
