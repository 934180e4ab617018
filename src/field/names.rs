//! How names and other texts are compared.

/// Text in the form in which names are compared: one case, one kind of blank, and `е` for `ё`.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        if word.is_ascii() {
            folded.extend(word.bytes().map(|byte| char::from(byte.to_ascii_lowercase())));
            continue;
        }
        // By way of capitals, `ß` meets `SS`, `ς` meets `σ`, and Turkish `ı` meets `I`.
        let letters = word.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
        folded.extend(letters.filter(|&c| c != '\u{307}').map(|c| if c == 'ё' { 'е' } else { c }));
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_is_ignored_in_any_script() {
        for (one, other) in [
            ("АЛЁХИН", "Алехин"),
            ("WEISS", "Weiß"),
            ("ΝΊΚΟΣ", "Νίκος"),
            ("YILMAZ  İ", "Yılmaz\u{a0}i"),
        ] {
            assert_eq!(fold(one), fold(other));
        }
    }
}
