//! Each variant as its differences from a relative. `docs/draughts.md` gives the sources.

use shakmaty::Color;

use super::geometry::{DENSE, Flip, HUGE, LARGE, SMALL, WIDE};
use super::ruleset::{CaptureWays, Goal, Holder, Kings, Limit, Priority, Ruleset};
use crate::model::Variant;

const INTERNATIONAL: Ruleset = Ruleset {
    variant: Variant::International,
    game_type: 20,
    geometry: &LARGE,
    first_mover: Color::White,
    start_ranks: (0, 4),
    capture_ways: CaptureWays::AllWays,
    kings: Kings::Flying,
    priority: Priority::MostPieces,
    men_take_kings: true,
    crowns_in_passing: false,
    lifts_at_once: false,
    forbids_u_turn: false,
    king_move_limit: None,
    goal: Goal::LastToMove,
    blockade_draws: false,
    repetition_draws: true,
    limits: &[
        Limit::KingMoves(25),
        Limit::LoneKing { moves: 16, pieces: 3..=3, kings: 1, long_diagonal: None },
        Limit::LoneKing { moves: 5, pieces: 1..=2, kings: 1, long_diagonal: None },
    ],
    is_lettered: false,
    is_mirrored: false,
    numbering: Flip::NONE,
    separator: 'x',
    captures_with_dash: false,
    scores_two_points: true,
};

const CANADIAN: Ruleset = Ruleset {
    variant: Variant::Canadian,
    game_type: 27,
    geometry: &HUGE,
    start_ranks: (0, 5),
    limits: &[],
    ..INTERNATIONAL
};

const ANTIDRAUGHTS: Ruleset = Ruleset {
    variant: Variant::Antidraughts,
    game_type: 98,
    goal: Goal::FirstUnableToMove,
    limits: &[],
    ..INTERNATIONAL
};

const BREAKTHROUGH: Ruleset = Ruleset {
    variant: Variant::Breakthrough,
    game_type: 96,
    goal: Goal::FirstKing,
    repetition_draws: false,
    limits: &[],
    ..INTERNATIONAL
};

const FRISIAN: Ruleset = Ruleset {
    variant: Variant::Frisian,
    game_type: 40,
    capture_ways: CaptureWays::EightWays,
    priority: Priority::Frisian,
    king_move_limit: Some(3),
    repetition_draws: false,
    limits: &[
        Limit::LoneKing { moves: 7, pieces: 2..=2, kings: 2, long_diagonal: None },
        Limit::KingAgainstKing,
    ],
    scores_two_points: false,
    ..INTERNATIONAL
};

const FRYSK: Ruleset =
    Ruleset { variant: Variant::Frysk, game_type: 97, start_ranks: (0, 1), ..FRISIAN };

const BRAZILIAN: Ruleset = Ruleset {
    variant: Variant::Brazilian,
    game_type: 26,
    geometry: &SMALL,
    start_ranks: (0, 3),
    limits: &[
        Limit::KingMoves(15),
        Limit::LoneKing { moves: 15, pieces: 3..=12, kings: 3, long_diagonal: None },
        Limit::LoneKing {
            moves: 5,
            pieces: 3..=3,
            kings: 1,
            long_diagonal: Some(Holder::LoneKing),
        },
        Limit::LoneKing { moves: 5, pieces: 1..=2, kings: 1, long_diagonal: None },
        Limit::SameEndgame { moves: 30, pieces: 4..=5 },
        Limit::SameEndgame { moves: 60, pieces: 6..=7 },
    ],
    is_lettered: true,
    scores_two_points: false,
    ..INTERNATIONAL
};

const RUSSIAN: Ruleset = Ruleset {
    variant: Variant::Russian,
    game_type: 25,
    priority: Priority::Free,
    crowns_in_passing: true,
    separator: ':',
    ..BRAZILIAN
};

const SPANTSIRETTI: Ruleset = Ruleset {
    variant: Variant::Spantsiretti,
    game_type: 41,
    geometry: &WIDE,
    limits: &[],
    ..RUSSIAN
};

const POOL: Ruleset = Ruleset {
    variant: Variant::Pool,
    game_type: 23,
    first_mover: Color::Black,
    priority: Priority::Free,
    limits: &[Limit::LoneKing { moves: 13, pieces: 3..=3, kings: 3, long_diagonal: None }],
    is_lettered: false,
    ..BRAZILIAN
};

// A man that only captures forward has no way on from the last row, so crowning ends its move.
const ENGLISH: Ruleset = Ruleset {
    variant: Variant::English,
    game_type: 21,
    capture_ways: CaptureWays::MenForward,
    kings: Kings::Short,
    blockade_draws: true,
    limits: &[Limit::KingMoves(40)],
    ..POOL
};

const ITALIAN: Ruleset = Ruleset {
    variant: Variant::Italian,
    game_type: 22,
    first_mover: Color::White,
    priority: Priority::Italian,
    men_take_kings: false,
    blockade_draws: false,
    is_mirrored: true,
    numbering: Flip::FILES,
    ..ENGLISH
};

const CZECH: Ruleset = Ruleset {
    variant: Variant::Czech,
    game_type: 29,
    capture_ways: CaptureWays::MenForward,
    priority: Priority::KingFirst,
    limits: &[
        Limit::KingMoves(15),
        Limit::LoneKing { moves: 15, pieces: 3..=3, kings: 3, long_diagonal: None },
        Limit::LoneKing {
            moves: 5,
            pieces: 3..=3,
            kings: 3,
            long_diagonal: Some(Holder::LoneKing),
        },
        Limit::LoneKing { moves: 5, pieces: 1..=2, kings: 1, long_diagonal: None },
    ],
    ..BRAZILIAN
};

const SPANISH: Ruleset = Ruleset {
    variant: Variant::Spanish,
    game_type: 24,
    priority: Priority::Spanish,
    is_lettered: false,
    is_mirrored: true,
    numbering: Flip::RANKS,
    limits: &[],
    ..CZECH
};

const PORTUGUESE: Ruleset = Ruleset {
    variant: Variant::Portuguese,
    game_type: 28,
    limits: &[
        Limit::SameMaterial(20),
        Limit::LoneKing {
            moves: 12,
            pieces: 3..=3,
            kings: 3,
            long_diagonal: Some(Holder::StrongerSide),
        },
    ],
    ..SPANISH
};

const THAI: Ruleset = Ruleset {
    variant: Variant::Thai,
    game_type: 31,
    start_ranks: (0, 2),
    capture_ways: CaptureWays::MenForward,
    kings: Kings::FlyingToVictim,
    lifts_at_once: true,
    limits: &[],
    numbering: Flip::BOTH,
    captures_with_dash: true,
    ..POOL
};

const TURKISH: Ruleset = Ruleset {
    variant: Variant::Turkish,
    game_type: 30,
    geometry: &DENSE,
    start_ranks: (1, 3),
    capture_ways: CaptureWays::MenForward,
    lifts_at_once: true,
    forbids_u_turn: true,
    limits: &[Limit::OnePieceEach],
    ..BRAZILIAN
};

pub static ALL: [Ruleset; 17] = [
    ENGLISH,
    INTERNATIONAL,
    RUSSIAN,
    BRAZILIAN,
    ITALIAN,
    POOL,
    SPANISH,
    PORTUGUESE,
    CANADIAN,
    CZECH,
    TURKISH,
    THAI,
    FRISIAN,
    SPANTSIRETTI,
    FRYSK,
    ANTIDRAUGHTS,
    BREAKTHROUGH,
];

pub fn ruleset(variant: Variant) -> Option<&'static Ruleset> {
    ALL.iter().find(|rules| rules.variant == variant)
}

pub fn by_game_type(number: u8) -> Option<&'static Ruleset> {
    // lidraughts gives games from a position a number of their own.
    let number = if number == 99 { INTERNATIONAL.game_type } else { number };
    ALL.iter().find(|rules| rules.game_type == number)
}
