//! Gets games out of prose. `docs/extracting.md` describes the method.

mod draft;
mod embedded;
mod ending;
mod follow;
mod heading;
mod move_number;
mod move_run;
mod notes;
mod occasion;
mod odds;
mod piece_list;
mod players;
mod print;
mod prose;
mod scan;
mod side_lines;
mod starts;
mod wings;
mod words;

use std::ops::Range;

pub use draft::{Completeness, Draft, FinishedGame};
pub use side_lines::QuotedMoves;

use crate::document::DocumentText;
use crate::replay::Overrides;

/// What a page holds, and where.
pub struct FoundGame {
    pub span: Range<usize>,
    pub plies: u64,
    /// None for moves that fit no game.
    pub draft: Option<Draft>,
}

/// In reading order.
pub fn finds(page: &DocumentText, overrides: Overrides) -> impl Iterator<Item = FoundGame> {
    let mut done = 0;
    embedded::records(&page.text).map(Some).chain([None]).flat_map(move |record| {
        let next = record.clone().unwrap_or(page.text.len()..page.text.len());
        let before = std::mem::replace(&mut done, next.end)..next.start;
        prose::finds(page, before, overrides)
            .chain(record.map(|span| as_it_stands(page, span, overrides)))
    })
}

fn as_it_stands(page: &DocumentText, span: Range<usize>, overrides: Overrides) -> FoundGame {
    let (source, record) = (source_tags(page, span.start), &page.text[span.clone()]);
    // A game that says where it comes from keeps its word.
    let source = if record.contains("[Source") { "" } else { &source };
    let (record, places) = (format!("{source}{record}\n"), vec![(source.len(), span.start)]);
    FoundGame { span, plies: 0, draft: Some(Draft { record, overrides, places, prose: None }) }
}

fn tag(name: &str, value: &str) -> String {
    let value = words::squeezed(value).replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

fn source_tags(page: &DocumentText, offset: usize) -> String {
    tag("Source", page.name_at(offset)) + &tag("SourceLine", &page.line_at(offset).to_string())
}
