//! The tag section of a record: repeated names, flawed tags, and the index of known ones.

use super::tag::Flaw;
use crate::model::{Code, Finding, Findings, KnownTag, Safety, Sheet, Tag, excerpt};

/// Only so many tags are searched for a repeat, which keeps a million of them linear.
const MAX_COMPARED: usize = 256;

/// A filter in front of the search for a repeated name.
#[derive(Default)]
pub struct SeenNames([u64; 16]);

impl SeenNames {
    #[inline(always)]
    fn place(name: &[u8]) -> (usize, u64) {
        let byte = |index: usize| u32::from(name[index]);
        let sample = u32::from_le_bytes([
            name[0],
            name[name.len() / 2],
            name[name.len() - 1],
            name.len() as u8,
        ]);
        let hash = (sample ^ byte(name.len() / 3) << 20).wrapping_mul(0x9e37_79b1) >> 22;
        (hash as usize / 64, 1 << (hash % 64))
    }

    /// An earlier tag with the same name as `tag`.
    #[inline(always)]
    pub fn earlier(&self, bytes: &[u8], sheet: &Sheet, tag: Tag) -> Option<Tag> {
        let name = &bytes[tag.name.range()];
        let (word, bit) = Self::place(name);
        if self.0[word] & bit == 0 {
            return None;
        }
        sheet
            .tags
            .iter()
            .take(MAX_COMPARED)
            .find(|other| &bytes[other.name.range()] == name)
            .copied()
    }

    #[inline(always)]
    pub fn add(&mut self, bytes: &[u8], sheet: &mut Sheet, tag: Tag) {
        let name = &bytes[tag.name.range()];
        let (word, bit) = Self::place(name);
        self.0[word] |= bit;
        if let Some(known) = KnownTag::from_name(name) {
            sheet.known_tags[known as usize].get_or_insert(tag);
        }
        sheet.tags.push(tag);
    }
}

pub fn report_repeat(text: &str, earlier: Tag, tag: Tag, findings: &mut Findings) {
    let name = excerpt(&text[tag.name.range()]);
    let first = excerpt(&text[earlier.value.range()]);
    let message = format!("the {name} tag is given twice; the first value, \"{first}\", is used");
    findings.push(Finding::new(Code::BadTag, tag.span, message));
}

pub fn report_flaw(text: &str, tag: Tag, flaw: Flaw, findings: &mut Findings) {
    let message = format!("the {} tag {}", excerpt(&text[tag.name.range()]), flaw.in_words());
    if flaw == Flaw::Unopened {
        findings.edit(Code::BadTag, Safety::Safe, tag.span.part(0..0), "[");
    }
    findings.push(Finding::new(Code::BadTag, tag.span, message));
    if flaw == Flaw::Unescaped {
        let (mut characters, mut escaped) =
            (text[tag.value.range()].chars().peekable(), String::new());
        while let Some(character) = characters.next() {
            let escapes =
                characters.next_if(|next| character == '\\' && matches!(next, '"' | '\\'));
            if character == '"'
                || character == '\\' && escapes.is_none() && characters.peek().is_none()
            {
                escaped.push('\\');
            }
            escaped.extend([character].into_iter().chain(escapes));
        }
        findings.edit(Code::BadTag, Safety::Safe, tag.value, escaped);
    }
}
