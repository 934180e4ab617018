//! Each draughts move limit, one ply before it is reached and at that ply.

use fastrand::Rng;
use scoresheet::{Ending, Position};

use crate::set_up;

struct Walk {
    random: Rng,
    /// A walk into a dead end is given up for a new one.
    budget: usize,
    /// At these plies a man moves, which resets the count of king moves.
    man_plies: &'static [usize],
    is_allowed: fn(usize, &str) -> bool,
    fens: Vec<String>,
    moves: Vec<String>,
}

impl Walk {
    /// Finds moves with no capture, no crowning and no position twice.
    fn extend(&mut self, position: &Position, plies: usize) -> bool {
        let (ply, fen, mut moves) = (self.moves.len(), position.fen(), position.legal_moves());
        self.budget = self.budget.saturating_sub(1);
        if self.budget == 0
            || self.fens.contains(&fen)
            || moves.is_empty()
            || !moves[0].contains('-')
        {
            return false;
        } else if ply == plies {
            return true;
        }
        self.fens.push(fen.clone());
        self.random.shuffle(&mut moves);
        for played in moves {
            let king = format!("K{}", played.split('-').next().unwrap());
            let is_king = fen.split([',', ':']).any(|piece| piece.ends_with(&king));
            let mut next = position.clone();
            next.play(&played).unwrap();
            let crowns = next.fen().matches('K').count() != fen.matches('K').count();
            if is_king != self.man_plies.contains(&ply)
                && !crowns
                && (self.is_allowed)(ply, &played)
            {
                self.moves.push(played);
                if self.extend(&next, plies) {
                    return true;
                }
                self.moves.pop();
            }
        }
        self.fens.pop();
        false
    }
}

#[test]
fn each_limit_is_reached_at_its_ply_and_not_before() {
    let any: fn(usize, &str) -> bool = |_, _| true;
    let black_on_long_diagonal: fn(usize, &str) -> bool =
        |ply, played| ply % 2 == 0 || played.as_bytes()[3] - b'a' == played.as_bytes()[4] - b'1';
    let black_off_it: fn(usize, &str) -> bool =
        |ply, played| ply % 2 == 0 || played.as_bytes()[3] - b'a' != played.as_bytes()[4] - b'1';
    for (variant, fen, plies, man_plies, is_allowed) in [
        ("english", "W:WK29,K30:BK3,K4", 80, &[][..], any),
        ("italian", "W:WK29,K30:BK3,K4", 80, &[], any),
        ("international", "W:WK47,K48:BK2,K3", 50, &[], any),
        ("international", "W:WK47,K48,49:BK2", 32, &[8], any),
        ("international", "W:WK47,K48:BK2", 10, &[], any),
        ("russian", "W:WKc1,Ke1:BKb8,Kd8", 30, &[], any),
        ("russian", "W:WKc1,Ke1,Kg1,a1:BKb8", 30, &[8], any),
        ("russian", "W:WKc1,Ke1,a3:BKh8", 10, &[], black_on_long_diagonal),
        ("russian", "W:WKc1,Ke1,a3:BKb8", 30, &[], black_off_it),
        ("russian", "W:WKc1,Ke1:BKb8", 10, &[], any),
        ("brazilian", "W:WKc1,a1:BKb8,h8", 60, &[18, 37, 56, 75, 94, 113], any),
        ("brazilian", "W:WKc1,a1,g1:BKb8,d8,h8", 120, &[18, 37, 56, 75, 94, 113], any),
        ("frisian", "W:WK46,K50:BK2", 14, &[], any),
        ("portuguese", "W:WK2,3:BK30,31", 40, &[8], any),
        ("portuguese", "W:WK1,K2,K3:BK30", 24, &[], |_, played| !played.starts_with("1-")),
        ("pool", "W:WK30,K31,K32:BK1", 26, &[], any),
    ] {
        let start = Position::from_fen(variant.parse().unwrap(), fen).unwrap();
        let walk = (0..50).find_map(|seed| {
            let mut walk = Walk {
                random: Rng::with_seed(seed),
                budget: 1000,
                man_plies,
                is_allowed,
                fens: Vec::new(),
                moves: Vec::new(),
            };
            walk.extend(&start, plies).then_some(walk)
        });
        let walk = walk.expect(fen);
        let ending = |plies: usize| {
            let game = set_up(variant, fen, &walk.moves[..plies].join(" "));
            (game.moves.len(), game.ending)
        };
        assert_eq!(
            [ending(plies - 1), ending(plies)],
            [(plies - 1, None), (plies, Some(Ending::MoveLimit))],
            "{variant} {fen}"
        );
    }
}

#[test]
fn some_material_is_a_draw_at_once() {
    for (variant, fen, ending) in [
        ("turkish", "W:WKa1:Bh7", Some(Ending::MoveLimit)),
        ("turkish", "W:WKa1:Bg6,h7", None),
        ("frisian", "W:WK47:BK3", Some(Ending::MoveLimit)),
        ("frisian", "W:WK46:BK28", None),
    ] {
        assert_eq!(set_up(variant, fen, "").ending, ending, "{variant} {fen}");
    }
}
