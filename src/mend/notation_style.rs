//! How one chess record spells its moves, so that a mended move looks like its neighbours.

use shakmaty::Role;

use crate::model::{ChessText, Form, Game, Kind, Language, Letter, Link, Mark};
use crate::read::chess_move;
use crate::rules::chess::{Lettering, Move, Position, Style};

/// Enough to meet every sign that a record uses.
const SAMPLE: usize = 400;

pub struct NotationStyle {
    style: Style,
    /// Signs of the style, and what the record has for them.
    signs: Vec<(&'static str, String)>,
    pub marks_checks: bool,
    pub marks_captures: bool,
    /// Whether it is so long that a lack of all marks is the writer's way.
    pub marks_nothing: bool,
}

impl NotationStyle {
    pub fn from_game(game: Game<'_>, language: Language) -> Self {
        let moves = game.tokens.iter().filter_map(|token| match token.kind {
            Kind::Chess(text) => Some((text, game.slice(token.span))),
            _ => None,
        });
        let moves: Vec<(ChessText, &str)> = moves.take(SAMPLE).collect();
        let any = |test: &dyn Fn(ChessText) -> bool| moves.iter().find(|(text, _)| test(*text));
        let most = |test: fn(ChessText) -> bool| {
            2 * moves.iter().filter(|(text, _)| test(*text)).count() > moves.len()
        };
        let has_pieces = any(&|text| text.piece != Letter::NONE).is_some();
        let described = game.tokens.iter().filter_map(|token| match token.kind {
            Kind::Described(text) => Some(text),
            _ => None,
        });
        let is_described = described.clone().count() > moves.len();
        let lettering = match has_pieces {
            _ if is_described && language == Language::English => Lettering::Descriptive,
            false if most(|text| text.mark == Mark::Unstated) => Lettering::Uci,
            true if !game.features.letters().need_a_language() => Lettering::Figurine,
            _ => Lettering::Language(language),
        };
        let style = Style { lettering, long: most(ChessText::names_origin) };

        let link = |wanted: Link| {
            let is_linked = |text: ChessText| text.names_origin() || wanted == Link::Capture;
            let (_, written) = any(&|text| text.link == wanted && is_linked(text))?;
            Some(written[chess_move::parse(written, true)?.link].to_owned())
        };
        let is_castling =
            |text: ChessText| matches!(text.form, Form::CastleShort | Form::CastleLong);
        let circle = any(&is_castling).map(|(_, written)| written.chars().take(1).collect());
        let mut signs = vec![
            (if language.is_cyrillic() { ":" } else { "x" }, link(Link::Capture)),
            ("-", link(Link::Quiet).filter(|dash| !dash.is_empty())),
            (if language.is_cyrillic() { "0" } else { "O" }, circle),
        ];
        // A Latin K or C may stand for the Cyrillic letter.
        for role in [Role::Knight, Role::Bishop, Role::Rook] {
            let typed = any(&|text| language.role(text.piece) == Some(role));
            signs.push((style.letter(role), typed.map(|(text, _)| text.piece.spelling().into())));
        }
        Self {
            style,
            signs: signs.into_iter().filter_map(|(sign, typed)| Some((sign, typed?))).collect(),
            marks_checks: any(&|text| matches!(text.mark, Mark::Check | Mark::Double)).is_some()
                || described.clone().any(|text| text.mark == Mark::Check),
            marks_nothing: moves.len() > 16
                && any(&|text| {
                    text.piece != Letter::NONE && text.link == Link::Capture
                        || text.mark == Mark::Check
                })
                .is_none(),
            marks_captures: any(&|text| text.link == Link::Capture).is_some(),
        }
    }

    pub fn spell(&self, position: &Position, played: Move) -> String {
        let spelled = position.spelled(played, self.style);
        let is_own = |sign: &str| {
            let is_in_king = spelled.starts_with("Кр") && sign == self.style.letter(Role::Knight);
            !sign.is_empty() && !is_in_king
        };
        let signs = self.signs.iter().filter(|(sign, _)| is_own(sign));
        signs.fold(spelled.clone(), |text, (sign, typed)| text.replace(sign, typed))
    }
}
