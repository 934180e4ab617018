//! Finds a record's variant and start position: from the user, then the tags, then by guessing.

use shakmaty::Color;

use super::lookahead::first_best;
use super::{Board, Context, Replay, Turn, family, language};
use crate::chess::{self, Chess};
use crate::draughts::Draughts;
use crate::model::{
    Code, Finding, Findings, Game, Kind, KnownTag, SquareName, Tag, Variant, excerpt,
};
use crate::read::{draughts_fen, game_type};

enum Choice {
    /// None leaves it to the FEN whether this is Chess960.
    Chess(Option<Variant>),
    Draughts(Draughts),
}

pub fn fill(replay: &mut Replay, game: Game<'_>, context: &Context, findings: &mut Findings) {
    let started = match choose(game, context, findings) {
        Ok(Choice::Chess(variant)) => start_chess(replay, variant, game, context, findings),
        Ok(Choice::Draughts(rules)) => start_draughts(replay, rules, game),
        Err(tag) => {
            let message =
                format!("{} names no variant that scoresheet knows", excerpt(game.slice(tag.span)));
            let hint = "--variant reads the game as a known one".to_owned();
            return findings
                .push(Finding::new(Code::UnknownVariant, tag.span, message).with_hint(hint));
        }
    };
    match (started, game.known(KnownTag::Fen), game.known(KnownTag::SetUp)) {
        (Err(cause), Some((tag, _)), _) => {
            findings.push(Finding::new(Code::BadFen, tag.value, format!("bad FEN: {cause}")))
        }
        (_, None, Some((tag, "1"))) => {
            findings.push(Finding::new(
                Code::BadTag,
                tag.span,
                "the SetUp tag promises a FEN tag, but there is none",
            ));
        }
        _ => {}
    }
}

/// Fails with the tag that names something unknown.
fn choose(game: Game<'_>, context: &Context, findings: &mut Findings) -> Result<Choice, Tag> {
    let tagged = tagged_draughts(game);
    if let Some(variant) = context.overrides.variant {
        let rules = tagged
            .filter(|rules| rules.variant() == variant)
            .or_else(|| Draughts::standard(variant));
        return Ok(rules.map_or(Choice::Chess(Some(variant)), Choice::Draughts));
    }
    if let Some(rules) = tagged {
        return Ok(Choice::Draughts(rules));
    }
    match game
        .known(KnownTag::Variant)
        .map(|(tag, value)| Variant::from_tag(value).ok_or(tag))
        .transpose()?
    {
        // Draughts sites write `Standard` and `From Position` too.
        None | Some(Variant::Chess) => {}
        variant => return Ok(Choice::Chess(variant)),
    }
    let game_type = game.known(KnownTag::GameType);
    let is_draughts =
        match game_type.and_then(|(tag, value)| Some((tag, game_type::parse(value)?.number))) {
            Some((_, 0)) => false,
            Some((tag, _)) => return Err(tag),
            None => {
                let usual = || context.profile().is_draughts;
                family::is_draughts(game, usual).or_else(usual).unwrap_or(context.is_named_pdn)
            }
        };
    match game_type {
        // Chess programs use GameType for such things as `Blitz`.
        _ if !is_draughts => {
            Ok(Choice::Chess(game.known(KnownTag::Variant).map(|_| Variant::Chess)))
        }
        Some((tag, _)) => Err(tag),
        None => {
            let variant = family::guess_variant(game, context);
            let message = format!("games without a GameType tag are read as {variant} draughts");
            findings.push(
                Finding::new(Code::Guessed, game.first_span(), message)
                    .with_hint("--variant sets another".to_owned()),
            );
            Ok(Draughts::standard(variant).map_or(Choice::Chess(None), Choice::Draughts))
        }
    }
}

/// The draughts variant that the tags name.
#[inline]
pub fn tagged_draughts(game: Game<'_>) -> Option<Draughts> {
    let named = |tag| Draughts::standard(Variant::from_tag(game.known(tag)?.1)?);
    let numbered = game
        .known(KnownTag::GameType)
        .and_then(|(_, value)| Draughts::from_game_type(game_type::parse(value)?));
    match (numbered, named(KnownTag::Variant)) {
        // Variants on the large board often carry its number, and their own name.
        (Some(numbered), Some(named))
            if numbered.variant() == Variant::International
                && named.variant() != Variant::International =>
        {
            Some(named)
        }
        (numbered, by_variant) => numbered.or(by_variant).or_else(|| named(KnownTag::GameType)),
    }
}

fn start_chess(
    replay: &mut Replay,
    variant: Option<Variant>,
    game: Game<'_>,
    context: &Context,
    findings: &mut Findings,
) -> Result<(), String> {
    replay.variant = variant.or(Some(Variant::Chess));
    let position = match game.known(KnownTag::Fen) {
        None => chess::start::initial(variant.unwrap_or(Variant::Chess)),
        Some((tag, fen)) => {
            let start = chess::start::from_fen(fen, variant)?;
            if replay.variant.replace(start.variant) != Some(start.variant) {
                let message = "games whose FEN shows a Chess960 position are read as chess960";
                findings.push(Finding::new(Code::Guessed, tag.span, message));
            }
            if let Some(flaw) = start.flaw {
                findings.push(Finding::new(Code::BadTag, tag.value, flaw));
            }
            let is_second = start.position.turn() == Color::Black;
            replay.first_turn = match chess::start::has_counters(fen) {
                true => Turn::new(start.position.move_number(), is_second),
                false => Turn::as_written(game, 0, is_second, false),
            };
            start.position
        }
    };
    let language = language::choose(game, &position, context, findings);
    replay.start = Some(Board::Chess(Chess { language }, position));
    Ok(())
}

fn start_draughts(replay: &mut Replay, rules: Draughts, game: Game<'_>) -> Result<(), String> {
    (replay.variant, replay.first_mover) = (Some(rules.variant()), rules.first_mover);
    let start = draughts_start(rules, game)?;
    if game.known(KnownTag::Fen).is_some() {
        replay.first_turn = Turn::as_written(game, 0, start.turn() != rules.first_mover, true);
    }
    replay.start = Some(start);
    Ok(())
}

/// Where the tags leave the side to move or the names of squares in doubt, the reading that replays.
pub fn draughts_start(rules: Draughts, game: Game<'_>) -> Result<Board, String> {
    const PROOF: u32 = 6;
    let fen = game.known(KnownTag::Fen).map(|(_, fen)| fen);
    let start =
        |rules: Draughts| fen.map_or_else(|| Ok(rules.initial()), |fen| rules.read_fen(fen, None));
    let is_turn_open =
        fen.is_some_and(|fen| fen.starts_with('?') && draughts_fen::is_draughts(fen));
    let has_long_game_type =
        game.known(KnownTag::GameType).is_some_and(|(_, value)| value.contains(','));
    let is_numeric =
        |kind| matches!(kind, Kind::Draughts(text) if matches!(text.from, SquareName::Number(_)));
    let first_move = || game.tokens.iter().find(|token| token.kind.is_move());
    let has_foreign_letters =
        !rules.own_style().is_lettered && first_move().is_some_and(|token| !is_numeric(token.kind));
    let own = start(rules).map(|position| Board::Draughts(rules, position));
    if !is_turn_open && !has_long_game_type && !has_foreign_letters {
        return own;
    }
    let readings = [rules]
        .into_iter()
        .chain(rules.rereadings())
        .filter_map(|rules| Some((rules, start(rules).ok()?)));
    let boards = readings.flat_map(|(rules, position)| {
        let other_turn = is_turn_open.then(|| position.with_turn(!position.turn()));
        [position]
            .into_iter()
            .chain(other_turn)
            .map(move |position| Board::Draughts(rules, position))
    });
    first_best(boards, |board| board.trial(game, PROOF)).map_or(own, Ok)
}
