//! The FEN of standard chess without a branch on each square, for exports of every move.

use shakmaty::{Chess, Position as _, Role, Square};

pub fn write_standard(chess: &Chess, out: &mut String) {
    let board = chess.board();
    // A place for each square and each slash.
    let (mut text, mut length) = ([0; 72], 0);
    let mut letters = [0; 64];
    for role in Role::ALL {
        for square in board.by_role(role) {
            letters[square as usize] =
                role.char() as u8 - 32 * u8::from(board.white().contains(square));
        }
    }
    for rank in letters.as_chunks::<8>().0.iter().rev() {
        let mut empty = 0;
        for &letter in rank {
            let is_empty = letter == 0;
            length -= usize::from(is_empty & (empty > 0));
            empty = (empty + 1) * u8::from(is_empty);
            text[length] = std::hint::select_unpredictable(is_empty, b'0' + empty, letter);
            length += 1;
        }
        text[length] = b'/';
        length += 1;
    }
    out.push_str(std::str::from_utf8(&text[..length - 1]).unwrap_or_default());
    out.push_str(chess.turn().fold_wb(" w ", " b "));

    let rights = chess.castles().castling_rights();
    let corners = [(Square::H1, 'K'), (Square::A1, 'Q'), (Square::H8, 'k'), (Square::A8, 'q')];
    out.extend(
        corners.into_iter().filter(|&(rook, _)| rights.contains(rook)).map(|(_, letter)| letter),
    );
    out.push_str(if rights.is_empty() { "- " } else { " " });
    match chess.legal_ep_square() {
        Some(square) => out.extend([square.file().char(), square.rank().char()]),
        None => out.push('-'),
    }
    for counter in [chess.halfmoves(), chess.fullmoves().get()] {
        out.extend([" ", itoa::Buffer::new().format(counter)]);
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::EnPassantMode;
    use shakmaty::fen::Fen;

    use super::*;

    #[test]
    fn agrees_with_shakmaty() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut chess = Chess::default();
            while let Some(played) =
                random.choice(chess.legal_moves()).filter(|_| chess.fullmoves().get() < 120)
            {
                chess.play_unchecked(played);
                let mut fen = String::new();
                write_standard(&chess, &mut fen);
                assert_eq!(fen, Fen::from_position(&chess, EnPassantMode::Legal).to_string());
            }
        }
    }
}
