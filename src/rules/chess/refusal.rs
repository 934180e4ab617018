//! Why a move cannot be played, in a player's words.

use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{Bitboard, CastlingSide, Position as _, Role, Square, attacks};

use super::squares::{origins, push_origins, target};
use super::{Chess, Lettering, Move, Position, Style, resolve};
use crate::model::message::{Choices, Hint, Man, PieceOn, Problem, Reason};
use crate::model::{ANY, ChessText, Form, Language, Letter, SquareName};
use crate::rules::Refusal;

impl Chess {
    /// `written` is quoted, and other moves are named with `lettering`.
    pub fn refusal(
        &self,
        position: &Position,
        text: ChessText,
        written: String,
        lettering: Lettering,
    ) -> Refusal {
        let language = self.language;
        let refusal = |problem, hint| Refusal { problem, hint, diagram: Some(position.diagram()) };
        let Some(role) =
            language.role(text.piece).filter(|_| language.role(text.promotion).is_some())
        else {
            let letter =
                if language.role(text.piece).is_none() { text.piece } else { text.promotion };
            let problem = match letter.spelling() {
                letter if letter.is_ascii() => {
                    Problem::ForeignLatinLetter { written, language, letter }
                }
                letter => Problem::ForeignCyrillicLetter { written, language, letter },
            };
            return refusal(problem, None);
        };
        let style = Style { lettering, long: text.names_origin() };
        let list = |moves: shakmaty::MoveList| {
            Choices::new(moves, |real| position.spelled(Move::Real(real), style))
        };
        let candidates = resolve::with_candidates(position, text, language, |moves| {
            moves.iter().copied().collect::<shakmaty::MoveList>()
        });
        if candidates.len() > 1 {
            return refusal(Problem::Ambiguous { written, moves: list(candidates) }, None);
        }

        let attempt = ChessAttempt::new(&position.inner, text, role);
        let finish = position.finish(0).filter(|_| position.legal_moves().next().is_none());
        let reason = match finish {
            Some(finish) => Reason::GameOver { ending: finish.ending },
            None => attempt.reason(position, language),
        };
        let pieces = attempt.suspects();
        let hint = (finish.is_none() && pieces.any() && text.form != Form::Null).then(|| {
            let mut legal = position.inner.legal_moves();
            legal.retain(|real| real.from().is_some_and(|from| pieces.contains(from)));
            let (side, man, moves) = (position.turn(), Man::Chess(attempt.role), list(legal));
            match (pieces.single_square().map(|square| attempt.piece_on(square)), moves.is_empty())
            {
                (Some(piece), true) => Hint::CannotMove { piece },
                (Some(piece), false) => Hint::CouldPlay { piece, moves },
                (None, true) => Hint::NoneCanMove { side, man },
                (None, false) => Hint::AllCouldPlay { side, man, moves },
            }
        });
        refusal(Problem::Illegal { written, reason }, hint)
    }
}

fn name(square: Square) -> SquareName {
    SquareName::Lettered { file: square.file() as u8, rank: square.rank() as u8 }
}

struct ChessAttempt<'a> {
    position: &'a VariantPosition,
    text: ChessText,
    role: Role,
    to: Square,
}

impl<'a> ChessAttempt<'a> {
    fn new(position: &'a VariantPosition, mut text: ChessText, written_role: Role) -> Self {
        let role = match text.form {
            Form::CastleShort | Form::CastleLong => Some(Role::King),
            Form::Coordinates => {
                origins(text).first().and_then(|from| position.board().role_at(from))
            }
            _ => None,
        };
        let role = role.unwrap_or(written_role);
        if role == Role::Pawn && text.from_file == ANY {
            text.from_file = text.to_file;
        }
        Self { position, text, role, to: target(text) }
    }

    /// The pieces that fit the description.
    fn named(&self) -> Bitboard {
        self.position.our(self.role) & origins(self.text)
    }

    /// Those of them that could reach the square, were `occupied` the only squares in the way.
    fn reaching(&self, occupied: Bitboard) -> Bitboard {
        let turn = self.position.turn();
        let reach = attacks::attacks(self.to, self.role.of(!turn), occupied);
        let pushes = if self.role == Role::Pawn {
            push_origins(turn, self.to, occupied)
        } else {
            Bitboard::EMPTY
        };
        self.named() & (reach | pushes)
    }

    /// The pieces that the writer most likely meant.
    fn suspects(&self) -> Bitboard {
        let has_target = matches!(self.text.form, Form::Normal | Form::Coordinates);
        let reaching = if has_target { self.reaching(Bitboard::EMPTY) } else { Bitboard::EMPTY };
        if reaching.any() { reaching } else { self.named() }
    }

    fn piece_on(&self, square: Square) -> PieceOn {
        PieceOn(
            Man::Chess(self.position.board().role_at(square).unwrap_or(self.role)),
            name(square),
        )
    }

    fn reason(&self, position: &Position, language: Language) -> Reason {
        let (side, man) = (position.turn(), Man::Chess(self.role));
        if self.position.variant() == Variant::Antichess
            && !self.position.capture_moves().is_empty()
            && self.named().any()
        {
            return Reason::MustCapture;
        }
        let by_king_move = resolve::castling_by_king_move(self.position, self.text, self.role);
        let reason = match (self.text.form, by_king_move) {
            (Form::Null, _) => Reason::PassInCheck { side },
            (Form::CastleShort, _) => self.castling(CastlingSide::KingSide),
            (Form::CastleLong, _) => self.castling(CastlingSide::QueenSide),
            (_, Some(castling)) => self.castling(castling),
            (Form::Drop, _) if self.position.pockets().is_none() => Reason::NoDrops,
            (Form::Drop, _) => Reason::CannotDrop { side, man, to: self.to },
            (Form::FilesOnly, _) => {
                let [from, to] =
                    [self.text.from_file, self.text.to_file].map(|file| char::from(b'a' + file));
                Reason::NoPawnCapture { from, to }
            }
            _ => self.ordinary(),
        };
        let is_other_sides =
            self.suspects().is_empty() || self.reaching(Bitboard::EMPTY).is_empty();
        let other_could = || {
            position.after_pass().is_some_and(|passed| {
                resolve::with_candidates(&passed, self.text, language, <[_]>::len) == 1
            })
        };
        if is_other_sides
            && by_king_move.is_none()
            && matches!(self.text.form, Form::Normal | Form::Coordinates)
            && other_could()
        {
            Reason::OutOfTurn { reason: reason.into(), side }
        } else {
            reason
        }
    }

    fn castling(&self, side: CastlingSide) -> Reason {
        let (position, turn) = (self.position, self.position.turn());
        let (Some(king), Some(rook)) =
            (position.board().king_of(turn), position.castles().rook(turn, side))
        else {
            return Reason::NoCastlingRight { side: turn, wing: side };
        };
        let occupied = position.board().occupied();
        if let Some(blocker) = (position.castles().path(turn, side) & occupied).first() {
            return Reason::InTheWay { piece: self.piece_on(blocker) };
        }
        let attacked = |square: &Square| {
            position.king_attackers(*square, !turn, occupied.without(king).without(rook)).any()
        };
        match attacks::between(king, side.king_to(turn)).into_iter().find(attacked) {
            _ if position.is_check() => Reason::CastlingInCheck,
            Some(square) => Reason::CrossesAttack { square },
            None => Reason::LandsOnAttack { square: side.king_to(turn) },
        }
    }

    fn ordinary(&self) -> Reason {
        let (board, to) = (self.position.board(), self.to);
        let (side, man) = (self.position.turn(), Man::Chess(self.role));
        if self.named().is_empty() {
            let from = origins(self.text).single_square().map(name);
            return match (from, self.text.from_file, self.text.from_rank) {
                (Some(square), ..) if self.text.form == Form::Coordinates => {
                    Reason::NoPieceOn { side, square }
                }
                (Some(square), ..) => Reason::NoManOn { side, man, square },
                (_, ANY, ANY) => Reason::NoSuchMan { side, man },
                (_, ANY, rank) => Reason::NoManOnRank { side, man, rank: rank + 1 },
                (_, file, _) => Reason::NoManOn { side, man, square: SquareName::File(file) },
            };
        }
        if self.position.us().contains(to) {
            return Reason::OwnMan { side, man: self.piece_on(to).0, to };
        }
        if let Some(from) = self.reaching(board.occupied()).first() {
            return self.forbidden(from);
        }
        let blocked = self.reaching(Bitboard::EMPTY).first().and_then(|from| {
            let blocker = (attacks::between(from, to) & board.occupied())
                .into_iter()
                .min_by_key(|square| square.distance(from))?;
            Some(Reason::Blocked { piece: self.piece_on(from), blocker: self.piece_on(blocker) })
        });
        blocked.unwrap_or_else(|| match self.named().single_square() {
            Some(from) => Reason::OutOfReach { piece: self.piece_on(from), to: name(to) },
            None => Reason::NoneInReach { side, man, to },
        })
    }

    /// The piece on `from` has a free way to the square, so some other rule forbids the move.
    fn forbidden(&self, from: Square) -> Reason {
        let (position, board, to) = (self.position, self.position.board(), self.to);
        let (turn, piece) = (position.turn(), self.piece_on(from));
        let mut occupied = board.occupied().without(from).with(to);
        let mut victim = to;
        if self.role == Role::Pawn {
            let beside = Square::from_coords(to.file(), from.rank());
            match (from.file() == to.file(), board.occupied().contains(to)) {
                (true, true) => return Reason::Blocked { piece, blocker: self.piece_on(to) },
                (false, false) if position.maybe_ep_square() == Some(to) => {
                    (occupied, victim) = (occupied.without(beside), beside)
                }
                (false, false)
                    if position.their(Role::Pawn).contains(beside)
                        && turn.relative_rank(from.rank()) == shakmaty::Rank::Fifth =>
                {
                    return Reason::LateEnPassant { square: beside };
                }
                (false, false) => return Reason::NothingToCapture { to },
                _ => {}
            }
        }
        let king = if self.role == Role::King { Some(to) } else { board.king_of(turn) };
        let attackers = king.map_or(Bitboard::EMPTY, |king| {
            position.king_attackers(king, !turn, occupied).without(victim)
        });
        let must_promote = self.role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
        match ((attackers & position.checkers()).first(), attackers.first()) {
            (_, Some(attacker)) if self.role == Role::King => {
                Reason::Attacked { to, attacker: self.piece_on(attacker) }
            }
            (Some(checker), _) => Reason::InCheck { checker: self.piece_on(checker) },
            (None, Some(pinner)) => Reason::Pinned { piece, pinner: self.piece_on(pinner) },
            _ if must_promote && self.text.promotion == Letter::NONE => Reason::UnnamedPromotion,
            _ if must_promote => Reason::WrongPromotion,
            _ if self.text.promotion != Letter::NONE => Reason::EarlyPromotion,
            _ => Reason::VariantForbids,
        }
    }
}
