//! FEN for standard chess. A move changes one rank or two, so the others are kept from the last FEN.

use std::cell::RefCell;

use shakmaty::{Bitboard, Chess, Position as _, Square};

#[derive(Clone, Copy)]
struct Ranks {
    /// White's pieces, and those of each role.
    planes: [u64; 7],
    /// Each with its length.
    texts: [([u8; 8], u8); 8],
}

thread_local! {
    static LAST: RefCell<Ranks> = const { RefCell::new(Ranks { planes: [0; 7], texts: [([b'8'; 8], 1); 8] }) };
}

impl Ranks {
    fn update(&mut self, planes: [u64; 7]) {
        let mut changed = self.planes.iter().zip(planes).fold(0, |all, (old, new)| all | old ^ new);
        self.planes = planes;
        while changed != 0 {
            let shift = changed.trailing_zeros() & 56;
            changed &= !(0xff << shift);
            self.texts[shift as usize / 8] = rank_text(planes.map(|plane| (plane >> shift) as u8));
        }
    }
}

/// A byte of 0 or 1 for each bit.
static SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

fn rank_text([white, roles @ ..]: [u8; 7]) -> ([u8; 8], u8) {
    let spread = |bits: u8| SPREAD[usize::from(bits)];
    let letters =
        roles.iter().zip(b"pnbrqk").map(|(&bits, &letter)| spread(bits) * u64::from(letter));
    let letters = letters.sum::<u64>() - spread(white) * u64::from(b'a' - b'A');
    let (mut text, mut length, mut gap) = ([0; 8], 0, 0);
    for letter in letters.to_le_bytes() {
        // A further empty square writes over the digit of the last.
        length -= usize::from((letter == 0) & (gap > 0));
        gap = std::hint::select_unpredictable(letter == 0, gap + 1, 0);
        text[length % 8] = std::hint::select_unpredictable(letter == 0, b'0' + gap, letter);
        length += 1;
    }
    (text, length as u8)
}

pub fn write(chess: &Chess, out: &mut String) {
    let board = chess.board();
    let planes = [
        board.white(),
        board.pawns(),
        board.knights(),
        board.bishops(),
        board.rooks(),
        board.queens(),
        board.kings(),
    ];
    let (mut text, mut length) = ([0; 128], 0);
    // All of `bytes` is copied, which takes no loop, and `count` of them stay.
    let mut push = |bytes: &[u8], count: u8| {
        text[length.min(112)..][..bytes.len()].copy_from_slice(bytes);
        length += usize::from(count);
    };
    LAST.with_borrow_mut(|last| {
        last.update(planes.map(|plane| plane.0));
        for (rank, (letters, count)) in last.texts.iter().enumerate().rev() {
            push(letters, *count);
            push(if rank > 0 { b"/" } else { b" " }, 1);
        }
    });
    push(chess.turn().fold_wb(b"w ", b"b "), 2);
    let rooks = chess.castles().castling_rights();
    for (rook, letter) in [Square::H1, Square::A1, Square::H8, Square::A8].into_iter().zip(*b"KQkq")
    {
        push(&[letter], u8::from(rooks.contains(rook)));
    }
    push(b"-", u8::from(rooks == Bitboard::EMPTY));
    match chess.maybe_ep_square().and_then(|_| chess.legal_ep_square()) {
        Some(square) => push(&[b' ', square.file().char() as u8, square.rank().char() as u8], 3),
        None => push(b" -", 2),
    }
    for counter in [chess.halfmoves(), chess.fullmoves().get()] {
        push(b" ", 1);
        itoa::Buffer::new().format(counter).bytes().for_each(|digit| push(&[digit], 1));
    }
    out.push_str(simdutf8::basic::from_utf8(&text).map_or("", |text| &text[..length]));
}

#[cfg(test)]
mod tests {
    use shakmaty::EnPassantMode;
    use shakmaty::fen::Fen;

    use super::*;

    #[test]
    fn agrees_with_shakmaty_after_any_other_position() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..100 {
            let mut chess = Chess::default();
            while let Some(played) =
                random.choice(chess.legal_moves()).filter(|_| chess.fullmoves().get() < 120)
            {
                chess.play_unchecked(played);
                if random.u8(..4) > 0 {
                    let mut fen = String::new();
                    write(&chess, &mut fen);
                    assert_eq!(fen, Fen::from_position(&chess, EnPassantMode::Legal).to_string());
                    assert_eq!(super::super::TABLES.is_check(&chess), chess.is_check());
                }
            }
        }
    }
}
