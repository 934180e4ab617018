//! The table of names, as it comes back from a person and their spreadsheet.

use std::collections::HashMap;
use std::io::{Error, Read, Result};

use crate::input::{Source, detect};
use crate::model::Failure;
use crate::model::message::BadInput;

/// The name that each spelling becomes.
pub fn read(mut source: Source) -> Result<HashMap<String, String>> {
    let mut bytes = Vec::new();
    source.reader.read_to_end(&mut bytes)?;
    let text =
        source.charset.unwrap_or_else(|| detect::guess(&bytes, || None).charset).decode(&bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let fault = |line: u64, cause: BadInput| {
        Error::from(Failure::from(cause).at(format!("{}:{line}", source.name)))
    };
    // Spreadsheets part cells by the comma, semicolon or tab of their locale.
    let delimiter = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let header = reader.headers()?.clone();
    let [Some(from), Some(to)] = ["spelling", "name"]
        .map(|name| header.iter().position(|own| own.eq_ignore_ascii_case(name)))
    else {
        return Err(fault(1, BadInput::NoNameColumns));
    };
    let mut names = HashMap::new();
    for row in reader.records() {
        let row = row?;
        let line = row.position().map_or(0, csv::Position::line);
        let [spelling, name] =
            [from, to].map(|column| unguarded(row.get(column).unwrap_or_default()));
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) || name.contains(['\n', '\r'])
        {
            return Err(fault(line, BadInput::BadNameRow));
        } else if !name.is_empty()
            && names.insert(spelling.to_owned(), name.to_owned()).is_some_and(|other| other != name)
        {
            return Err(fault(line, BadInput::TwoNames { spelling: spelling.to_owned() }));
        }
    }
    Ok(names)
}

/// Without the `'` that keeps a cell from being a formula.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphanumeric)).unwrap_or(cell)
}
