//! The explanation of each finding code. The manual's pages are the one source of the text.

use crate::model::{Code, Locale};

const ENGLISH: &str = include_str!("../../docs/findings.md");
const RUSSIAN: &str = include_str!("../../docs/findings.ru.md");

/// The code's section of a page, as Markdown without its heading.
fn section(page: &str, code: Code) -> &str {
    let mut sections = page.split("\n## ");
    sections
        .find_map(|section| section.strip_prefix(code.name())?.strip_prefix('\n'))
        .unwrap_or_default()
        .trim()
}

/// The text, and then the example indented. Examples stand on the English page only.
pub fn text(code: Code, locale: Locale) -> String {
    let english = section(ENGLISH, code);
    let (prose, example) = english.split_once("```pgn\n").unwrap_or((english, ""));
    let prose = match locale {
        Locale::English => prose.trim_end(),
        Locale::Russian => section(RUSSIAN, code),
    };
    let lines = example.trim_end_matches('`').lines();
    let indented: Vec<_> = lines.map(|line| format!("    {line}").trim_end().to_owned()).collect();
    format!("{prose}\n\n{}", indented.join("\n")).trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_explained_in_both_languages() {
        for &code in Code::ALL {
            let [english, russian] = [ENGLISH, RUSSIAN].map(|page| section(page, code));
            assert!(english.contains("\n\n") && russian.contains("\n\n"), "{code}");
            assert!(russian.starts_with(|c| matches!(c, 'А'..='Я')), "{code}");
        }
    }
}
