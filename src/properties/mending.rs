//! A suggestion is a legal game, and a guess or a cut loses no text and harms no valid game.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::generate;
use super::invariants::{Describe, parts, repair};
use crate::mend::Effort;
use crate::model::Finding;
use crate::rules::Variant;
use crate::run::Settings;
use crate::write::repair::RepairScope;

fn errors(text: &[u8], mending: Option<Effort>) -> Vec<Finding> {
    let parts = parts(&Describe, text, Settings { mending, ..Settings::default() });
    let findings = parts.into_iter().flat_map(|part| part.reports).map(|report| report.finding);
    findings.filter(|finding| finding.code.is_error()).collect()
}

fn guessed_and_cut(text: &[u8]) -> Vec<u8> {
    repair(text, RepairScope::MOVES).0
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mistyped_game_comes_out_valid_with_all_its_words(seed: u64, is_annotated: bool) {
        let random = &mut Rng::with_seed(seed);
        let (text, _) = generate::game_of(random, Variant::Chess, is_annotated, 6..50);
        prop_assert_eq!(guessed_and_cut(text.as_bytes()), text.as_bytes());

        let (plain, _) = generate::game_of(random, Variant::Chess, false, 6..50);
        let mistyped = generate::mistype(random, &plain);
        for finding in errors(mistyped.as_bytes(), Some(Effort::Full)) {
            for suggestion in &finding.suggestions {
                prop_assert_eq!(errors(format!("{} *", suggestion.moves).as_bytes(), None), []);
            }
        }
        let mended = String::from_utf8(guessed_and_cut(mistyped.as_bytes())).unwrap();
        prop_assert_eq!(errors(mended.as_bytes(), None), [], "{}", mended);
        let mut moves = mistyped.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
        prop_assert!(moves.all(|word| mended.contains(word)), "{}", mended);
    }

    #[test]
    fn any_damage_is_survived_and_mended_once(seed: u64, variant in proptest::sample::select(Variant::ALL)) {
        let random = &mut Rng::with_seed(seed);
        let (text, _) = generate::game_of(random, variant, true, 0..30);
        let once = guessed_and_cut(&generate::damage(random, &text, 2));
        prop_assert_eq!(guessed_and_cut(&once), once);
    }
}
