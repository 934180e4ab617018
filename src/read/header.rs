//! The tag section of a record: repeated names, flawed tags, and the index of known ones.

use crate::model::message::{Problem, TagFlaw};
use crate::model::{Code, Findings, KnownTag, ParsedGame, Safety, Tag, excerpt};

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
    pub fn earlier(&self, bytes: &[u8], parsed: &ParsedGame, tag: Tag) -> Option<Tag> {
        let name = &bytes[tag.name.range()];
        let (word, bit) = Self::place(name);
        if self.0[word] & bit == 0 {
            return None;
        }
        parsed
            .tags
            .iter()
            .take(MAX_COMPARED)
            .find(|other| &bytes[other.name.range()] == name)
            .copied()
    }

    #[inline(always)]
    pub fn add(&mut self, bytes: &[u8], parsed: &mut ParsedGame, tag: Tag) {
        let name = &bytes[tag.name.range()];
        let (word, bit) = Self::place(name);
        self.0[word] |= bit;
        if let Some(known) = KnownTag::from_name(name) {
            parsed.known_tags[known as usize].get_or_insert(tag);
        }
        parsed.tags.push(tag);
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
