//! EPUB and DOCX, which are zip archives of XML.

use std::collections::HashMap;
use std::io::{Cursor, Result};

use zip::ZipArchive;

use super::html::Html;
use super::numbering::Numbering;
use super::xml::{attribute, each_tag};
use super::{DocumentText, MAX_BYTES, declared_encoding, docx, read_within, unix_lines};
use crate::input::{EPUB_INDEX, OFFICE_INDEX};
use crate::model::Failure;
use crate::model::message::BadInput;

struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    allowance: u64,
}

pub fn read(name: &str, bytes: &[u8]) -> Result<DocumentText> {
    let mut package =
        Package { archive: ZipArchive::new(Cursor::new(bytes))?, allowance: MAX_BYTES };
    if package.archive.index_for_name(EPUB_INDEX).is_none() {
        let path = package.main_part()?;
        let [lists, styles] = ["numbering.xml", "styles.xml"].map(|part| {
            let path = beside(&path, part);
            package.archive.index_for_name(&path).map_or(Ok(String::new()), |_| package.text(&path))
        });
        return docx::read(name, &package.text(&path)?, Numbering::read(&lists?, &styles?)?);
    }
    let mut book = DocumentText::named(name);
    for path in package.spine()? {
        book.start_part(format!("{name}/{path}"));
        Html::chapter().read(&package.text(&path)?, 1, &mut book);
    }
    Ok(book)
}

impl Package<'_> {
    fn text(&mut self, path: &str) -> Result<String> {
        let member =
            self.archive.by_name(path).map_err(|cause| Failure::from(&cause.into()).at(path))?;
        let bytes = read_within(member, &mut self.allowance)?;
        let (text, _, is_malformed) =
            declared_encoding(&bytes).unwrap_or(encoding_rs::UTF_8).decode(&bytes);
        match is_malformed {
            true => Err(BadInput::BadPart { path: path.to_owned() }.into()),
            false => Ok(unix_lines(&text)),
        }
    }

    /// Where a DOCX has its text.
    fn main_part(&mut self) -> Result<String> {
        let mut path = None;
        if self.archive.index_for_name(OFFICE_INDEX).is_some() {
            each_tag(&self.text(OFFICE_INDEX)?, |tag| {
                if attribute(tag, "Type").is_some_and(|kind| kind.ends_with("/officeDocument")) {
                    path = attribute(tag, "Target");
                }
            })?;
        }
        let path = beside("", path.as_deref().unwrap_or("word/document.xml"));
        match path.starts_with("xl/") || path.starts_with("ppt/") {
            true => Err(BadInput::Spreadsheet.into()),
            false => Ok(path),
        }
    }

    /// The chapters of an EPUB, in reading order.
    fn spine(&mut self) -> Result<Vec<String>> {
        let mut root = None;
        each_tag(&self.text(EPUB_INDEX)?, |tag| {
            root = root.take().or_else(|| attribute(tag, "full-path"))
        })?;
        let root = root.ok_or(BadInput::NoSpine)?;
        let (mut paths, mut spine) = (HashMap::new(), Vec::new());
        each_tag(&self.text(&root)?, |tag| {
            paths.extend(attribute(tag, "id").zip(attribute(tag, "href")));
            spine.extend(attribute(tag, "idref"));
        })?;
        Ok(spine.iter().filter_map(|id| Some(beside(&root, &paths.remove(id)?))).collect())
    }
}

/// The member that `href` names, as seen from the member `base`.
fn beside(base: &str, href: &str) -> String {
    let href = percent_encoding::percent_decode_str(href).decode_utf8_lossy();
    let mut parts: Vec<_> = base.split('/').collect();
    for part in [".."].into_iter().chain(href.split('/')).filter(|&part| !matches!(part, "." | ""))
    {
        match part {
            ".." => parts.truncate(parts.len().saturating_sub(1)),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
