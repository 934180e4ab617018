//! A game comes out of prose as it went in, and whatever comes out of any text is valid.

use std::io::Cursor;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::generate;
use super::invariants::{convert, style};
use crate::{Extract, Games, Input, Options, Output, Show, Variant};

/// The moves of each game that `extract` writes, and whether it is valid.
fn extracted(page: Vec<u8>) -> Vec<(Vec<String>, bool)> {
    let input = Input::reader(Cursor::new(page), &Options::default());
    read(Extract::default().run(input, Output::memory()).unwrap().output)
}

fn read(records: Vec<u8>) -> Vec<(Vec<String>, bool)> {
    let games = Games::from_reader(Cursor::new(records), &Options::default());
    games.map(Result::unwrap).map(|game| (game.moves, game.valid)).collect()
}

/// The moves of a record, with a note that quotes other moves behind each line.
fn page(record: &[u8]) -> String {
    let record = String::from_utf8_lossy(record);
    let lines = record.lines().filter(|line| !line.starts_with('[') && !line.is_empty());
    let noted = |(index, line)| {
        format!("{line}\n\nOn page {index}, he tried {}. h3 a6 in vain.\n\n", 2 * index + 2)
    };
    lines.enumerate().map(noted).collect()
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_game_in_any_notation_is_found_among_notes(seed: u64, choice in 0..64u8) {
        let (text, _) = generate::game_of(&mut Rng::with_seed(seed), Variant::Chess, false, 60..120);
        let page = page(&convert(text.as_bytes(), &style(choice), false));
        prop_assert_eq!(extracted(page.clone().into()), read(text.into()), "{}", page);
    }

    #[test]
    fn an_annotated_game_comes_back_from_its_handout(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let variant = random.choice([Variant::Chess, Variant::Chess, Variant::International, Variant::Russian]).unwrap();
        let text = generate::game_of(random, variant, true, 20..80).0.replace("a plan", "forced").replace("1-0 ; 1. e4 % x", "a fine move");
        let input = Input::reader(Cursor::new(text.clone()), &Options::default());
        let handout = Show::default().run(input, Output::memory()).unwrap().output;
        prop_assert_eq!(extracted(handout.clone()), read(text.into()), "{}", String::from_utf8_lossy(&handout));
    }

    #[test]
    fn whatever_is_written_is_valid(seed: u64, choice: u8, is_chess: bool) {
        let random = &mut Rng::with_seed(seed);
        let variant = if is_chess { Variant::Chess } else { Variant::Russian };
        let (text, _) = generate::game_of(random, variant, true, 10..30);
        let record = convert(text.as_bytes(), &style(choice), false);
        let whole = page(&record) + &String::from_utf8_lossy(&record);
        prop_assert!(extracted(generate::damage(random, &whole, 4)).iter().all(|game| game.1));
    }
}
