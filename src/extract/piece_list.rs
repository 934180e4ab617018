//! Positions that are given in words: `Белые: Крg1, Фd1, пп. f2, g2. Черные: …`.

use std::ops::Range;
use std::sync::LazyLock;

use nom::Offset;
use regex::Regex;
use shakmaty::{ByColor, Color, File, Rank, Role, Square};

use super::print;
use super::words::{is_among, lower_words, side};
use crate::model::{ANY, Form, Kind, Language, Letter};
use crate::read::word;
use crate::replay::{Board, Overrides, Turn};
use crate::rules::{Family, Variant};

/// No list of one side's pieces is longer, in bytes.
const MAX_BYTES: usize = 600;

const NAMES: [(Role, &str); 6] = [
    (
        Role::Pawn,
        "п пп пешк* пешка пішак* прост* шашк* шашка pawn pawns p ps pp man men schijf schijven pion pions bauer bauern",
    ),
    (Role::King, "корол* king kings könig"),
    (Role::Queen, "ферз* queen queens"),
    (Role::Rook, "лад* rook rooks"),
    (Role::Bishop, "слон* bishop bishops"),
    (Role::Knight, "конь кони knight knights"),
];
const CROWNED: &str = "дамк* д дд dam dammen";
/// These name one piece, so the next square is another's.
const SINGULAR: &str =
    "дамка д dam король king könig ферзь queen ладья rook слон bishop конь knight";
const FILLERS: &str = "и на and on at en op und auf et";

#[derive(Clone, Copy, PartialEq)]
enum Label {
    None,
    Letter(Letter),
    Name(Role),
    /// A king that only draughts has.
    Crowned,
    /// The square follows one that has a letter.
    Behind(Letter),
}

pub struct PieceList {
    pub span: Range<usize>,
    /// Each with its square: `e4` or `27`.
    pieces: ByColor<Vec<(Label, String)>>,
    /// Whether both lists were read to their end, and hold as many pieces as they say.
    is_whole: bool,
    is_russian: bool,
}

/// In reading order.
pub fn lists(text: &str, range: Range<usize>) -> Vec<PieceList> {
    static LABEL: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(
            r"(\p{L}{3,7})(?: (?:шашки|фигуры|pieces|men))?(?: \([^)\n]{1,40}\))?(?::| +[—–-] )",
        )
        .ok()
    });
    let labels = LABEL.iter().flat_map(|label| label.captures_iter(&text[range.clone()]));
    let sides = labels.filter_map(|found| {
        let (whole, side) = (found.get(0)?, side(&lower_words(&found[1]).next()?)?);
        Some((side, range.start + whole.start()..range.start + whole.end()))
    });
    let (sides, mut all) = (sides.collect::<Vec<_>>(), Vec::<PieceList>::new());
    for pair in sides.windows(2).filter(|pair| pair[0].0 != pair[1].0) {
        let ((first, label), (_, second)) = (&pair[0], &pair[1]);
        if second.start - label.end > MAX_BYTES
            || all.last().is_some_and(|last| last.span.end > label.start)
        {
            continue;
        }
        let (between, rest) = (&text[label.end..second.start], &text[second.end..range.end]);
        let (one, other) = (pieces(between), pieces(&rest[..rest.floor_char_boundary(MAX_BYTES)]));
        if one.list.is_empty() || other.list.is_empty() || one.list.len() + other.list.len() < 3 {
            continue;
        }
        let is_whole = one.is_whole
            && other.is_whole
            && !between[one.length..].contains(char::is_alphanumeric);
        let (white, black) =
            if first.is_white() { (one.list, other.list) } else { (other.list, one.list) };
        all.push(PieceList {
            span: label.start..second.end + other.length,
            pieces: ByColor { white, black },
            is_russian: Language::by_script(&text[label.clone()]) == Language::Russian,
            is_whole,
        });
    }
    all
}

struct SideList {
    list: Vec<(Label, String)>,
    length: usize,
    is_whole: bool,
}

/// A word that says what the next squares hold.
fn label(written: &str) -> Option<Label> {
    let lower = written.to_lowercase();
    let name =
        NAMES.iter().find(|(_, names)| is_among(names, &lower)).map(|&(role, _)| Label::Name(role));
    let letter = || match item(&format!("{written}a1"))? {
        (letter @ Label::Letter(_), _) if written.chars().count() < 3 => Some(letter),
        _ => None,
    };
    is_among(CROWNED, &lower).then_some(Label::Crowned).or(name).or_else(letter)
}

/// The pieces that `text` starts with.
fn pieces(text: &str) -> SideList {
    let mut own = SideList { list: Vec::new(), length: 0, is_whole: true };
    // What the next square holds, and what those behind it hold.
    let (mut next, mut later, mut last_end) = (Label::None, Label::None, 0);
    let words = text.split(|c: char| c.is_whitespace() || ",;.:()—–".contains(c));
    for written in words.filter(|word| !word.is_empty()) {
        let (start, end) = (text.offset(written), text.offset(written) + written.len());
        let (gap, lower) = (&text[last_end..start], written.to_lowercase());
        let follows_square = last_end == own.length && !own.list.is_empty();
        let (label, squares) = (label(written), squares(written));
        let closed = end + usize::from(text[end..].starts_with(')'));
        if follows_square && gap.contains('(') {
            match (written.parse::<usize>(), label, own.list.last_mut()) {
                (Ok(count), ..) => (own.is_whole, own.length) = (count == own.list.len(), closed),
                (_, Some(label), Some(last)) => {
                    (last.0, own.length, last_end) = (label, closed, closed);
                    continue;
                }
                _ => {}
            }
            break;
        }
        let is_move_number =
            written.parse::<u8>().is_ok() && text[end..].starts_with('.') && gap != " ";
        // A scanner takes commas for full stops.
        let is_listed =
            gap == ". " && !squares.is_empty() && !written.starts_with(char::is_numeric);
        let ends = gap.contains(['.', ')']) && !is_listed
            || gap.contains("\n\n")
            || is_move_number
            || gap != " " && label.is_none() && squares.is_empty();
        if follows_square && !gap.contains([',', ';']) && ends {
            break;
        }
        if let Some(label) = label {
            later = match label {
                Label::Letter(letter) => Label::Behind(letter),
                _ if is_among(SINGULAR, &lower) => Label::None,
                _ => label,
            };
            next = label;
        } else if squares.is_empty() && !is_among(FILLERS, &lower) {
            // What follows a comma, or looks like a square, was meant to be a piece.
            let is_misprint =
                written.contains(char::is_alphabetic) && written.contains(char::is_numeric);
            own.is_whole = follows_square && !gap.contains(',') && !is_misprint;
            break;
        }
        for (label, square) in squares.into_iter().filter(|_| label.is_none()) {
            own.list.push((if label == Label::None { next } else { label }, square));
            later = match label {
                Label::Letter(letter) => Label::Behind(letter),
                Label::Crowned => Label::None,
                _ => later,
            };
            (next, own.length) = (later, end);
        }
        last_end = end;
    }
    own
}

/// An item, or `17-19`.
fn squares(written: &str) -> Vec<(Label, String)> {
    let range = written
        .split_once('-')
        .and_then(|(first, last)| Some(first.parse::<u8>().ok()?..=last.parse().ok()?));
    match range {
        Some(range) => range.map(|square| (Label::None, square.to_string())).collect(),
        None => item(written).into_iter().collect(),
    }
}

/// `Крg1`, `f2`, `27` or `K46`.
fn item(written: &str) -> Option<(Label, String)> {
    let number = written.strip_prefix(['K', 'Д', 'D']);
    if let Ok(square @ 1..=72) = number.unwrap_or(written).parse::<u8>() {
        return Some((number.map_or(Label::None, |_| Label::Crowned), square.to_string()));
    }
    let restored = print::restored(written);
    let prefixes =
        [("Д", Label::Crowned), ("п", Label::Name(Role::Pawn)), ("П", Label::Name(Role::Pawn))];
    let prefixed = prefixes
        .into_iter()
        .find_map(|(letter, label)| Some((label, restored.strip_prefix(letter)?)));
    let (label, rest) = prefixed.unwrap_or((Label::None, &restored));
    match word::spaced_move(rest)? {
        (Kind::Chess(text), length)
            if text.form == Form::Normal && text.from_file == ANY && length == rest.len() =>
        {
            let name = format!("{}{}", char::from(b'a' + text.to_file), text.to_rank + 1);
            Some((if text.piece == Letter::NONE { label } else { Label::Letter(text.piece) }, name))
        }
        _ => None,
    }
}

/// The side to which the words of a task give the move.
pub fn mover(task: &str) -> Option<Color> {
    static PHRASE: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let before =
            r"(последний |last )?(?:ход|хода|хід|начинают|дают|ставят)(?: за)? (бел|черн|біл|чорн)";
        let behind = r"(\w+) (?:начинают|ходят|to move|to play|moves|plays|am zug|zieht|aan zet)";
        Regex::new(&format!(r"\b{before}|{behind}\b")).ok()
    });
    let words = lower_words(task).collect::<Vec<_>>().join(" ");
    if ["кооператив", "helpmate", "hilfsmatt"].iter().any(|kind| words.contains(kind)) {
        return Some(Color::Black);
    }
    PHRASE.as_ref()?.captures_iter(&words).find_map(|found| match found.get(2) {
        Some(stem) => {
            Some(Color::from_white(stem.as_str().starts_with('б')) ^ found.get(1).is_some())
        }
        None => side(found.get(3)?.as_str()),
    })
}

impl PieceList {
    /// The legal positions that it may be, the likeliest first. `turn` is that of the first move, unless `mover` says otherwise.
    pub fn positions(
        &self,
        turn: Turn,
        mover: Option<Color>,
        overrides: Overrides,
    ) -> Vec<(Variant, Board)> {
        let all = || self.pieces.iter().flatten();
        let is_chessman = |(label, _): &(Label, String)| match *label {
            Label::Letter(_) => true,
            Label::Name(role) => role != Role::King && role != Role::Pawn,
            _ => false,
        };
        let is_numeric = all().any(|(_, square)| square.parse::<u8>().is_ok());
        let families =
            Family::ALL.iter().filter(|&&family| (family != Family::Lettered) == is_numeric);
        let draughts = families
            .flat_map(|family| family.members())
            .copied()
            .filter(|_| !all().any(is_chessman));
        // Russian books number the squares of the large board only.
        let usual = (self.is_russian && is_numeric).then_some(Variant::International);
        let guessed = [Variant::Chess].into_iter().chain(usual).chain(draughts);
        let variants: Vec<_> =
            overrides.variant.map_or_else(|| guessed.collect(), |variant| vec![variant]);
        let position = |variant: Variant| {
            let first = Board::initial(variant).turn();
            let mover = mover.unwrap_or(first ^ turn.is_second());
            let board = |fen: String| Board::new(variant, Some(&fen)).ok();
            if variant.is_draughts() {
                return board(self.draughts_fen(mover));
            }
            let mut languages =
                overrides.language.map_or(Language::ALL.to_vec(), |own| vec![own]).into_iter();
            // Only German writes a letter for pawns that is no letter of its pieces.
            let placement = languages.find_map(|language| self.placement(language))?;
            let castling = self.castling(&placement);
            board(format!("{placement} {} {castling} - 0 {}", mover.char(), turn.number()))
        };
        variants
            .into_iter()
            .filter(|_| self.is_whole)
            .filter_map(|own| Some((own, position(own)?)))
            .collect()
    }

    fn draughts_fen(&self, mover: Color) -> String {
        let list = |side: Color| {
            let piece = |(label, square): &(Label, String)| match *label {
                Label::Name(Role::King) | Label::Crowned | Label::Letter(_) => format!("K{square}"),
                _ => square.clone(),
            };
            self.pieces[side].iter().map(piece).collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", mover.fold_wb('W', 'B'), list(Color::White), list(Color::Black))
    }

    /// None unless the language has all the letters, and gives each side one king.
    fn placement(&self, language: Language) -> Option<String> {
        let role =
            |letter: Letter| {
                language.role(letter).or((language == Language::German && letter.spelling() == "B")
                    .then_some(Role::Pawn))
            };
        let is_pawns = |label: Label| match label {
            Label::Name(own) => own == Role::Pawn,
            Label::Letter(letter) => role(letter) == Some(Role::Pawn),
            _ => false,
        };
        let names_pawns = self.pieces.iter().flatten().any(|&(label, _)| is_pawns(label));
        let mut board = shakmaty::Board::empty();
        for side in Color::ALL {
            for (label, square) in &self.pieces[side] {
                let square: Square =
                    square.parse().ok().filter(|&own| board.piece_at(own).is_none())?;
                let is_back_rank = matches!(square.rank(), Rank::First | Rank::Eighth);
                let own = match *label {
                    Label::Name(own) => own,
                    Label::Crowned => return None,
                    Label::Letter(letter) => role(letter)?,
                    // `Лa1, f1` are two rooks, and in a list that never says so, `Лa1, f2` has a pawn.
                    Label::Behind(letter) if names_pawns || is_back_rank => role(letter)?,
                    Label::Behind(_) | Label::None => Role::Pawn,
                };
                board.set_piece_at(square, own.of(side));
            }
            board.king_of(side)?;
        }
        Some(board.to_string())
    }

    /// As in problems, a king and a rook on their first squares may still castle.
    fn castling(&self, placement: &str) -> String {
        let board: shakmaty::Board = placement.parse().unwrap_or_default();
        let rights = [('K', File::H), ('Q', File::A), ('k', File::H), ('q', File::A)]
            .into_iter()
            .filter(|&(letter, file)| {
                let side = Color::from_white(letter.is_uppercase());
                let at = |file| board.piece_at(Square::from_coords(file, side.backrank()));
                at(File::E) == Some(side.king()) && at(file) == Some(side.rook())
            });
        Some(rights.map(|(letter, _)| letter).collect::<String>())
            .filter(|all| !all.is_empty())
            .unwrap_or("-".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fen(text: &str) -> String {
        let all = lists(text, 0..text.len());
        let positions = all[0].positions(Turn::new(1, false), None, Overrides::default());
        positions.first().map_or("none".into(), |(_, board)| board.fen())
    }

    #[test]
    fn a_list_is_read_as_books_print_it() {
        for text in [
            "Белые: Крg1, Лa1, f1, пп. g2, h2 (5). Чёрные: Кре8, Лh8, п. h7 (3).",
            "Белые — Kpgl, Лаl, Лfl, g2, h2; черные — Кре8, Лh8, h7\n1. g4",
            "White: king on g1, rooks on a1 and f1, pawns g2, h2.\n\nBlack: Ke8, Rh8, Ph7. White wins.",
            "Schwarz: Ke8, Th8, Bh7\nWeiß: Kg1, Ta1, f1, Bg2, h2",
        ] {
            assert_eq!(fen(text), "4k2r/7p/8/8/8/8/6PP/R4RK1 w k - 0 1", "{text}");
        }
        assert_eq!(fen("Белые: a1, c3, дамка e5. Черные: простые b6, d6."), "W:WKe5,c3,a1:Bb6,d6");
        assert_eq!(fen("Белые: 27, 32, дамка 46; Черные: 12, 18\n1. 27-21"), "W:W27,32,K46:B12,18");
    }

    #[test]
    fn a_list_with_a_lost_piece_is_no_position() {
        for text in
            ["Белые: Крg1, Фd1 (3). Черные: Крg8.", "Белые: Крg1, Фd1. Черные: Крg8, Лa9, п. h7."]
        {
            assert_eq!(fen(text), "none", "{text}");
        }
    }

    #[test]
    fn a_king_in_draughts_is_one_piece_however_it_is_named() {
        for white in ["Дa1, c3", "дамка a1, c3", "a1 (дамка), c3"] {
            assert_eq!(
                fen(&format!("Белые: {white}. Черные: Дh6, b6")),
                "W:Wc3,Ka1:Bb6,Kh6",
                "{white}"
            );
        }
        assert_eq!(fen("Белые шашки: 27, 28. Черные шашки: 17"), "W:W27,28:B17");
        assert_eq!(fen("Белые: Крa1. Черные: Крh8, пп. g7. h7."), "7k/6pp/8/8/8/8/8/K7 w - - 0 1");
        assert_eq!(fen("White: 31-33. Black: 17"), "W:W31,32,33:B17");
        assert_eq!(fen("Белые: Кр g7, п. h6. Чёрные: Кр g5."), "8/6K1/7P/6k1/8/8/8/8 w - - 0 1");
    }

    #[test]
    fn the_task_says_who_moves() {
        let tasks = [
            "Ход чёрных.",
            "Очередь хода за черными",
            "Black to move and win",
            "Последний ход белых был Крe1",
        ];
        assert_eq!(tasks.map(mover), [Some(Color::Black); 4]);
        assert_eq!(["Белые начинают", "Мат в 2 хода"].map(mover), [Some(Color::White), None]);
    }
}
