use scoresheet::{Ending, Outcome, Position};

use crate::{game, set_up};

#[test]
fn each_rule_that_sets_a_variant_apart() {
    for (rule, variant, fen, expected) in [
        ("men capture only forward", "english", "W:W18:B1,22", "18-14 18-15"),
        ("men capture backward", "pool", "W:W18:B1,22", "18x25"),
        ("any capture may be chosen", "english", "W:W22:B11,17,18", "22x13 22x8"),
        ("any capture may be chosen", "russian", "W:Wc3:Bb4,d4,f6", "c3:a5 c3:g7"),
        ("the most pieces must be taken", "brazilian", "W:Wc3:Bb4,d4,f6", "c3xg7"),
        ("crowning ends the move", "english", "W:W9:B6,7", "9x2"),
        ("a man goes on as a king", "russian", "W:Wb6:Bc7,f6", "b6:g5 b6:h4"),
        ("a man goes on as a king", "spantsiretti", "W:Wb6:Bc7,i3", "b6:j2"),
        ("a man stays a man", "brazilian", "W:Wb6:Bc7,f6", "b6xd8"),
        ("a man stays a man", "pool", "W:W9:B6,7", "9x11"),
        ("kings take one step", "english", "W:WK29:B15", "29-25"),
        ("kings fly", "czech", "W:WKa1:Be5", "a1xf6 a1xg7 a1xh8"),
        ("a king lands right behind its victim", "thai", "B:BK29:W15", "29x11"),
        ("a king lands where it can go on", "russian", "W:WKa1:Bc3,f4", "a1:g3 a1:h2"),
        ("no piece is jumped twice", "brazilian", "W:WKd4:Bc3,f6", "d4xa1 d4xb2 d4xg7 d4xh8"),
        ("men do not take kings", "italian", "W:W22:BK18", "22-19"),
        ("a king captures before a man", "italian", "W:W21,K24:B18,20", "24x15"),
        ("the most kings must be taken", "italian", "W:WK22:B18,K19", "22x15"),
        ("a king must be met earliest", "italian", "W:WK22:B10,K12,K18,19", "22x6"),
        ("the most kings must be taken", "spanish", "W:W11:BK14,15", "11x18"),
        ("a king captures before a man", "czech", "W:Wa3,e5,Kh2:Bb4,g3", "h2xf4"),
        ("men go forward and sideways", "turkish", "W:Wd4:Bh7", "d4-c4 d4-d5 d4-e4"),
        ("a king does not turn back", "turkish", "W:WKd4:Bd2,d6", "d4xd1 d4xd7 d4xd8"),
        ("pieces are lifted at once", "turkish", "W:WKa3:Bc3,c4,d5,e4", "a3xc1 a3xc2 a3xc3"),
        ("captures are diagonal", "international", "W:W28:B18", "28-22 28-23"),
        ("captures go along files too", "frisian", "W:W28:B18", "28x8"),
        ("a king is worth more than a man", "frisian", "W:W28:BK22,23", "28x17"),
        ("a king is worth less than two men", "frisian", "W:W28:B14,K22,23", "28x10"),
        ("the board has 72 squares", "canadian", "W:W72:B1", "72-65 72-66"),
    ] {
        let mut moves = Position::from_fen(variant.parse().unwrap(), fen).unwrap().legal_moves();
        moves.sort();
        assert_eq!(moves.join(" "), expected, "{variant}: {rule}");
    }
}

#[test]
fn a_frisian_king_rests_after_three_moves_while_there_are_men() {
    assert_eq!(
        set_up("frisian", "W:W45,K47:B1,5", "1. 47-42 1-6 2. 42-48 6-11 3. 48-43 11-16 4. 43-49")
            .moves
            .len(),
        6
    );
    assert_eq!(
        set_up("frisian", "W:WK47:B1,5", "1. 47-42 1-6 2. 42-48 6-11 3. 48-43 5-10 4. 43-49")
            .moves
            .len(),
        7
    );
    assert_eq!(
        set_up(
            "international",
            "W:W45,K47:B1,4",
            "1. 47-42 1-6 2. 42-48 6-11 3. 48-43 4-10 4. 43-49"
        )
        .moves
        .len(),
        7
    );
}

#[test]
fn each_goal_names_its_winner() {
    for (variant, fen, moves, ending, winner) in [
        ("international", "W:W28:B22", "28x17", Ending::NoPieces, Outcome::White),
        ("antidraughts", "W:W28:B22", "28x17", Ending::NoPieces, Outcome::Black),
        ("breakthrough", "W:W7:B20", "7-1", Ending::VariantEnd, Outcome::White),
    ] {
        let game = set_up(variant, fen, moves);
        assert_eq!((game.ending, game.ruling), (Some(ending), Some(winner)), "{variant}");
    }
}

#[test]
fn hops_may_be_numbered_as_moves() {
    let game = set_up("english", "B:W14,23,32:B1,9", "1. 9x18 18x27 2. 32x23 {a} 1-5 3. 23-18");
    assert_eq!(
        (game.moves.join(" "), game.findings),
        ("9x27 32x23 1-5 23-18".to_owned(), Vec::new())
    );
    let game = set_up("english", "B:W22,30:B1,10,14", "1. 14-18 22x15 2. 15x6 1x10");
    assert_eq!((game.moves.join(" "), game.findings), ("14-18 22x6 1x10".to_owned(), Vec::new()));
}

#[test]
fn refusals_are_in_a_players_words() {
    let message = |game: scoresheet::Game| {
        game.findings.into_iter().find(|finding| finding.ply.is_some()).unwrap().message
    };
    assert!(
        message(game("[GameType \"21\"] 1. 11-15 22-18 2. 9-14 *"))
            .contains("a capture is compulsory: 15x22")
    );
    assert!(
        message(set_up("english", "W:W22:B11,18", "22x15")).contains("the capture must go on to 8")
    );
    let fewer = message(set_up("brazilian", "W:Wc3:Bb4,d4,f6", "c3xa5"));
    assert!(fewer.contains("c3xg7 takes more") && fewer.contains("russian"), "{fewer}");
}
