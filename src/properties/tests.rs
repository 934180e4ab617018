use std::ops::ControlFlow;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::invariants::{Describe, convert, fix, flatten, format, meanings, parts, sources, style};
use super::{check_fen, check_move, check_reading, check_writing, generate};
use crate::model::{Code, CodeSet, Kind};
use crate::read::Reader;
use crate::rules::Variant;
use crate::rules::chess::{Lettering, Style};
use crate::run::{Pipeline, Settings};
use crate::write::WriteOptions;

#[test]
fn inputs_that_the_fuzzer_found() {
    let found: &[&[u8]] = &[
        b"[Date\"2024 \"\0*\"]*",
        b"7x8[GameType\"\x19[Result \"\"]. c6vent[Result\"\"]",
        b"GameType \"s\"]u b5 [GameType\"\"]\xf13d4",
        b"]\n7x8 [FEN\"W:W27:B22\n27x18",
        b"FEN \"W:W27:B22,\"]27x18 *\nN\n1 x8",
        b"c3\n[Event[W\"]",
        b"2 K to B\n[\0\0\0\"]\n[e\"",
        b"[Result \"*\"]\n\n1. e4 *\n\n[Result \"0-1\"]\n\n1. e4 e5 {White loses on time} 0-1\n",
        b"\xe2\x80\x94\n4 d1[a\"\xd0\xa4\xd3\"\xab\"]1-0",
        b"[Event\"[White \"\n[FEN \x00][White\"[Event \"\"]",
        b"[Event ]}\nSite \"\"][Site\"[Event \"\n\x00",
        b"[t\" 0-1\n1.Mars",
        b"\xd0\xa4d1 \xe2\x80\x94[e\"\x9a\xe2\xd0\xa4\"\"]0-1",
        b"\xcf] *\nnt \"\"]\n\n*[i\"\"\"]\x90",
        b"Date \"\"]ARound \"\"]te \"\"][Date\"\nARound \"\"]",
        b"[White \"a\"]\n} ]\n\n[White \"c\"]\n1. e4 *",
        b"1. e4 \x9b 1-0\n\n1. e4nd f5 \x9b 1-0\n\n1. e4nd f5 *",
        b"[S\x99 \"?\"]\n[Date \"20xc6 5. O-O Qd6 6. d",
        b"[Black k][Result ][v[Result ][Black ][Result\"",
        b"[GameType\"\n[Black\"]\n[GameType\"]\n\n[Black\"B",
        b"[FEN\"B:W9\n[Result\"\\\\",
        b"[White \"Venn\"e\nsl][4 d5 1-0\n[Event \"B\"]\n1. e4 e5 0-1\n",
        b"[Site \"a [Event \"]\n\n1. e4 e5 1-0\n\n[Site \"b\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 1-0\n",
        b"1.e4 N\xff\xff\xff\xff\xff\xff c \"Q]\n[Result \"*\"]\n\n1.e4 e\xe2d6 cxd62*",
        b"[Result \"*\"]\n\n1. e4 { a\n\n 2. Bb5 { b } \"1\"]\n\n1. O\x01\x00*\n",
        b"0. e4 e5 2. \xd0\x9af3 x\n[White \"A\"]\xff\xff\xff\xff",
        b"[Event \"M\"a \x99\"4rdZ\xff\xff\xff\xff \"W\"]\n\n1. e4 *",
        b"[Event \"Maple Cup\"]\n[Site \"?\"]\n[Date \"2024.031.09\"]\n[Round \"1\"]\n[White \"Alder, Ann\"]\n[Black \"Birch, Bo\"]\n[Result \"*\"]\n[SetUp \"1\"]\n[FEN \"6k1/1P5p\xff\xff\xff\xff\xff\xff/8/8?\"]\n[Date \"2024.03.09\"]\n[Round \"1\"]\n[White \"Alder, Ann\"]\n[Black \"Birch, Bo\"]\n[Result \"*\"]\n[SetUp \"1\"]\n[FEN \"6k1/1P5p/8/8/8/8/p6K/1R6 w - - 0 1\"]\n\n1. b8\xd0\xa4+ \xd0\x9a\xd1\x80g7 2. \xd0/8/8/p6K/1R6 w - - 0 1\"]\n\n1. b8\xd0\xa4+ \xd0\x9a\xd1\x80g7 2. \xd0\x9a\xd1\x80g3 ab\xd0\x9a *\n\n",
    ];
    for bytes in found {
        check_reading(bytes);
        (0..=255).step_by(5).for_each(|choice| check_writing(bytes, choice));
    }
}

fn any_variant() -> impl Strategy<Value = Variant> {
    prop_oneof![Just(Variant::Chess), proptest::sample::select(Variant::ALL)]
}

fn archive(random: &mut Rng, games: usize) -> String {
    let game = |_| {
        let variant =
            *random.choice(Variant::ALL).filter(|_| random.bool()).unwrap_or(&Variant::Chess);
        generate::game(random, variant, true).0
    };
    (0..games).map(game).collect()
}

/// All that stands among the moves, and the moves themselves.
fn tree(text: &[u8]) -> Vec<String> {
    let mut items = Vec::new();
    Reader::small().for_each(std::str::from_utf8(text).unwrap(), |game, _| {
        let tokens = game.tokens.iter().filter(|token| !matches!(token.kind, Kind::Number { .. }));
        items.extend(
            tokens.map(|token| {
                game.slice(token.span).split_whitespace().collect::<Vec<_>>().join(" ")
            }),
        );
        true
    });
    items
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn tokens_cover_any_bytes(bytes: Vec<u8>, text: String) {
        check_reading(&bytes);
        check_reading(text.as_bytes());
    }

    #[test]
    fn damaged_games_are_read_whole_in_any_batch_size(seed: u64, edits in 0..30usize) {
        let random = &mut Rng::with_seed(seed);
        let text = archive(random, 4);
        check_reading(&generate::damage(random, &text, edits));
    }

    #[test]
    fn results_do_not_depend_on_threads(seed: u64, threads in 2..6usize, batch_bytes in 1..3000usize) {
        let random = &mut Rng::with_seed(seed);
        let text = archive(random, 6);
        let (bytes, mut parallel) = (generate::damage(random, &text, 6), Vec::new());
        Pipeline::new(threads, Settings { batch_bytes, ..Settings::default() }).unwrap().run(sources(&bytes), &Describe, |event| {
            parallel.push(event.unwrap());
            ControlFlow::Continue(())
        });
        prop_assert_eq!(flatten(parallel), flatten(parts(&Describe, &bytes, Settings::default())));
    }

    #[test]
    fn white_space_has_no_say_in_the_layout_and_a_broken_game_keeps_its_own(seed: u64, variant in any_variant(), width in 10..100usize) {
        let (text, _) = generate::game_of(&mut Rng::with_seed(seed), variant, true, 1..60);
        let (tags, moves) = text.split_once("\n\n").unwrap();
        let formatted = format(text.as_bytes(), width);
        // The lines of a comment are its author's.
        let spoilt = |part: &str| {
            let (moves, comment) = part.split_at(part.find('{').unwrap_or(part.len()));
            moves.replace(") ", "\n )\t").replace("( ", "(") + comment
        };
        let moves: String = moves.split_inclusive('}').map(spoilt).collect();
        let messy = format!("{}\n{}", tags.replace('\n', "  "), moves.replace("}\n", " }"));
        prop_assert_eq!(String::from_utf8(format(messy.as_bytes(), width)), String::from_utf8(formatted.clone()));
        prop_assert_eq!(meanings(&formatted), meanings(text.as_bytes()));
        prop_assert_eq!(format(&formatted, width), formatted);
        let broken = messy.replacen("\n1. ", if variant.is_draughts() { "\n1. 99-98 " } else { "\n1. Kxe5 " }, 1);
        prop_assert_eq!(format(broken.as_bytes(), width), broken.as_bytes());
    }

    #[test]
    fn every_language_replays_to_the_same_position(seed: u64, long: bool) {
        let (text, fen) = generate::game(&mut Rng::with_seed(seed), Variant::Chess, false);
        for lettering in Lettering::all() {
            let written = convert(text.as_bytes(), &WriteOptions { chess: Style { lettering, long }, ..WriteOptions::default() }, false);
            let (games, _) = flatten(parts(&Describe, &written, Settings::default()));
            prop_assert!(games.len() == 1 && games[0].contains(&fen), "{lettering:?} {games:?}");
        }
    }

    #[test]
    fn the_fast_paths_find_what_the_general_rules_find(seed: u64, variant in any_variant(), is_annotated: bool) {
        let random = &mut Rng::with_seed(seed);
        let (text, _) = generate::game(random, variant, is_annotated);
        for _ in 0..10 {
            let mistyped = generate::mistype(random, &text);
            let [general, fast] = [false, true].map(|is_fast| {
                crate::replay::USES_FAST_PATHS.set(is_fast);
                let written = convert(mistyped.as_bytes(), &WriteOptions::default(), false);
                (flatten(parts(&Describe, mistyped.as_bytes(), Settings::default())), written)
            });
            prop_assert_eq!(fast, general);
        }
    }

    #[test]
    fn moves_are_written_without_a_board_as_with_one(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (text, _) = generate::game(random, Variant::Chess, false);
        let [first, second] = [0; 2].map(|_| style(random.u8(..)));
        let text = generate::mistype(random, &text).replace(" 7. ", " $1 {A note} 7. ");
        let text = String::from_utf8(convert(text.as_bytes(), &first, false)).unwrap();
        let [fast, general] = ["*\n", "() *\n"].map(|end| convert(text.replace("*\n", end).as_bytes(), &second, false));
        // A game that is not valid is passed on as it is.
        prop_assert_eq!(String::from_utf8(fast).unwrap(), String::from_utf8(general).unwrap().replace("() *", "*"));
    }

    #[test]
    fn known_words_are_read_as_unknown_ones_are(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (text, _) = generate::game(random, Variant::Chess, false);
        let moves = text.split_ascii_whitespace().skip_while(|word| *word != "1.").filter(|word| word.starts_with(char::is_alphabetic));
        let ply = |(ply, played)| {
            let (dots, odd) = (["", ".."][ply % 2], random.usize(..40));
            let note = ["?! { [%eval 0.2] [%clk 0:01:00] }", " { [%clk 0:61:00] }", "  $1", ""].get(odd).unwrap_or(&" { [%clk 0:01:00] }");
            format!("{}.{dots} {played}{note} ", ply / 2 + 1)
        };
        let game = format!("[Round\u{1}\"1\"]\n\n{}1/2-1/2\n\n", moves.enumerate().map(ply).collect::<String>()).repeat(2);
        // No straight path takes a tab for a blank.
        let [fast, general] = [" ", "\t"].map(|blank| {
            let mut tokens = Vec::new();
            Reader::new().for_each(&game.replace(' ', blank).replace('\u{1}', " "), |game, _| {
                tokens.push((game.tokens.clone(), game.terminator, game.features, game.span));
                true
            });
            tokens
        });
        prop_assert_eq!(fast, general);
    }

    #[test]
    fn pgn_reader_reads_standard_pgn_as_we_do(seed: u64) {
        let (text, _) = generate::game(&mut Rng::with_seed(seed), Variant::Chess, true);
        let settings = Settings { codes: CodeSet::from_fn(|code| code == Code::NotPortable || code.is_error()), ..Settings::default() };
        for written in [convert(text.as_bytes(), &WriteOptions::default(), false), text.into_bytes()] {
            let (games, reports) = flatten(parts(&Describe, &written, settings));
            prop_assert_eq!((games.len(), reports), (1, Vec::new()));
        }
    }

    #[test]
    fn what_convert_writes_is_standard(seed: u64, variant in any_variant(), edits in 0..4usize) {
        let random = &mut Rng::with_seed(seed);
        let (text, _) = generate::game(random, variant, true);
        let written = convert(&generate::damage(random, &text, edits), &WriteOptions::default(), false);
        let settings = Settings { codes: CodeSet::from_fn(|code| code == Code::NotStandard || code.is_error()), ..Settings::default() };
        let reports: Vec<_> = parts(&Describe, &written, settings).into_iter().flat_map(|part| part.reports).collect();
        prop_assert!(reports.is_empty() || reports.iter().any(|report| report.finding.code.is_error()), "{:?}", reports);
    }

    #[test]
    fn a_tree_survives_any_notation(seed: u64, choice: u8) {
        let random = &mut Rng::with_seed(seed);
        for variant in [Variant::Chess, *random.choice(Variant::ALL).unwrap(), *random.choice(Variant::ALL).unwrap()] {
            let (text, _) = generate::game(random, variant, true);
            let there = convert(text.as_bytes(), &style(choice), true);
            prop_assert_eq!(tree(&convert(&there, &WriteOptions::default(), true)), tree(text.as_bytes()));
        }
    }

    #[test]
    fn convert_and_fix_are_idempotent(seed: u64, variant in any_variant(), edits in 0..4usize, choice: u8) {
        let random = &mut Rng::with_seed(seed);
        let (text, _) = generate::game(random, variant, true);
        check_writing(&generate::damage(random, &text, edits), choice);
    }

    #[test]
    fn fix_restores_marks_and_nothing_else(seed: u64) {
        let (text, _) = generate::game(&mut Rng::with_seed(seed), Variant::Chess, true);
        prop_assert_eq!(String::from_utf8(fix(text.replace(['+', '#'], "").as_bytes(), false).0).unwrap(), text);
    }

    #[test]
    fn damaged_moves_and_fens_are_taken_or_refused(seed: u64, choice: u8, edits in 0..3usize) {
        let random = &mut Rng::with_seed(seed);
        let (text, fen) = generate::game(random, Variant::ALL[usize::from(choice) % Variant::ALL.len()], false);
        check_move(&String::from_utf8_lossy(&generate::damage(random, &text, edits)), choice, random.u8(..));
        check_fen(&String::from_utf8_lossy(&generate::damage(random, &fen, edits)), choice);
    }
}
