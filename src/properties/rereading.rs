//! Games from inputs of many kinds, chosen and joined in any way, read back as they were.

use fastrand::Rng;

use super::generate;
use super::invariants::{convert, converter, joined, meanings, parts, style};
use crate::model::Language;
use crate::rules::Variant;
use crate::rules::chess::Style;
use crate::run::{Job, Outlet, Record, Settings};
use crate::store::RecordChunks;
use crate::write::WriteOptions;

/// Games of one variant or language, without the tags that would say which.
fn input(random: &mut Rng) -> Vec<u8> {
    use Variant::*;
    let variants = [
        Chess,
        Chess,
        Chess,
        Chess,
        English,
        Italian,
        Pool,
        International,
        Frisian,
        Russian,
        Brazilian,
    ];
    let (variant, language) =
        (random.choice(variants).unwrap(), *random.choice(Language::ALL).unwrap());
    let options = WriteOptions { chess: Style::short(language), ..WriteOptions::default() };
    let mut all = String::new();
    for _ in 0..random.choice([1, 2, 5, 70]).unwrap() {
        let longest = random.choice([1, 4, 8, 40]).unwrap();
        let text = generate::game_of(random, variant, false, 0..longest).0;
        let text = if random.u8(..8) == 0 { generate::mistype(random, &text) } else { text };
        let text = String::from_utf8(convert(text.as_bytes(), &options, false)).unwrap();
        let kept = if random.u8(..4) == 0 {
            "[None"
        } else {
            random.choice(["[Event", "[White"]).unwrap()
        };
        let lines = text.lines().filter(|line| !line.starts_with('[') || line.starts_with(kept));
        let text: String = lines.flat_map(|line| [line, "\n"]).collect();
        all += &if random.u8(..6) == 0 { text.replace('*', "") } else { text };
    }
    all.into()
}

/// Passes on the games whose bit is set.
struct Select(u128);

impl Job for Select {
    type Output = RecordChunks<()>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, RecordChunks<()>>) {
        if record.game.is_game && self.0 >> record.index & 1 == 1 {
            out.push_as_read(record, ());
        }
    }
}

#[test]
fn selected_and_converted_games_read_as_they_did() {
    let mut tagged = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let inputs: Vec<_> = (0..random.usize(1..5)).map(|_| input(random)).collect();
        let (select, convert) = (Select(random.u128(..)), converter(&style(random.u8(..)), false));
        let selected: Vec<_> =
            inputs.iter().flat_map(|input| parts(&select, input, Settings::default())).collect();
        let converted: Vec<_> =
            inputs.iter().flat_map(|input| parts(&convert, input, Settings::default())).collect();
        let all = || inputs.iter().flat_map(|input| meanings(input).into_iter().enumerate());

        let output = joined(&selected, |chunks| chunks);
        let wanted: Vec<_> =
            all().filter(|(index, _)| select.0 >> index & 1 == 1).map(|(_, game)| game).collect();
        assert_eq!(meanings(&output), wanted, "seed {seed}: {}", String::from_utf8_lossy(&output));
        tagged += memchr::memmem::find_iter(&output, b"[GameType").count();

        let output = joined(&converted, |output| &output.chunks);
        let wanted: Vec<_> = all().map(|(_, game)| game).collect();
        assert_eq!(meanings(&output), wanted, "seed {seed}: {}", String::from_utf8_lossy(&output));
    }
    assert!(tagged > 100, "{tagged}");
}

#[test]
fn a_whole_input_needs_no_tags() {
    for seed in 0..150 {
        let input = input(&mut Rng::with_seed(seed));
        let output =
            joined(&parts(&Select(u128::MAX), &input, Settings::default()), |chunks| chunks);
        assert_eq!(String::from_utf8_lossy(&output).trim(), String::from_utf8_lossy(&input).trim());
    }
}
