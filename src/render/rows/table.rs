//! Aligned columns for a terminal. The first rows set the widths, so that the rest can stream.

use unicode_width::UnicodeWidthStr;

use crate::field::{Cell, Column, Type};
use crate::model::Locale;
use crate::model::message::glossary;
use crate::output::printable;

const MEASURED_ROWS: usize = 1000;
/// A longer cell pushes its own row out of line, and no other.
const MAX_WIDTH: usize = 40;
/// The same for positions, all of which are long.
const MAX_FEN_WIDTH: usize = 100;

pub fn text(cell: Cell<'_>, column: &Column, locale: Locale) -> String {
    match cell {
        Cell::Null => "-".to_owned(),
        Cell::Text(text) if column.has_terms => {
            printable(glossary::value(text, locale)).into_owned()
        }
        Cell::Text(text) => printable(text).into_owned(),
        Cell::Boolean(truth) => {
            glossary::value(if truth { "yes" } else { "no" }, locale).to_owned()
        }
        _ => cell.to_plain(),
    }
}

pub struct TextTable {
    columns: Vec<Column>,
    widths: Vec<usize>,
    max_widths: Vec<usize>,
    /// None once the header is out.
    waiting: Option<Vec<Vec<String>>>,
    header: anstyle::Style,
}

impl TextTable {
    pub fn new(mut columns: Vec<Column>, has_colour: bool, locale: Locale) -> Self {
        let is_position = |column: &Column| column.name.contains("fen") || column.name == "epd";
        let max_widths = columns
            .iter()
            .map(|column| if is_position(column) { MAX_FEN_WIDTH } else { MAX_WIDTH })
            .collect();
        for column in columns.iter_mut().filter(|_| locale != Locale::English) {
            // A game's score is text, and that of many games a percentage.
            let is_percentage = column.name == "score" && column.kind != Type::Text;
            column.name =
                glossary::heading(if is_percentage { "percentage" } else { &column.name }, locale)
                    .to_owned();
        }
        let widths = columns.iter().map(|column| column.name.width()).collect();
        let header = if has_colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
        Self { columns, widths, max_widths, waiting: Some(Vec::new()), header }
    }

    /// The cells must be printable.
    pub fn push_row(&mut self, row: Vec<String>, out: &mut String) {
        for ((width, &most), cell) in self.widths.iter_mut().zip(&self.max_widths).zip(&row) {
            *width = cell.width().min(most).max(*width);
        }
        match &mut self.waiting {
            Some(waiting) if waiting.len() < MEASURED_ROWS => waiting.push(row),
            _ => {
                self.flush(out);
                self.write(row.iter().map(String::as_str), out);
            }
        }
    }

    pub(super) fn push_rows(&mut self, cells: Vec<String>, out: &mut String) {
        let mut cells = cells.into_iter().peekable();
        while cells.peek().is_some() {
            self.push_row(cells.by_ref().take(self.columns.len()).collect(), out);
        }
    }

    pub fn flush(&mut self, out: &mut String) {
        let Some(waiting) = self.waiting.take_if(|rows| !rows.is_empty()) else { return };
        let mut header = String::new();
        let shown = self.columns.iter().filter(|column| column.kind != Type::Block);
        self.write(shown.map(|column| column.name.as_str()), &mut header);
        out.push_str(&format!("{0}{1}{0:#}\n", self.header, printable(header.trim_end())));
        for row in waiting {
            self.write(row.iter().map(String::as_str), out);
        }
    }

    fn write<'a>(&self, cells: impl Iterator<Item = &'a str>, out: &mut String) {
        let mut block = None;
        for ((cell, column), width) in cells.zip(&self.columns).zip(&self.widths) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            match column.kind {
                Type::Block => block = Some(cell),
                Type::Integer | Type::Real => out.extend([&padding, cell, "  "]),
                _ => out.extend([cell, &padding, "  "]),
            }
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
        if let Some(block) = block {
            out.extend(["\n", block, "\n\n"]);
        }
    }
}
