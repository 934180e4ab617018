//! Chess moves in every spelling that is read.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while};
use nom::character::complete::{anychar, char, line_ending, multispace1, one_of, satisfy, space0};
use nom::combinator::{consumed, map_opt, not, opt, peek, recognize, value, verify};
use nom::sequence::{delimited, preceded, terminated};
use nom::{Offset, Parser};
use pgn_reader::SanPlus;
use shakmaty::san::{San, Suffix};
use shakmaty::{CastlingSide, Role};

use super::{CAPTURE_SIGNS, DASHES, Parsed, file_of};
use crate::model::{ANY, ChessText, Form, Language, Letter, Link, Mark};

/// A move, and where in its text the marks are or would go.
#[derive(Debug, Clone)]
pub struct MoveLayout {
    pub text: ChessText,
    pub length: usize,
    pub link: Range<usize>,
    pub mark: Range<usize>,
}

/// A whole word of standard algebraic notation, as pgn-reader reads it.
pub fn standard(word: &str) -> Option<ChessText> {
    let SanPlus { san, suffix } = SanPlus::from_ascii(word.as_bytes()).ok()?;
    let letter = |role: Role| Letter::from_spelling(Language::English.spelling(role));
    let mut text = match san {
        // Other pawn moves say more or less than SAN does, and are left to `parse`.
        San::Normal { role: Role::Pawn, file, rank, capture, .. }
            if rank.is_some() || file.is_some() != capture || word.starts_with('P') =>
        {
            return None;
        }
        San::Normal { role, file, rank, capture, to, promotion: None } => ChessText {
            piece: letter(role)?,
            from_file: file.map_or(ANY, |file| file as u8),
            from_rank: rank.map_or(ANY, |rank| rank as u8),
            to_file: to.file() as u8,
            to_rank: to.rank() as u8,
            link: if capture { Link::Capture } else { Link::Quiet },
            ..ChessText::of_form(Form::Normal)
        },
        San::Castle(CastlingSide::KingSide) => ChessText::of_form(Form::CastleShort),
        San::Castle(CastlingSide::QueenSide) => ChessText::of_form(Form::CastleLong),
        _ => return None,
    };
    text.mark = match suffix {
        None => Mark::None,
        Some(Suffix::Check) => Mark::Check,
        Some(Suffix::Checkmate) => Mark::Mate,
    };
    Some(text)
}

/// The move that `input` starts with. With `spaced`, blanks may stand between its parts.
pub fn parse(input: &str, spaced: bool) -> Option<MoveLayout> {
    let unlinked = |text| (text, &input[..0]);
    let (rest, (mut text, link)) = alt((
        |input| castling(input, spaced).map(|(rest, text)| (rest, unlinked(text))),
        null_move.map(unlinked),
        drop.map(unlinked),
        |input| with_origin(input, spaced),
        without_origin,
        files_only,
    ))
    .parse(input)
    .ok()?;

    let (rest, colon) = opt(char::<_, ()>(':')).parse(rest).ok()?;
    if colon.is_some() && text.link == Link::Quiet {
        text.link = Link::Unstated;
    }
    let gap = || take_while(move |c: char| spaced && c.is_whitespace());
    let may_be_en_passant = text.piece == Letter::NONE
        && text.from_file != ANY
        && text.from_file != text.to_file
        && matches!(text.to_rank, 2 | 5 | ANY);
    let en_passant = || opt(verify(preceded(gap(), en_passant), move |_: &str| may_be_en_passant));
    let mark = alt((preceded(blanks(spaced), mark), preceded(gap(), mark_in_words)));
    let (at_mark, _) = en_passant().parse(rest).ok()?;
    let (after_mark, mark) = opt(mark).parse(at_mark).ok()?;
    let (rest, _) = en_passant().parse(after_mark).ok()?;
    let is_uci = text.form == Form::Coordinates && link.is_empty();
    let sign_follows = at_mark.starts_with('+');
    text.mark = mark.unwrap_or(if is_uci || sign_follows { Mark::Unstated } else { Mark::None });

    let link_start = input.offset(link);
    Some(MoveLayout {
        text,
        length: input.offset(rest),
        link: link_start..link_start + link.len(),
        mark: input.offset(at_mark)..input.offset(after_mark),
    })
}

fn blanks<'a>(spaced: bool) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    take_while(move |c| spaced && matches!(c, ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}'))
}

fn word_end(input: &str) -> Parsed<'_, ()> {
    not(satisfy(char::is_alphanumeric)).parse(input)
}

fn castling(input: &str, spaced: bool) -> Parsed<'_, ChessText> {
    let circle = || one_of("O0oОо");
    let more = || (blanks(spaced), one_of(DASHES), blanks(spaced), circle());
    let (rest, (_, _, third)) = (circle(), more(), opt(more())).parse(input)?;
    Ok((
        rest,
        ChessText::of_form(if third.is_some() { Form::CastleLong } else { Form::CastleShort }),
    ))
}

fn null_move(input: &str) -> Parsed<'_, ChessText> {
    value(ChessText::of_form(Form::Null), alt((tag("--"), tag("Z0"), tag("0000")))).parse(input)
}

fn drop(input: &str) -> Parsed<'_, ChessText> {
    let (rest, (piece, _, (to_file, to_rank))) = (piece, char('@'), square).parse(input)?;
    Ok((rest, ChessText { piece, to_file, to_rank, ..ChessText::of_form(Form::Drop) }))
}

/// `Nbd2`, `Ф:d4`, `ed5`, `e2—e4`, `g1f3`.
fn with_origin(input: &str, spaced: bool) -> Parsed<'_, (ChessText, &str)> {
    let (rest, (piece, from_file, from_rank)) = (piece, opt(file), opt(rank)).parse(input)?;
    let sign = recognize(alt((one_of(CAPTURE_SIGNS), one_of(DASHES))));
    // Print may break a long move behind its sign.
    let may_wrap = spaced && from_rank.is_some() && !rest.starts_with(' ');
    let wrap = opt(verify((line_ending, space0), |_| may_wrap));
    let (rest, sign) = opt(delimited(blanks(spaced), sign, (blanks(spaced), wrap))).parse(rest)?;
    let sign = sign.unwrap_or(&rest[..0]);
    let (rest, (to_file, to_rank)) = square(rest)?;
    let is_unlettered = piece == Letter::NONE;
    if is_unlettered && from_file.is_none() {
        return Err(nom::Err::Error(()));
    }
    let form = if is_unlettered && from_rank.is_some() { Form::Coordinates } else { Form::Normal };
    let link = match sign {
        "" if is_unlettered => Link::Unstated,
        _ if sign.contains(|c| CAPTURE_SIGNS.contains(c)) => Link::Capture,
        _ => Link::Quiet,
    };
    let (rest, promotion) = promotion(rest, to_rank)?;
    let (from_file, from_rank) = (from_file.unwrap_or(ANY), from_rank.unwrap_or(ANY));
    let mark = Mark::None;
    let text =
        ChessText { form, piece, from_file, from_rank, to_file, to_rank, promotion, link, mark };
    Ok((rest, (text, sign)))
}

/// `e4`, `Кf3`.
fn without_origin(input: &str) -> Parsed<'_, (ChessText, &str)> {
    let (rest, (piece, (written, (to_file, to_rank)))) = (piece, consumed(square)).parse(input)?;
    let (rest, promotion) = promotion(rest, to_rank)?;
    let text = ChessText { piece, to_file, to_rank, promotion, ..ChessText::of_form(Form::Normal) };
    Ok((rest, (text, &written[..0])))
}

/// `ed`, `f:gФ`.
fn files_only(input: &str) -> Parsed<'_, (ChessText, &str)> {
    let files = (file, recognize(opt(one_of(CAPTURE_SIGNS))), file);
    let (rest, (from_file, sign, to_file)) =
        verify(files, |(from, _, to)| from.abs_diff(*to) == 1).parse(input)?;
    let (rest, promotion) = promotion(rest, ANY)?;
    let text = ChessText::of_form(Form::FilesOnly);
    Ok((rest, (ChessText { from_file, to_file, promotion, link: Link::Unstated, ..text }, sign)))
}

fn file(input: &str) -> Parsed<'_, u8> {
    map_opt(anychar, |letter| file_of(letter).filter(|&file| file < 8)).parse(input)
}

fn rank(input: &str) -> Parsed<'_, u8> {
    one_of("12345678").map(|digit| digit as u8 - b'1').parse(input)
}

fn square(input: &str) -> Parsed<'_, (u8, u8)> {
    (file, rank).parse(input)
}

fn piece(input: &str) -> Parsed<'_, Letter> {
    opt(letter).map(|letter| letter.unwrap_or(Letter::NONE)).parse(input)
}

fn letter(input: &str) -> Parsed<'_, Letter> {
    const FIGURINES: [Role; 6] =
        [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
    let russian_king = map_opt((one_of("KК"), one_of("pрPР")), |_| Letter::from_spelling("Кр"));
    let figurine =
        terminated(satisfy(|c| ('♔'..='♟').contains(&c)), opt(one_of("\u{fe0e}\u{fe0f}")))
            .map(|figurine| Letter::figurine(FIGURINES[(figurine as usize - '♔' as usize) % 6]));
    let old_knight = map_opt(tag("Kt"), |_| Letter::from_spelling("N"));
    alt((russian_king, old_knight, figurine, map_opt(recognize(anychar), Letter::from_spelling)))
        .parse(input)
}

fn promotion(input: &str, to_rank: u8) -> Parsed<'_, Letter> {
    // UCI has no language: its lower-case letters are always the English ones.
    let lower_case =
        || map_opt(terminated(one_of("qrbnk"), word_end), Role::from_char).map(Letter::figurine);
    let announced = preceded(one_of("=/"), alt((letter, lower_case())));
    let bracketed = delimited(char('('), letter, char(')'));
    let bare = verify(alt((letter, lower_case())), |_| matches!(to_rank, 0 | 7 | ANY));
    opt(alt((announced, bracketed, bare))).map(|letter| letter.unwrap_or(Letter::NONE)).parse(input)
}

fn en_passant(input: &str) -> Parsed<'_, &str> {
    let words = || {
        let russian = recognize((tag("на"), multispace1, tag("проходе")));
        alt((tag("e.p."), tag("e. p."), tag("e.p"), tag("ep"), russian))
    };
    alt((terminated(words(), word_end), delimited(char('('), words(), char(')')))).parse(input)
}

fn mark(input: &str) -> Parsed<'_, Mark> {
    // In `Qh5+-` the plus belongs to the evaluation sign.
    let plus = || terminated(char('+'), not(peek(alt((one_of(DASHES), one_of("/=>"))))));
    alt((
        value(Mark::Double, (plus(), plus())),
        value(Mark::Check, alt((plus(), char('†')))),
        value(Mark::Mate, alt((one_of("#‡"), terminated(one_of("xXхХ×"), word_end)))),
    ))
    .parse(input)
}

fn mark_in_words(input: &str) -> Parsed<'_, Mark> {
    let words = alt((
        value(Mark::Mate, alt((tag_no_case("шах и мат"), tag_no_case("мат")))),
        value(Mark::Check, tag_no_case("шах")),
        value(Mark::Stalemate, tag_no_case("пат")),
    ));
    terminated(words, word_end).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(input: &str) -> ChessText {
        let layout = parse(input, true).unwrap();
        assert_eq!(layout.length, input.len(), "{input}");
        layout.text
    }

    #[test]
    fn both_parsers_agree_on_standard_moves() {
        for word in ["e4", "exd5+", "Nbd2", "R1xe2#", "Qh4e1", "O-O", "O-O-O+"] {
            assert_eq!(standard(word), Some(whole(word)), "{word}");
        }
    }

    #[test]
    fn reads_russian_as_people_type_it() {
        for (typed, clean) in [
            ("Ф : а5", "Ф:a5"),
            ("Фхd4", "Ф:d4"),
            ("Kpd3 — d4", "Крd3-d4"),
            ("Кpf8", "Крf8"),
            ("Кg1—\n  f3", "Кg1-f3"),
            ("Лад8", "Лad8"),
            ("e8=Ф", "e8Ф"),
            ("Лd8 мат", "Лd8#"),
            ("Лd8×", "Лd8#"),
            ("О—О", "O-O"),
            ("e:d6 e.p.+", "exd6+"),
            ("e:d6 на\nпроходе шах", "exd6(e.p.)+"),
        ] {
            assert_eq!(whole(typed), whole(clean), "{typed}");
        }
        assert_eq!(whole("fgФ").form, Form::FilesOnly);
        assert_eq!(whole("Лg8++").mark, Mark::Double);
    }

    #[test]
    fn an_evaluation_sign_keeps_its_plus() {
        let layout = parse("Qh5+-", false).unwrap();
        assert_eq!((layout.length, layout.text.mark), (3, Mark::Unstated));
        assert_eq!(parse("Qh5++-", false).unwrap().text.mark, Mark::Check);
    }
}
