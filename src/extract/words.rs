//! Words that headings, notes and results share.

use shakmaty::Color;

const SIDES: [(Color, &str); 2] = [
    (
        Color::White,
        "white белые білі blancs blancas weiß weiss bianco wit világos bílý białe biały",
    ),
    (
        Color::Black,
        "black черные чорні noirs negras schwarz nero zwart sötét černý czarne czarny red",
    ),
];

/// Behind one of these, moves are not those of the game.
pub const SUPPOSING: &str = "if or not instead better best threat* would could might should because since otherwise else prevent* \
    если или не на вместо лучше сильнее грози* угрожа* угроз* последует последовало следовало нельзя ввиду бы \
    якщо або краще загрожу* wenn falls oder nicht statt besser droht* wegen wäre si ou sinon mieux menace* \
    o mejor amenaza* oppure meglio minaccia* als beter dreigt dreigde jobb vagy fenyeget* nebo lépe lepší hrozí* kdyby \
    jeśli lub albo lepiej lepsze grozi* gdyby";

/// The side that a word in lower case names.
pub fn side(word: &str) -> Option<Color> {
    SIDES.iter().find(|(_, names)| is_among(names, word)).map(|&(side, _)| side)
}

/// Whether a word in lower case is in a list. There `*` stands for any ending.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|one| one.strip_suffix('*').map_or(one == word, |stem| word.starts_with(stem)))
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
