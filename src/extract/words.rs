//! Words that headings, notes and results share.

use shakmaty::Color;

const SIDES: [(Color, [&str; 9]); 2] = [
    (
        Color::White,
        ["white", "белые", "білі", "blancs", "blancas", "weiß", "weiss", "bianco", "wit"],
    ),
    (
        Color::Black,
        ["black", "черные", "чорні", "noirs", "negras", "schwarz", "nero", "zwart", "red"],
    ),
];

/// The side that a word in lower case names.
pub fn side(word: &str) -> Option<Color> {
    SIDES.iter().find(|(_, names)| names.contains(&word)).map(|&(side, _)| side)
}

/// The runs of letters, in lower case and without the dots of `ё`.
pub fn lower_words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().replace('ё', "е"))
}

/// Whether some word begins with one of the stems, which are a blank apart.
pub fn mentions(text: &str, stems: &str) -> bool {
    lower_words(text).any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
}

/// On one line, with single blanks.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The paragraphs of a text, with their indents.
pub fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let (mut lines, mut end) = (text.split_inclusive('\n'), 0);
    std::iter::from_fn(move || {
        let mut paragraph = None;
        for line in lines.by_ref() {
            end += line.len();
            match (line.trim().is_empty(), paragraph) {
                (true, Some(_)) => break,
                (true, None) => {}
                (false, _) => {
                    paragraph = Some((paragraph.map_or(end - line.len(), |(start, _)| start), end))
                }
            }
        }
        paragraph.map(|(start, end)| &text[start..end])
    })
}
