//! The batches of all inputs, one after another.

use std::sync::Arc;

use crate::input::{Batch, Batcher, Compression, InputError, Shard, Sources};
use crate::read::Reader;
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
    /// False where a shard has sought past the start.
    pub is_numbered: bool,
    pub(super) pending_shard: Option<Shard>,
}

pub struct Feed {
    sources: Sources,
    overrides: Overrides,
    batch_bytes: usize,
    /// The bytes of a finished batch. Fresh memory would cost a page fault for every two games.
    spare: Vec<u8>,
    current: Option<(Arc<Origin>, Batcher)>,
}

impl Feed {
    pub fn new(sources: Sources, overrides: Overrides, batch_bytes: usize) -> Self {
        Self { sources, overrides, batch_bytes, spare: Vec::new(), current: None }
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

impl Iterator for Feed {
    type Item = Result<(Arc<Origin>, Batch), InputError>;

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
            let source = match self.sources.next()? {
                Ok(source) => source,
                Err(error) => return Some(Err(error)),
            };
            let batcher = Batcher::new(
                source.reader,
                source.decoder.unicode(),
                source.offset,
                (!source.is_live).then_some(self.batch_bytes),
            );
            let origin = Origin {
                context: Context::new(&source.name, source.decoder, self.overrides),
                name: source.name,
                wrappings: source.wrappings,
                member: source.member,
                is_numbered: source.offset == 0,
                pending_shard: source.pending_shard,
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
