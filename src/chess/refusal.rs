//! Why a move cannot be played, in a player's words.

use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{Bitboard, CastlingSide, Position as _, Role, Square, attacks};

use super::resolve::{self, origins, target};
use super::{Lettering, Move, Position, Style, piece_name};
use crate::model::{
    ANY, ChessText, Code, Finding, Form, Game, Kind, Language, Letter, Token, excerpt, join_list,
    side_name,
};
use crate::read::chess_move;

pub fn explain(position: &Position, game: Game<'_>, token: usize, language: Language) -> Finding {
    let (span, kind) = (game.tokens[token].span, game.tokens[token].kind);
    let written = excerpt(game.slice(span));
    let Some(text) = resolve::written(kind) else {
        let message = format!("cannot read {written} as a chess move");
        return Finding::new(Code::Syntax, span, message).with_hint(spelling_hint(&written));
    };
    let Some(role) = language.role(text.piece).filter(|_| language.role(text.promotion).is_some())
    else {
        let letter = if language.role(text.piece).is_none() { text.piece } else { text.promotion };
        let (letter, language) = (letter.spelling(), language.english_name());
        let origin = if letter.is_ascii() { "Latin" } else { "Cyrillic" };
        let message = format!(
            "cannot read {written}: this game is in {language}, where {origin} {letter} is no piece"
        );
        return Finding::new(Code::Syntax, span, message);
    };

    let style = own_style(game, text, language);
    let list = |moves: &mut dyn Iterator<Item = shakmaty::Move>| {
        join_list(moves.map(|real| position.spelled(Move::Real(real), style)), "or")
    };
    let candidates = resolve::candidates(position, text, language);
    if candidates.len() > 1 {
        let message =
            format!("{written} is ambiguous: it could be {}", list(&mut candidates.into_iter()));
        return Finding::new(Code::AmbiguousMove, span, message);
    }

    let attempt = Attempt::new(&position.inner, text, role);
    let finish = position.finish(0).filter(|_| position.legal_moves().next().is_none());
    let reason = match finish {
        Some(finish) => format!("the game has already ended in {}", finish.ending.in_words()),
        None => attempt.reason(position, language),
    };
    let pieces = attempt.suspects();
    let hint = (finish.is_none() && pieces.any() && text.form != Form::Null).then(|| {
        let name = piece_name(attempt.role);
        let subject = match pieces.single_square() {
            Some(square) => format!("the {name} on {square}"),
            None => format!("{}'s {name}s", side_name(position.turn())),
        };
        let legal = position.inner.legal_moves();
        match list(
            &mut legal
                .into_iter()
                .filter(|real| real.from().is_some_and(|from| pieces.contains(from))),
        ) {
            none if none.is_empty() => format!("{subject} cannot move"),
            moves => format!("{subject} could play {moves}"),
        }
    });
    Finding::new(Code::IllegalMove, span, format!("{written} is illegal: {reason}")).with_hint(hint)
}

fn spelling_hint(written: &str) -> Option<String> {
    let mut characters = written.chars();
    let capitalised: String = characters.next()?.to_uppercase().chain(characters).collect();
    let is_move = chess_move::parse(&capitalised, true)
        .is_some_and(|layout| layout.length == capitalised.len());
    let is_descriptive = ["-K", "-Q", "xP"].iter().any(|part| written.contains(part));
    let descriptive = is_descriptive.then(|| "descriptive notation is not supported".to_owned());
    is_move.then(|| format!("piece letters are capitals: {capitalised}")).or(descriptive)
}

fn own_style(game: Game<'_>, text: ChessText, language: Language) -> Style {
    let letters = game.features.letters();
    let is_figurine =
        |token: &Token| matches!(token.kind, Kind::Chess(text) if text.piece != Letter::NONE);
    let has_figurines = !letters.need_a_language() && game.tokens.iter().any(is_figurine);
    let lettering = if has_figurines { Lettering::Figurine } else { Lettering::Language(language) };
    Style { lettering, long: origins(text).count() == 1 }
}

struct Attempt<'a> {
    position: &'a VariantPosition,
    text: ChessText,
    role: Role,
    to: Square,
}

impl<'a> Attempt<'a> {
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
            resolve::push_origins(turn, self.to, occupied)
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

    fn piece_on(&self, square: Square) -> String {
        format!(
            "the {} on {square}",
            self.position.board().role_at(square).map_or("piece", piece_name)
        )
    }

    fn reason(&self, position: &Position, language: Language) -> String {
        let (side, name) = (side_name(position.turn()), piece_name(self.role));
        if self.position.variant() == Variant::Antichess
            && !self.position.capture_moves().is_empty()
            && self.named().any()
        {
            return "a capture is compulsory".to_owned();
        }
        let by_king_move = resolve::castling_by_king_move(self.position, self.text, self.role);
        let reason = match (self.text.form, by_king_move) {
            (Form::Null, _) => format!("{side} cannot pass while in check"),
            (Form::CastleShort, _) => self.castling(CastlingSide::KingSide),
            (Form::CastleLong, _) => self.castling(CastlingSide::QueenSide),
            (_, Some(castling)) => self.castling(castling),
            (Form::Drop, _) if self.position.pockets().is_none() => {
                "only crazyhouse has drops".to_owned()
            }
            (Form::Drop, _) => format!("{side} cannot drop a {name} on {}", self.to),
            (Form::FilesOnly, _) => {
                let [from, to] =
                    [self.text.from_file, self.text.to_file].map(|file| char::from(b'a' + file));
                format!("no pawn on the {from}-file can capture on the {to}-file")
            }
            _ => self.ordinary(),
        };
        let is_other_sides =
            self.suspects().is_empty() || self.reaching(Bitboard::EMPTY).is_empty();
        let other_could = || {
            position
                .after_pass()
                .is_some_and(|passed| resolve::candidates(&passed, self.text, language).len() == 1)
        };
        if is_other_sides
            && by_king_move.is_none()
            && matches!(self.text.form, Form::Normal | Form::Coordinates)
            && other_could()
        {
            format!("{reason}, and it is {side}'s move")
        } else {
            reason
        }
    }

    fn castling(&self, side: CastlingSide) -> String {
        let (position, turn) = (self.position, self.position.turn());
        let wing = if side.is_king_side() { "short" } else { "long" };
        let (Some(king), Some(rook)) =
            (position.board().king_of(turn), position.castles().rook(turn, side))
        else {
            return format!("{} has lost the right to castle {wing}", side_name(turn));
        };
        let occupied = position.board().occupied();
        if let Some(blocker) = (position.castles().path(turn, side) & occupied).first() {
            return format!("{} is in the way", self.piece_on(blocker));
        }
        let attacked = |square: &Square| {
            position.king_attackers(*square, !turn, occupied.without(king).without(rook)).any()
        };
        match attacks::between(king, side.king_to(turn)).into_iter().find(attacked) {
            _ if position.is_check() => "the king is in check".to_owned(),
            Some(square) => format!("the king would cross {square}, which is attacked"),
            None => format!("the king would land on {}, which is attacked", side.king_to(turn)),
        }
    }

    fn ordinary(&self) -> String {
        let (board, to) = (self.position.board(), self.to);
        let (side, name) = (side_name(self.position.turn()), piece_name(self.role));
        if self.named().is_empty() {
            return match (
                origins(self.text).single_square(),
                self.text.from_file,
                self.text.from_rank,
            ) {
                (Some(from), ..) if self.text.form == Form::Coordinates => {
                    format!("{side} has no piece on {from}")
                }
                (Some(from), ..) => format!("{side} has no {name} on {from}"),
                (_, ANY, ANY) => format!("{side} has no {name}"),
                (_, ANY, rank) => format!("{side} has no {name} on rank {}", rank + 1),
                (_, file, _) => {
                    format!("{side} has no {name} on the {}-file", char::from(b'a' + file))
                }
            };
        }
        if self.position.us().contains(to) {
            return format!(
                "{side}'s own {} stands on {to}",
                board.role_at(to).map_or("piece", piece_name)
            );
        }
        if let Some(from) = self.reaching(board.occupied()).first() {
            return self.forbidden(from);
        }
        let blocked = self.reaching(Bitboard::EMPTY).first().and_then(|from| {
            let blocker = (attacks::between(from, to) & board.occupied())
                .into_iter()
                .min_by_key(|square| square.distance(from))?;
            Some(format!("{} is blocked by {}", self.piece_on(from), self.piece_on(blocker)))
        });
        blocked.unwrap_or_else(|| match self.named().single_square() {
            Some(from) => format!("{} cannot reach {to}", self.piece_on(from)),
            None => format!("no {name} of {side}'s can reach {to}"),
        })
    }

    /// The piece on `from` has a free way to the square, so some other rule forbids the move.
    fn forbidden(&self, from: Square) -> String {
        let (position, board, to) = (self.position, self.position.board(), self.to);
        let (turn, piece) = (position.turn(), self.piece_on(from));
        let mut occupied = board.occupied().without(from).with(to);
        let mut victim = to;
        if self.role == Role::Pawn {
            let beside = Square::from_coords(to.file(), from.rank());
            match (from.file() == to.file(), board.occupied().contains(to)) {
                (true, true) => return format!("{piece} is blocked by {}", self.piece_on(to)),
                (false, false) if position.maybe_ep_square() == Some(to) => {
                    (occupied, victim) = (occupied.without(beside), beside)
                }
                (false, false)
                    if position.their(Role::Pawn).contains(beside)
                        && turn.relative_rank(from.rank()) == shakmaty::Rank::Fifth =>
                {
                    return format!(
                        "the pawn on {beside} can be taken en passant only right after its double step"
                    );
                }
                (false, false) => return format!("there is nothing to capture on {to}"),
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
                format!("{to} is attacked by {}", self.piece_on(attacker))
            }
            (Some(checker), _) => format!("the king is in check from {}", self.piece_on(checker)),
            (None, Some(pinner)) => format!("{piece} is pinned by {}", self.piece_on(pinner)),
            _ if must_promote && self.text.promotion == Letter::NONE => {
                "a promotion must name its piece".to_owned()
            }
            _ if must_promote => "a pawn cannot become that piece".to_owned(),
            _ if self.text.promotion != Letter::NONE => {
                "only a pawn that reaches the last rank is promoted".to_owned()
            }
            _ => "this variant's rules forbid it".to_owned(),
        }
    }
}
