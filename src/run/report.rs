//! A finding with its place in the input, able to outlive its batch.

use std::ops::Range;
use std::sync::Arc;

use shakmaty::Color;
use twox_hash::XxHash3_128;

use super::fingerprint::Fingerprinters;
use super::{Record, Settings};
use crate::input::{line_end, line_start};
use crate::model::message::Problem;
use crate::model::{Code, Finding, Span, Suggestion, excerpt};

/// How much of a long line is kept on either side of a finding, in bytes.
const WINDOW: usize = 72;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub finding: Finding,
    /// None between games, and where a shard has skipped the games before it.
    pub game: Option<u64>,
    pub line: Option<u64>,
    pub column: u64,
    /// Of the game's first byte.
    pub offset: u64,
    pub players: Option<String>,
    pub excerpt: Excerpt,
    /// Of each slip of each suggestion.
    pub slips: Vec<Vec<Spot>>,
    /// For each `Fingerprint`, or zero where the settings do not ask for it.
    pub fingerprints: [u128; 2],
    /// Its game's Event, Date and Round, if the settings ask for fingerprints.
    pub occasion: Option<Arc<str>>,
    pub pairing: Option<Pairing>,
}

impl Report {
    /// For a finding in a document, where only the line is known.
    pub fn at_line(finding: Finding, line: u64, game: Option<u64>) -> Self {
        let excerpt = Excerpt { text: String::new(), marked: 0..0 };
        let (slips, players, pairing) = (Vec::new(), None, None);
        Self {
            finding,
            game,
            line: Some(line),
            column: 1,
            offset: 0,
            players,
            excerpt,
            slips,
            fingerprints: [0; 2],
            occasion: None,
            pairing,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spot {
    pub line: Option<u64>,
    pub column: u64,
    pub excerpt: Excerpt,
}

/// The source line, or a window of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    pub marked: Range<usize>,
}

/// Who met whom. A `colour-order` report stands only if the same order came last time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pairing {
    pub event_and_players: u128,
    pub is_in_name_order: bool,
}

/// Moves the record's findings that the settings ask for into `reports`.
#[cold]
pub(super) fn collect(record: &mut Record<'_>, settings: &Settings, reports: &mut Vec<Report>) {
    let (game, first_mover) = (record.game, record.judge.replay.first_mover);
    let names = [Color::White, Color::Black].map(|side| game.player(side, first_mover));
    let mut pairing = None;
    if let ([Some(white), Some(black)], true) =
        (&names, settings.codes.contains(Code::ColourOrder) && names[0] != names[1])
    {
        let key = [&game.stated("Event").unwrap_or_default(), white.min(black), white.max(black)]
            .map(|part| &**part)
            .join("\n");
        pairing = Some(Pairing {
            event_and_players: XxHash3_128::oneshot(key.as_bytes()),
            is_in_name_order: white < black,
        });
        let problem = Problem::SameColours { white: excerpt(white), black: excerpt(black) };
        let span = game.find_tag("White").map_or(game.first_span(), |tag| tag.span);
        record.findings.add(span, problem);
    }
    let players = names
        .iter()
        .any(Option::is_some)
        .then(|| names.map(|name| excerpt(name.as_deref().unwrap_or("?"))).join(" – "));

    record.findings.finish();
    let (place, mut locator, no_game) = (record.location(), *record.locator, Default::default());
    let at_start = locator;
    let spot = |span: Span| {
        let (line, column) = at_start.clone().advance(game.text, span.start as usize);
        Spot { line: place.line.map(|_| line), column, excerpt: window(game.text, span) }
    };
    let spots = |one: &Suggestion| one.slips.iter().map(|&(span, _)| spot(span)).collect();
    // The judge speaks of the last game, not of text between games.
    let mut prints = Fingerprinters::new(
        settings.fingerprints,
        game,
        if game.is_game { &record.judge.replay } else { &no_game },
    );
    let occasion = (!settings.fingerprints.is_empty()).then(|| {
        let known = ["Event", "Date", "Round"].into_iter().filter_map(|name| game.stated(name));
        known.map(|value| excerpt(&value)).collect::<Vec<_>>().join(", ").into()
    });
    for finding in
        record.findings.list.drain(..).filter(|finding| settings.wants(finding.code, game.is_game))
    {
        let (line, column) =
            locator.advance(game.text, finding.span.start.max(game.first_span().start) as usize);
        reports.push(Report {
            game: game.is_game.then_some(record.index.into()),
            line: place.line.map(|_| line),
            column,
            offset: place.offset,
            players: players.clone(),
            excerpt: window(game.text, finding.span),
            slips: finding.suggestions.iter().map(spots).collect(),
            fingerprints: prints.hash(&finding),
            occasion: Option::clone(&occasion),
            pairing: pairing.filter(|_| finding.code == Code::ColourOrder),
            finding,
        });
    }
}

fn window(text: &str, span: Span) -> Excerpt {
    let (start, bytes) = (span.start as usize, text.as_bytes());
    let floor = text.floor_char_boundary(start.saturating_sub(WINDOW + 1));
    let ceiling = text.ceil_char_boundary((start + WINDOW).min(text.len()));
    let from = floor + line_start(&bytes[floor..], start - floor);
    let to = line_end(&bytes[..ceiling], start);
    let is_cut = |at: Option<usize>| {
        at.and_then(|at| bytes.get(at)).is_some_and(|byte| !b"\r\n".contains(byte))
    };
    let before = text[from..start].trim_start_matches('\u{feff}');
    let lead = if is_cut(from.checked_sub(1)) { "..." } else { "" };
    let marked = lead.len() + before.len();
    Excerpt {
        text: [lead, before, &text[start..to], if is_cut(Some(to)) { "..." } else { "" }].concat(),
        marked: marked..marked + to.min(span.end as usize) - start,
    }
}
