//! Random games, and random damage to them.

use fastrand::Rng;

use crate::replay::Board;
use crate::rules::Variant;

/// A game as text, and the position where its main line ends.
pub fn game(random: &mut Rng, variant: Variant, is_annotated: bool) -> (String, String) {
    game_of(random, variant, is_annotated, 0..120)
}

/// The same with a number of plies from `lengths`, unless the game is over sooner.
pub fn game_of(
    random: &mut Rng,
    variant: Variant,
    is_annotated: bool,
    lengths: std::ops::Range<usize>,
) -> (String, String) {
    let fen = (variant == Variant::Chess960)
        .then(|| crate::rules::chess::chess960::fen(random.u16(..960)));
    let mut text = format!("[Event \"{}\"]\n[Variant \"{variant}\"]\n", random.u32(..));
    text +=
        &fen.as_ref().map(|fen| format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n")).unwrap_or_default();
    text += "\n";
    let (start, plies) = (Board::new(variant, fen.as_deref()).unwrap(), random.usize(lengths));
    let end = line(random, start, 0..plies, if is_annotated { 3 } else { 0 }, &mut text);
    (text + "*\n\n", end.fen())
}

fn line(
    random: &mut Rng,
    mut board: Board,
    plies: std::ops::Range<usize>,
    depth: u32,
    text: &mut String,
) -> Board {
    const COMMENTS: [&str; 6] = [
        "a plan",
        "лучше (было) Кf3",
        "[%clk 0:01:02]",
        "1-0 ; 1. e4 % x",
        "see [Event \"x\"]",
        "* $1",
    ];
    for ply in plies {
        let Some(played) = random.choice(board.legal_moves()) else { break };
        *text += &format!(
            "{}{} {} ",
            ply / 2 + 1,
            if ply % 2 == 0 { "." } else { "..." },
            board.spelled(played)
        );
        while depth > 0 && random.u8(..6) == 0 {
            match random.u8(..3) {
                0 => *text += &format!("${} ", random.u8(1..)),
                1 => *text += &format!("{{{}}}\n", random.choice(COMMENTS).unwrap()),
                _ => {
                    *text += "( ";
                    let length = random.usize(1..6);
                    line(random, board.clone(), ply..ply + length, depth - 1, text);
                    *text += ") ";
                }
            }
        }
        board.play(played);
    }
    board
}

/// Inserts, drops and replaces the things that a reader has to take decisions on.
pub fn damage(random: &mut Rng, text: &str, edits: usize) -> Vec<u8> {
    const PIECES: [&str; 34] = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\"",
        "\\",
        ";",
        "\n",
        "\n\n",
        "\r",
        "\n%",
        " ",
        "\u{feff}",
        "\u{a0}",
        "\x1b",
        "\n1. ",
        "...",
        " 1-0 ",
        " * ",
        "\n[Event \"x\"]\n",
        "+",
        "#",
        "x",
        "-",
        "—",
        "К",
        "Кр",
        " ed ",
        " -- ",
        " word ",
        "!?",
        "9",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..edits {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.choice([0, 0, 1, 5]).unwrap());
        bytes.splice(
            start..end,
            random.choice(PIECES).filter(|_| random.u8(..5) > 0).unwrap_or("").bytes(),
        );
    }
    bytes
}

/// Changes one move of a chess game into something that still looks like a move.
pub fn mistype(random: &mut Rng, text: &str) -> String {
    let mut words: Vec<String> = text.split(' ').map(str::to_owned).collect();
    let moves: Vec<_> =
        (4..words.len()).filter(|&index| words[index].starts_with(char::is_alphabetic)).collect();
    let Some(index) = random.choice(moves) else { return text.to_owned() };
    let (word, file) = (&words[index], random.char('a'..='h'));
    words[index] = match random.u8(..7) {
        0 => word.replace(|c| matches!(c, 'a'..='h'), &file.to_string()),
        1 => word.replace(char::is_numeric, &random.char('1'..='8').to_string()),
        2 => word.replace(
            ['K', 'Q', 'R', 'B', 'N'],
            random.choice(["K", "Q", "R", "B", "N", ""]).unwrap(),
        ),
        3 => word.replace(['+', 'x'], ""),
        4 => word.trim_end_matches(['+', '#']).to_owned() + "+",
        5 => format!("{file}{}", random.char('1'..='8')),
        _ => random.choice(["O-O", "O-O-O"]).unwrap().to_owned(),
    };
    words.join(" ")
}
