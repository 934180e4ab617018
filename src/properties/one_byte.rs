//! After any one byte of a game's moves is changed or deleted, the moves are as before, or they
//! are what the new text says, or there is a finding.

use fastrand::Rng;

use super::generate;
use super::invariants::convert;
use crate::check::Judge;
use crate::model::{Code, CodeSet, Language, Span};
use crate::read::Reader;
use crate::read::split::Decoder;
use crate::replay::{Context, Move};
use crate::rules::Variant;
use crate::rules::chess::Style;
use crate::write::WriteOptions;

struct TestPly {
    played: Move,
    /// In English SAN or PDN 3.0 form.
    standard: String,
    written: String,
    span: Span,
}

/// The main lines of the games, unless there is a finding.
fn read(bytes: &[u8], reader: &mut Reader) -> Option<Vec<Vec<TestPly>>> {
    let (context, mut judge) = (Context::default(), Judge::default());
    let (mut games, mut is_clean) = (Vec::new(), true);
    reader.for_each(&Decoder::default().decode(bytes).text, |game, findings| {
        let mut plies = Vec::new();
        if game.is_game {
            judge.identify(game, &context, findings);
            judge.check(game, CodeSet::default(), findings);
            judge.replay.each_ply(game, |_, ply| {
                let (span, played) = (game.tokens[ply.step.token as usize].span, ply.step.played);
                let (standard, written) = (ply.before.spelled(played), game.slice(span).to_owned());
                plies.push(TestPly { played, standard, written, span });
            });
        }
        games.push(plies);
        is_clean = findings.list.iter().all(|finding| finding.code == Code::Guessed);
        is_clean
    });
    is_clean.then_some(games)
}

/// Whether a whole word of the text names the square that the move goes to.
fn is_said(ply: &TestPly, text: &str) -> bool {
    let target = ply.standard.trim_end_matches(['+', '#']).split('=').next().unwrap();
    let target = target.rsplit(['-', 'x', ':']).next().unwrap();
    let target = &target[target.len().saturating_sub(2)..];
    let before = text[..ply.span.start as usize].trim_end_matches(char::is_numeric);
    let follows_glyph = before.ends_with('$');
    let before = text[..ply.span.start as usize].chars().next_back().filter(|_| !follows_glyph);
    let is_pawn_by_files = ply.written.ends_with(&target[..1]);
    before.is_none_or(|c| c.is_whitespace() || ".…})\u{1a}".contains(c))
        && (ply.written.to_lowercase().replace('е', "e").replace('а', "a").contains(target)
            || is_pawn_by_files
            || ply.standard == "--")
}

#[test]
fn no_damage_passes_for_another_game() {
    let (random, reader, mut flagged) = (&mut Rng::with_seed(10), &mut Reader::new(), 0);
    let mut misread = Vec::new();
    for round in 0..24 {
        let variant =
            [Variant::Chess, Variant::Chess, Variant::International, Variant::Russian][round % 4];
        let language = if round % 4 == 1 { Language::Russian } else { Language::English };
        let options =
            WriteOptions { chess: Style::short(language), width: 40, ..WriteOptions::default() };
        let text = generate::game_of(random, variant, round % 3 == 0, 4..12).0;
        let bytes = convert(text.as_bytes(), &options, false);
        let [original] = &read(&bytes, reader).unwrap()[..] else { panic!("{text}") };
        let moves = memchr::memmem::find(&bytes, b"\n\n").unwrap() + 2;
        for at in moves..bytes.len().min(moves + 160) {
            for byte in (0..128).chain([0x85, 0xa0, 0xd0, 0xe5]).map(Some).chain([None]) {
                let mut damaged = bytes.clone();
                damaged.splice(at..=at, byte);
                let Some(games) = read(&damaged, reader) else {
                    flagged += 1;
                    continue;
                };
                let text = Decoder::default().decode(&damaged).text.into_owned();
                let pairs = games[0].iter().zip(original);
                let changed: Vec<_> = pairs
                    .filter(|(new, old)| new.written != old.written && new.played != old.played)
                    .collect();
                // `d4 d5` may become `d4 $5`, which is a glyph for any reader.
                let is_last_move =
                    original.last().is_some_and(|last| last.span.start as usize == at);
                let plies = original.len() - usize::from(is_last_move && byte == Some(b'$'));
                let is_as_said = games.iter().flatten().count() == plies
                    && games[0].len() == plies
                    && changed.len() <= 1
                    && changed.iter().all(|(new, _)| is_said(new, &text));
                misread
                    .extend((!is_as_said).then(|| format!("{byte:?} gives {:?}", &text[moves..])));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
    assert!(flagged > 50_000, "{flagged}");
}
