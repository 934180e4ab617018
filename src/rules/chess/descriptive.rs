//! Which moves fit a description, and the shortest description of a move.

use shakmaty::attacks::attacks;
use shakmaty::{Bitboard, CastlingSide, Color, File, Position as _, Rank, Role, Square};

use super::{Chess, Move, Position};
use crate::model::message::{Choices, Hint, Man, Problem, Reason};
use crate::model::{ANY, Described, DescribedAction, Language, Letter, Mark, Party};
use crate::rules::{Fit, Refusal};

type Moves = Vec<shakmaty::Move>;

impl Chess {
    /// Where several moves fit, the wing of `KR` and the lack of a check mark only name a favourite:
    /// rooks change places, and marks get lost.
    pub fn fit_described(&self, position: &Position, text: Described) -> Fit<Move> {
        let moves = candidates(position, text, self.language);
        match *moves {
            [] => return Fit::None,
            [real] => return Fit::One(Move::Real(real)),
            _ => {}
        }
        let mut likely = moves.clone();
        keep_wing(&mut likely, text.mover.wing, |real| real.from());
        keep_wing(&mut likely, text.target.wing, |real| Some(real.to()));
        if text.action == DescribedAction::Castles {
            narrow(&mut likely, |real| real.castling_side() == Some(CastlingSide::KingSide));
        }
        if text.mark == Mark::None {
            narrow(&mut likely, |real| !after(position, real).is_check());
        }
        let literal = (likely.len() == 1).then(|| Move::Real(likely[0]));
        Fit::Several { candidates: moves.into_iter().map(Move::Real).collect(), literal }
    }

    pub fn described_refusal(
        &self,
        position: &Position,
        text: Described,
        written: String,
    ) -> Refusal {
        let list = |moves: Moves| Choices::new(moves, |real| position.described(real));
        let (side, moves) = (position.turn(), candidates(position, text, self.language));
        let diagram = Some(position.diagram());
        let Some(role) = self.language.role(text.mover.piece) else {
            let (language, letter) = (self.language, text.mover.piece.spelling());
            let problem = Problem::ForeignLatinLetter { written, language, letter };
            return Refusal { problem, hint: None, diagram };
        };
        if !moves.is_empty() {
            let problem = Problem::Ambiguous { written, moves: list(moves) };
            return Refusal { problem, hint: None, diagram };
        }
        let (man, mut legal) = (Man::Chess(role), position.inner.legal_moves().to_vec());
        legal.retain(|real| real.role() == role);
        let hint =
            (!legal.is_empty()).then(|| Hint::AllCouldPlay { side, man, moves: list(legal) });
        Refusal {
            problem: Problem::Illegal { written, reason: Reason::NoneFits { side, man } },
            hint,
            diagram,
        }
    }
}

fn after(position: &Position, real: shakmaty::Move) -> Position {
    let mut next = position.clone();
    next.play(Move::Real(real));
    next
}

/// Leaves the list as it is if nothing would be left.
fn narrow(moves: &mut Moves, is_kept: impl Fn(shakmaty::Move) -> bool) {
    if moves.len() > 1 && moves.iter().any(|&real| is_kept(real)) {
        moves.retain(|real| is_kept(*real));
    }
}

fn keep_wing(
    moves: &mut Moves,
    wing: Option<CastlingSide>,
    square: fn(shakmaty::Move) -> Option<Square>,
) {
    let file = |real| square(real).map(Square::file);
    let files = moves.iter().map(|&real| file(real));
    let outermost = wing.map(|wing| if wing.is_king_side() { files.max() } else { files.min() });
    narrow(moves, |real| outermost.is_none_or(|outermost| outermost == Some(file(real))));
}

/// Where a party may stand. A bishop never leaves the colour that it started on.
pub fn squares(party: Party, role: Option<Role>, viewer: Color, owner: Color) -> Bitboard {
    let files = Bitboard(u64::from(party.files) * 0x0101_0101_0101_0101);
    let rank = (party.rank != ANY).then(|| viewer.relative_rank(Rank::new(party.rank.into())));
    let colour = match party.wing.filter(|_| role == Some(Role::Bishop)) {
        Some(wing) if wing.is_king_side() == owner.is_white() => Bitboard::LIGHT_SQUARES,
        Some(_) => Bitboard::DARK_SQUARES,
        None => Bitboard::FULL,
    };
    files & rank.map_or(Bitboard::FULL, Bitboard::from_rank) & colour
}

fn candidates(position: &Position, text: Described, language: Language) -> Moves {
    let (inner, side) = (&position.inner, position.turn());
    let named =
        |letter| if letter == Letter::NONE { Some(None) } else { language.role(letter).map(Some) };
    let (Some(Some(role)), Some(victim), Some(promotion)) =
        (named(text.mover.piece), named(text.target.piece), named(text.promotion))
    else {
        return Moves::new();
    };
    if text.action == DescribedAction::Castles {
        let wings = CastlingSide::ALL
            .into_iter()
            .filter(|&wing| text.mover.wing.is_none_or(|own| own == wing));
        return wings.flat_map(|wing| position.castling_moves(wing)).collect();
    }
    let origins = squares(text.mover, Some(role), side, side);
    let targets = squares(text.target, victim, side, !side);
    let (movers, board) = (inner.our(role) & origins, inner.board());
    let victims = victim.map_or(Bitboard::FULL, |victim| inner.their(victim));
    let passed = inner.maybe_ep_square().map_or(Bitboard::EMPTY, Bitboard::from);
    // Listing moves is dear, so only the squares that some piece could reach are asked about.
    let reach = |from: Square| {
        let ahead = Bitboard::from(from.file()) & !board.occupied();
        attacks(from, role.of(side), board.occupied())
            | if role == Role::Pawn { ahead } else { Bitboard::EMPTY }
    };
    let reached = movers.into_iter().map(reach).fold(Bitboard::EMPTY, |all, more| all | more);
    let mut moves = Moves::new();
    for to in reached & targets & (victims | passed) & !inner.us() {
        moves.extend_from_slice(&inner.san_candidates(role, to));
    }
    moves.retain(|&real| {
        let Some(from) = real.from().filter(|_| !real.is_castle()) else { return false };
        let is_so_done = match text.action {
            DescribedAction::Moves => !real.is_capture(),
            DescribedAction::Steps => !real.is_capture() && from.distance(real.to()) == 1,
            DescribedAction::Takes => real.capture() == victim,
            DescribedAction::TakesInPassing => real.is_en_passant(),
            DescribedAction::Either | DescribedAction::Castles => true,
        };
        is_so_done
            && real.role() == role
            && origins.contains(from)
            && targets.contains(real.to())
            && real.promotion() == promotion.or(real.is_promotion().then_some(Role::Queen))
    });
    let is_marked = |real| match (text.mark, after(position, real)) {
        (Mark::Check | Mark::Double, next) => next.is_check(),
        (Mark::Mate, next) => next.is_checkmate() || next.is_variant_end(),
        _ => true,
    };
    match text.action {
        DescribedAction::Either => moves.retain(|real| is_marked(*real)),
        _ => narrow(&mut moves, is_marked),
    }
    moves
}

const FILES: [&str; 8] = ["QR", "QN", "QB", "Q", "K", "KB", "KN", "KR"];

/// The ways to name a file, the shortest first.
fn file_names(file: File) -> [(&'static str, u8); 2] {
    let (name, bit) = (FILES[file as usize], 1u8 << file as u8);
    [if name.len() > 1 { (&name[1..], bit | bit.reverse_bits()) } else { (name, bit) }, (name, bit)]
}

/// The ways to name a piece, each with a measure of how fussy it is.
fn piece_names(
    role: Role,
    square: Square,
    viewer: Color,
    is_mover: bool,
) -> Vec<(usize, String, Party)> {
    let (letter, rank) = (role.upper_char(), viewer.relative_rank(square.rank()) as u8);
    let plain = Party { piece: Letter::figurine(role), ..Party::ANY };
    let mut names = vec![(0, letter.to_string(), plain)];
    for (name, files) in file_names(square.file()) {
        if role == Role::Pawn {
            names.push((name.len(), format!("{name}P"), Party { files, ..plain }));
        }
        names.push((
            3 + name.len(),
            format!("{letter}/{name}{}", rank + 1),
            Party { files, rank, ..plain },
        ));
    }
    if is_mover && matches!(role, Role::Rook | Role::Knight) {
        let wings = [('K', CastlingSide::KingSide), ('Q', CastlingSide::QueenSide)];
        // A rook that has crossed the middle would be misnamed.
        let (name, wing) = wings[usize::from(square.file() < File::E)];
        names.push((2, format!("{name}{letter}"), Party { wing: Some(wing), ..plain }));
    }
    names
}

impl Position {
    /// A legal move in English descriptive notation, without its check mark.
    pub(super) fn described(&self, real: shakmaty::Move) -> String {
        let (side, to) = (self.turn(), real.to());
        let Some(from) = real.from().filter(|_| !real.is_castle()) else {
            return shakmaty::san::San::from_move(&self.inner, real).to_string();
        };
        let rank = side.relative_rank(to.rank()) as u8;
        let square = |(name, files): (&str, u8)| {
            (name.len(), format!("{name}{}", rank + 1), Party { files, rank, ..Party::ANY })
        };
        let (action, sign, targets) = match real.capture() {
            Some(victim) => (DescribedAction::Takes, 'x', piece_names(victim, to, side, false)),
            None => (DescribedAction::Moves, '-', file_names(to.file()).map(square).into()),
        };
        let movers = piece_names(real.role(), from, side, true);
        let mut pairs: Vec<_> = movers
            .iter()
            .flat_map(|mover| targets.iter().map(move |target| (mover, target)))
            .collect();
        pairs.sort_by_key(|(mover, target)| mover.0 + target.0);
        let promotion = real.promotion().map_or(Letter::NONE, Letter::figurine);
        let is_exact = |(mover, target): &(&(_, _, Party), &(_, _, Party))| {
            let text = Described {
                mover: mover.2,
                action,
                target: target.2,
                promotion,
                mark: Mark::Unstated,
            };
            let mut moves = candidates(self, text, Language::English);
            keep_wing(&mut moves, mover.2.wing, |real| real.from());
            *moves == [real]
        };
        let Some((mover, target)) = pairs.into_iter().find(is_exact) else {
            return shakmaty::san::San::from_move(&self.inner, real).to_string();
        };
        let promotion = real.promotion().map(|role| format!("={}", role.upper_char()));
        format!("{}{sign}{}{}", mover.1, target.1, promotion.unwrap_or_default())
    }
}
