//! Books and web pages as plain text, with their emphasis, their titles and their line numbers.

mod docx;
mod elements;
mod fb2;
mod html;
mod markdown;
mod numbering;
mod package;
mod page;
mod scripts;
mod xml;

use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;

pub use page::DocumentText;

use crate::input::{Charset, Source, content_extension, detect};
use crate::model::message::{BadInput, OverLimit};
use crate::model::named_enum;

/// The most that is read of one document, once unpacked.
const MAX_BYTES: u64 = 64 << 20;

named_enum! {
    /// How the text of a document is marked up.
    ///
    /// ```
    /// assert_eq!("html".parse(), Ok(scoresheet::Markup::Html));
    /// ```
    pub enum Markup {
        Text = "text",
        Markdown = "markdown",
        Html = "html",
    }
}

impl Markup {
    fn guess(name: &str, text: &str) -> Self {
        let start = text[..text.floor_char_boundary(4096)].trim_start().to_ascii_lowercase();
        match content_extension(Path::new(name)).map(str::to_ascii_lowercase).as_deref() {
            Some("txt" | "pgn" | "pdn") => Self::Text,
            Some("md" | "markdown") => Self::Markdown,
            Some("html" | "htm" | "xhtml") => Self::Html,
            _ if start.starts_with('<') => Self::Html,
            _ if start.starts_with("---") || start.starts_with("# ") || start.contains("**") => {
                Self::Markdown
            }
            _ => Self::Text,
        }
    }
}

pub fn read(source: Source, markup: Option<Markup>) -> io::Result<DocumentText> {
    let bytes = read_within(source.reader, &mut MAX_BYTES.clone())?;
    if bytes.starts_with(b"%PDF") {
        return Err(BadInput::Pdf.into());
    } else if bytes.starts_with(b"PK\x03\x04") {
        return package::read(&source.name, &bytes);
    } else if bytes[..bytes.len().min(1024)].contains(&0) {
        return Err(BadInput::NoDocument.into());
    }
    let declared = || declared_encoding(&bytes).map(Charset::Legacy);
    let charset =
        source.charset.or_else(declared).unwrap_or_else(|| detect::guess(&bytes, || None).charset);
    let text = unix_lines(charset.decode(&bytes).trim_start_matches('\u{feff}'));
    drop(bytes);
    let mut page = DocumentText::named(&source.name);
    match markup.unwrap_or_else(|| Markup::guess(&source.name, &text)) {
        _ if markup.is_none() && fb2::is_one(&text) => fb2::read(&text, &mut page)?,
        Markup::Text => page.push(&text, 1),
        Markup::Markdown => markdown::read(&text, &mut page)?,
        Markup::Html => html::Html::default().read(&text, 1, &mut page),
    }
    Ok(page)
}

/// What a `meta` element or an XML declaration names. A page that was saved again as UTF-8 keeps its
/// old declaration, so valid UTF-8 overrules it.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    static DECLARATION: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r#"(?is-u)<!--.*?-->|<(?:meta\s[^>]*charset|\?xml\s[^>]*encoding)\s*=\s*["']?\s*([\w:.-]+)"#).ok()
    });
    str::from_utf8(bytes).err()?;
    let mut found = DECLARATION.as_ref()?.captures_iter(&bytes[..bytes.len().min(1 << 16)]);
    let encoding = found.find_map(|one| Encoding::for_label(one.get(1)?.as_bytes()))?;
    Some(encoding).filter(|encoding| encoding.output_encoding() != UTF_8)
}

fn unix_lines(text: &str) -> String {
    let mut lines = text.split('\r');
    let first = lines.next().unwrap_or(text).to_owned();
    lines.fold(first, |all, line| all + "\n" + line.strip_prefix('\n').unwrap_or(line))
}

/// Takes what is read off `allowance`.
fn read_within(reader: impl Read, allowance: &mut u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(*allowance + 1).read_to_end(&mut bytes)?;
    *allowance = allowance
        .checked_sub(bytes.len() as u64)
        .ok_or(OverLimit::Document { mebibytes: MAX_BYTES >> 20 })?;
    Ok(bytes)
}

/// Gives the line of each offset, as long as offsets only rise.
struct LineCounter<'a> {
    text: &'a str,
    at: usize,
    line: u64,
}

impl LineCounter<'_> {
    fn line_at(&mut self, offset: usize) -> u64 {
        let passed = self.text.as_bytes().get(self.at..offset).unwrap_or_default();
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.at += passed.len();
        self.line
    }
}
