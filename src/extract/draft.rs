//! A game as the document has it, and how it becomes a valid record.

use super::side_lines;
use super::wings::exactly;
use crate::check::Judge;
use crate::input::Charset;
use crate::mend::{self, Effort};
use crate::model::message::{Hint, Problem, Slip};
use crate::model::{
    CodeSet, Edit, Finding, Findings, Game, Language, Locale, Outcome, Score, Span,
};
use crate::read::Reader;
use crate::read::split::Decoder;
use crate::replay::{Context, Overrides, Replay};
use crate::tree::GameTree;
use crate::write::repair::{RepairScope, Repairer, splice};
use crate::write::{self, Header};

/// With fewer legal plies, what breaks off was no game from the start position.
const LEAST_PLIES: usize = 8;

pub struct Draft {
    /// PGN or PDN, with the moves as they were written.
    pub record: String,
    pub overrides: Overrides,
    /// Offsets in the record, and where in the page their text stands.
    pub places: Vec<(usize, usize)>,
    /// None for a record that stood in the page as it is.
    pub prose: Option<ProseNote>,
}

pub struct ProseNote {
    pub result: Option<Outcome>,
    /// Whether a list of pieces gives its start.
    pub is_set_up: bool,

    /// Says which moves further on could continue it.
    pub sequel: Option<Finding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Completeness {
    Whole,
    Mended,
    Broken,
    /// Legal as far as it goes, but the text has moves that could continue it.
    Unsure,
}

pub struct FinishedGame {
    /// None if nothing of it can be written.
    pub record: Option<String>,
    pub overrides: Overrides,
    pub state: Completeness,
    /// Their spans point into the page.
    pub findings: Vec<Finding>,
}

impl Draft {
    /// None if it turns out to be no game.
    pub fn finish(&self) -> Option<FinishedGame> {
        let context = Context::new("", Decoder::default(), self.overrides);
        let (mut reader, mut judge, mut found) =
            (Reader::small(), Judge::default(), Findings::default());
        let game = reader.read(&self.record, 0, &mut found);
        judge.identify(game, &context, &mut found);
        judge.check(game, CodeSet::NONE, &mut found);
        let mut finished = FinishedGame {
            record: None,
            overrides: self.overrides,
            state: Completeness::Whole,
            findings: Vec::new(),
        };
        // Play from a diagram often has a few moves that are legal from the start too.
        let may_be_no_game = self.prose.as_ref().is_some_and(|prose| !prose.is_set_up)
            && judge.replay.steps.len() < LEAST_PLIES;
        if !judge.replay.is_complete {
            if may_be_no_game {
                mend::suggest(game, &judge, Effort::Glance, Locale::English, &mut found);
                found.list.iter().find(|finding| !finding.suggestions.is_empty())?;
            }
            mend::suggest(game, &judge, Effort::Full, Locale::English, &mut found);
        }
        let repairer =
            Repairer { context: &context, charset: Charset::Utf8, scope: RepairScope::MOVES };
        let repaired =
            repairer.repair(game, &judge.replay, self.record.as_bytes(), &found).ok().flatten();
        let cuts = mend::truncation(game, &found, Locale::English);
        for finding in
            found.list.drain(..).filter(|finding| finding.code.is_error() && finding.ply.is_some())
        {
            let is_mend = |slips: &[(Span, Slip)]| !matches!(slips, [(_, Slip::Cut { .. })]);
            match finding
                .suggestions
                .iter()
                .find(|one| one.is_clear && is_mend(&one.slips) && repaired.is_some())
            {
                Some(guess) => {
                    let mended = |(span, slip): &(Span, Slip)| {
                        Finding::new(*span, Problem::Mended { slip: slip.clone() })
                    };
                    finished.findings.extend(guess.slips.iter().map(mended));
                    finished.state = Completeness::Mended;
                }
                None => finished.findings.push(Finding {
                    suggestions: Vec::new(),
                    hints: vec![Hint::WrittenUpToHere],
                    ..finding
                }),
            }
        }
        if finished.findings.iter().any(|finding| finding.code.is_error()) {
            finished.state = Completeness::Broken;
            if may_be_no_game {
                return None;
            }
        }
        finished.findings.iter_mut().for_each(|finding| finding.span = self.place(finding.span));
        let sequel = self.prose.as_ref().and_then(|prose| prose.sequel.clone());
        let record = match repaired {
            Some(repaired) if finished.state == Completeness::Mended || self.prose.is_none() => {
                repaired.text
            }
            _ => cut_short(game, &judge.replay, cuts),
        };
        finished.record = match &self.prose {
            None => Some(record),
            Some(prose) => {
                finished.overrides.language = Some(Language::English);
                prose.annotated(&record, &context)
            }
        };
        if let Some(sequel) = sequel.filter(|_| finished.state != Completeness::Broken) {
            finished.findings.push(sequel);
            finished.state = Completeness::Unsure;
        }
        Some(finished)
    }

    fn place(&self, span: Span) -> Span {
        let next = self.places.partition_point(|&(own, _)| own <= span.start as usize);
        let at = self.places[..next.max(1)]
            .last()
            .map_or(0, |&(own, page)| page + (span.start as usize).saturating_sub(own));
        Span::new(at, at)
    }
}

/// The moves that are cut off may have settled earlier ones, so those are spelled out.
fn cut_short(game: Game<'_>, replay: &Replay, cuts: Vec<Edit>) -> String {
    let mut changes: Vec<_> = cuts.into_iter().map(|cut| (cut.span, cut.replacement)).collect();
    if !changes.is_empty() {
        replay.each_ply(game, |_, ply| {
            let token = ply.step.token as usize;
            if ply.before.meanings(game, token).len() > 1 {
                changes.push((game.tokens[token].span, exactly(ply.before, ply.step.played)));
            }
        });
    }
    changes.sort();
    let bytes = splice(game.text.as_bytes(), game.text, Charset::Utf8, changes);
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

impl ProseNote {
    /// The record in standard notation, with variations. The board has the last word on the result.
    fn annotated(&self, record: &str, context: &Context) -> Option<String> {
        let (mut reader, mut judge, mut found) =
            (Reader::small(), Judge::default(), Findings::default());
        let game = reader.read(record, 0, &mut found);
        judge.identify(game, context, &mut found);
        judge.check(game, CodeSet::NONE, &mut found);
        let mut tree =
            GameTree::from_record(game, &judge.replay).filter(|_| judge.replay.is_complete)?;
        side_lines::add(&mut tree);
        let (mut header, mut text) = (Header::from_record(game, &judge), String::new());
        header.result = judge.verdict.ruling.or(self.result);
        header.stated.result = Some(Score::from_outcome(header.result, header.first_mover).text());
        write::write_tree(header, &tree, &write::WriteOptions::default(), &mut text);
        Some(text)
    }
}
