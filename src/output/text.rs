//! Text that is safe to show.

use std::borrow::Cow;

/// Whether a terminal or an XML parser would act on the character, or choke on it.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A visible stand-in, such as `␛`.
pub fn stand_in(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' => ' ',
        '\0'..='\u{1f}' => {
            char::from_u32(0x2400 + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// The text on one line, with nothing in it that a terminal would obey.
///
/// ```
/// assert_eq!(scoresheet::printable("a\x1b[2J\nb"), "a␛[2J b");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_unprintable) { text.chars().map(stand_in).collect() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_direction_overrides_are_made_visible() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}b\nКр"), "a␛[2J\u{fffd}\u{fffd}b Кр");
    }
}
