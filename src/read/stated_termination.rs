//! What a record says in words about its end, in a Termination tag or a last comment.

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use shakmaty::{ByColor, Color};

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

const MATE: &str = "checkmate,échec et mat,jaque mate,schachmatt";
const HEDGES: &str = "almost,nearly,would,not,if,едва,чуть,бы";

/// What a phrase is a sign of. The numbers are places in `TAG_WORDS` and `COMMENT_ENDS`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cue {
    Won,
    Mate,
    Hedge,
    InTag(usize),
    AtEnd(usize),
}

/// A search for all phrases at once, and the meaning of each.
static PHRASES: LazyLock<(AhoCorasick, Vec<Cue>)> = LazyLock::new(|| {
    let lists = [(Cue::Won, WON), (Cue::Mate, MATE), (Cue::Hedge, HEDGES)]
        .into_iter()
        .chain(TAG_WORDS.iter().enumerate().map(|(index, row)| (Cue::InTag(index), row.1)))
        .chain(COMMENT_ENDS.iter().enumerate().map(|(index, row)| (Cue::AtEnd(index), row.1)));
    let (cues, phrases): (_, Vec<_>) = lists
        .flat_map(|(cue, list)| {
            list.split(',').map(move |one| (cue, format!(" {one} ").replace("* ", "")))
        })
        .unzip();
    let search = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .prefilter(false)
        .build(phrases);
    (search.expect("a hundred short phrases are within its limits"), cues)
});

/// The phrases in `spaced` text, in the order of their ends. Each starts at its blank.
fn cues(text: &str) -> impl Iterator<Item = (Cue, std::ops::Range<usize>)> {
    let (search, cues) = &*PHRASES;
    search
        .find_overlapping_iter(text)
        .map(|found| (cues[found.pattern().as_usize()], found.range()))
}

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

/// Reads Termination tags. An archive has a few wordings, so each is read once.
#[derive(Debug, Clone, Default)]
pub struct TagReader {
    /// Each with the side whose name stands in front of it.
    known: Vec<(Option<Color>, String, StatedTermination)>,
}

impl TagReader {
    const MAX_WORDINGS: usize = 32;

    /// `player` gives the name of a side.
    pub fn read<'a>(
        &mut self,
        value: &str,
        player: impl Fn(Color) -> Option<Cow<'a, str>>,
    ) -> StatedTermination {
        let recall = |side, words| self.known.iter().find(|one| one.0 == side && one.1 == words);
        if let Some(known) = recall(None, value) {
            return known.2;
        }
        let names = ByColor::new_with(player);
        let behind_name = |side| Some((side, value.strip_prefix(names[side].as_deref()?)?));
        let (side, words) = match Color::ALL.map(behind_name) {
            [Some((side, words)), None] | [None, Some((side, words))] => (Some(side), words),
            _ => (None, value),
        };
        if let Some(known) = recall(side, words) {
            return known.2;
        }
        let (stated, winner) = in_tag(value, names.as_ref().map(Option::as_deref));
        // Only words that read the same for any players are kept.
        let is_general = match side {
            Some(side) => {
                words.starts_with(' ')
                    && names[side].as_deref().map(spaced) == Some(winner + " ")
                    && stated.outcome == Some(Outcome::win_for(side))
            }
            None => winner.is_empty(),
        };
        if is_general && self.known.len() < Self::MAX_WORDINGS {
            self.known.push((side, words.to_owned(), stated));
        }
        stated
    }
}

/// Also gives the name that is said to have won, which may be empty.
fn in_tag(value: &str, names: ByColor<Option<&str>>) -> (StatedTermination, String) {
    let text = spaced(value);
    let (mut name_end, mut is_mate, mut row) = (0, false, TAG_WORDS.len());
    for (cue, place) in cues(&text) {
        match cue {
            // A name says nothing of the reason, whatever words it has.
            Cue::Won => (name_end, is_mate, row) = (place.start, false, TAG_WORDS.len()),
            Cue::Mate => is_mate = true,
            Cue::InTag(index) => row = row.min(index),
            _ => {}
        }
    }
    let (name, reason) = text.split_at(name_end);
    let is_named = |side| {
        !name.is_empty()
            && names[side].is_some_and(|own| spaced(own).strip_suffix(' ') == Some(name))
    };
    let by_name = match Color::ALL.map(is_named) {
        [true, false] => Some(Outcome::White),
        [false, true] => Some(Outcome::Black),
        _ => None,
    };
    let (outcome, ending) = claims(&text);
    let termination = TAG_WORDS.get(row).map(|&(termination, _)| termination);
    let stated = StatedTermination {
        termination,
        abnormal_end: abnormal_end(termination, reason)
            .or((text == " unterminated ").then_some(AbnormalEnd::Unterminated)),
        outcome: by_name.or(outcome),
        ending: ending.or(is_mate.then_some(Ending::Checkmate)),
    };
    (stated, name.to_owned())
}

/// The comment must be without its commands.
pub fn in_comment(comment: &str) -> StatedTermination {
    let text = comment.trim_end_matches(|c: char| c.is_whitespace() || ".!".contains(c));
    // Match programs add details: `(12ms overrun)`, `: a1a1`.
    let text = text.rsplit_once('(').filter(|_| text.ends_with(')')).map_or(text, |(main, _)| main);
    let without_detail = text.rsplit_once(": ").map(|(main, _)| main);
    let read = |text: &str| {
        let (before, clause) = text.rsplit_once(['.', ',', ';']).unwrap_or(("", text));
        let (clause, mut row) = (spaced(clause), COMMENT_ENDS.len());
        for (cue, place) in cues(&clause) {
            match cue {
                Cue::Hedge => return None,
                Cue::AtEnd(index) if place.end == clause.len() => row = row.min(index),
                _ => {}
            }
        }
        let termination = COMMENT_ENDS.get(row).map(|&(end, _)| end);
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
    let has = |either: [&str; 2]| words.split(' ').any(|word| either.contains(&word));
    match termination? {
        Termination::Timeout => Some(AbnormalEnd::Time),
        Termination::Abandoned if words.contains(" stall") => Some(AbnormalEnd::Stall),
        Termination::Abandoned if !has(["death", "emergency"]) => Some(AbnormalEnd::Crash),
        Termination::Forfeit if has(["illegal", "invalid"]) => Some(AbnormalEnd::IllegalMove),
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
        let reason = |value| TagReader::default().read(value, |_| None).termination;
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

    #[test]
    fn a_remembered_wording_is_read_for_the_players_in_hand() {
        let mut reader = TagReader::default();
        let mut outcome = |value, white: &'static str, black: &'static str| {
            reader.read(value, |side| Some(side.fold_wb(white, black).into())).outcome
        };
        assert_eq!(outcome("Ann won on time", "Ann", "Bo"), Some(Outcome::White));
        assert_eq!(outcome("Ann won on time", "Bo", "Ann"), Some(Outcome::Black));
        assert_eq!(outcome("Cy won on time", "Cy", "Ann"), Some(Outcome::White));
        assert_eq!(outcome("Ann won on time", "Bo", "Cy"), None);
        assert_eq!(outcome("Ann won on time", "ANN", "Cy"), Some(Outcome::White));
        assert_eq!(outcome("Game drawn by agreement", "Game", "Bo"), Some(Outcome::Draw));
    }
}
