//! Writes each game anew, or passes it on unchanged if that cannot be done.

use std::io::Cursor;

use shakmaty::Role;

use crate::check::{Judge, portable};
use crate::input::{Charset, OutputEncoding, SourceOptions, Sources};
use crate::model::message::Problem;
use crate::model::{
    Code, CodeSet, Finding, Findings, Game, KnownTag, Language, Letter, Letters, Outcome, Span,
};
use crate::read::Reader;
use crate::read::split::Segment;
use crate::replay::{Context, Move, Overrides, Reading, Step};
use crate::rules::Variant;
use crate::rules::chess::{self, Lettering};
use crate::run::{Job, Outlet, Record, Serial, Settings};
use crate::store::{ChunkShape, RecordChunks};
use crate::tree::{Element, GameTree};
use crate::write::reading_tags::{self, IntendedReading, Tolerance};
use crate::write::reshape::Reshape;
use crate::write::{self, Glyphs, Header, Strip, WriteOptions};

const HELD_BYTES: usize = 1 << 20;

type WriteResult = Result<Option<IntendedReading>, Box<Problem>>;

pub struct ConvertJob {
    pub options: WriteOptions,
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
pub struct ConvertedPart {
    pub chunks: RecordChunks<Conversion>,
    text: String,
}

impl Job for ConvertJob {
    type Output = ConvertedPart;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, ConvertedPart>) {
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
        out.chunks.push_as_read(
            record,
            if is_left_out { Conversion::LeftOut } else { Conversion::Rejected },
        );
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut ConvertedPart) {
        out.chunks.push_overflow(segment);
    }
}

impl ConvertJob {
    /// The findings that converting has to report.
    pub fn codes() -> CodeSet {
        CodeSet::from_fn(|code| CodeSet::errors_and_guesses().contains(code) || code.is_evidence())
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
            bytes.extend(part.output.chunks.iter().flat_map(|chunk| chunk.bytes));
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
    fn convert(&self, record: &mut Record<'_>, out: &mut Outlet<'_, ConvertedPart>) -> bool {
        let (game, judge, mut has_begun) = (record.game, &*record.judge, false);
        let mut text = std::mem::take(&mut out.text);
        text.clear();
        let (charset, has_start) = (
            self.encoding.charset,
            self.reshape.start_at > 0 || game.known(KnownTag::Fen).is_some(),
        );
        let mut add = |out: &mut ConvertedPart, bytes: &[u8], wanted| {
            let conversion = match () {
                () if std::mem::replace(&mut has_begun, true) => {
                    return out.chunks.push_more(bytes, charset);
                }
                () if bytes.is_empty() && game.is_game => Conversion::TooShort,
                () if bytes.is_empty() => return,
                () if self.options.is_bare && has_start => Conversion::WithoutStart,
                () => Conversion::Converted,
            };
            out.chunks.push_new(
                bytes,
                charset,
                ChunkShape { is_game: game.is_game, is_open: false, wanted },
                conversion,
            );
        };
        // The lines of one game are held back for as long as a later one could fail.
        let may_fail = self.verifies || matches!(charset, Charset::Legacy(_));
        let written = match game.is_game {
            true if self.reshape.changes(game, judge) => {
                self.write_reshaped(game, judge, &mut text, |text, wanted| {
                    if !may_fail && text.len() > HELD_BYTES {
                        add(out, self.with_line_ends(std::mem::take(text)).as_bytes(), wanted);
                        out.hand_on();
                    }
                })
            }
            true => self.write_game(game, judge, &mut text),
            false => {
                write::write_interlude(record.text, &self.options, &mut text);
                Ok(None)
            }
        };
        let Ok(wanted) = written.map_err(|fault| record.findings.add(game.first_span(), *fault))
        else {
            return false;
        };
        let (text, mut encoded) = (self.with_line_ends(text), Vec::new());
        match charset {
            Charset::Legacy(_)
                if !record.fits(&text, self.encoding)
                    || charset.encode(&text, &mut encoded).is_err() =>
            {
                return false;
            }
            Charset::Legacy(_) => add(out, &encoded, wanted),
            _ => add(out, text.as_bytes(), wanted),
        }
        out.text = text;
        true
    }

    fn with_line_ends(&self, text: String) -> String {
        if self.has_crlf { text.replace('\n', "\r\n") } else { text }
    }

    /// `text` must be empty. Returns how the game is meant, if that could be in doubt.
    fn write_game(&self, game: Game<'_>, judge: &Judge, text: &mut String) -> WriteResult {
        write::write_game(game, judge, &self.options, text);
        let (replay, played) = (&judge.replay, |step: &Step| step.played);
        let variant = replay.variant.unwrap_or(Variant::Chess);
        let wanted = self.tag_if_doubtful(variant, replay.steps.iter().map(played), text);
        let lines =
            || [&replay.steps, &replay.side_steps].map(|steps| steps.iter().map(played).collect());
        self.verify(text, (variant, judge.verdict.result), lines).map(|()| wanted)
    }

    /// The same for a tree.
    pub fn write_tree(
        &self,
        header: Header<'_>,
        tree: &GameTree,
        options: &WriteOptions,
        text: &mut String,
    ) -> WriteResult {
        let (variant, result) = (header.variant, header.result);
        write::write_tree(header, tree, options, text);
        let wanted = self.tag_if_doubtful(variant, tree.main_moves(), text);
        let lines = || {
            let mut lines = [Vec::new(), Vec::new()];
            tree.walk(|element, place| {
                if let Element::Move(ply) = element {
                    lines[place.depth.min(1)].push(ply.step.played);
                }
            });
            lines
        };
        self.verify(text, (variant, result), lines).map(|()| wanted)
    }

    /// `take_some` may empty `text` between two games.
    #[cold]
    fn write_reshaped(
        &self,
        game: Game<'_>,
        judge: &Judge,
        text: &mut String,
        mut take_some: impl FnMut(&mut String, Option<IntendedReading>),
    ) -> WriteResult {
        let ply_count = self.options.ply_count
            || game.find_tag("PlyCount").is_some() && self.options.keeps_tag("PlyCount");
        let (options, mut wanted) = (WriteOptions { ply_count, ..self.options.clone() }, None);
        self.reshape.apply(game, judge, |header, tree| {
            take_some(text, wanted);
            let mut own = String::new();
            wanted = self.write_tree(header, tree, &options, &mut own)?.filter(|_| text.is_empty());
            text.push_str(&own);
            Ok(())
        })?;
        Ok(wanted)
    }

    /// Adds the tags that the game needs to be read alone.
    fn tag_if_doubtful(
        &self,
        variant: Variant,
        moves: impl Iterator<Item = Move>,
        text: &mut String,
    ) -> Option<IntendedReading> {
        let wanted = self
            .doubtful_reading(variant, moves)
            .filter(|_| !self.options.is_bare && self.options.own_letters.is_none())?;
        if let Some(tagged) =
            reading_tags::add(text.as_bytes(), Charset::Utf8, wanted, &Context::default())
        {
            *text = String::from_utf8_lossy(&tagged).into_owned();
        }
        Some(wanted)
    }

    /// How a converted chess game is meant, unless its moves leave no doubt of that.
    fn doubtful_reading(
        &self,
        variant: Variant,
        mut moves: impl Iterator<Item = Move>,
    ) -> Option<IntendedReading> {
        /// After so many plies, no chess game is draughts too.
        const PROOF: usize = 8;
        if variant.is_draughts() {
            return None;
        }
        let (language, has_letters) = match self.options.chess.lettering {
            Lettering::Language(language) => (language, true),
            lettering => (Language::English, lettering == Lettering::Descriptive),
        };
        let roles = moves.by_ref().flat_map(|played| match played {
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
            false => moves.nth(PROOF - 1).is_some(),
        };
        let reading = Reading { variant, language: Some(language) };
        (!is_plain).then_some(IntendedReading { reading, tolerance: Tolerance::Guesses })
    }

    /// Reads `text` with no hints and, if it is standard PGN, with pgn-reader too.
    /// `lines` gives the moves of the main line, and those of the variations.
    fn verify(
        &self,
        text: &str,
        expected: (Variant, Option<Outcome>),
        lines: impl FnOnce() -> [Vec<Move>; 2],
    ) -> Result<(), Box<Problem>> {
        if !self.verifies {
            return Ok(());
        }
        let (mut reader, mut judge, mut findings) =
            (Reader::small(), Judge::default(), Findings::default());
        let game = reader.read(text, 0, &mut findings);
        judge.identify(game, &Context::default(), &mut findings);
        judge.check(game, CodeSet::default(), &mut findings);
        let same =
            |steps: &[Step], moves: Vec<Move>| steps.iter().map(|step| step.played).eq(moves);
        let (new, [main, side]) = (&judge.replay, lines());
        let is_same = game.span.end as usize == text.len()
            && judge.verdict.is_valid
            && (new.variant, judge.verdict.result) == (Some(expected.0), expected.1)
            && same(&new.steps, main)
            && (self.options.strips(Strip::Variations) || same(&new.side_steps, side));
        let is_standard =
            self.options.chess == chess::Style::SAN && self.options.glyphs == Glyphs::Numbers;
        match (is_same && is_standard).then(|| portable::difference(game, new)).flatten() {
            _ if !is_same => Err(Problem::Misconverted.into()),
            Some((_, misreading)) => Err(Problem::ConvertedUnportably { misreading }.into()),
            None => Ok(()),
        }
    }
}
