//! Turns the JSON of Lichess and chess.com into PGN, holding one game at a time.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Deserializer, Map, Value};

use super::prefetch::{self, ChunkSender, Prefetch};
use super::{BYTE_ORDER_MARK, lichess};
use crate::model::message::{BadInput, DecodeFault, OverLimit};
use crate::model::{Failure, MAX_GAME_BYTES, write_tag};

const CHUNK_BYTES: usize = 64 << 10;

/// Whether it opens an object with a key, alone or in a list. A comment or a tag of PGN does not.
pub fn is_json(start: &[u8]) -> bool {
    let start = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start);
    let signs: Vec<_> =
        start.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    let has_opener =
        matches!(signs[..], [b'{', b'"', ..] | [b'[', b'{' | b'"' | b'[', ..] | [b'[', b']']);
    let mut values = Deserializer::from_slice(start).into_iter::<IgnoredAny>();
    let is_sound = |value: Option<serde_json::Result<_>>| {
        value.is_none_or(|value| value.map_or_else(|cause| cause.is_eof(), |_| true))
    };
    // Moves behind the first value show that it was a comment.
    has_opener
        && (is_sound(values.next()) || has_value_on_each_line(start))
        && !start[values.byte_offset()..].trim_ascii_start().starts_with(b"1.")
}

pub fn to_pgn(reader: impl Read + Send + 'static, is_live: bool) -> io::Result<Prefetch> {
    Prefetch::spawn(prefetch::BYTES_AHEAD, move |chunks| {
        let mut reader = BufReader::with_capacity(CHUNK_BYTES, reader);
        if reader.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            reader.consume(BYTE_ORDER_MARK.len());
        }
        let unused = &Cell::new(0);
        let mut games =
            GameSink { chunks, text: String::new(), is_live, count: 0, unused, stop: None };
        let (has_lines, reader) =
            (has_value_on_each_line(reader.buffer()), BufReader::new(Limited { reader, unused }));
        let outcome = if has_lines {
            games.add_lines(reader)
        } else {
            games.add_values(Deserializer::from_reader(reader))
        };
        chunks.send(games.text.into_bytes());
        games.stop.unwrap_or_else(|| {
            outcome.map_err(|cause| match cause.is_io() {
                true => cause.into(),
                false if games.count == 0 && cause.is_data() => BadInput::OtherJson.into(),
                false => BadInput::Damaged { format: "JSON", cause: cause.to_string() }.into(),
            })
        })
    })
}

/// It goes by the first two lines, of which one may be damaged.
fn has_value_on_each_line(start: &[u8]) -> bool {
    let lines =
        || start.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()).take(2);
    lines().filter(|line| line.starts_with(b"{\"")).count() == 2
        && lines().any(|line| serde_json::from_slice::<IgnoredAny>(line).is_ok())
}

/// Fails once too many bytes have passed without giving a game.
struct Limited<'a, R> {
    reader: R,
    unused: &'a Cell<usize>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.unused.get() > MAX_GAME_BYTES {
            return Err(Failure::from(OverLimit::JsonGame {
                mebibytes: MAX_GAME_BYTES as u64 >> 20,
            })
            .into());
        }
        self.reader.read(out).inspect(|read| self.unused.set(self.unused.get() + read))
    }
}

struct GameSink<'a> {
    chunks: &'a ChunkSender,
    text: String,
    is_live: bool,
    count: u64,
    unused: &'a Cell<usize>,
    /// How the reading ends, if we have broken it off.
    stop: Option<io::Result<()>>,
}

impl GameSink<'_> {
    fn add_values<'de>(
        &mut self,
        mut json: Deserializer<impl serde_json::de::Read<'de>>,
    ) -> serde_json::Result<()> {
        while let Err(more) = json.end() {
            if more.is_io() { Err(more) } else { self.deserialize(&mut json) }?;
        }
        Ok(())
    }

    /// A damaged line costs only its own game.
    fn add_lines(&mut self, reader: impl BufRead) -> serde_json::Result<()> {
        for line in reader.split(b'\n') {
            match self.add_values(Deserializer::from_slice(&line.map_err(serde_json::Error::io)?)) {
                _ if self.stop.is_some() => break,
                Ok(()) => {}
                Err(_) => {
                    self.count += 1;
                    self.add_fault(DecodeFault::BadLine);
                }
            }
        }
        Ok(())
    }

    fn add_fault(&mut self, fault: DecodeFault) {
        write_tag("DecodeError", &fault.stated(self.count), &mut self.text);
        self.text.push_str("\n*\n\n");
    }

    fn add(&mut self, game: &Value) {
        self.count += 1;
        self.unused.set(0);
        let written = game["pgn"].as_str().filter(|pgn| pgn.trim_start().starts_with('['));
        let is_of_chess_com = game["url"].is_string() && game["white"].is_object();
        match written {
            Some(pgn) => self.text.extend([pgn.trim(), "\n\n"]),
            None if game["id"].is_string() && game["players"]["white"].is_object() => {
                lichess::write(game, self.count, &mut self.text)
            }
            None if self.count == 1 && !is_of_chess_com => {
                self.stop = Some(Err(BadInput::OtherJson.into()))
            }
            None => {
                for (name, value) in [
                    ("Site", &game["url"]),
                    ("White", &game["white"]["username"]),
                    ("Black", &game["black"]["username"]),
                ] {
                    lichess::write_text_tag(name, value.as_str(), &mut self.text);
                }
                self.add_fault(if is_of_chess_com {
                    DecodeFault::NoPgn
                } else {
                    DecodeFault::NoGame
                });
            }
        }
        if (self.is_live || self.text.len() > CHUNK_BYTES)
            && !self.chunks.send(std::mem::take(&mut self.text).into_bytes())
        {
            self.stop = Some(Ok(()));
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut GameSink<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

/// A list holds games, and so do the keys `games` and `currentPageResults`. Any other object is one.
impl<'de> Visitor<'de> for &mut GameSink<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a game or a list of games")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (mut fields, mut is_list) = (Map::new(), false);
        while let Some(key) = object.next_key::<String>()? {
            if key == "games" || key == "currentPageResults" {
                is_list = true;
                object.next_value_seed(&mut *self)?;
            } else {
                fields.insert(key, object.next_value()?);
            }
        }
        if !is_list {
            self.add(&Value::Object(fields));
        }
        if self.stop.is_some() { Err(de::Error::custom("stopped")) } else { Ok(()) }
    }
}
