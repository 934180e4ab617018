//! Time controls in words: `15 min/game + 10 sec/move`, `90'+30"`, `2 часа на 40 ходов`, `G/90+30`.

use super::{Period, seconds};

const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;

/// A `*` stands for any ending.
const UNITS: [(i64, &str); 4] = [
    (SECOND, "s \" ″ '' sec* sek* seg* с сек*"),
    (MINUTE, "m ' ′ mn min* м мин* хв*"),
    (HOUR, "h hr hrs hour* std stunde* heure* hora* ore uur ч час*"),
    (24 * HOUR, "day* tag* jour* día* д день дня дней"),
];
const MOVE: &str = "move* mvs zug züge* coup* jugada* mossa mosse zet* ход*";
const FROM: &str = "from ab с начиная desde partir";
/// They add nothing to the figures. Any other word might, such as `delay`.
const FILLERS: &str = "a additional added all an and by each end every finish first followed for game \
    in inc incr increment increments of per player plus remainder remaining rest sd starting the then to with \
    bonus für partie pro und zuschlag de la par pour avec por con per partida partita \
    на партию каждый каждому за до конца партии и добавление добавлением затем";

#[derive(Clone, Copy, PartialEq)]
enum ControlWord {
    /// In thousandths.
    Number(i64),
    Unit(i64),
    Move,
    From,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|one| one.strip_suffix('*').map_or(one == word, |stem| word.starts_with(stem)))
}

fn items(mut text: &str) -> Option<Vec<ControlWord>> {
    let mut items = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || "+/,.;:()\\".contains(c));
        if text.is_empty() {
            return Some(items);
        } else if let Ok((rest, number)) = seconds(text) {
            items.push(ControlWord::Number(number));
            text = rest;
            continue;
        }
        let is_word = text.starts_with(char::is_alphabetic);
        let length =
            text.find(|c: char| if is_word { !c.is_alphabetic() } else { !"'\"′″".contains(c) });
        let (word, rest) = text.split_at(length.unwrap_or(text.len()));
        let unit = UNITS.iter().find(|(_, names)| is_among(names, word));
        match unit.filter(|_| matches!(items.last(), Some(ControlWord::Number(_)))) {
            Some(&(unit, _)) => items.push(ControlWord::Unit(unit)),
            None if is_among(MOVE, word) => items.push(ControlWord::Move),
            None if is_among(FROM, word) => items.push(ControlWord::From),
            None if word.is_empty() || !is_among(FILLERS, word) => return None,
            None => {}
        }
        text = rest;
    }
}

/// None unless every word is understood.
pub fn parse(value: &str) -> Option<Vec<Period>> {
    use ControlWord::{From, Move, Number, Unit};
    let text = value.to_lowercase();
    // The US federation counts in minutes.
    let items =
        match text.strip_prefix("g/").or(text.strip_prefix("game/")).and_then(items).as_deref() {
            Some(&[minutes @ Number(_)]) => vec![minutes, Unit(MINUTE)],
            Some(
                &[minutes @ Number(_), gain @ Number(_)]
                | &[minutes @ Number(_), gain @ Number(_), Unit(SECOND)],
            ) => vec![minutes, Unit(MINUTE), gain, Unit(SECOND)],
            _ => items(&text)?,
        };
    let (mut periods, mut increment, mut rest) = (Vec::<Period>::new(), None, &items[..]);
    let count = |number: i64| u32::try_from(number / 1000).ok().filter(|&moves| moves > 0);
    // Whether the number of moves stands in front of its time.
    let mut moves_first = None;
    while !rest.is_empty() {
        rest = match *rest {
            [Number(hours), Unit(HOUR), Number(minutes), Unit(MINUTE), ref after @ ..] => {
                let time = (hours * HOUR + minutes * MINUTE) / 1000;
                periods.push(Period { moves: moves_first.take(), time, increment: 0 });
                after
            }
            [Number(time), Unit(SECOND), ref after @ ..] if !periods.is_empty() => {
                let is_steady = increment.replace(time).is_none_or(|other| other == time);
                is_steady.then_some(after.strip_prefix(&[Move]).unwrap_or(after))?
            }
            [Number(number), Unit(unit), ref after @ ..] => {
                let per_move = after.strip_prefix(&[Move]);
                // Behind a period, `1 min per move` is an increment, which only seconds are read as.
                let is_alone = periods.is_empty() && per_move.is_none_or(<[_]>::is_empty);
                (is_alone || per_move.is_none()).then_some(())?;
                // `3 days` is the time for each move, as correspondence servers write it.
                let moves = moves_first
                    .take()
                    .or((per_move.is_some() || unit > HOUR && after.is_empty()).then_some(1));
                periods.push(Period {
                    moves,
                    time: number.checked_mul(unit)? / 1000,
                    increment: 0,
                });
                per_move.unwrap_or(after)
            }
            [Number(moves), Move, ref after @ ..] => {
                match periods.last_mut().filter(|last| last.moves.is_none()) {
                    Some(last) => last.moves = Some(count(moves)?),
                    None => moves_first = Some(count(moves)?),
                }
                after
            }
            [From, Move, Number(1000), ref after @ ..]
            | [From, Number(1000), Move, ref after @ ..] => after,
            _ => return None,
        };
    }
    periods.iter_mut().for_each(|period| period.increment = increment.unwrap_or(0));
    let (_, earlier) = periods.split_last()?;
    (moves_first.is_none() && earlier.iter().all(|period| period.moves.is_some()))
        .then_some(periods)
}
