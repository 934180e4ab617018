//! The batches of all inputs, one after another.

use std::sync::Arc;

use super::Settings;
use crate::input::{Compression, InputError, Sources};
use crate::read::Reader;
use crate::read::split::{Batcher, Decoder, InputBatch, Shard};
use crate::replay::{Context, Overrides};

/// An input, as far as its games need to know it.
#[derive(Debug)]
pub struct Origin {
    pub name: String,
    pub context: Context,
    /// From the outside in.
    pub wrappings: Vec<Compression>,
    /// Its index in a zip archive.
    pub member: Option<usize>,
    /// Whether its games were in another format.
    pub is_converted: bool,
    /// False where a shard has sought past the start.
    pub is_numbered: bool,
    /// A shard that seeking could not apply.
    pub(super) pending_shard: Option<Shard>,
}

impl Origin {
    /// For games that have lost their neighbours.
    pub fn detached() -> Arc<Self> {
        let (name, context, wrappings) = ("the input".to_owned(), Context::default(), Vec::new());
        Arc::new(Self {
            name,
            context,
            wrappings,
            member: None,
            is_converted: false,
            is_numbered: false,
            pending_shard: None,
        })
    }
}

pub struct Batches {
    sources: Sources,
    overrides: Overrides,
    shard: Option<Shard>,
    batch_bytes: usize,
    /// The bytes of a finished batch. Fresh memory would cost a page fault for every two games.
    spare: Vec<u8>,
    current: Option<(Arc<Origin>, Batcher)>,
}

impl Batches {
    pub fn new(
        sources: Sources,
        &Settings { overrides, shard, batch_bytes, .. }: &Settings,
    ) -> Self {
        Self { sources, overrides, shard, batch_bytes, spare: Vec::new(), current: None }
    }

    pub(super) fn recycle(&mut self, bytes: Vec<u8>) {
        if bytes.capacity() <= 4 * self.batch_bytes {
            self.spare = bytes;
        }
    }

    /// Goes on with the next input.
    pub(super) fn skip_input(&mut self) {
        self.current = None;
    }
}

impl Iterator for Batches {
    type Item = Result<(Arc<Origin>, InputBatch), InputError>;

    /// Apart, so that a profile shows the work that threads do one at a time.
    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((origin, batcher)) = &mut self.current {
                match batcher
                    .next(&mut self.spare, |bytes| last_record_start(&origin.context, bytes))
                {
                    Some(Ok(batch)) => return Some(Ok((origin.clone(), batch))),
                    Some(Err(cause)) => return Some(Err(InputError::new(&origin.name, cause))),
                    None => self.current = None,
                }
            }
            let mut source = match self.sources.next()? {
                Ok(source) => source,
                Err(error) => return Some(Err(error)),
            };
            let start =
                self.shard.map_or(Ok(None), |shard| source.narrow(|file| shard.byte_range(file)));
            let (offset, pending_shard) = match start {
                Ok(start) => (start.unwrap_or(0), self.shard.filter(|_| start.is_none())),
                Err(cause) => return Some(Err(InputError::new(source.name, cause))),
            };
            let (decoder, size) =
                (Decoder::for_source(&mut source), (!source.is_live).then_some(self.batch_bytes));
            let batcher = Batcher::new(source.reader, decoder.unicode(), offset, size);
            let origin = Origin {
                context: Context::new(&source.name, decoder, self.overrides),
                name: source.name,
                wrappings: source.wrappings,
                member: source.member,
                is_converted: source.is_converted,
                is_numbered: offset == 0,
                pending_shard,
            };
            self.current = Some((Arc::new(origin), batcher));
        }
    }
}

fn last_record_start(context: &Context, bytes: &[u8]) -> usize {
    let (segment, mut start) = (context.decoder.decode(bytes), 0);
    Reader::small().for_each(&segment.text, |game, _| {
        start = game.span.start as usize;
        true
    });
    segment.charset.undecoded_len(&segment.text[..start], bytes)
}
