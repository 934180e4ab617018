//! Repairs as a unified diff without context, in the input's own bytes so that `patch` takes it.

use std::sync::Arc;

use similar::{Algorithm, DiffTag};

use crate::output::printable;
use crate::run::Origin;

#[derive(Default)]
pub struct Diff {
    origin: Option<Arc<Origin>>,
    has_header: bool,
    /// How many lines of the old and of the new file have been compared.
    lines: [usize; 2],
    /// The records since then. One that ends within a line waits for the rest of that line.
    waiting: [Vec<u8>; 2],
}

impl Diff {
    /// Takes the next record of `origin`, before and after its repair.
    pub fn append(&mut self, origin: &Arc<Origin>, old: &[u8], new: &[u8], out: &mut Vec<u8>) {
        if self.origin.as_ref().is_none_or(|last| !Arc::ptr_eq(last, origin)) {
            self.flush(out);
            *self = Self { origin: Some(origin.clone()), ..Self::default() };
        }
        self.waiting[0].extend_from_slice(old);
        self.waiting[1].extend_from_slice(new);
        if old.ends_with(b"\n") {
            self.flush(out);
        }
    }

    pub fn flush(&mut self, out: &mut Vec<u8>) {
        let waiting = std::mem::take(&mut self.waiting);
        let [old, new] = waiting
            .each_ref()
            .map(|text| text.split_inclusive(|&b| b == b'\n').collect::<Vec<_>>());
        let changes = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        for change in changes.iter().filter(|change| change.tag() != DiffTag::Equal) {
            self.write_header(out);
            let [from, to] =
                [(change.old_range(), self.lines[0]), (change.new_range(), self.lines[1])]
                    // An empty range is named by the line in front of it.
                    .map(|(range, before)| {
                        format!(
                            "{},{}",
                            before + range.start + usize::from(!range.is_empty()),
                            range.len()
                        )
                    });
            out.extend(format!("@@ -{from} +{to} @@\n").bytes());
            for (sign, lines) in
                [(b'-', &old[change.old_range()]), (b'+', &new[change.new_range()])]
            {
                for line in lines {
                    out.push(sign);
                    out.extend_from_slice(line);
                    if !line.ends_with(b"\n") {
                        out.extend_from_slice(b"\n\\ No newline at end of file\n");
                    }
                }
            }
        }
        self.lines = [self.lines[0] + old.len(), self.lines[1] + new.len()];
    }

    fn write_header(&mut self, out: &mut Vec<u8>) {
        if let (false, Some(origin)) = (std::mem::replace(&mut self.has_header, true), &self.origin)
        {
            // A tab tells `patch` where a name with blanks ends.
            let end = if origin.name.contains(' ') { "\t" } else { "" };
            out.extend(format!("--- {0}{end}\n+++ {0}{end}\n", printable(&origin.name)).bytes());
        }
    }
}
