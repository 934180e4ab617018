//! The result, as the words behind a game's last move state it.

use shakmaty::Color;

use super::words::{lower_words, side};
use crate::model::{Outcome, Score};
use crate::read::{score, word};

/// How far behind the move a result is looked for, in bytes.
const REACH: usize = 240;

const RESIGNS: &str = "resign* abandon* surrender* сдал* сдают* rinden aufgegeben aufg";
const LOSES: &str = "lost loses проиграли";
const AND: &str = "and и et y und";
const WINS: &str = "wins won win mates выиграл* выигрыва* победили gagnent ganan gewinnt gewann";
const DRAWS: &str = "draw drawn ничья ничью вничью nulle tablas remis patta";
const HEDGES: &str = "if would could might should not threatens если бы не грозит si wenn";

enum Claim {
    Score(Score),
    Draw,
    /// That a side, or else the one that has just moved, has won or lost.
    Decided {
        side: Option<Color>,
        has_won: bool,
    },
}

/// `text` starts right behind the move that `mover` made, if that is known.
pub fn stated(text: &str, mover: Option<Color>, first_mover: Color) -> Option<Outcome> {
    match claim(text, usize::MAX)? {
        Claim::Score(score) => score.outcome(first_mover),
        Claim::Draw => Some(Outcome::Draw),

        Claim::Decided { side, has_won } => {
            let side = side.or(mover)?;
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
    let is_filler = |c: char| c.is_whitespace() || ".,;:!?".contains(c);
    let mut text = text.trim_start_matches(is_filler);
    // A footnote mark, and the number of the move that was not made.
    for closers in [&[']'][..], &['.', ')', ' ']] {
        let is_mark = |mark: &str| {
            mark.len() < 6 && mark.starts_with(['[', '(']) || mark.parse::<u16>().is_ok()
        };
        if let Some((_, rest)) = text
            .split_once(closers)
            .filter(|(mark, _)| is_mark(mark) && score::terminator(text).is_none())
        {
            text = rest.trim_start_matches(is_filler);
        }
    }
    if score::terminator(text).is_none() && word::is_move(text) {
        return None;
    }
    let paragraph = text.split("\n\n").next()?;
    let scores = paragraph.split_whitespace().take(most_words.saturating_mul(2));
    let mut scores = scores.filter_map(|word| score::terminator(word.trim_start_matches('(')));
    if let Some((score, _)) = score::terminator(text).or_else(|| scores.next()) {
        return Some(Claim::Score(score));
    }
    let sentence = paragraph.split(['.', ';', '!']).next()?;
    let words = Some(lower_words(sentence).collect::<Vec<_>>())
        .filter(|words| words.len() <= most_words)?;
    let is_among = |list: &str, word: &str| {
        list.split(' ')
            .any(|one| one.strip_suffix('*').map_or(one == word, |stem| word.starts_with(stem)))
    };
    let verb = words.iter().take(10).position(|word| {
        [RESIGNS, LOSES, WINS, DRAWS, HEDGES].iter().any(|list| is_among(list, word))
    })?;
    let side = words[..verb].iter().rev().find_map(|word| side(word));
    match &*words[verb] {
        word if is_among(HEDGES, word) => None,
        word if is_among(DRAWS, word) => Some(Claim::Draw),
        // `Tal won` does not say which side that is.
        word if side.is_none()
            && !is_among(RESIGNS, word)
            && words[..verb].iter().any(|word| !is_among(AND, word)) =>
        {
            None
        }
        word => Some(Claim::Decided {
            side,
            has_won: is_among(WINS, word) || side.is_none() && is_among(RESIGNS, word),
        }),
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
            (" and Tal won.", None),
            ("\n\nA fine move. Black resigns later.", None),
        ] {
            assert_eq!(stated(text, Some(Color::White), Color::White), outcome, "{text}");
        }
    }
}
