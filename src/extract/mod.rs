//! Gets games out of prose. `docs/extracting.md` describes the method.

mod draft;
mod embedded;
mod ending;
mod follow;
mod heading;
mod notes;
mod players;
mod prose;
mod scan;
mod side_lines;
mod starts;
mod wings;
mod words;

use std::ops::Range;

pub use draft::{Draft, Finished, State};

use crate::document::Page;
use crate::replay::Overrides;

/// What a page holds, and where.
pub struct Find {
    pub span: Range<usize>,
    pub plies: u64,
    /// None for moves that fit no game.
    pub draft: Option<Draft>,
}

/// In reading order.
pub fn finds(page: &Page, overrides: Overrides) -> Vec<Find> {
    let (mut all, mut done) = (Vec::new(), 0);
    for span in embedded::records(&page.text) {
        all.extend(prose::finds(page, done..span.start, overrides));
        let (source, record) = (source_tags(page, span.start), &page.text[span.clone()]);
        // A game that says where it comes from keeps its word.
        let source = if record.contains("[Source") { "" } else { &source };
        let (record, places) = (format!("{source}{record}\n"), vec![(source.len(), span.start)]);
        done = span.end;
        all.push(Find {
            span,
            plies: 0,
            draft: Some(Draft { record, overrides, places, prose: None }),
        });
    }
    all.extend(prose::finds(page, done..page.text.len(), overrides));
    all
}

fn tag(name: &str, value: &str) -> String {
    let value = words::squeezed(value).replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

fn source_tags(page: &Page, offset: usize) -> String {
    tag("Source", &page.name) + &tag("SourceLine", &page.line_at(offset).to_string())
}
