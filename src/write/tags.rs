//! Writes the tag section: the record's own tags, and those that make it read back the same.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{Options, ResultStyle};
use crate::check::{Judge, ROSTER};
use crate::chess::{self, Lettering};
use crate::draughts::Draughts;
use crate::model::{Game, KnownTag, Language, Letter, Letters, Score, Variant};
use crate::read::score;
use crate::replay::{Board, Move, Replay};

struct Tags<'a> {
    list: Vec<(&'a str, Cow<'a, str>)>,
}

pub fn write(game: Game<'_>, judge: &Judge, options: &Options, out: &mut String) {
    let replay = &judge.replay;
    let kept = game
        .tags
        .iter()
        .map(|&tag| (game.slice(tag.name), game.value_of(tag)))
        .filter(|(name, _)| options.keeps_tag(name));
    let mut tags = Tags { list: kept.collect() };
    let score = Score::of(judge.verdict.result, replay.first_mover);
    match &replay.start {
        Some(Board::Draughts(rules, position)) => {
            let (notation, style) = options.draughts(rules);
            tags.draughts_result(game, rules, score, options);
            tags.set("GameType", notation.game_type(style));
            tags.correct_variant(game, rules.variant(), false);
            if game.known(KnownTag::Fen).is_some() {
                let mut fen = String::new();
                notation.write_fen(position, style, &mut fen);
                tags.set("FEN", fen);
            }
        }
        Some(Board::Chess(_, position)) => {
            tags.chess_result(game, score);
            tags.chess_start(game, replay, position);
            tags.list.retain(|(name, value)| {
                !name.eq_ignore_ascii_case("Notation") || value.trim().parse::<Language>().is_err()
            });
            if let Some(language) = ambiguous_language(replay, options) {
                tags.set("Notation", language.name());
            }
        }
        None => {}
    }
    if options.ply_count {
        tags.set("PlyCount", replay.steps.len().to_string());
    }
    if let Some(end) = replay.end.as_ref().filter(|_| options.final_fen) {
        tags.set("FinalFEN", end.fen());
    }
    if !replay.is_draughts() {
        tags.put_roster_first(options);
    }
    tags.write(out);
}

/// The output language, if the letters that the game uses would mean other pieces in another.
fn ambiguous_language(replay: &Replay, options: &Options) -> Option<Language> {
    // English wins every tie, so it needs no tag.
    let Lettering::Language(language) = options.chess.lettering else { return None };
    let sides = if options.strips(super::Strip::Variations) { &[][..] } else { &replay.side_steps };
    let moves = replay.steps.iter().chain(sides).take_while(|_| language != Language::English);
    let roles = moves.flat_map(|step| {
        if let Move::Chess(played) = step.played { played.lettered_roles() } else { [None; 2] }
    });
    let used = roles.flatten().fold(0u8, |used, role| used | 1 << role as u8);
    let used = shakmaty::Role::ALL.into_iter().filter(|&role| used >> role as u8 & 1 == 1);
    let letters = used
        .filter_map(|role| Letter::from_spelling(language.spelling(role)))
        .fold(Letters::default(), Letters::with);
    letters.are_ambiguous_in(language).then_some(language)
}

impl<'a> Tags<'a> {
    fn position(&self, name: &str) -> Option<usize> {
        self.list.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    fn set(&mut self, name: &'a str, value: impl Into<Cow<'a, str>>) {
        match self.position(name) {
            Some(index) => self.list[index] = (name, value.into()),
            None => self.list.push((name, value.into())),
        }
    }

    /// A Result tag that the standard form would not express is kept under another name.
    fn chess_result(&mut self, game: Game<'a>, score: Score) {
        match game.known(KnownTag::Result) {
            Some((_, value))
                if score::is_forfeit(value) && game.known(KnownTag::Termination).is_none() =>
            {
                self.set("Termination", "forfeit")
            }
            Some((tag, value)) if score::tag_value(value).is_none() => {
                self.set("ResultText", game.value_of(tag))
            }
            _ => {}
        }
        self.set("Result", score.text());
    }

    fn draughts_result(
        &mut self,
        game: Game<'a>,
        rules: &Draughts,
        score: Score,
        options: &Options,
    ) {
        let tagged =
            game.known(KnownTag::Result).map(|(_, value)| value).filter(|&value| value != "*");
        if let Some((tag, _)) =
            game.known(KnownTag::Result).filter(|(_, value)| score::tag_value(value).is_none())
        {
            self.set("ResultText", game.value_of(tag));
        }
        let written = tagged
            .filter(|value| score::tag_value(value).is_some())
            .or(game.terminator.map(|token| game.slice(token.span)));
        let value = match (options.results, written) {
            (Some(ResultStyle::OnePoint), _) => score.text(),
            (Some(ResultStyle::TwoPoints), _) => score.two_point_text(),
            // Scores such as 4-6 say more than who won.
            (None, Some(written))
                if written.is_ascii()
                    && score::terminator(written).is_none_or(|_| {
                        written == score.text() || written == score.two_point_text()
                    }) =>
            {
                written
            }
            _ if rules.scores_two_points() => score.two_point_text(),
            _ => score.text(),
        };
        if let Some(italian) =
            self.position("Risultato").filter(|_| self.position("Result").is_none())
        {
            self.list[italian].0 = "Result";
        }
        self.set("Result", value);
    }

    fn chess_start(&mut self, game: Game<'a>, replay: &Replay, start: &chess::Position) {
        let variant = replay.variant.unwrap_or(Variant::Chess);
        let fen = game.known(KnownTag::Fen).map(|(_, fen)| fen);
        let untagged = fen.and_then(|fen| chess::start::from_fen(fen, None).ok());
        self.correct_variant(
            game,
            variant,
            variant != Variant::Chess || untagged.is_some_and(|start| start.variant != variant),
        );
        let Some(fen) = fen else { return };
        let is_sound =
            chess::start::from_fen(fen, Some(variant)).is_ok_and(|start| start.flaw.is_none());
        let mut written = String::new();
        if is_sound && chess::start::has_counters(fen) && fen.is_ascii() {
            written = fen.split_whitespace().collect::<Vec<_>>().join(" ");
        } else {
            start.write_fen(&mut written);
            written.truncate(written.rfind(' ').unwrap_or(0));
            written += &format!(" {}", replay.first_turn.number());
        }
        if self.position("SetUp").is_none() {
            self.list
                .insert(self.position("FEN").unwrap_or(self.list.len()), ("SetUp", "1".into()));
        }
        self.set("SetUp", "1");
        self.set("FEN", written);
    }

    /// Names the variant if the tag names another, or is missing and `is_needed`.
    fn correct_variant(&mut self, game: Game<'a>, variant: Variant, is_needed: bool) {
        let tagged = game
            .known(KnownTag::Variant)
            .filter(|_| self.position("Variant").is_some())
            .map(|(_, value)| Variant::from_tag(value));
        let is_right = match tagged {
            None => !is_needed,
            Some(Some(named)) => named == variant || variant.is_draughts() && !named.is_draughts(),
            Some(None) => variant.is_draughts(),
        };
        if !is_right {
            let name = match variant {
                Variant::Chess => "Standard",
                Variant::KingOfTheHill => "King of the Hill",
                Variant::RacingKings => "Racing Kings",
                other => other.name(),
            };
            self.set("Variant", name[..1].to_uppercase() + &name[1..]);
        }
    }

    fn put_roster_first(&mut self, options: &Options) {
        let kept =
            ROSTER.into_iter().filter(|&(name, _)| name == "Result" || options.keeps_tag(name));
        for (place, (name, unknown)) in kept.enumerate() {
            match self.position(name) {
                Some(index) => self.list[place..=index].rotate_right(1),
                None => self.list.insert(place, (name, unknown.into())),
            }
            self.list[place].0 = name;
        }
    }

    fn write(mut self, out: &mut String) {
        // Two repeated names in a row would start a new game, so a repeat follows its first.
        let has_repeat = |(index, (name, _)): (usize, &(&str, _))| {
            self.list[..index].iter().any(|(other, _)| other == name)
        };
        if self.list.len() > 64 || self.list.iter().enumerate().any(has_repeat) {
            let firsts: HashMap<_, _> = self
                .list
                .iter()
                .enumerate()
                .rev()
                .map(|(index, &(name, _))| (name, index))
                .collect();
            self.list.sort_by_key(|(name, _)| firsts[name]);
        }
        for (name, value) in &self.list {
            out.extend(["[", name, " \""]);
            if value.bytes().any(|byte| matches!(byte, b'\\' | b'"')) {
                out.push_str(&value.replace('\\', "\\\\").replace('"', "\\\""));
            } else {
                out.push_str(value);
            }
            out.push_str("\"]\n");
        }
    }
}
