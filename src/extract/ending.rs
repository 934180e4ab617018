//! The result, as the words behind a game's last move state it.

use shakmaty::Color;

use super::players::Players;
use super::words::{is_among, lower_words, side};
use crate::model::{Outcome, Score};
use crate::read::{score, word};

/// How far behind the move a result is looked for, in bytes.
const REACH: usize = 240;

const RESIGNS: &str = "resign* abandon* abbandon* surrender* сдал* сдают* здал* здают* rinde* rindi* arrende \
    aufgegeben aufgabe aufg opgegeven opgave felad* vzdal* vzdáv* podda*";
/// These say the same with a particle further on: `Hier gab Weiß auf`.
const GIVES: &str = "gives gave gibt gab geeft gaf";
const UP: &str = "up auf op";
const LOSES: &str = "lost loses проиграли програли verliert verlor verliest verloor perdent pierden perde vesztett prohrál przegra*";
const AND: &str = "and и і та et y e und en és a i";
const WINS: &str = "wins won win mates выиграл* выигрыва* победили виграли перемогли gagnent ganan ganaron vince vinse \
    gewinnt gewann wint nyer nyert vyhrál vyhrává wygra* wygrywa*";
const DRAWS: &str = "draw drawn ничья ничью вничью нічия нічию nulle tablas remis remise unentschieden patta döntetlen remíza";
/// Only these may stand in front of a word for a draw. Others offer, refuse or avoid one.
const NEUTRAL: &str = "the a an game was is were been has so here now then soon thus it players they both opponents agreed agree to \
    given up as ended ends in declared abandoned finally eventually здесь тут затем вскоре партия игра закончилась закончена \
    завершилась признана была соперники противники партнеры игроки согласились на hier nun dann die partie endete wurde \
    mit einem la le partida partita fue fut est terminó se si il de partij werd zde itt tu тут партія";
/// Only these may follow a win or a loss. Others say what was won or lost, such as a pawn.
const MANNER: &str = "and und et game easily quickly soon shortly on in at after by with as for because since и на по через после в легко \
    быстро вскоре партию так nach mit auf im leicht en au par après facilement por fácilmente per na op";
const HEDGES: &str = "if would could might should must not threatens если бы не грозит якщо si wenn nicht droht niet dreigt kdyby gdyby jeśli";

enum StatedEnd {
    Score(Score),
    Draw,
    /// That a side has won or lost.
    Decided {
        subject: SentenceSubject,
        has_won: bool,
    },
}

enum SentenceSubject {
    Side(Color),
    /// The sentence names nobody.
    LastMover,
    LastMoversOpponent,
    /// Words in lower case, among which a name may be.
    Words(Vec<String>),
}

/// `text` starts right behind the move that `mover` made, if that is known.
pub fn stated(
    text: &str,
    players: &Players,
    mover: Option<Color>,
    first_mover: Color,
) -> Option<Outcome> {
    match claim(text, usize::MAX)? {
        StatedEnd::Score(score) => score.outcome(first_mover),
        StatedEnd::Draw => Some(Outcome::Draw),
        StatedEnd::Decided { subject, has_won } => {
            let side = match subject {
                SentenceSubject::Side(side) => side,
                SentenceSubject::LastMover => mover?,
                SentenceSubject::LastMoversOpponent => !mover?,
                SentenceSubject::Words(words) => {
                    let is_named = |side: &Color| {
                        players[*side]
                            .iter()
                            .flat_map(|name| lower_words(name))
                            .any(|word| word.chars().count() > 2 && words.last() == Some(&word))
                    };
                    let mut named = Color::ALL.into_iter().filter(is_named);
                    named.next().filter(|_| named.next().is_none())?
                }
            };
            Some(Outcome::win_for(if has_won { side } else { !side }))
        }
    }
}

/// The score that stands right behind the move, as in PGN.
pub fn scored(text: &str, first_mover: Color) -> Option<Outcome> {
    score::terminator(text.trim_start_matches(|c: char| c.is_whitespace() || ".,;(".contains(c)))?
        .0
        .outcome(first_mover)
}

/// The resignation that the last note ends with. Wins and draws there may be those of a variation.
pub fn closing(note: &str) -> Option<Outcome> {
    let sentence = note
        .trim_end_matches(|c: char| !c.is_alphanumeric())
        .rsplit(['.', '!', '?', '\n'])
        .next()?;
    let words: Vec<_> = lower_words(sentence).take(6).collect();
    let is_last = |word: &String| is_among(RESIGNS, word) || is_among(UP, word);
    let is_alone = words.len() < 6 && !sentence.contains(|c: char| c.is_ascii_digit());
    match claim(sentence, 5).filter(|_| is_alone && words.last().is_some_and(is_last))? {
        StatedEnd::Decided { subject: SentenceSubject::Side(side), has_won: false } => {
            Some(Outcome::win_for(!side))
        }
        _ => None,
    }
}

/// Whether the next sentence is a result and little else.
pub fn is_stated(text: &str) -> bool {
    claim(text, 4).is_some()
}

fn claim(text: &str, most_words: usize) -> Option<StatedEnd> {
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
        return Some(StatedEnd::Score(score));
    }
    let sentence = paragraph.split(['.', ';', '!']).next()?;
    let words = Some(lower_words(sentence).collect::<Vec<_>>())
        .filter(|words| words.len() <= most_words)?;
    let gives_up = |at: usize| {
        is_among(GIVES, &words[at]) && words[at + 1..].iter().take(4).any(|word| is_among(UP, word))
    };
    let is_verb = |&at: &usize| {
        gives_up(at)
            || [RESIGNS, LOSES, WINS, DRAWS, HEDGES].iter().any(|list| is_among(list, &words[at]))
    };
    let verb = (0..words.len().min(10)).find(is_verb)?;
    let (word, before, after) = (&*words[verb], &words[..verb], &words[verb + 1..]);
    let is_neutral = |word: &String| is_among(NEUTRAL, word) || is_among(AND, word);
    if is_among(HEDGES, word) {
        return None;
    } else if is_among(DRAWS, word) {
        let is_plain = after.first().is_none_or(|next| is_among(MANNER, next) || is_neutral(next));
        return (before.iter().all(is_neutral) && is_plain).then_some(StatedEnd::Draw);
    }
    // German and Dutch may put the subject between the verb and its particle.
    let particle = after.iter().position(|word| gives_up(verb) && is_among(UP, word));
    let (inverted, after) = after.split_at(particle.map_or(0, |at| at + 1));
    let resigns = gives_up(verb) || is_among(RESIGNS, word);
    let object = after.iter().find(|word| *word != "the");
    if !is_among(RESIGNS, word) && object.is_some_and(|word| !is_among(MANNER, word)) {
        return None;
    }
    let named = before
        .iter()
        .chain(&inverted[..inverted.len().saturating_sub(1)])
        .filter(|word| !is_neutral(word));
    let behind = after.iter().take(2).filter(|_| resigns);
    let subject = match named.clone().rev().chain(behind).find_map(|word| side(word)) {
        Some(side) => SentenceSubject::Side(side),
        None if named.clone().next().is_some() => SentenceSubject::Words(named.cloned().collect()),
        None if resigns => SentenceSubject::LastMoversOpponent,
        None => SentenceSubject::LastMover,
    };
    Some(StatedEnd::Decided { subject, has_won: is_among(WINS, word) })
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
            (" and Keres won.", None),
            (" and Tal resigned.", Some(Outcome::Black)),
            (" and Keres gave up.", None),
            (" Black offered a draw, which White refused.", None),
            (" Белые отклонили ничью.", None),
            (" Schwarz bot Remis an.", None),
            (" and White wins a pawn.", None),
            (" Loses to 12. Bc4", None),
            (" und Weiß gab auf.", Some(Outcome::Black)),
            (" Hier gaf wit het op.", Some(Outcome::Black)),
            (" Il Bianco abbandona.", Some(Outcome::Black)),
            (" і білі здалися", Some(Outcome::Black)),
            (" Világos feladta.", Some(Outcome::Black)),
            (" a bílý se vzdal.", Some(Outcome::Black)),
            (" i białe poddały się.", Some(Outcome::Black)),
            (" White gave up the exchange.", None),
            ("\n\nA fine move. Black resigns later.", None),
        ] {
            let players = Players { white: Some("M. Tal".to_owned()), black: None };
            assert_eq!(stated(text, &players, Some(Color::White), Color::White), outcome, "{text}");
        }
    }
}
