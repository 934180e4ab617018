//! Writes each game anew, or passes it on unchanged if that cannot be done.

use std::io::Cursor;

use shakmaty::Role;

use super::reshape::{self, Reshape};
use crate::check::{Judge, portable};
use crate::input::{Charset, OutputEncoding, SourceOptions, Sources};
use crate::model::message::Problem;
use crate::model::{
    Code, CodeSet, Finding, Findings, Game, KnownTag, Language, Letter, Letters, Span,
};
use crate::read::Reader;
use crate::read::split::Segment;
use crate::replay::{Context, Move, Overrides, Reading, Replay, Step};
use crate::rules::chess::{self, Lettering};
use crate::run::{Job, Outlet, Record, Serial, Settings};
use crate::store::{Pieces, Shape};
use crate::write::reading_tags::{self, Tolerance, Wanted};
use crate::write::{self, Glyphs, Options, Strip};

pub struct Converter {
    pub options: Options,
    pub encoding: OutputEncoding,
    pub has_crlf: bool,
    pub verifies: bool,
    /// Whether a game that cannot be converted goes into the same output as the others.
    pub passes_on: bool,
    pub reshape: Reshape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conversion {
    Converted,
    Rejected,
    /// Rejected, and not even fit to be passed on in the output's encoding.
    LeftOut,
    /// It ends before the ply that it was to start at.
    TooShort,
    /// Converted to bare moves, which do not show its start.
    WithoutStart,
}

#[derive(Default)]
pub struct Output {
    pub pieces: Pieces<Conversion>,
    text: String,
    encoded: Vec<u8>,
}

impl Job for Converter {
    type Output = Output;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Output>) {
        if record.game.is_game {
            record.replay();
            self.drop_moot_findings(record);
        }
        if !record.findings.has_errors() && self.convert(record, out) {
            return;
        }
        record.judge.verdict.is_valid = false;
        let has_misfit =
            record.findings.has(Code::Unwritable) && self.encoding.misfit(record.text).is_some();
        let is_left_out =
            self.passes_on && (has_misfit || !record.fits(record.text, self.encoding));
        out.pieces.push_as_read(
            record,
            if is_left_out { Conversion::LeftOut } else { Conversion::Rejected },
        );
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Output) {
        out.pieces.push_overflow(segment);
    }
}

impl Converter {
    /// The findings that converting has to report.
    pub fn codes() -> CodeSet {
        CodeSet::of(|code| CodeSet::errors_and_guesses().contains(code) || code.is_evidence())
    }

    /// Converts the record of one game.
    pub fn rewrite(&self, record: String, overrides: Overrides) -> Result<String, Box<Finding>> {
        let sources =
            Sources::from_reader("record", Box::new(Cursor::new(record)), SourceOptions::default());
        let mut serial =
            Serial::new(sources, Settings { overrides, ..Settings::default() }, Reader::small());
        let (mut bytes, mut games) = (Vec::new(), 0);
        for part in std::iter::from_fn(|| serial.next_parts(self)).flatten().flatten() {
            let mut findings = part.reports.into_iter().map(|report| report.finding);
            if let Some(error) = findings.find(|finding| finding.code.is_error()) {
                return Err(error.into());
            }
            games += part.games;
            bytes.extend(part.output.pieces.iter().flat_map(|piece| piece.bytes));
        }
        match games {
            1 => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            _ => Err(Finding::new(Span::default(), Problem::Misconverted).into()),
        }
    }

    fn drop_moot_findings(&self, record: &mut Record<'_>) {
        let (game, findings) = (record.game, &mut *record.findings);

        if !findings.list.is_empty() {
            let moot = Code::EVIDENCE.map(|code| {
                (findings.has_errors() || !findings.has_unsafe_edit(code)).then_some(code)
            });
            findings.list.retain(|finding| !moot.contains(&Some(finding.code)));
        }
        if self.options.strips(Strip::Variations)
            && record.judge.replay.is_complete
            && findings.has_errors()
        {
            let main_line: Vec<_> = game.line_from(0).map(|(_, token)| token.span).collect();
            let is_in_variation = |finding: &Finding| {
                finding.ply.is_some() && main_line.binary_search(&finding.span).is_err()
            };
            findings.list.retain(|finding| !finding.code.is_error() || !is_in_variation(finding));
            record.judge.verdict.is_valid = !findings.has_errors();
        }
    }

    /// False, with a finding, if the record cannot be written.
    fn convert(&self, record: &mut Record<'_>, out: &mut Output) -> bool {
        let (game, judge) = (record.game, &*record.judge);
        out.text.clear();
        let written = match game.is_game {
            true if self.reshape.changes(game, judge) => {
                self.write_reshaped(game, judge, &mut out.text)
            }
            true => self.write_game(game, judge, &self.options, &mut out.text),
            false => {
                write::write_interlude(record.text, &self.options, &mut out.text);
                Ok(None)
            }
        };
        let Ok(wanted) = written.map_err(|fault| record.findings.add(game.first_span(), *fault))
        else {
            return false;
        };
        let (shape, text) =
            (Shape { is_game: game.is_game, is_open: false, wanted }, &mut out.text);
        let conversion = match () {
            () if text.is_empty() && game.is_game => Conversion::TooShort,
            () if self.options.is_bare
                && (self.reshape.start_at > 0 || game.known(KnownTag::Fen).is_some()) =>
            {
                Conversion::WithoutStart
            }
            () => Conversion::Converted,
        };
        if self.has_crlf {
            *text = text.replace('\n', "\r\n");
        }
        let (charset, mut bytes) = (self.encoding.charset, text.as_bytes());
        if matches!(charset, Charset::Legacy(_)) {
            out.encoded.clear();
            if !record.fits(text, self.encoding) || charset.encode(text, &mut out.encoded).is_err()
            {
                return false;
            }
            bytes = &out.encoded;
        }
        if !bytes.is_empty() || game.is_game {
            out.pieces.push_new(bytes, charset, shape, conversion);
        }
        true
    }

    /// `text` must be empty. Returns how the game is meant, if that could be in doubt.
    fn write_game(
        &self,
        game: Game<'_>,
        judge: &Judge,
        options: &Options,
        text: &mut String,
    ) -> Result<Option<Wanted>, Box<Problem>> {
        write::write_game(game, judge, options, text);
        let wanted = self
            .doubtful_reading(&judge.replay)
            .filter(|_| !options.is_bare && options.own_letters.is_none());
        // A converted game can be read alone, too.
        let alone =
            |wanted| reading_tags::add(text.as_bytes(), Charset::Utf8, wanted, &Context::default());
        if let Some(tagged) = wanted.and_then(alone) {
            *text = String::from_utf8_lossy(&tagged).into_owned();
        }
        self.verifies
            .then(|| self.difference(text, judge))
            .flatten()
            .map_or(Ok(wanted), |fault| Err(fault.into()))
    }

    /// Each new game is read and judged like any other.
    #[cold]
    fn write_reshaped(
        &self,
        game: Game<'_>,
        original: &Judge,
        text: &mut String,
    ) -> Result<Option<Wanted>, Box<Problem>> {
        let trees = self
            .reshape
            .apply(game, original)
            .ok_or(Problem::TooManyLines { plies: reshape::MAX_PLIES })?;
        let (mut reader, mut judge, mut findings) =
            (Reader::small(), Judge::default(), Findings::default());
        let context = Context::new(
            "",
            Default::default(),
            Overrides { variant: original.replay.variant, language: Some(Language::English) },
        );
        let ply_count = self.options.ply_count
            || game.find_tag("PlyCount").is_some() && self.options.keeps_tag("PlyCount");
        let (options, mut wanted) = (Options { ply_count, ..self.options.clone() }, None);
        for tree in &trees {
            let (record, mut own) =
                (tree.to_record().map_err(|_| Problem::Misconverted)?, String::new());
            let game = reader.read(&record, 0, &mut findings);
            judge.identify(game, &context, &mut findings);
            judge.check(game, CodeSet::NONE, &mut findings);
            if !judge.replay.is_complete {
                return Err(Problem::Misconverted.into());
            }
            judge.verdict.result = judge.verdict.result.or(judge.verdict.ruling);
            judge.opening.clone_from(&original.opening);
            wanted = self.write_game(game, &judge, &options, &mut own)?;
            text.push_str(&own);
        }
        Ok(wanted.filter(|_| trees.len() == 1))
    }

    /// How a converted chess game is meant, unless its moves leave no doubt of that.
    fn doubtful_reading(&self, replay: &Replay) -> Option<Wanted> {
        /// After so many plies, no chess game is draughts too.
        const PROOF: usize = 8;
        let variant = replay.variant.filter(|variant| !variant.is_draughts())?;
        let (language, has_letters) = match self.options.chess.lettering {
            Lettering::Language(language) => (language, true),
            lettering => (Language::English, lettering == Lettering::Descriptive),
        };
        let roles = replay.steps.iter().flat_map(|step| match step.played {
            Move::Chess(played) => played.lettered_roles(),
            Move::Draughts(_) => [None; 2],
        });
        let (mut used, mut letters) = ([false; Role::ALL.len()], Letters::default());
        let mut new_roles =
            roles.flatten().filter(|&role| !std::mem::replace(&mut used[role as usize - 1], true));
        let is_plain = match has_letters {
            true => new_roles.any(|role| {
                letters = letters
                    .with(Letter::from_spelling(language.spelling(role)).unwrap_or(Letter::NONE));
                letters.need_a_language() && !letters.are_ambiguous_in(language)
            }),
            false => replay.steps.len() >= PROOF,
        };
        let reading = Reading { variant, language: Some(language) };
        (!is_plain).then_some(Wanted { reading, tolerance: Tolerance::Guesses })
    }

    /// Reads `text` with no hints and, if it is standard PGN, with pgn-reader too.
    fn difference(&self, text: &str, original: &Judge) -> Option<Problem> {
        let (mut reader, mut judge, mut findings) =
            (Reader::small(), Judge::default(), Findings::default());
        let game = reader.read(text, 0, &mut findings);
        judge.identify(game, &Context::default(), &mut findings);
        judge.check(game, CodeSet::default(), &mut findings);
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
            return Some(Problem::Misconverted);
        }
        let is_standard =
            self.options.chess == chess::Style::SAN && self.options.glyphs == Glyphs::Numbers;
        is_standard
            .then(|| portable::difference(game, new))?
            .map(|(_, misreading)| Problem::ConvertedUnportably { misreading })
    }
}
