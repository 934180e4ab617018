//! The games that a page's script hands to a board viewer as strings.

use std::sync::LazyLock;

use regex::Regex;

/// A string, or else a comment, whose apostrophes must open none.
static STRING: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let string = r#""(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\(?s:.))*'|`(?:[^`\\]|\\(?s:.))*`"#;
    Regex::new(&format!(r"({string})|//.*|/\*(?s:.*?)\*/")).ok()
});

/// Whether a text starts with a tag, or with two numbered moves.
pub fn is_record(text: &str) -> bool {
    static START: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r#"^\s*(?:\[[A-Z]\w* "|(?:\{[^}]*\}\s*)?\d{1,3}\.+ ?\S{0,5}[1-8]\S{0,4}\s(?s:.*?)\b\d{1,3}\.)"#)
            .ok()
    });
    START.as_ref().is_some_and(|start| start.is_match(text))
}

/// Each with its offset. Strings that are added up, or that are the lines of a list, count as one.
pub fn records(script: &str) -> Vec<(usize, String)> {
    // The solution of a problem may be a single move.
    let is_other_text = |(offset, text): &mut (usize, String)| {
        !(is_record(text) || text.starts_with("1.") && start_tag(script, *offset).is_some())
    };
    let (mut all, mut end) = (Vec::<(usize, String)>::new(), None);
    for found in
        STRING.iter().flat_map(|string| string.captures_iter(script)).filter_map(|one| one.get(1))
    {
        let text = unescaped(&found.as_str()[1..found.len() - 1]);
        match (end.map(|end| script[end..found.start()].trim()), all.last_mut()) {
            (Some("+"), Some((_, record))) => record.push_str(&text),
            (Some(","), Some((_, record)))
                if record.starts_with('[') && (text.is_empty() || text.contains(' ')) =>
            {
                record.extend(["\n", &text])
            }
            _ => {
                all.pop_if(is_other_text);
                all.push((found.start(), text));
            }
        }
        end = Some(found.end());
    }
    all.pop_if(is_other_text);
    for (offset, record) in all.iter_mut().filter(|(_, record)| !record.starts_with('[')) {
        record.insert_str(0, &start_tag(script, *offset).unwrap_or_default());
    }
    all
}

/// The FEN that stands near a string, within the same braces.
fn start_tag(script: &str, offset: usize) -> Option<String> {
    static FEN: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8} [wb][ \w-]*").ok()
    });
    const REACH: usize = 4096;
    let before = &script[script.ceil_char_boundary(offset.saturating_sub(REACH))..offset];
    let behind = &script[offset..script.floor_char_boundary(offset + REACH)];
    let own = [before.rsplit_once('{')?.1, behind.split('}').next()?];
    let fen = own.into_iter().find_map(|text| FEN.as_ref()?.find(text))?;
    Some(format!("[FEN \"{}\"]\n\n", fen.as_str()))
}

fn unescaped(string: &str) -> String {
    let (mut units, mut rest) = (Vec::new(), string);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let Some(sign) = escaped.chars().next() else { break };
        rest = &escaped[sign.len_utf8()..];
        let digits = if sign == 'u' { 4 } else { 2 };
        match sign {
            'u' | 'x'
                if let Some(unit) =
                    rest.get(..digits).and_then(|hex| u16::from_str_radix(hex, 16).ok()) =>
            {
                units.push(unit);
                rest = &rest[digits..];
            }
            '\n' => {}
            'n' => units.push(10),
            'r' => units.push(13),
            't' => units.push(9),
            _ => units.extend(sign.encode_utf16(&mut [0; 2]).iter()),
        }
    }
    units.extend(rest.encode_utf16());
    super::unix_lines(&String::from_utf16_lossy(&units))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_are_joined_as_the_script_joins_them() {
        let script = r#"// Don't edit.
            view('b', {pgn: '1. e4 e5 ' + "2. Nf3 *", version: '1.2.3 beta'}, ['[White "L\u00e9gal"]', '', `1. d4 *`], 'blue')"#;
        let texts: Vec<_> = records(script).into_iter().map(|(_, text)| text).collect();
        assert_eq!(texts, ["1. e4 e5 2. Nf3 *", "[White \"Légal\"]\n\n1. d4 *"]);
    }
}
