//! The tag section of a record: repeated names, flawed tags, and the index of known ones.

use crate::model::message::{Problem, TagFlaw};
use crate::model::{Code, Findings, KnownTag, ParsedGame, Safety, Tag, excerpt};

/// Only so many tags are searched for a repeat, which keeps a million of them linear.
const MAX_COMPARED: usize = 256;

/// A filter in front of the search for a repeated name.
pub struct SeenNames([bool; 512]);

impl Default for SeenNames {
    fn default() -> Self {
        Self([false; _])
    }
}

impl SeenNames {
    #[inline(always)]
    fn place(name: &[u8]) -> usize {
        let end = name.last_chunk().map_or(0, |&end| u32::from_le_bytes(end));
        let sample = u64::from(end) << 16 | u64::from(name[0]) << 8 | name.len() as u64;
        (sample.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as usize
    }

    /// An earlier tag with the same name as `tag`.
    #[inline(never)]
    pub fn earlier(&self, bytes: &[u8], parsed: &ParsedGame, tag: Tag) -> Option<Tag> {
        let name = &bytes[tag.name.range()];
        let has_name = |other: &&Tag| &bytes[other.name.range()] == name;
        self.0[Self::place(name)]
            .then(|| parsed.tags.iter().take(MAX_COMPARED).find(has_name).copied())?
    }

    /// Notes a name. True if it may have come before.
    #[inline(always)]
    pub fn note(&mut self, name: &[u8]) -> bool {
        std::mem::replace(&mut self.0[Self::place(name)], true)
    }
}

impl ParsedGame {
    #[inline(always)]
    pub(super) fn add_tag(&mut self, name: &[u8], tag: Tag) {
        if let Some(known) = KnownTag::from_name(name) {
            self.known_tags[known as usize].get_or_insert(tag);
        }
        self.tags.push(tag);
    }
}

pub fn report_repeat(text: &str, earlier: Tag, tag: Tag, findings: &mut Findings) {
    let name = excerpt(&text[tag.name.range()]);
    let first = excerpt(&text[earlier.value.range()]);
    findings.add(tag.span, Problem::RepeatedTag { name, first });
}

pub fn report_flaw(text: &str, tag: Tag, flaw: TagFlaw, findings: &mut Findings) {
    findings.add(tag.span, Problem::FlawedTag { name: excerpt(&text[tag.name.range()]), flaw });
    if flaw == TagFlaw::Unopened {
        findings.edit(Code::BadTag, Safety::Safe, tag.span.part(0..0), "[");
    } else if flaw == TagFlaw::Unescaped {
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
