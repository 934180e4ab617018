//! `???` in place of a move, as against `???` after one.

use super::Board;
use crate::model::{Game, Kind, ParsedGame, Token};

/// The game with each `???` as an unknown move, if it fails without them.
#[cold]
pub fn as_moves(game: Game<'_>, start: &Board) -> Option<ParsedGame> {
    let queries = queries(game);
    (!queries.is_empty() && !start.trial(game, u32::MAX).is_legal).then(|| {
        let mut parsed = game.parsed.clone();
        queries.into_iter().for_each(|token| parsed.tokens[token].kind = Kind::UnknownMove);
        parsed
    })
}

/// The tokens of the main line that stand where a move is due.
pub fn queries(game: Game<'_>) -> Vec<usize> {
    let (mut found, mut open) = (Vec::new(), Vec::new());
    let (mut due, mut follows_number) = (None::<i64>, false);
    for (index, token) in game.line_from(0) {
        match token.kind {
            Kind::Number { value, ellipsis } => {
                let half_move = 2 * i64::from(value) + i64::from(ellipsis);
                let lost = due.map_or(0, |due| half_move - due);
                found.extend(open.drain(..).rev().take(usize::try_from(lost).unwrap_or(0)));
                (due, follows_number) = (Some(half_move), true);
            }
            _ if is_query(game, token) && !follows_number => open.push(index),
            kind if kind.is_move() || is_query(game, token) => {
                found.extend((!kind.is_move()).then_some(index));
                (due, follows_number) = (due.map(|due| due + 1), false);
            }
            _ => {}
        }
    }
    // Without numbers nothing speaks against any of them.
    found.extend(open.into_iter().filter(|_| due.is_none()));
    found.sort_unstable();
    found
}

fn is_query(game: Game<'_>, token: &Token) -> bool {
    let before = &game.text[..token.span.start as usize];
    token.kind == Kind::Glyph(None)
        && game.slice(token.span).bytes().all(|byte| byte == b'?')
        && before.chars().next_back().is_none_or(|last| last.is_whitespace() || last == '.')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Findings;
    use crate::read::Reader;

    #[test]
    fn the_numbers_tell_a_lost_move_from_a_very_bad_one() {
        let count = |text| queries(Reader::small().read(text, 0, &mut Findings::default())).len();
        assert_eq!(count("1. e4 ??? 2. Nf3 *"), 1);
        assert_eq!(count("1.??? ??? 2. Nf3 *"), 2);
        assert_eq!(count("e4 ??? Nf3 *"), 1);
        assert_eq!(count("1. f3 ??? e5 2. g4??? Qh4 *"), 0);
    }
}
