//! The result, as the words behind a game's last move state it.

use shakmaty::Color;

use super::words::{lower_words, side};
use crate::model::Outcome;
use crate::read::score;

/// How far behind the move a result is looked for, in bytes.
const REACH: usize = 240;

const LOSES: &str = "resign* abandon* сдал* сдают* проиграли rinden aufgegeben aufg gibt lost";
const WINS: &str = "wins won win mates выиграл* выигрыва* победили gagnent ganan gewinnt gewann";
const DRAWS: &str = "draw drawn ничья ничью вничью nulle tablas remis patta";
const HEDGES: &str = "if would could might should not threatens если бы не грозит si wenn";

enum Claim {
    Score(crate::model::Score),
    Draw,
    /// That a side, or else the one that is meant, has won or lost.
    Decided {
        side: Option<Color>,
        has_won: bool,
    },
}

/// `text` starts right behind the move that `mover` made.
pub fn stated(text: &str, mover: Color, first_mover: Color) -> Option<Outcome> {
    match claim(text, usize::MAX)? {
        Claim::Score(score) => score.outcome(first_mover),
        Claim::Draw => Some(Outcome::Draw),
        Claim::Decided { side: None, .. } => Some(Outcome::win_for(mover)),
        Claim::Decided { side: Some(side), has_won } => {
            Some(Outcome::win_for(if has_won { side } else { !side }))
        }
    }
}

/// Whether the next sentence is a result and little else.
pub fn is_stated(text: &str) -> bool {
    claim(text, 4).is_some()
}

fn claim(text: &str, most_words: usize) -> Option<Claim> {
    let text = &text[..text.floor_char_boundary(REACH)];
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || ".,;:!?".contains(c));
    let paragraph = text.split("\n\n").next()?;
    let scores = paragraph.split_whitespace().take(most_words.saturating_mul(2));
    let mut scores = scores.filter_map(|word| score::terminator(word.trim_start_matches('(')));
    if let Some((score, _)) = score::terminator(text).or_else(|| scores.next()) {
        return Some(Claim::Score(score));
    }
    // Numbers and footnote marks are no words.
    let is_word = |word: &String| word.chars().count() > 1;
    let mut sentences = paragraph
        .split(['.', ';', '!'])
        .map(|sentence| lower_words(sentence).filter(is_word).collect::<Vec<_>>());
    let words =
        sentences.find(|words| !words.is_empty()).filter(|words| words.len() <= most_words)?;
    let is_among = |list: &str, word: &str| {
        list.split(' ')
            .any(|one| one.strip_suffix('*').map_or(one == word, |stem| word.starts_with(stem)))
    };
    let verb = words
        .iter()
        .take(10)
        .position(|word| [LOSES, WINS, DRAWS, HEDGES].iter().any(|list| is_among(list, word)))?;
    let side = words[..verb].iter().rev().find_map(|word| side(word));
    match &*words[verb] {
        word if is_among(HEDGES, word) => None,
        word if is_among(DRAWS, word) => Some(Claim::Draw),
        word => Some(Claim::Decided { side, has_won: is_among(WINS, word) }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_from_words_and_scores() {
        for (text, outcome) in [
            ("   Resigns.", Some(Outcome::White)),
            (".\n\nБелые сдались.", Some(Outcome::Black)),
            (", и чёрные выиграли на 60-м ходу", Some(Outcome::Black)),
            ("[A]\n And wins; it lasted seven hours.", Some(Outcome::White)),
            ("\nAnd the game was drawn after 73 moves.", Some(Outcome::Draw)),
            (" (perpetual) ½–½", Some(Outcome::Draw)),
            ("\n\nIf Black takes, White wins.", None),
            ("\n\nA fine move. Black resigns later.", None),
        ] {
            assert_eq!(stated(text, Color::White, Color::White), outcome, "{text}");
        }
    }
}
