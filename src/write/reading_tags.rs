//! The tags that a game needs to be read in a file as it was read before.

use super::repair::splice;
use super::tags::variant_name;
use super::{WriteOptions, write_interlude};
use crate::check::ROSTER;
use crate::input::Charset;
use crate::model::{Code, Findings, Game, Kind, KnownTag, Span};
use crate::read::Reader;
use crate::replay::{Context, Reading, Replay};
use crate::rules::draughts::Draughts;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IntendedReading {
    pub reading: Reading,
    pub tolerance: Tolerance,
}

/// The doubts that may remain, as long as the reading is right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tolerance {
    Nothing,
    Guesses,
    Anything,
}

/// The game with the tags that it lacks, if it lacks any. All else stays byte for byte.
pub fn add(
    bytes: &[u8],
    charset: Charset,
    wanted: IntendedReading,
    context: &Context,
) -> Option<Vec<u8>> {
    let (mut reader, mut tagged) = (Reader::small(), None::<Vec<u8>>);
    // One round for each of GameType, Variant and Notation.
    for _ in 0..3 {
        let bytes = tagged.as_deref().unwrap_or(bytes);
        let text = charset.decode(bytes);
        let mut game = reader.read(&text, 0, &mut Findings::default());
        // A tag makes a record of its own of a title in front of the moves.
        if let (false, next) = (game.is_game, game.span.end as usize) {
            game = reader.read(&text, next, &mut Findings::default());
        }
        let Some((name, value)) = missing(game, wanted, context) else { break };
        tagged = Some(splice(bytes, &text, charset, insertion(game, name, &value)).ok()?);
    }
    tagged
}

/// A title that an added tag has cut off from its game becomes `%` lines, like any text between converted games.
pub fn escape_title(bytes: &[u8], charset: Charset) -> Option<Vec<u8>> {
    let (text, mut reader, mut escaped) = (charset.decode(bytes), Reader::small(), String::new());
    let title =
        Some(reader.read(&text, 0, &mut Findings::default())).filter(|first| !first.is_game)?;
    write_interlude(title.slice(title.span), &WriteOptions::default(), &mut escaped);
    splice(bytes, &text, charset, vec![(title.span, escaped.replace('\n', title.line_ending()))])
        .ok()
}

fn missing(
    game: Game<'_>,
    wanted: IntendedReading,
    context: &Context,
) -> Option<(&'static str, String)> {
    let (mut replay, mut findings) = (Replay::default(), Findings::default());
    replay.identify(game, context, &mut findings);
    let has_doubt = match wanted.tolerance {
        Tolerance::Nothing => findings.list.iter().any(|finding| finding.code.is_doubt()),
        Tolerance::Guesses => findings.has(Code::UncertainReading),
        Tolerance::Anything => false,
    };
    let (wanted, found) = (wanted.reading, replay.reading());
    let is_other_variant = replay.variant != Some(wanted.variant);
    let unless_there = |tag, name, value: String| {
        game.known(tag).is_none_or(|(_, there)| there != value).then_some((name, value))
    };
    let variant = || unless_there(KnownTag::Variant, "Variant", variant_name(wanted.variant));
    let game_type = |value| unless_there(KnownTag::GameType, "GameType", value).or_else(variant);
    match Draughts::standard(wanted.variant) {
        _ if !game.is_game => None,
        Some(rules) if is_other_variant || has_doubt => {
            game_type(rules.game_type(rules.own_style()))
        }
        Some(_) => None,
        None if replay.is_draughts() => game_type("0".to_owned()),
        None if is_other_variant => variant().or_else(|| game_type("0".to_owned())),
        None => {
            let (wanted, found) = wanted.language.zip(found?.language)?;
            let is_misread = !game.features.letters().read_alike(wanted, found);
            let is_open = has_doubt && game.features.letters().are_ambiguous_in(wanted);
            unless_there(KnownTag::Notation, "Notation", wanted.name().to_owned())
                .filter(|_| is_misread || is_open)
        }
    }
}

/// Puts the tag where export format wants it. One that has its name is kept under another.
fn insertion(game: Game<'_>, name: &str, value: &str) -> Vec<(Span, String)> {
    let (tag, line_end) = (format!("[{name} \"{value}\"]"), game.line_ending());
    let is_later = |other: &str| other >= name && ROSTER.iter().all(|&(first, _)| first != other);
    // The first tag stays first, since a repeat of its name may be what starts the game.
    let previous = game.tags.windows(2).find(|pair| is_later(game.slice(pair[1].name)));
    // A tag that is cut off must stay the last.
    let last = game.tags[..game.tags.len().saturating_sub(game.is_cut_short.into())].last();
    let added = match (previous.map(|pair| &pair[0]).or(last), game.tags.first()) {
        (Some(previous), _) => (previous.span.after(), format!("{line_end}{tag}")),
        (None, Some(only)) => (only.span.part(0..0), format!("{tag}{line_end}")),
        (None, None) => {
            let is_lead =
                |kind: Kind| kind.is_comment() || matches!(kind, Kind::Stray | Kind::Escape);
            let lead = game.tokens.iter().take_while(|token| is_lead(token.kind));
            let title = lead.enumerate().filter(|(_, token)| token.kind == Kind::Stray).last();
            let first = game.tokens.get(title.map_or(0, |(index, _)| index + 1));
            let first = first.map_or(game.first_span(), |token| token.span);
            (first.part(0..0), format!("{tag}{line_end}{line_end}"))
        }
    };
    let others = game.tags.iter().filter(|other| game.slice(other.name).eq_ignore_ascii_case(name));
    let renamed = others.map(|other| (other.name.after(), "Text".to_owned()));
    let mut edits: Vec<_> = renamed.chain([added]).collect();
    edits.sort();
    edits
}
