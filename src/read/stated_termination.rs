//! What a record says in words about its end, in a Termination tag or a last comment.

use shakmaty::Color;

use crate::model::message::AbnormalEnd;
use crate::model::{Ending, Outcome, Termination};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StatedTermination {
    pub termination: Option<Termination>,
    pub outcome: Option<Outcome>,
    /// What the final position is said to show.
    pub ending: Option<Ending>,
    pub abnormal_end: Option<AbnormalEnd>,
}

/// In a tag a single word is enough, and the first match counts. `*` stands for any ending.
const TAG_WORDS: [(Termination, &str); 4] = [
    (
        Termination::Timeout,
        "time,timeout,timed out,flag*,врем*,temps,tiempo,tempo,zeit*,tijd*,czas*",
    ),
    (Termination::Adjudication, "adjudicat*,присужд*"),
    (
        Termination::Abandoned,
        "abandoned,abandonment,abandonnée,abandonada,abbandonata,verlassen,покин*,disconnect*,\
         stall*,crash*,death,emergency",
    ),
    (Termination::Forfeit, "forfeit*,infraction,illegal,default*,unplayed,walkover,неявк*"),
];

/// A comment is free prose, so a clause of it must end in a set phrase.
const COMMENT_ENDS: [(Termination, &str); 4] = [
    (
        Termination::Timeout,
        "loses on time,lost on time,wins on time,won on time,forfeits on time,forfeited on time,\
         time forfeit,out of time,timeout,time out,has no material to mate,flag fell,\
         просрочили время,просрочил время,просрочка времени,по времени,кончилось время,\
         время вышло,время истекло",
    ),
    (Termination::Adjudication, "adjudicated,adjudication,присуждение"),
    (
        Termination::Abandoned,
        "left the game,disconnects,disconnected,by disconnection,abandoned,stalls,\
         stalled connection,crashed,crashes,exited unexpectedly",
    ),
    (
        Termination::Forfeit,
        "by forfeit,by default,forfeit,forfeits,forfeited,walkover,makes an illegal move,\
         made an illegal move,due to illegal move,due to invalid move,неявка",
    ),
];

/// What chess.com puts behind the winner's name, in the player's language.
const WON: &str = "won,wins,a gagné,gagne,ha ganado,ganó,gewann,gewinnt,venceu,ha vinto,выиграл*";

/// Words in lower case, with one blank around each.
fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len() + 2);
    for word in
        text.to_lowercase().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
    {
        spaced.extend([" ", word]);
    }
    if spaced.is_ascii() { spaced + " " } else { spaced.replace('ё', "е") + " " }
}

/// Where one of the phrases starts in `spaced` text, at its blank.
fn find(text: &str, phrases: &str) -> Option<usize> {
    let text = text.as_bytes();
    let blanks = || (1..text.len()).rev().filter(|&next| text[next - 1] == b' ');
    // Nearly all phrases can be ruled out by their first byte.
    let initials = blanks().fold(0u64, |all, next| all | 1 << (text[next] % 64));
    let may_occur =
        |phrase: &&[u8]| phrase.first().is_some_and(|first| initials >> (first % 64) & 1 == 1);
    phrases.as_bytes().split(|&byte| byte == b',').filter(may_occur).find_map(|phrase| {
        let (stem, is_stem) =
            phrase.strip_suffix(b"*").map_or((phrase, false), |stem| (stem, true));
        let is_whole = |&at: &usize| {
            text[at..].strip_prefix(stem).is_some_and(|rest| is_stem || rest.starts_with(b" "))
        };
        blanks().find(is_whole).map(|at| at - 1)
    })
}

/// `player` gives the name of a side.
pub fn in_tag(value: &str, player: impl Fn(Color) -> Option<String>) -> StatedTermination {
    let text = spaced(value);
    // A name says nothing of the reason, whatever words it has.
    let (name, reason) = text.split_at(find(&text, WON).unwrap_or(0));
    let is_named = |side| player(side).is_some_and(|own| spaced(&own).trim_end() == name);
    let by_name = match Color::ALL.map(is_named) {
        [true, false] => Some(Outcome::White),
        [false, true] => Some(Outcome::Black),
        _ => None,
    };
    let (outcome, ending) = claims(&text);
    let is_mate = find(reason, "checkmate,échec et mat,jaque mate,schachmatt").is_some();
    let termination = TAG_WORDS
        .iter()
        .find(|(_, words)| find(reason, words).is_some())
        .map(|&(termination, _)| termination);
    StatedTermination {
        termination,
        abnormal_end: abnormal_end(termination, reason),
        outcome: by_name.or(outcome),
        ending: ending.or(is_mate.then_some(Ending::Checkmate)),
    }
}

/// The comment must be without its commands.
pub fn in_comment(comment: &str) -> StatedTermination {
    const HEDGES: &str = "almost,nearly,would,not,if,едва,чуть,бы";
    let text = comment.trim_end_matches(|c: char| c.is_whitespace() || ".!".contains(c));
    // Match programs add details: `(12ms overrun)`, `: a1a1`.
    let text = text.rsplit_once('(').filter(|_| text.ends_with(')')).map_or(text, |(main, _)| main);
    let without_detail = text.rsplit_once(": ").map(|(main, _)| main);
    let read = |text: &str| {
        let (before, clause) = text.rsplit_once(['.', ',', ';']).unwrap_or(("", text));
        let clause = Some(spaced(clause)).filter(|clause| find(clause, HEDGES).is_none())?;
        let ends_in = |phrases: &str| {
            let clause = clause.trim_end().as_bytes();
            let mut rests = phrases
                .as_bytes()
                .split(|&byte| byte == b',')
                .filter_map(|phrase| clause.strip_suffix(phrase));
            rests.any(|rest| rest.ends_with(b" "))
        };
        let termination = COMMENT_ENDS.iter().find(|(_, ends)| ends_in(ends)).map(|&(end, _)| end);
        // After prose, `White wins` may close a line that was never played.
        let is_alone = before.split(|c: char| !c.is_alphabetic()).all(|word| word.len() < 3);
        let (outcome, ending) =
            if is_alone || termination.is_some() { claims(&clause) } else { (None, None) };
        let abnormal_end = abnormal_end(termination, &clause);
        Some(StatedTermination { termination, outcome, ending, abnormal_end })
            .filter(|found| *found != StatedTermination::default())
    };
    without_detail.and_then(read).or_else(|| read(text)).unwrap_or_default()
}

fn abnormal_end(termination: Option<Termination>, words: &str) -> Option<AbnormalEnd> {
    let has = |phrases| find(words, phrases).is_some();
    match termination? {
        Termination::Timeout => Some(AbnormalEnd::Time),
        Termination::Abandoned if has("stall*") => Some(AbnormalEnd::Stall),
        Termination::Abandoned if !has("death,emergency") => Some(AbnormalEnd::Crash),
        Termination::Forfeit if has("illegal,invalid") => Some(AbnormalEnd::IllegalMove),
        _ => None,
    }
}

/// What a whole clause such as `white loses on time` says of the result and the board.
fn claims(clause: &str) -> (Option<Outcome>, Option<Ending>) {
    const MATE: Option<Ending> = Some(Ending::Checkmate);
    let (side, rest) = match clause.trim().split_once(' ') {
        Some(("white" | "белые", rest)) => (Color::White, rest),
        Some(("black" | "черные", rest)) => (Color::Black, rest),
        _ => {
            return match clause.trim() {
                "checkmate" | "mate" | "мат" => (None, MATE),
                "stalemate" | "пат" | "draw by stalemate" | "game drawn by stalemate" => {
                    (Some(Outcome::Draw), Some(Ending::Stalemate))
                }
                "draw agreed" | "game drawn" | "ничья" => (Some(Outcome::Draw), None),
                other if other.starts_with("draw by ") || other.starts_with("game drawn by ") => {
                    (Some(Outcome::Draw), None)
                }
                _ => (None, None),
            };
        }
    };
    let (win, loss) = (Some(Outcome::win_for(side)), Some(Outcome::win_for(!side)));
    let words: Vec<_> = rest.split(' ').collect();
    match words[..] {
        ["mates" | "checkmates"] | ["wins" | "won", "by", "checkmate" | "mate"] => (win, MATE),
        ["checkmated"] | ["is", "checkmated" | "mated"] => (loss, MATE),
        ["wins" | "won" | "выиграли" | "победили"]
        | ["wins" | "won" | "выиграли" | "победили", "on" | "by" | "по", _] => {
            (win, None)
        }
        ["loses" | "lost" | "resigns" | "resigned" | "forfeits" | "сдались" | "disconnects"]
        | ["loses" | "lost" | "forfeits" | "forfeited" | "проиграли", "on" | "by" | "по", _]
        | ["просрочили", "время"]
        | ["ran", "out", "of", "time"]
        | ["makes", "an", "illegal", "move"] => (loss, None),
        _ => (None, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_or_part_of_a_word_is_no_reason() {
        let reason = |value| in_tag(value, |_| None).termination;
        assert_eq!(reason("Flag_Time won by resignation"), None);
        assert_eq!(reason("timeless gagne par abandon"), None);
        assert_eq!(reason("Draw by 3 times repetition"), None);
        assert_eq!(reason("Ana ha ganado por tiempo"), Some(Termination::Timeout));
        assert_eq!(reason("Unplayed"), Some(Termination::Forfeit));
    }

    #[test]
    fn only_a_set_phrase_claims_anything() {
        let stall = in_comment("-0.20/11 0.29s, White's connection stalls");
        assert_eq!(stall.termination, Some(Termination::Abandoned));
        assert_eq!(in_comment("+M1/9 0.1s, White mates").ending, Some(Ending::Checkmate));
        assert_eq!(in_comment("Белые просрочили время.").outcome, Some(Outcome::Black));
        for prose in ["White mates in two", "After Kh8, White wins", "He nearly lost on time"] {
            assert_eq!(in_comment(prose), StatedTermination::default(), "{prose}");
        }
    }
}
