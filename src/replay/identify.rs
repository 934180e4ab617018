//! Finds a record's variant and start position: from the user, then the tags, then by guessing.

use shakmaty::Color;

use super::context::ContextLookup;
use super::start::{draughts_start, tagged_draughts};
use super::{Board, Context, Replay, Turn, family, language, search};
use crate::model::message::{FenFault, Hint, Problem};
use crate::model::{Features, Finding, Findings, Game, KnownTag, Tag, excerpt};
use crate::read::game_type;
use crate::rules::Variant;
use crate::rules::chess::start::Castling;
use crate::rules::chess::{self, Chess};
use crate::rules::draughts::Draughts;

enum VariantChoice {
    /// None leaves it to the FEN whether this is Chess960.
    Chess(Option<Variant>),
    Draughts(Draughts),
}

pub fn fill(replay: &mut Replay, game: Game<'_>, context: &Context, findings: &mut Findings) {
    let inquiry = &ContextLookup::new(context);
    let started = match choose(game, inquiry, findings) {
        Ok(VariantChoice::Chess(variant)) => start_chess(replay, variant, game, inquiry, findings),
        Ok(VariantChoice::Draughts(rules)) => start_draughts(replay, rules, game),
        Err(tag) => {
            let problem = Problem::UnknownVariant { tag: excerpt(game.slice(tag.span)) };
            return findings.push(Finding::new(tag.span, problem).with_hint(Hint::SetKnownVariant));
        }
    };
    replay.rests_on_context = inquiry.has_asked();
    match (started, game.known(KnownTag::Fen), game.known(KnownTag::SetUp)) {
        (Err(fault), Some((tag, _)), _) => findings.add(tag.value, Problem::BadFen { fault }),
        (_, None, Some((tag, "1"))) => findings.add(tag.span, Problem::SetUpWithoutFen),
        _ => {}
    }
}

/// Fails with the tag that names something unknown.
fn choose(
    game: Game<'_>,
    inquiry: &ContextLookup<'_>,
    findings: &mut Findings,
) -> Result<VariantChoice, Tag> {
    let (context, tagged) = (inquiry.context, tagged_draughts(game));
    if let Some(variant) = context.overrides.variant {
        let rules = tagged
            .filter(|rules| rules.variant() == variant)
            .or_else(|| Draughts::standard(variant));
        return Ok(rules.map_or(VariantChoice::Chess(Some(variant)), VariantChoice::Draughts));
    }
    if let Some(rules) = tagged {
        return Ok(VariantChoice::Draughts(rules));
    }
    match game
        .known(KnownTag::Variant)
        .map(|(tag, value)| Variant::from_tag(value).ok_or(tag))
        .transpose()?
    {
        // Draughts sites write `Standard` and `From Position` too.
        None | Some(Variant::Chess) => {}
        variant => return Ok(VariantChoice::Chess(variant)),
    }
    let game_type = game.known(KnownTag::GameType);
    let is_draughts =
        match game_type.and_then(|(tag, value)| Some((tag, game_type::parse(value)?.number))) {
            Some((_, 0)) => false,
            Some((tag, _)) => return Err(tag),
            None => {
                let usual = || inquiry.profile().is_draughts;
                family::is_draughts(game, usual).or_else(usual).unwrap_or(context.is_named_pdn)
            }
        };
    match game_type {
        // Chess programs use GameType for such things as `Blitz`.
        _ if !is_draughts => {
            Ok(VariantChoice::Chess(game.known(KnownTag::Variant).map(|_| Variant::Chess)))
        }
        Some((tag, _)) => Err(tag),
        None => {
            let variant = inquiry.profile().variant_of(game);
            let problem = Problem::GuessedDraughts { variant: variant.term() };
            findings.push(Finding::new(game.first_span(), problem).with_hint(Hint::SetVariant));
            Ok(Draughts::standard(variant)
                .map_or(VariantChoice::Chess(None), VariantChoice::Draughts))
        }
    }
}

fn start_chess(
    replay: &mut Replay,
    variant: Option<Variant>,
    game: Game<'_>,
    inquiry: &ContextLookup<'_>,
    findings: &mut Findings,
) -> Result<(), FenFault> {
    let variant = variant.or_else(|| untagged_crazyhouse(game, inquiry, findings));
    let castling = Castling::from_tag(game.known(KnownTag::Variant).map(|(_, value)| value));
    replay.variant = variant.or(Some(Variant::Chess));
    let position = match game.known(KnownTag::Fen) {
        None => chess::start::initial(variant.unwrap_or(Variant::Chess), castling),
        Some((tag, fen)) => {
            let start = chess::start::from_fen(fen, variant, castling)?;
            if replay.variant.replace(start.variant) != Some(start.variant) {
                findings.add(tag.span, Problem::GuessedByFen { variant: start.variant.term() });
            }
            if let Some(flaw) = start.flaw {
                findings.add(tag.value, flaw);
            }
            let is_second = start.position.turn() == Color::Black;
            replay.first_turn = match chess::start::has_counters(fen) {
                true => Turn::new(start.position.move_number(), is_second),
                false => Turn::as_written(game, 0, is_second, false),
            };
            start.position
        }
    };
    let language = language::choose(game, &position, inquiry, findings);
    replay.start = Some(Board::Chess(Chess { language }, position));
    Ok(())
}

/// A game with drops is crazyhouse if it replays as that; else the drop is a slip.
fn untagged_crazyhouse(
    game: Game<'_>,
    inquiry: &ContextLookup<'_>,
    findings: &mut Findings,
) -> Option<Variant> {
    if !game.features.has(Features::DROP) || game.known(KnownTag::Fen).is_some() {
        return None;
    }
    let start = chess::start::initial(Variant::Crazyhouse, Castling::Usual);
    let rules =
        Chess { language: language::choose(game, &start, inquiry, &mut Findings::default()) };
    let plies_as = |start| search::trial(&rules, start, game, u32::MAX).plies;
    // After a slip, the game soon breaks as crazyhouse too.
    let as_chess = plies_as(chess::start::initial(Variant::Chess, Castling::Usual));
    let trial = search::trial(&rules, start, game, u32::MAX);
    (trial.plies > as_chess && (trial.is_legal || trial.plies > as_chess + 8)).then(|| {
        findings.add(game.first_span(), Problem::GuessedCrazyhouse);
        Variant::Crazyhouse
    })
}

fn start_draughts(replay: &mut Replay, rules: Draughts, game: Game<'_>) -> Result<(), FenFault> {
    (replay.variant, replay.first_mover) = (Some(rules.variant()), rules.first_mover);
    let start = draughts_start(rules, game)?;
    if game.known(KnownTag::Fen).is_some() {
        replay.first_turn = Turn::as_written(game, 0, start.turn() != rules.first_mover, true);
    }
    replay.start = Some(start);
    Ok(())
}
