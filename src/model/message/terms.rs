//! The words that messages are filled in with.

use std::fmt::{self, Formatter};

use shakmaty::fen::ParseFenError;
use shakmaty::{CastlingSide, Color, Role, Square};

use super::glossary;
use super::words::{Locale, Words};
use crate::model::language::Language;
use crate::model::outcome::{Ending, Outcome};
use crate::model::written::SquareName;

macro_rules! same_in_every_language {
    ($($kind:ty),+) => {$(
        impl Words for $kind {
            fn write(&self, _: Locale, out: &mut Formatter<'_>) -> fmt::Result {
                write!(out, "{self}")
            }
        }
    )+};
}

same_in_every_language!(String, &'static str, char, u8, u32, u64, usize, Square);

/// English, and Russian in the nominative and the genitive.
fn term(locale: Locale, out: &mut Formatter<'_>, forms: [&str; 3]) -> fmt::Result {
    out.write_str(match locale {
        Locale::English => forms[0],
        Locale::Russian => forms[1 + usize::from(out.alternate())],
    })
}

impl Words for Color {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        term(locale, out, self.fold_wb(["White", "белые", "белых"], ["Black", "чёрные", "чёрных"]))
    }
}

impl Words for CastlingSide {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let forms = match self {
            Self::KingSide => ["short", "короткая рокировка", "короткой рокировки"],
            Self::QueenSide => ["long", "длинная рокировка", "длинной рокировки"],
        };
        term(locale, out, forms)
    }
}

impl Words for Language {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let [english, russian] = self.adjectives();
        term(locale, out, [english, russian, russian])
    }
}

impl Words for Outcome {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let [english, russian] = match self {
            Self::White => ["a win for White", "победа белых"],
            Self::Black => ["a win for Black", "победа чёрных"],
            Self::Draw => ["a draw", "ничья"],
            Self::DoubleForfeit => ["a double forfeit", "поражение обеих сторон"],
            Self::WhiteHalf => ["half a point for White alone", "пол-очка только белым"],
            Self::BlackHalf => ["half a point for Black alone", "пол-очка только чёрным"],
        };
        term(locale, out, [english, russian, russian])
    }
}

/// The English completes "the game ended in …".
impl Words for Ending {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let [english, russian] = match self {
            Self::Checkmate => ["checkmate", "мат"],
            Self::Stalemate => ["stalemate", "пат"],
            Self::InsufficientMaterial => [
                "a position where neither side has mating material",
                "недостаточно материала для мата",
            ],
            Self::FivefoldRepetition => ["fivefold repetition", "пятикратное повторение позиции"],
            Self::SeventyFiveMoves => {
                ["75 moves without a capture or a pawn move", "75 ходов без взятий и ходов пешкой"]
            }
            Self::ThreefoldRepetition => ["threefold repetition", "троекратное повторение позиции"],
            Self::FiftyMoves => {
                ["50 moves without a capture or a pawn move", "50 ходов без взятий и ходов пешкой"]
            }
            Self::NoPieces => ["the capture of the last piece", "взята последняя шашка"],
            Self::Blockade => {
                ["a position where neither side can move", "заперты шашки обеих сторон"]
            }
            Self::Blocked => ["a position where the side to move is blocked", "заперты все шашки"],
            Self::MoveLimit => ["a drawn position by the move limit", "исчерпан предел ходов"],
            Self::VariantEnd => {
                ["a final position of this variant", "конец игры по правилам варианта"]
            }
        };
        term(locale, out, [english, russian, russian])
    }
}

impl Words for SquareName {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        match (*self, locale) {
            (Self::File(file), Locale::Russian) => {
                write!(out, "вертикали {}", char::from(b'a' + file))
            }
            _ => write!(out, "{self}"),
        }
    }
}

impl Words for ParseFenError {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let russian = match self {
            Self::InvalidBoard => "не читается расстановка фигур",
            Self::InvalidPocket => "не читается запас фигур",
            Self::InvalidTurn => "не читается очередь хода",
            Self::InvalidCastling => "не читаются права на рокировку",
            Self::InvalidEpSquare => "не читается поле взятия на проходе",
            Self::InvalidRemainingChecks => "не читается счётчик шахов",
            Self::InvalidHalfmoveClock => "не читается счётчик полуходов",
            Self::InvalidFullmoves => "не читается номер хода",
            Self::InvalidFen => "запись не читается",
        };
        term(locale, out, [&self.to_string(), russian, russian])
    }
}

/// A kind of piece, in either game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Man {
    Chess(Role),
    Draughts { is_king: bool },
}

impl Man {
    const fn forms(self) -> [&'static str; 3] {
        match self {
            Self::Chess(Role::Pawn) => ["pawn", "пешка", "пешки"],
            Self::Chess(Role::Knight) => ["knight", "конь", "коня"],
            Self::Chess(Role::Bishop) => ["bishop", "слон", "слона"],
            Self::Chess(Role::Rook) => ["rook", "ладья", "ладьи"],
            Self::Chess(Role::Queen) => ["queen", "ферзь", "ферзя"],
            Self::Chess(Role::King) => ["king", "король", "короля"],
            Self::Draughts { is_king: false } => ["man", "простая шашка", "простой шашки"],
            Self::Draughts { is_king: true } => ["king", "дамка", "дамки"],
        }
    }

    /// As fields give it.
    pub const fn name(self) -> &'static str {
        self.forms()[0]
    }
}

impl Words for Man {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        term(locale, out, self.forms())
    }
}

/// `the knight on c3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PieceOn(pub Man, pub SquareName);

impl Words for PieceOn {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let (man, square) = (self.0.said(locale), self.1);
        match locale {
            Locale::English => write!(out, "the {man} on {square}"),
            Locale::Russian if out.alternate() => write!(out, "{man:#} на {square}"),
            Locale::Russian => write!(out, "{man} на {square}"),
        }
    }
}

/// `a, b or c`, cut off where a reader would stop.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choices {
    shown: Vec<String>,
    more: usize,
}

impl Choices {
    /// `spell` is called only for those that are shown.
    pub fn new<T>(items: impl IntoIterator<Item = T>, spell: impl FnMut(T) -> String) -> Self {
        const MOST: usize = 28;
        let items: Vec<_> = items.into_iter().collect();
        let more = if items.len() > MOST { items.len() + 1 - MOST } else { 0 };
        let shown = items.len() - more;
        Self { shown: items.into_iter().take(shown).map(spell).collect(), more }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }
}

impl Words for Choices {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let (or, more) = match locale {
            Locale::English => ("or", format!("{} more", self.more)),
            Locale::Russian => ("или", format!("ещё {}", self.more)),
        };
        // Where the choices are variants, they have names of their own in Russian.
        let shown: Vec<_> = self.shown.iter().map(|one| glossary::value(one, locale)).collect();
        match (&shown[..], self.more) {
            (all, 1..) => write!(out, "{} {or} {more}", all.join(", ")),
            ([first @ .., last], _) if !first.is_empty() => {
                write!(out, "{} {or} {last}", first.join(", "))
            }
            (one, _) => out.write_str(&one.concat()),
        }
    }
}

/// What can be counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Noun {
    /// The number alone.
    None,
    Game,
    Error,
    Warning,
    Finding,
    Repair,
    OtherFile,
    MoreGroup,
    Comment,
    Event,
}

/// `1 game`, `1,200 games`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count(pub u64, pub Noun);

impl Words for Count {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        // Russian has a form for 1, one for 2 to 4, and one for 5 and more.
        let forms = match self.1 {
            Noun::None => [""; 4],
            Noun::Game => [" game", " партия", " партии", " партий"],
            Noun::Error => [" error", " ошибка", " ошибки", " ошибок"],
            Noun::Warning => [" warning", " предупреждение", " предупреждения", " предупреждений"],
            Noun::Finding => [" finding", " замечание", " замечания", " замечаний"],
            Noun::Repair => [" repair", " исправление", " исправления", " исправлений"],
            Noun::OtherFile => [" other file", " файл", " файла", " файлов"],
            Noun::MoreGroup => [" more group", " группа", " группы", " групп"],
            Noun::Comment => [" comment", " комментарий", " комментария", " комментариев"],
            Noun::Event => [" event", " турнир", " турнира", " турниров"],
        };
        let (number, digits) = (self.0, grouped(self.0));
        if locale == Locale::English {
            let ending = if number == 1 || self.1 == Noun::None { "" } else { "s" };
            return write!(out, "{digits}{}{ending}", forms[0]);
        }
        let form = match (number % 100, number % 10) {
            (11..=14, _) | (_, 0 | 5..) => 3,
            (_, 1) => 1,
            _ => 2,
        };
        write!(out, "{}{}", digits.replace(',', "\u{a0}"), forms[form])
    }
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
