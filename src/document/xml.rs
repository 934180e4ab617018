//! The little that EPUB, FB2 and DOCX need of XML.

use std::io::Result;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::model::message::BadInput;

pub fn reader(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader
}

pub fn damaged(cause: quick_xml::Error) -> std::io::Error {
    BadInput::BadXml { cause: cause.to_string() }.into()
}

/// The characters that an event stands for, if any.
pub fn text(event: &Event<'_>) -> String {
    match event {
        Event::Text(text) => String::from_utf8_lossy(text).into_owned(),
        Event::CData(text) => String::from_utf8_lossy(text).into_owned(),
        Event::GeneralRef(name) => {
            let reference = format!("&{};", String::from_utf8_lossy(name)).replace("&nbsp;", " ");
            escape::unescape(&reference).map_or_else(|_| reference.clone(), Into::into)
        }
        _ => String::new(),
    }
}

pub fn each_tag(xml: &str, mut visit: impl FnMut(&BytesStart<'_>)) -> Result<()> {
    let mut reader = reader(xml);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => visit(&tag),
            _ => {}
        }
    }
}

/// In any namespace.
pub fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = tag.attributes();
    let found = all
        .with_checks(false)
        .flatten()
        .find(|one| one.key.local_name().as_ref() == name.as_bytes())?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
