//! Writes the tag section: the record's own tags, and those that make it read back the same.

use std::borrow::Cow;
use std::collections::HashMap;

use super::header::{Header, StatedTags};
use super::{ResultStyle, WriteOptions};
use crate::check::ROSTER;
use crate::model::{KnownTag, Language, Score, write_tag};
use crate::read::{draughts_fen, score};
use crate::replay::{Board, Turn};
use crate::rules::Variant;
use crate::rules::chess::start::Castling;
use crate::rules::chess::{self, Lettering};
use crate::rules::draughts::Draughts;

struct TagSection<'a> {
    list: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

/// What the tags say of the main line.
pub struct MainLine<'a> {
    pub start: &'a Board,
    pub first_turn: Turn,
    pub plies: usize,
    pub end: Option<&'a Board>,
}

pub fn write<'a>(
    header: Header<'a>,
    line: &MainLine<'_>,
    options: &'a WriteOptions,
    out: &mut String,
) {
    let (mut tags, stated) = (TagSection { list: header.tags }, &header.stated);
    tags.list.retain(|(name, _)| options.keeps_tag(name));
    for (name, _) in &mut tags.list {
        if let Cow::Owned(standard) = standard_name(name) {
            *name = standard.into();
        }
    }
    options.tag_changes.apply(&mut tags.list);
    let score = Score::from_outcome(header.result, header.first_mover);
    match line.start {
        Board::Draughts(rules, position) => {
            let (notation, style) = options.draughts(rules);
            tags.draughts_result(stated, rules, score, options);
            if stated
                .game_type
                .is_some_and(|value| !value.starts_with(|c: char| c.is_ascii_digit()))
            {
                tags.set_aside("GameType");
            }
            tags.set("GameType", notation.game_type(style));
            tags.correct_variant(stated, rules.variant(), false);
            if let Some(old) = &stated.fen {
                let mut fen = String::new();
                notation.write_fen(position, style, &mut fen);
                fen.extend(draughts_fen::counters(old));
                tags.set("FEN", fen);
            }
        }
        Board::Chess(_, position) => {
            tags.chess_result(stated, score);
            tags.chess_start(stated, header.variant, position, line.first_turn);
            tags.list.retain(|(name, value)| {
                let is_outdated = |old| options.chess.lettering != Lettering::Language(old);
                !name.eq_ignore_ascii_case("Notation")
                    || !value.trim().parse::<Language>().is_ok_and(is_outdated)
            });
        }
    }
    for (name, value) in ["ECO", "Opening"].into_iter().zip(header.opening.into_iter().flatten()) {
        if !value.is_empty() && options.keeps_tag(name) {
            tags.set(name, &**value);
        }
    }
    if options.ply_count {
        tags.set("PlyCount", line.plies.to_string());
    }
    if let Some(end) = line.end.filter(|_| options.final_fen) {
        tags.set("FinalFEN", end.fen());
    }
    tags.number_repeats();
    if !header.variant.is_draughts() {
        tags.put_in_export_order(options);
    }
    tags.list.iter().for_each(|(name, value)| write_tag(name, value, out));
}

/// A name that every reader takes: a capital, and then Latin letters, digits and `_`.
pub(super) fn standard_name(name: &str) -> Cow<'_, str> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    if name.starts_with(|c: char| c.is_ascii_uppercase()) && name.bytes().all(is_allowed) {
        return name.into();
    }
    let (latin, is_latin) = (deunicode::deunicode(name), name.is_ascii());
    let mut name: String =
        latin.bytes().map(|byte| if is_allowed(byte) { char::from(byte) } else { '_' }).collect();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert_str(0, "Tag");
    }
    name[..1].make_ascii_uppercase();
    // `Фен` was no FEN tag, and must not become one.
    if !is_latin && KnownTag::from_name(name.as_bytes()).is_some() {
        name.push('_');
    }
    name.into()
}

/// What the Variant tag calls a variant.
pub(super) fn variant_name(variant: Variant) -> String {
    let name = match variant {
        Variant::Chess => "Standard",
        Variant::KingOfTheHill => "King of the Hill",
        Variant::RacingKings => "Racing Kings",
        other => other.name(),
    };
    name[..1].to_uppercase() + &name[1..]
}

impl<'a> TagSection<'a> {
    fn position(&self, name: &str) -> Option<usize> {
        self.list.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    fn set(&mut self, name: &'a str, value: impl Into<Cow<'a, str>>) {
        match self.position(name) {
            Some(index) => self.list[index] = (name.into(), value.into()),
            None => self.list.push((name.into(), value.into())),
        }
    }

    /// Keeps a value that has to make way, under the tag's name and `Text`.
    fn set_aside(&mut self, name: &str) {
        if let Some(index) = self.position(name) {
            self.list.push((format!("{name}Text").into(), self.list[index].1.clone()));
        }
    }

    /// A Result tag that the standard form would not express is kept under another name.
    fn chess_result(&mut self, stated: &StatedTags<'a>, score: Score) {
        match stated.result {
            Some(value) if score::is_forfeit(value) && !stated.has_termination => {
                self.set("Termination", "forfeit")
            }
            Some(value) if value != score.text() && value != "*" && !is_respelled(value, score) => {
                self.set_aside("Result")
            }
            _ => {}
        }
        self.set("Result", score.text());
    }

    fn draughts_result(
        &mut self,
        stated: &StatedTags<'a>,
        rules: &Draughts,
        score: Score,
        options: &WriteOptions,
    ) {
        let tagged = stated.result.filter(|&value| value != "*");
        let is_lost = |value| {
            score::tag_value(value).is_none()
                || (options.results.is_some() || !value.is_ascii()) && !is_respelled(value, score)
        };
        if tagged.is_some_and(is_lost) {
            self.set_aside("Result");
        }
        let written =
            tagged.filter(|value| score::tag_value(value).is_some()).or(stated.terminator);
        let value = match (options.results, written) {
            (Some(ResultStyle::OnePoint), _) => score.text(),
            (Some(ResultStyle::TwoPoints), _) => score.two_point_text(),
            // Scores such as 4-6 say more than who won.
            (None, Some(written)) if [score.text(), score.two_point_text()].contains(&written) => {
                written
            }
            (None, Some(written))
                if written.is_ascii()
                    && score::tag_value(written).is_some()
                    && !is_respelled(written, score) =>
            {
                written
            }
            _ if rules.scores_two_points() => score.two_point_text(),
            _ => score.text(),
        };
        if let Some(italian) =
            self.position("Risultato").filter(|_| self.position("Result").is_none())
        {
            self.list[italian].0 = "Result".into();
        }
        self.set("Result", value);
    }

    fn chess_start(
        &mut self,
        stated: &StatedTags<'a>,
        variant: Variant,
        start: &chess::Position,
        first_turn: Turn,
    ) {
        let (fen, tagged) = (stated.fen.as_deref(), stated.variant);
        let castling = Castling::from_tag(tagged);
        let read_as = |variant| chess::start::from_fen(fen?, variant, castling).ok();
        let by_position = read_as(Some(Variant::Chess)).filter(|start| start.variant == variant);
        let is_from_position = variant == Variant::Chess960 && by_position.is_some();
        match tagged.filter(|_| {
            is_from_position || castling == Castling::Giveaway && variant == Variant::Antichess
        }) {
            // No other name says how this game castles.
            Some(name) => self.set("Variant", name),
            None => self.correct_variant(
                stated,
                variant,
                variant != Variant::Chess
                    || read_as(None).is_some_and(|start| start.variant != variant),
            ),
        }
        let Some(fen) = fen else { return };
        let is_sound = by_position
            .or_else(|| read_as(Some(variant)))
            .is_some_and(|start| start.flaw.is_none())
            && !fen.ends_with(" 0")
            && !fen.contains("[-]");
        let mut written = String::new();
        if is_sound && chess::start::has_counters(fen) && fen.is_ascii() {
            written = fen.split_whitespace().collect::<Vec<_>>().join(" ");
        } else {
            start.write_fen(&mut written);
            written.truncate(written.rfind(' ').unwrap_or(0));
            written += &format!(" {}", first_turn.number());
        }
        self.set("SetUp", "1");
        self.set("FEN", written);
    }

    /// Names the variant if the tag names another, or is missing and `is_needed`.
    fn correct_variant(&mut self, stated: &StatedTags<'a>, variant: Variant, is_needed: bool) {
        let tagged =
            stated.variant.filter(|_| self.position("Variant").is_some()).map(Variant::from_tag);
        let is_right = match tagged {
            None => !is_needed,
            Some(Some(named)) => named == variant || variant.is_draughts() && !named.is_draughts(),
            Some(None) => variant.is_draughts(),
        };
        if !is_right {
            if tagged == Some(None) {
                self.set_aside("Variant");
            }
            self.set("Variant", variant_name(variant));
        }
    }

    /// A name may stand only once, so a second value gets `Name_2`. A mere repeat goes.
    fn number_repeats(&mut self) {
        let has_repeat = |(index, (name, _)): (usize, &(Cow<'_, str>, _))| {
            self.list[..index].iter().any(|(other, _)| other.eq_ignore_ascii_case(name))
        };
        if self.list.len() <= 64 && !self.list.iter().enumerate().any(has_repeat) {
            return;
        }
        let mut taken = HashMap::<String, (Cow<'_, str>, usize)>::new();
        self.list.retain_mut(|(name, value)| {
            while let Some((first, count)) = taken.get_mut(&name.to_ascii_lowercase()) {
                if first == value {
                    return false;
                }
                *count += 1;
                *name = format!("{name}_{count}").into();
            }
            taken.insert(name.to_ascii_lowercase(), (value.clone(), 1));
            true
        });
    }

    fn put_in_export_order(&mut self, options: &WriteOptions) {
        let kept =
            ROSTER.into_iter().filter(|&(name, _)| name == "Result" || options.keeps_tag(name));
        let mut place = 0;
        for (name, unknown) in kept {
            match self.position(name) {
                Some(index) => self.list[place..=index].rotate_right(1),
                None => self.list.insert(place, (name.into(), unknown.into())),
            }
            self.list[place].0 = name.into();
            place += 1;
        }
        self.list[place..].sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
    }
}

/// Whether a result such as `½-½` or `1 - 0` says no more than the standard form does.
fn is_respelled(value: &str, score: Score) -> bool {
    let halves = value.replace('½', "1/2").replace("0.5", "1/2").replace("0,5", "1/2");
    let figures =
        |text: &str| text.replace(|c: char| !c.is_ascii_digit() && !"/+.".contains(c), "");
    [score.text(), score.two_point_text(), "1/2"].map(figures).contains(&figures(&halves))
        && score != Score::Open
}
