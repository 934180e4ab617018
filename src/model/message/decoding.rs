//! Why a game of another format could not be converted whole. The English stands in its DecodeError tag.

use std::fmt::{self, Formatter};

use super::words::{Locale, Words, phrases};

phrases! {
    pub enum DecodeFault {
        MovesCut = "the .cbg file ends too early", "файл .cbg кончается раньше времени";
        NotesCut = "the .cba file is missing or ends too early", "файла .cba нет, или он кончается раньше времени";
        NamesCut = "the .cbp or .cbt file ends too early", "файл .cbp или .cbt кончается раньше времени";
        BadMoves = "its moves are damaged", "ходы повреждены";
        BadNotes = "its annotations are damaged", "примечания повреждены";
        UnknownEncoding = "its moves are in a rare encoding that is not read", "ходы записаны редким способом, который не читается";
        TooLong = "it has over a million moves", "в ней больше миллиона ходов";
        NoMoves = "the JSON lacks its moves", "в JSON нет её ходов";
        NoGame = "this JSON value is no game", "это значение JSON не партия";
        NoPgn = "the JSON has no PGN for it", "в JSON нет её PGN";
        BadLine = "its line of JSON is damaged", "её строка JSON повреждена";
    }
}

impl DecodeFault {
    const ALL: [Self; 11] = [
        Self::MovesCut,
        Self::NotesCut,
        Self::NamesCut,
        Self::BadMoves,
        Self::BadNotes,
        Self::UnknownEncoding,
        Self::TooLong,
        Self::NoMoves,
        Self::NoGame,
        Self::NoPgn,
        Self::BadLine,
    ];

    /// The value of the tag. `record` is the game's place in its source, from 1.
    pub fn stated(&self, record: u64) -> String {
        format!("record {record}: {}", self.said(Locale::English))
    }
}

/// The value of a DecodeError tag.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StatedFault(pub String);

impl Words for StatedFault {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        let parts = self
            .0
            .strip_prefix("record ")
            .and_then(|rest| rest.split_once(": "))
            .filter(|_| locale == Locale::Russian);
        let known = |(record, cause)| {
            Some((
                record,
                DecodeFault::ALL.into_iter().find(|fault| fault.say(Locale::English) == cause)?,
            ))
        };
        match parts.and_then(known) {
            Some((record, fault)) => write!(out, "запись {record}: {}", fault.said(locale)),
            None => out.write_str(&self.0),
        }
    }
}
