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

/// A rank's text with only its digits, by the files that are occupied.
#[derive(Clone, Copy)]
struct Blank {
    digits: u64,
    /// Where the letter of each file goes. That of an empty square goes behind the text.
    places: [u8; 8],
    length: u8,
}

static BLANKS: [Blank; 256] = {
    let (mut table, mut bits) = ([Blank { digits: 0, places: [8; 8], length: 0 }; 256], 0);
    while bits < 256 {
        let (blank, mut file) = (&mut table[bits], 0);
        while file < 8 {
            let gap = ((bits | 256) >> file).trailing_zeros() as usize;
            if gap == 0 {
                blank.places[file] = blank.length;
            } else {
                blank.digits |= (b'0' as u64 + gap as u64) << (8 * blank.length);
            }
            (file, blank.length) = (file + gap + (gap == 0) as usize, blank.length + 1);
        }
        bits += 1;
    }
    table
};

#[inline(always)]
fn rank_text([white, roles @ ..]: [u8; 7]) -> ([u8; 8], u8) {
    let spread = |bits: u8| SPREAD[usize::from(bits)];
    let letters =
        roles.iter().zip(b"pnbrqk").map(|(&bits, &letter)| spread(bits) * u64::from(letter));
    let letters = letters.sum::<u64>() - spread(white) * u64::from(b'a' - b'A');
    let blank = &BLANKS[usize::from(roles.iter().fold(0, |all, bits| all | bits))];
    let mut text = u128::from(blank.digits).to_le_bytes();
    for (place, letter) in blank.places.into_iter().zip(letters.to_le_bytes()) {
        text[usize::from(place % 16)] = letter;
    }
    (std::array::from_fn(|index| text[index]), blank.length)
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
    // No value of `length` lets a piece reach past the end, which spares every bounds check.
    let (mut text, mut length) = ([0; 256 + 8], 0u8);
    // All of `bytes` is copied, which takes no loop, and `count` of them stay.
    let mut push = |bytes: &[u8], count: u8| {
        text[usize::from(length)..][..bytes.len()].copy_from_slice(bytes);
        length += count;
    };
    LAST.with_borrow_mut(|last| {
        last.update(planes.map(|plane| plane.0));
        for (letters, count) in last.texts[1..].iter().rev() {
            push(letters, *count);
            push(b"/", 1);
        }
        push(&last.texts[0].0, last.texts[0].1);
    });
    push(chess.turn().fold_wb(b" w ", b" b "), 3);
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
        if counter < 100 {
            push(&[b'0' + counter as u8 / 10], u8::from(counter >= 10));
            push(&[b'0' + counter as u8 % 10], 1);
        } else {
            push(itoa::Buffer::new().format(counter).as_bytes(), counter.ilog10() as u8 + 1);
        }
    }
    out.push_str(
        simdutf8::basic::from_utf8(&text[..128]).map_or("", |text| &text[..length.into()]),
    );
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
