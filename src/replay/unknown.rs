//! `???` in place of a move, as against `???` after one.

use super::Board;
use crate::model::{Game, Kind, ParsedGame, Token};

/// The game with each `???` as an unknown move, if it fails without them.
#[cold]
pub fn as_moves(game: Game<'_>, start: &Board) -> Option<ParsedGame> {
    let queries = queries(game);
    let fails = || has_lone_query(game) || !start.trial(game, u32::MAX).is_legal;
    (!queries.is_empty() && fails()).then(|| {
        let mut parsed = game.parsed.clone();
        queries.into_iter().for_each(|token| parsed.tokens[token].kind = Kind::UnknownMove);
        parsed
    })
}

/// Whether question marks follow a number of the main line, where they can be no glyph.
#[cold]
pub fn has_lone_query(game: Game<'_>) -> bool {
    let is_lone =
        |(index, token): (usize, &Token)| is_query(game, token) && follows_number(game, index);
    game.line_from(0).any(is_lone)
}

fn follows_number(game: Game<'_>, token: usize) -> bool {
    matches!(game.tokens[..token], [.., Token { kind: Kind::Number { .. }, .. }])
}

/// The tokens of the main line that stand where a move is due.
pub fn queries(game: Game<'_>) -> Vec<usize> {
    if has_lone_query(game) {
        return gaps(game);
    }
    due_tokens(game, |token| token.kind == Kind::Glyph(None))
}

/// The same with `?` and `??`, which are glyphs unless the numbers show that a move is missing.
pub fn gaps(game: Game<'_>) -> Vec<usize> {
    let has_numbers = game.tokens.iter().any(|token| matches!(token.kind, Kind::Number { .. }));
    due_tokens(
        game,
        |token| matches!(token.kind, Kind::Glyph(number) if has_numbers || number.is_none()),
    )
}

fn due_tokens(game: Game<'_>, may_be_move: impl Fn(&Token) -> bool) -> Vec<usize> {
    let is_query = |token| may_be_move(token) && is_query(game, token);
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
            _ if is_query(token) && !follows_number => open.push(index),
            kind if kind.is_move() || is_query(token) => {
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
    matches!(token.kind, Kind::Glyph(_))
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
