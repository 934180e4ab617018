//! `not-standard`: the first place where a game departs from PGN export format or PDN 3.0.

use crate::input::line_end;
use crate::model::{Code, Finding, Findings, Game, Kind, Score, Span, SquareName, Token, excerpt};
use crate::replay::{Replay, Visit};

/// The tags that every PGN game starts with, and the values that stand for "unknown".
pub const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

const MAX_LINE: usize = 255;

type Departure = (Span, String);

pub fn check(game: Game<'_>, replay: &Replay, findings: &mut Findings) {
    let (standard, departure) = match replay.is_draughts() {
        true => (
            "PDN 3.0",
            tag_form(game, findings)
                .or_else(|| game.tokens.iter().find_map(|token| pdn_token(game, token))),
        ),
        false => {
            let tags = roster(game).or_else(|| tag_form(game, findings));
            (
                "PGN export format",
                tags.or_else(|| pgn_movetext(game, replay, findings)).or_else(|| long_line(game)),
            )
        }
    };
    if let Some((span, reason)) = departure.or_else(|| idle_number(game)) {
        findings.push(Finding::new(Code::NotStandard, span, format!("not {standard}: {reason}")));
    }
}

fn idle_number(game: Game<'_>) -> Option<Departure> {
    let is_idle = |pair: &&[Token]| {
        matches!(pair[0].kind, Kind::Number { .. })
            && matches!(pair[1].kind, Kind::Number { .. } | Kind::Result(_) | Kind::Close)
    };
    game.tokens
        .windows(2)
        .find(is_idle)
        .map(|pair| (pair[0].span, "no move follows this number".to_owned()))
}

fn roster(game: Game<'_>) -> Option<Departure> {
    let is_at =
        |index: usize, name| game.tags.get(index).is_some_and(|tag| game.slice(tag.name) == name);
    let (index, (name, _)) =
        ROSTER.into_iter().enumerate().find(|&(index, (name, _))| !is_at(index, name))?;
    let span = game.tags.get(index).or(game.tags.last()).map_or(game.first_span(), |tag| tag.span);
    Some((span, format!("tag {} should be {name}", index + 1)))
}

fn tag_form(game: Game<'_>, findings: &Findings) -> Option<Departure> {
    let is_name =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let odd_name = game.tags.iter().find(|tag| !is_name(game.slice(tag.name)));
    let flawed = findings.list.iter().find(|finding| finding.code == Code::BadTag);
    let by_name = odd_name
        .map(|tag| (tag.name, "a tag name has only Latin letters, digits and _".to_owned()));
    by_name.or(flawed.map(|finding| (finding.span, "a tag is not well formed".to_owned())))
}

fn should_be(game: Game<'_>, span: Span, standard: &str) -> Option<Departure> {
    (game.slice(span) != standard)
        .then(|| (span, format!("{} should be {standard}", excerpt(game.slice(span)))))
}

fn out_of_place(game: Game<'_>, token: &Token) -> Option<Departure> {
    Some((token.span, format!("{} has no place in it", excerpt(game.slice(token.span)))))
}

fn pgn_movetext(game: Game<'_>, replay: &Replay, findings: &Findings) -> Option<Departure> {
    if findings.has_errors() {
        return None;
    }
    let (mut first, mut san, mut is_numbered) = (None, String::new(), false);
    replay.each_token(game, |visit| {
        let departure = match visit {
            _ if first.is_some() => return,
            Visit::Move(ply) => {
                let span = game.tokens[ply.step.token as usize].span;
                san.clear();
                ply.write(&mut san);
                let lacks_number = !std::mem::take(&mut is_numbered) && !ply.turn.is_second();
                should_be(game, span, &san)
                    .or(lacks_number.then(|| (span, format!("{san} has no move number"))))
            }
            Visit::Other(token) => {
                is_numbered |= matches!(token.kind, Kind::Number { .. });
                pgn_token(game, token)
            }
            Visit::SetUp(_) => None,
        };
        first = departure;
    });
    first.or(game
        .terminator
        .is_none()
        .then(|| (game.last_span(), "the game has no terminator".to_owned())))
}

fn pgn_token(game: Game<'_>, token: &Token) -> Option<Departure> {
    match token.kind {
        Kind::Number { value, ellipsis } => {
            let is_glued = !game.text[token.span.end as usize..].starts_with(char::is_whitespace);
            let glued =
                is_glued.then(|| (token.span, "a blank should follow the move number".to_owned()));
            should_be(game, token.span, &format!("{value}{}", if ellipsis { "..." } else { "." }))
                .or(glued)
        }
        Kind::Glyph(Some(number)) => should_be(game, token.span, &format!("${number}")),
        Kind::Result(score) => should_be(game, token.span, score.text()),
        Kind::Comment | Kind::LineComment | Kind::Escape | Kind::Open | Kind::Close => None,
        _ => out_of_place(game, token),
    }
}

fn long_line(game: Game<'_>) -> Option<Departure> {
    let bytes = &game.text.as_bytes()[..game.span.end as usize];
    let mut start = game.first_span().start as usize;
    while start < bytes.len() {
        let end = line_end(bytes, start);
        if end - start > MAX_LINE && game.text[start..end].chars().count() > MAX_LINE {
            return Some((
                Span::new(start, end),
                format!("this line is longer than {MAX_LINE} characters"),
            ));
        }
        start = end + 1;
    }
    None
}

fn pdn_token(game: Game<'_>, token: &Token) -> Option<Departure> {
    let text = game.slice(token.span);
    let is_plain_move = || {
        text.bytes().all(|byte| {
            matches!(byte, b'0'..=b'9' | b'a'..=b'l' | b'-' | b'x' | b':')
                || byte.is_ascii_whitespace()
        })
    };
    let is_standard = match token.kind {
        Kind::Number { .. } => text.is_ascii() && text.ends_with('.'),
        Kind::Draughts(written) => is_plain_move() && !matches!(written.from, SquareName::File(_)),
        Kind::Chess(_) => is_plain_move() && text.as_bytes().get(1).is_some_and(u8::is_ascii_digit),
        Kind::Glyph(_) => text.starts_with(['$', '!', '?', '(', '*']),
        Kind::Result(score) => {
            text == score.text() || text == score.two_point_text() || score == Score::Open
        }
        Kind::Comment | Kind::Escape | Kind::Open | Kind::Close | Kind::SetUp => true,
        Kind::Filler => text == "...",
        _ => false,
    };
    if is_standard { None } else { out_of_place(game, token) }
}
