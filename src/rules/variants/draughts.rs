//! Each variant as its differences from a relative. `docs/draughts.md` gives the sources.

use shakmaty::Color;

use super::geometry::{DENSE, Flip, HUGE, LARGE, SMALL, WIDE};
use super::ruleset::{CaptureWays, Goal, Holder, Kings, Limit, Priority, Ruleset};

pub const INTERNATIONAL: Ruleset = Ruleset {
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

pub const CANADIAN: Ruleset =
    Ruleset { game_type: 27, geometry: &HUGE, start_ranks: (0, 5), limits: &[], ..INTERNATIONAL };

pub const ANTIDRAUGHTS: Ruleset =
    Ruleset { game_type: 98, goal: Goal::FirstUnableToMove, limits: &[], ..INTERNATIONAL };

pub const BREAKTHROUGH: Ruleset = Ruleset {
    game_type: 96,
    goal: Goal::FirstKing,
    repetition_draws: false,
    limits: &[],
    ..INTERNATIONAL
};

pub const FRISIAN: Ruleset = Ruleset {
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

pub const FRYSK: Ruleset = Ruleset { game_type: 97, start_ranks: (0, 1), ..FRISIAN };

pub const BRAZILIAN: Ruleset = Ruleset {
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

pub const RUSSIAN: Ruleset = Ruleset {
    game_type: 25,
    priority: Priority::Free,
    crowns_in_passing: true,
    separator: ':',
    ..BRAZILIAN
};

pub const SPANTSIRETTI: Ruleset =
    Ruleset { game_type: 41, geometry: &WIDE, limits: &[], ..RUSSIAN };

pub const POOL: Ruleset = Ruleset {
    game_type: 23,
    first_mover: Color::Black,
    priority: Priority::Free,
    limits: &[Limit::LoneKing { moves: 13, pieces: 3..=3, kings: 3, long_diagonal: None }],
    is_lettered: false,
    ..BRAZILIAN
};

// A man that only captures forward has no way on from the last row, so crowning ends its move.
pub const ENGLISH: Ruleset = Ruleset {
    game_type: 21,
    capture_ways: CaptureWays::MenForward,
    kings: Kings::Short,
    blockade_draws: true,
    limits: &[Limit::KingMoves(40)],
    ..POOL
};

pub const ITALIAN: Ruleset = Ruleset {
    game_type: 22,
    first_mover: Color::White,
    priority: Priority::Italian,
    men_take_kings: false,
    blockade_draws: false,
    is_mirrored: true,
    numbering: Flip::FILES,
    ..ENGLISH
};

pub const CZECH: Ruleset = Ruleset {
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

pub const SPANISH: Ruleset = Ruleset {
    game_type: 24,
    priority: Priority::Spanish,
    is_lettered: false,
    is_mirrored: true,
    numbering: Flip::RANKS,
    limits: &[],
    ..CZECH
};

pub const PORTUGUESE: Ruleset = Ruleset {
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

pub const THAI: Ruleset = Ruleset {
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

pub const TURKISH: Ruleset = Ruleset {
    game_type: 30,
    geometry: &DENSE,
    start_ranks: (1, 3),
    capture_ways: CaptureWays::MenForward,
    lifts_at_once: true,
    forbids_u_turn: true,
    limits: &[Limit::OnePieceEach],
    ..BRAZILIAN
};
