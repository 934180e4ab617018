//! EPUB and DOCX, which are zip archives of XML.

use std::collections::HashMap;
use std::io::{Cursor, Result};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use zip::ZipArchive;

use super::html::Html;
use super::{MAX_BYTES, Page, read_within, refusal, unix_lines};
use crate::input::{DOCX_TEXT, EPUB_INDEX};

struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    allowance: u64,
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Page>> {
    let mut package =
        Package { archive: ZipArchive::new(Cursor::new(bytes))?, allowance: MAX_BYTES };
    if package.archive.index_for_name(DOCX_TEXT).is_some() {
        return Ok(vec![docx(name, &package.text(DOCX_TEXT)?)?]);
    }
    let spine = package.spine()?;
    let chapter = |path: String| {
        let mut page = Page::named(&format!("{name}/{path}"));
        Html::default().read(&package.text(&path)?, 1, &mut page);
        Ok(page)
    };
    spine.into_iter().map(chapter).collect()
}

impl Package<'_> {
    fn text(&mut self, path: &str) -> Result<String> {
        let member =
            self.archive.by_name(path).map_err(|cause| refusal(&format!("{path}: {cause}")))?;
        let bytes = read_within(member, &mut self.allowance)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        match is_malformed {
            true => Err(refusal(&format!("{path} is encrypted or damaged"))),
            false => Ok(unix_lines(&text)),
        }
    }

    /// The chapters of an EPUB, in reading order.
    fn spine(&mut self) -> Result<Vec<String>> {
        let mut root = None;
        each_event(&self.text(EPUB_INDEX)?, |event| {
            if let Event::Start(tag) = event {
                root = root.take().or_else(|| attribute(tag, "full-path"));
            }
        })?;
        let root = root.ok_or_else(|| refusal("this EPUB has no table of contents"))?;
        let (mut paths, mut spine) = (HashMap::new(), Vec::new());
        each_event(&self.text(&root)?, |event| {
            if let Event::Start(tag) = event {
                paths.extend(attribute(tag, "id").zip(attribute(tag, "href")));
                spine.extend(attribute(tag, "idref"));
            }
        })?;
        Ok(spine.iter().filter_map(|id| Some(beside(&root, &paths.remove(id)?))).collect())
    }
}

/// The member that `href` names, as seen from the member `base`.
fn beside(base: &str, href: &str) -> String {
    let href = percent_encoding::percent_decode_str(href).decode_utf8_lossy();
    let mut parts: Vec<_> = base.split('/').collect();
    for part in [".."].into_iter().chain(href.split('/')).filter(|&part| part != ".") {
        match part {
            ".." => parts.truncate(parts.len().saturating_sub(1)),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A paragraph counts as a line.
fn docx(name: &str, xml: &str) -> Result<Page> {
    let (mut page, mut line) = (Page::named(name), 1);
    let (mut is_in_text, mut is_in_run, mut is_raised, mut is_in_cell) =
        (false, false, false, false);
    each_event(xml, |event| match event {
        Event::Start(tag) => {
            let value = || attribute(tag, "val").unwrap_or_default().to_lowercase();
            match tag.local_name().as_ref() {
                b"r" => (is_in_run, is_raised, page.is_bold) = (true, false, false),
                b"b" => page.is_bold = !["0", "false", "off"].contains(&&*value()),
                b"rStyle" => page.is_bold |= value() == "strong",
                b"pStyle" => page.is_title = value().starts_with("heading") || value() == "title",
                b"vertAlign" => is_raised = value() == "superscript",
                b"t" => is_in_text = !is_raised,
                b"tc" => is_in_cell = true,
                b"tab" if is_in_run => page.end_cell(),
                b"br" | b"cr" => page.break_line(),
                b"noBreakHyphen" => page.push("-", line),
                _ => {}
            }
        }
        Event::End(tag) => match tag.local_name().as_ref() {
            b"t" => is_in_text = false,
            b"r" => is_in_run = false,
            b"tc" => is_in_cell = false,
            b"tr" => page.end_line(),
            b"tbl" => page.end_paragraph(),
            b"p" => {
                (page.is_title, line) = (false, line + 1);
                if is_in_cell { page.end_cell() } else { page.end_paragraph() }
            }
            _ => {}
        },
        Event::Text(text) if is_in_text => page.push(&String::from_utf8_lossy(text), line),
        Event::GeneralRef(name) if is_in_text => {
            let reference = format!("&{};", String::from_utf8_lossy(name));
            page.push(&escape::unescape(&reference).unwrap_or(reference.as_str().into()), line);
        }
        _ => {}
    })?;
    Ok(page)
}

fn each_event(xml: &str, mut visit: impl FnMut(&Event<'_>)) -> Result<()> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader
            .read_event()
            .map_err(|cause| refusal(&format!("its XML is damaged: {cause}")))?
        {
            Event::Eof => return Ok(()),
            event => visit(&event),
        }
    }
}

/// In any namespace.
fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = tag.attributes();
    let found = all
        .with_checks(false)
        .flatten()
        .find(|one| one.key.local_name().as_ref() == name.as_bytes())?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
