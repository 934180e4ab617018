//! A file of games that reads back as the games that went into it.
//!
//! Guesses about a file rest on its first games, and those of an output are not those of its
//! inputs. So the first games are held back until they show what will be guessed, and a game
//! that would then be misread gets a tag.

use std::io::{self, Cursor, Write};
use std::ops::Range;
use std::sync::Arc;

use super::{Joiner, RecordChunk};
use crate::input::{Charset, OutputEncoding, PREFIX_BYTES, SourceOptions, Sources};
use crate::model::message::BadOutput;
use crate::output::Destination;
use crate::read::split::Decoder;
use crate::replay::{Context, Overrides, VOTERS};
use crate::run::Origin;
use crate::write::reading_tags::{self, IntendedReading, Tolerance};

#[derive(Debug, Clone, Copy, Default)]
pub struct GameOptions {
    /// What the user asked for, which nothing may depart from.
    pub encoding: Option<OutputEncoding>,
    /// Failing that, one for all the games that fit it. Without either, each keeps its own.
    pub shared_encoding: Option<Charset>,
    /// The options with which the file is going to be read.
    pub overrides: Overrides,
    /// Whether text between games is written as `%` lines.
    pub escapes_text: bool,
}

pub struct GameFile {
    /// What has been joined and not yet taken away.
    pub bytes: Vec<u8>,
    joiner: Joiner,
    options: GameOptions,
    guesses: Guesses,
}

enum Guesses {
    Open(Head),
    Known(Box<Context>),
    /// Nothing may be held back, so no game is left to a guess.
    Unknown,
}

#[derive(Default)]
struct Head {
    name: String,
    games: usize,
    length: usize,
    /// The games that rest on a guess, by their place in the file.
    doubts: Vec<(Range<usize>, Charset, IntendedReading)>,
}

impl GameFile {
    pub fn new(name: &str, options: GameOptions) -> Self {
        let charset = options.encoding.map(|encoding| encoding.charset).or(options.shared_encoding);
        let guesses = Guesses::Open(Head { name: name.to_owned(), ..Head::default() });
        Self { bytes: Vec::new(), joiner: Joiner::new(charset), options, guesses }
    }

    pub fn append<L>(
        &mut self,
        origin: &Arc<Origin>,
        chunk: &RecordChunk<'_, L>,
    ) -> io::Result<()> {
        // Other chunks were checked where a finding could still be made.
        if let (None, Some(encoding)) = (chunk.label, self.options.encoding)
            && let Some(character) = encoding.misfit(&chunk.charset.decode(chunk.bytes))
        {
            return Err(BadOutput::OversizedMisfit {
                input: origin.name.clone(),
                character,
                encoding: encoding.name(),
            }
            .into());
        }
        let before = self.bytes.len();
        let (place, charset) = self.joiner.append(origin, chunk, &mut self.bytes);
        match (&mut self.guesses, chunk.shape.wanted) {
            (Guesses::Open(head), wanted) => {
                let start = head.length + place.start - before;
                head.doubts
                    .extend(wanted.map(|wanted| (start..start + place.len(), charset, wanted)));
                head.length += self.bytes.len() - before;
                head.games += usize::from(chunk.shape.is_game);
            }
            (_, None) => {}
            (Guesses::Known(context), _)
                if chunk.source.is_some() && context.guesses_as(&origin.context) => {}
            (Guesses::Known(context), Some(wanted)) => {
                add_tags(&mut self.bytes, place, charset, wanted, context, self.options);
            }
            (Guesses::Unknown, Some(wanted)) => {
                let wanted = IntendedReading { tolerance: Tolerance::Nothing, ..wanted };
                let context = Context::new("", Default::default(), self.options.overrides);
                add_tags(&mut self.bytes, place, charset, wanted, &context, self.options);
            }
        }
        Ok(())
    }

    /// Whether no later game can change a guess.
    pub fn can_settle(&self) -> bool {
        // Twice the prefix, since UTF-16 is measured as UTF-8.
        matches!(&self.guesses, Guesses::Open(head) if head.games > VOTERS || head.length as u64 > 2 * PREFIX_BYTES)
    }

    pub fn has_doubts(&self) -> bool {
        matches!(&self.guesses, Guesses::Open(head) if !head.doubts.is_empty())
    }

    /// Tags the first games where they need it. `bytes` must hold the file from its start.
    pub fn settle(&mut self) {
        let Guesses::Open(head) = &mut self.guesses else { return };
        // A tag takes its game out of the vote, which may change the guess for others.
        loop {
            let reader = Box::new(Cursor::new(self.bytes[..].to_vec()));
            let source = Sources::from_reader(&head.name, reader, SourceOptions::default()).next();
            let decoder =
                source.and_then(Result::ok).map(|mut source| Decoder::for_source(&mut source));
            let context =
                Context::new(&head.name, decoder.unwrap_or_default(), self.options.overrides);
            let (mut shift, mut is_changed) = (0, false);
            for (place, charset, wanted) in &mut head.doubts {
                *place = place.start.wrapping_add(shift)..place.end.wrapping_add(shift);
                if let Some(length) = add_tags(
                    &mut self.bytes,
                    place.clone(),
                    *charset,
                    *wanted,
                    &context,
                    self.options,
                ) {
                    shift = shift.wrapping_add(length.wrapping_sub(place.len()));
                    (place.end, is_changed) = (place.start + length, true);
                }
            }
            if !is_changed {
                self.guesses = Guesses::Known(Box::new(context.without_bytes()));
                return;
            }
        }
    }
}

/// Returns the game's new length, if it needed a tag.
fn add_tags(
    bytes: &mut Vec<u8>,
    place: Range<usize>,
    charset: Charset,
    wanted: IntendedReading,
    context: &Context,
    options: GameOptions,
) -> Option<usize> {
    let old = &bytes[place.clone()];
    let tagged = |bytes: &[u8], charset| {
        let tagged = reading_tags::add(bytes, charset, wanted, context)?;
        options
            .escapes_text
            .then(|| reading_tags::escape_title(&tagged, charset))
            .flatten()
            .or(Some(tagged))
    };
    let new = match charset {
        Charset::Utf16 { big_endian } => {
            let encoding = if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE };
            let (text, mut new) = (encoding.decode_without_bom_handling(old).0, Vec::new());
            let tagged = tagged(text.as_bytes(), Charset::Utf8)?;
            charset.encode(&String::from_utf8_lossy(&tagged), &mut new).ok().map(|()| new)?
        }
        _ => tagged(old, charset)?,
    };
    let length = new.len();
    bytes.splice(place, new);
    Some(length)
}

pub struct GameWriter {
    destination: Destination,
    games: GameFile,
    /// How many games it has taken.
    pub count: u64,
}

impl GameWriter {
    pub fn new(destination: Destination, mut options: GameOptions) -> Self {
        if destination.is_terminal() {
            (options.encoding, options.shared_encoding) = (None, Some(Charset::Utf8));
        }
        let mut games = GameFile::new(&destination.name(), options);
        if destination.is_unbuffered && !destination.is_pending() {
            games.guesses = Guesses::Unknown;
        }
        Self { destination, games, count: 0 }
    }

    pub fn write<L>(&mut self, origin: &Arc<Origin>, chunk: &RecordChunk<'_, L>) -> io::Result<()> {
        self.games.append(origin, chunk)?;
        self.count += u64::from(chunk.shape.is_game);
        if self.games.can_settle() {
            self.games.settle();
        }
        if !matches!(self.games.guesses, Guesses::Open(_)) {
            self.destination.write_all(&self.games.bytes)?;
            self.games.bytes.clear();
        }
        Ok(())
    }

    /// For text that is no record, in a file that gets no records.
    pub fn write_lines<L>(&mut self, chunk: &RecordChunk<'_, L>) -> io::Result<()> {
        self.count += u64::from(chunk.shape.is_game);
        if !chunk.charset.is_utf16() {
            return self.destination.write_all(chunk.bytes);
        }
        let mut bytes = Vec::new();
        // UTF-16 has every character.
        let _ = chunk.charset.encode(&String::from_utf8_lossy(chunk.bytes), &mut bytes);
        self.destination.write_all(&bytes)
    }

    pub fn finish(mut self) -> io::Result<Destination> {
        if self.games.has_doubts() {
            self.games.settle();
        }
        self.destination.write_all(&self.games.bytes).map(|()| self.destination)
    }
}
