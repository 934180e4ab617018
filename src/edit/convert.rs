//! Writes each game anew, or passes it on unchanged if that cannot be done.

use crate::check::{CodeSet, Judge, portable};
use crate::chess;
use crate::input::{Charset, Segment};
use crate::model::{Code, Finding, Findings, Span};
use crate::output::Pieces;
use crate::pipeline::{Job, Record};
use crate::read::Reader;
use crate::replay::{Context, Step};
use crate::write::{self, Options, Strip};

pub struct Converter {
    pub options: Options,
    pub encoding: Charset,
    pub has_crlf: bool,
    pub verifies: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Converted,
    Rejected,
}

#[derive(Default)]
pub struct Output {
    pub pieces: Pieces<Fate>,
    text: String,
    encoded: Vec<u8>,
}

impl Job for Converter {
    type Output = Output;

    fn record(&self, record: &mut Record<'_>, out: &mut Output) {
        if record.game.is_game {
            record.rule();
        }
        if !record.findings.has_errors()
            && let Err(finding) = self.convert(record, out)
        {
            record.findings.push(finding);
            record.judge.verdict.is_valid = false;
        }
        if record.findings.has_errors() {
            out.pieces.push_as_read(record, Fate::Rejected);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Output) {
        out.pieces.push_overflow(segment);
    }
}

impl Converter {
    fn convert(&self, record: &Record<'_>, out: &mut Output) -> Result<(), Finding> {
        let (game, text) = (record.game, &mut out.text);
        text.clear();
        if game.is_game {
            write::write_game(game, record.judge, &self.options, text);
        } else {
            write::write_interlude(record.text, &self.options, text);
        }
        if self.verifies
            && game.is_game
            && let Some(fault) = self.difference(text, record.judge)
        {
            return Err(Finding::new(
                Code::Unwritable,
                game.first_span(),
                format!("in the converted game, {fault}"),
            ));
        }
        if self.has_crlf {
            *text = text.replace('\n', "\r\n");
        }
        let mut bytes = text.as_bytes();
        if matches!(self.encoding, Charset::SingleByte(_)) {
            out.encoded.clear();
            self.encoding
                .encode(text, &mut out.encoded)
                .map_err(|character| self.misfit(record, character))?;
            bytes = &out.encoded;
        }
        if !bytes.is_empty() {
            out.pieces.push_new(bytes, self.encoding, Fate::Converted);
        }
        Ok(())
    }

    fn misfit(&self, record: &Record<'_>, character: char) -> Finding {
        let (game, first) = (record.game, record.game.first_span());
        let rest = Span { start: first.start, end: game.span.end };
        let found =
            game.slice(rest).find(character).map(|at| rest.part(at..at + character.len_utf8()));
        let message =
            format!("{} has no {character} (U+{:04X})", self.encoding.name(), u32::from(character));
        Finding::new(Code::Unwritable, found.unwrap_or(first), message)
    }

    /// Reads `text` with no hints and, if it is standard PGN, with pgn-reader too.
    fn difference(&self, text: &str, original: &Judge) -> Option<String> {
        let (mut reader, mut judge, mut findings) =
            (Reader::small(), Judge::default(), Findings::default());
        let game = reader.read(text, 0, &mut findings);
        judge.identify(game, &Context::default(), &mut findings);
        judge.rule(game, CodeSet::default(), &mut findings);
        let same = |ours: &[Step], theirs: &[Step]| {
            ours.iter().map(|step| step.played).eq(theirs.iter().map(|step| step.played))
        };
        let (new, old) = (&judge.replay, &original.replay);
        let is_same = game.span.end as usize == text.len()
            && judge.verdict.is_valid
            && (new.variant, judge.verdict.result) == (old.variant, original.verdict.result)
            && same(&new.steps, &old.steps)
            && (self.options.strips(Strip::Variations) || same(&new.side_steps, &old.side_steps));
        if !is_same {
            return Some("scoresheet reads another game".to_owned());
        }
        let is_standard = self.options.chess == chess::Style::SAN;
        is_standard
            .then(|| portable::difference(game, new))?
            .map(|(_, difference)| format!("pgn-reader {difference}"))
    }
}
