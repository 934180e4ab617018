//! One record as it was read, for chess and draughts alike.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::{BitOr, BitOrAssign, Deref};

use pgn_reader::RawTag;
use shakmaty::Color;

use super::{Form, Kind, Letters, Score, Span, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tag {
    pub span: Span,
    pub name: Span,
    /// Without its quotes, and still escaped.
    pub value: Span,
}

#[inline]
pub fn write_tag(name: &str, value: &str, out: &mut String) {
    out.push('[');
    out.push_str(name);
    out.push_str(" \"");
    if memchr::memchr2(b'\\', b'"', value.as_bytes()).is_some() {
        out.push_str(&value.replace('\\', "\\\\").replace('"', "\\\""));
    } else {
        out.push_str(value);
    }
    out.push_str("\"]\n");
}

/// Tags that every game is asked for, so the reader indexes them.
#[derive(Debug, Clone, Copy)]
pub enum KnownTag {
    Result,
    Fen,
    SetUp,
    Variant,
    GameType,
    Notation,
    Termination,
    TerminationDetails,
    /// The first tag that speaks of one side's clock alone.
    SideClock,
    /// What kept a game of another format from being converted whole.
    DecodeError,
    TimeControl,
}

impl KnownTag {
    const COUNT: usize = Self::TimeControl as usize + 1;

    #[inline(always)]
    pub fn from_name(name: &[u8]) -> Option<Self> {
        // Every tag is asked about, and the initial and the length rule out nearly all.

        let (known, tag): (&[u8], _) = match (name.first()? & !0x20, name.len()) {
            (b'R', 6) => (b"Result", Self::Result),
            (b'R', 9) => (b"Risultato", Self::Result),
            (b'D', 11) => (b"DecodeError", Self::DecodeError),
            (b'F', 3) => (b"FEN", Self::Fen),
            (b'S', 5) => (b"SetUp", Self::SetUp),
            (b'V', 7) => (b"Variant", Self::Variant),
            (b'G', 8) => (b"GameType", Self::GameType),
            (b'N', 8) => (b"Notation", Self::Notation),
            (b'T', 11) if name[1] | 0x20 == b'e' => (b"Termination", Self::Termination),
            (b'T', 11) => (b"TimeControl", Self::TimeControl),
            (b'T', 18) => (b"TerminationDetails", Self::TerminationDetails),
            (b'T', 16) => return name.starts_with(b"TimeControl").then_some(Self::SideClock),
            (b'W' | b'B', 10 | 12 | 16) => {
                let is_clock = matches!(&name[5..], b"Clock" | b"Berserk" | b"TimeControl");
                return is_clock.then_some(Self::SideClock);
            }
            _ => return None,
        };
        (known == name || known.eq_ignore_ascii_case(name)).then_some(tag)
    }
}

/// What a record's tokens hold, so that later passes can skip what is absent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Features(u32);

impl Features {
    /// The bits below this one are `Letters`. A flag that no longer fits fails to compile.
    const fn flag(index: usize) -> Self {
        Self(1 << (Letters::BITS + index))
    }

    pub const DRAUGHTS_MOVE: Self = Self::flag(0);
    pub const COMMENT: Self = Self::flag(1);
    pub const VARIATION: Self = Self::flag(2);
    pub const STRAY: Self = Self::flag(3);
    pub const DROP: Self = Self::flag(4);

    pub fn from_kind(kind: Kind) -> Self {
        match kind {
            Kind::Chess(text) => {
                let drop = if text.form == Form::Drop { Self::DROP } else { Self::default() };
                drop | Self(Letters::default().with(text.piece).with(text.promotion).0)
            }
            Kind::Described(text) => {
                let letters = Letters::default().with(text.mover.piece).with(text.target.piece);
                Self(letters.with(text.promotion).0)
            }
            Kind::Draughts(_) | Kind::SetUp => Self::DRAUGHTS_MOVE,
            Kind::Comment | Kind::LineComment => Self::COMMENT,
            Kind::Open => Self::VARIATION,
            Kind::Stray => Self::STRAY,
            _ => Self::default(),
        }
    }

    pub const fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub const fn letters(self) -> Letters {
        Letters(self.0 & (Self::flag(0).0 - 1))
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The spans of one record. It borrows nothing, so its vectors serve record after record.
#[derive(Debug, Clone, Default)]
pub struct ParsedGame {
    /// The whole record, with the white space that follows it.
    pub span: Span,
    pub tags: Vec<Tag>,
    pub tokens: Vec<Token>,
    pub known_tags: [Option<Tag>; KnownTag::COUNT],
    pub terminator: Option<Token>,
    pub features: Features,
    /// False for text between games, such as a title.
    pub is_game: bool,
    /// Whether an unclosed comment or a limit hides the end of the game.
    pub is_cut_short: bool,
    /// Whether it has neither tags nor move numbers.
    pub is_bare: bool,
    /// Whether more of the input is known to come behind it.
    pub is_followed: bool,
    /// Whether a bare `N` or `D` was taken for a glyph.
    pub has_letter_glyph: bool,
    /// Whether a `???` was taken for a glyph.
    pub has_query: bool,
}

impl ParsedGame {
    pub fn clear(&mut self) {
        let (mut tags, mut tokens) =
            (std::mem::take(&mut self.tags), std::mem::take(&mut self.tokens));
        tags.clear();
        tokens.clear();
        *self = Self { tags, tokens, ..Self::default() };
    }

    pub fn known_tag(&self, tag: KnownTag) -> Option<Tag> {
        self.known_tags[tag as usize]
    }

    /// The first tag or token.
    pub fn first_span(&self) -> Span {
        match (self.tags.first(), self.tokens.first()) {
            (Some(tag), Some(token)) => tag.span.min(token.span),
            (Some(Tag { span, .. }), None) | (None, Some(Token { span, .. })) => *span,
            (None, None) => self.span,
        }
    }

    /// The last tag or token.
    pub fn last_span(&self) -> Span {
        match (self.tags.last(), self.tokens.last()) {
            (Some(tag), Some(token)) => tag.span.max(token.span),
            (Some(Tag { span, .. }), None) | (None, Some(Token { span, .. })) => *span,
            (None, None) => self.span,
        }
    }

    pub fn terminator_score(&self, first_mover: Color) -> Option<Score> {
        match self.terminator?.kind {
            Kind::Result(score) => Some(score),
            Kind::ResultInWords(outcome) => Some(Score::from_outcome(Some(outcome), first_mover)),
            _ => None,
        }
    }

    /// The tokens from `start` to the end of their line of play, without nested variations.
    pub fn line_from(&self, start: usize) -> impl Iterator<Item = (usize, &Token)> + Clone {
        let (mut depth, mut rest) = (0usize, self.tokens.iter().enumerate().skip(start));
        std::iter::from_fn(move || {
            loop {
                let (index, token) = rest.next()?;
                match token.kind {
                    Kind::Open => depth += 1,
                    Kind::Close => depth = depth.checked_sub(1)?,
                    _ if depth == 0 => return Some((index, token)),
                    _ => {}
                }
            }
        })
        .fuse()
    }
}

/// A parsed game together with the text that its spans point into.
#[derive(Debug, Clone, Copy)]
pub struct Game<'a> {
    pub text: &'a str,
    pub parsed: &'a ParsedGame,
}

impl Deref for Game<'_> {
    type Target = ParsedGame;

    fn deref(&self) -> &ParsedGame {
        self.parsed
    }
}

#[inline]
fn trimmed(value: &str) -> &str {
    let is_plain = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    if is_plain(value.as_bytes().first()) && is_plain(value.as_bytes().last()) {
        value
    } else {
        value.trim()
    }
}

impl<'a> Game<'a> {
    #[inline]
    pub fn slice(self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn value_of(self, tag: Tag) -> Cow<'a, str> {
        let value = self.slice(tag.value);
        if memchr::memchr3(b'\\', b'\n', b'\r', value.as_bytes()).is_none() {
            return value.into();
        }
        let value = RawTag(value.as_bytes()).decode_utf8_lossy();
        if !value.contains(['\n', '\r']) {
            return value;
        }
        value.split_whitespace().collect::<Vec<_>>().join(" ").into()
    }

    /// The first tag with this name, in any case.
    pub fn find_tag(self, name: &str) -> Option<Tag> {
        let is_it = |tag: &&Tag| {
            let own = || &self.text.as_bytes()[tag.name.range()];
            (tag.name.end - tag.name.start) as usize == name.len()
                && own().first().map(u8::to_ascii_lowercase)
                    == name.as_bytes().first().map(u8::to_ascii_lowercase)
                && (own() == name.as_bytes() || own().eq_ignore_ascii_case(name.as_bytes()))
        };
        self.tags.iter().find(is_it).copied()
    }

    pub fn value_named(self, name: &str) -> Option<Cow<'a, str>> {
        self.find_tag(name).map(|tag| self.value_of(tag))
    }

    /// Names and values. Of a name that is given twice, the first counts.
    pub fn distinct_tags(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let mut names = HashSet::with_capacity(self.parsed.tags.len());
        let tags = self.parsed.tags.iter().filter(move |tag| names.insert(self.slice(tag.name)));
        tags.map(move |&tag| (self.slice(tag.name), self.value_of(tag)))
    }

    /// A tag's trimmed value, unless it is absent or stands for "unknown".
    pub fn stated(self, name: &str) -> Option<Cow<'a, str>> {
        let value = match self.value_named(name)? {
            Cow::Borrowed(value) => Cow::Borrowed(trimmed(value)),
            Cow::Owned(value) => Cow::Owned(value.trim().to_owned()),
        };
        (!matches!(&*value, "" | "?")).then_some(value)
    }

    /// An indexed tag and its trimmed value, unless it is absent or stands for "unknown".
    #[inline]
    pub fn known(self, tag: KnownTag) -> Option<(Tag, &'a str)> {
        let tag = self.known_tag(tag)?;
        let value = trimmed(self.slice(tag.value));
        (!matches!(value, "" | "?" | "-")).then_some((tag, value))
    }

    pub fn player(self, side: Color, first_mover: Color) -> Option<Cow<'a, str>> {
        let seat = if side == first_mover { "P1" } else { "P2" };
        let [english, italian] = side.fold_wb(["White", "Bianco"], ["Black", "Nero"]);
        // In English draughts Red is the first mover, unless Black is named too.
        let is_red = || {
            first_mover == Color::Black
                && (side == Color::Black) == self.find_tag("Black").is_none()
        };
        let red = || self.stated("Red").filter(|_| is_red());
        [english, italian, seat].into_iter().find_map(|name| self.stated(name)).or_else(red)
    }

    pub fn rating(self, side: Color, first_mover: Color) -> Option<u32> {
        let seat = if side == first_mover { "P1Elo" } else { "P2Elo" };
        let [elo, rating] = side.fold_wb(["WhiteElo", "WhiteRating"], ["BlackElo", "BlackRating"]);
        let value = [elo, rating, seat].into_iter().find_map(|name| self.stated(name))?;
        // Lichess marks a provisional rating with `?`.
        value.trim_end_matches('?').parse().ok().filter(|rating| (1..10_000).contains(rating))
    }

    /// The line ending that this record uses.
    pub fn line_ending(self) -> &'static str {
        let text = self.slice(self.span);
        match text.find(['\n', '\r']).map(|at| &text.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }

    /// The words of a comment or of stray text, without the brackets.
    pub fn words_of(self, token: &Token) -> &'a str {
        let text = self.slice(token.span);
        match token.kind {
            Kind::Comment => text[1..].strip_suffix('}').unwrap_or(&text[1..]),
            Kind::LineComment | Kind::Escape => &text[1..],
            _ => text,
        }
    }
}
