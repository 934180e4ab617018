//! Goes through the runs of a text, and drafts a record of each game among them.

use std::ops::Range;

use super::draft::{Draft, Prose};
use super::follow::{Follower, MainLine, may_start};
use super::heading::Heading;
use super::players::Players;
use super::scan::{Run, Runs};
use super::starts::{self, Start};
use super::{Find, ending, notes, source_tags, tag};
use crate::document::Page;
use crate::mend::numbered;
use crate::model::{Game, Kind, Score};
use crate::replay::{Overrides, Turn};

/// Fewer plies are a quoted opening: with a result, without one, and within running text.
const LEAST_PLIES: [u64; 3] = [4, 10, 20];
/// Fewer plies outside a game are just talk.
const LEAST_STRAY_PLIES: u64 = 6;

struct Reading<'a> {
    page: &'a Page,
    game: Game<'a>,
    overrides: Overrides,
    /// The text that is still free for headings and notes.
    free: Range<usize>,
    last_players: Players,
}

pub fn finds(page: &Page, range: Range<usize>, overrides: Overrides) -> Vec<Find> {
    let runs = Runs::of(&page.text, range.clone(), &|offset| page.is_bold_at(offset));
    let game = runs.game(&page.text[..range.end]);
    let mut reading =
        Reading { page, game, overrides, free: range, last_players: Players::default() };
    let (mut all, mut stray, mut rest) = (Vec::new(), None::<(Find, u64)>, &runs.list[..]);
    while let [run, later @ ..] = rest {
        if let Some(find) = may_start(run).then(|| reading.game_at(rest)).flatten() {
            rest = &later[later.iter().take_while(|run| run.span.start < find.span.end).count()..];
            all.extend(stray.take().map(|(find, _)| find));
            all.push(find);
            continue;
        }
        rest = later;
        if run.is_set_off() {
            reading.free.start = reading.free.start.max(run.span.end);
        }
        match (&mut stray, run.plies()) {
            (Some((find, due)), Some(plies)) if plies.start.abs_diff(*due) <= 1 => {
                (find.plies, *due) = (find.plies + run.moves.len() as u64, plies.end);
            }
            (Some(_), Some(_))
                if !run.is_set_off() && run.moves.len() < LEAST_STRAY_PLIES as usize => {}
            (_, Some(plies)) => {
                let find =
                    Find { span: run.span.clone(), plies: run.moves.len() as u64, draft: None };
                all.extend(stray.replace((find, plies.end)).map(|(find, _)| find));
            }
            (_, None) => {}
        }
    }
    all.extend(stray.map(|(find, _)| find));
    all.retain(|find| find.draft.is_some() || find.plies >= LEAST_STRAY_PLIES);
    all
}

impl Reading<'_> {
    /// The game that starts with the first of `runs`, if one does.
    fn game_at(&mut self, runs: &[Run]) -> Option<Find> {
        let first = &runs[0];
        let follow = |odds| {
            let mut starts = starts::of(self.game, runs, self.overrides, odds);
            let boards: Vec<_> = starts.iter().map(|start| start.board.clone()).collect();
            let line = Follower::follow(self.game, runs, &boards)?;
            Some((starts.swap_remove(line.start), line))
        };
        let usual = follow(None).filter(|(_, line)| line.plies >= LEAST_PLIES[0])?;
        let above = self.free.start.min(first.span.start)..first.span.start;
        let heading = Heading::of(self.page, above, &self.last_players);
        let (start, line) = heading.odds.and_then(|odds| follow(Some(odds))).unwrap_or(usual);

        let last = line.links.iter().map(|link| link.run).max_by_key(|&run| runs[run].span.end)?;
        let (end, first_mover) = (runs[last].span.end, start.board.turn());
        let mover = if line.plies % 2 == 1 { first_mover } else { !first_mover };
        // Behind an illegal move, the count of plies may be off.
        let is_sure =
            line.legal == line.plies || runs[last].moves.len() > 1 || runs[last].opens_line;
        let result = ending::stated(&self.game.text[end..], is_sure.then_some(mover), first_mover);
        let is_named = heading.players.iter().all(Option::is_some);
        let is_over = line.is_over || result.is_some() && (first.is_set_off() || is_named);
        let least = LEAST_PLIES
            [if is_over { 0 } else { 1 + usize::from(!first.is_set_off() && !is_named) }];
        if line.plies < least
            || line.legal < line.plies && (line.legal < 2 || line.plies < LEAST_PLIES[1])
        {
            return None;
        }
        self.free.start = notes::afterword_end(self.page, end..self.free.end, &runs[last + 1..]);
        let tags = self.tags(&heading, &start, first.span.start);
        let mut record = format!("{tags}\n");
        let places = self.write_moves(runs, &line, &mut record);
        record.extend([Score::of(result, first_mover).text(), "\n"]);
        self.last_players = heading.players;

        let overrides = Overrides { variant: Some(start.variant), language: start.language() };
        let draft = Draft { record, overrides, places, prose: Some(Prose { tags, result }) };
        Some(Find {
            span: first.span.start..self.free.start,
            plies: line.plies,
            draft: Some(draft),
        })
    }

    fn tags(&self, heading: &Heading, start: &Start, offset: usize) -> String {
        let fen = start.is_at_odds.then(|| start.board.fen());
        let known = [
            ("Event", &heading.event),
            ("Site", &heading.site),
            ("Date", &heading.date),
            ("White", &heading.players.white),
            ("Black", &heading.players.black),
            ("SetUp", &fen.as_ref().map(|_| "1".to_owned())),
            ("FEN", &fen),
        ];
        let tags = known.into_iter().filter_map(|(name, value)| Some(tag(name, value.as_ref()?)));
        tags.collect::<String>() + &source_tags(self.page, offset)
    }

    /// Writes the moves as they stand, with what lies between them as comments.
    fn write_moves(&self, runs: &[Run], line: &MainLine, out: &mut String) -> Vec<(usize, usize)> {
        let mut starts: Vec<_> = line.links.iter().map(|link| runs[link.run].span.start).collect();
        starts.sort_unstable();
        let (mut turn, mut places, mut needs_number) = (Turn::new(1, false), Vec::new(), true);
        let mut write = |text: &str, offset, out: &mut String, needs_number: &mut bool| {
            if std::mem::take(needs_number) || !turn.is_second() {
                out.push_str(&numbered(turn, ""));
            }
            places.push((out.len(), offset));
            // Two blanks keep a spaced move from running into the next.
            out.extend([&*text.replace('\n', ""), if text.contains(' ') { "  " } else { " " }]);
            turn = turn.after(1);
        };
        for link in &line.links {
            let run = &runs[link.run];
            (0..link.lost).for_each(|_| write("-", run.span.start, out, &mut true));
            for (index, token) in self.game.line_from(run.moves[0]) {
                let exact = line.exact.iter().find(|&&(own, _)| own == index);
                let written = exact.map_or(self.game.slice(token.span), |(_, spelled)| spelled);
                match token.kind {
                    Kind::Glyph(_) => out.extend([written, " "]),
                    _ => write(written, token.span.start as usize, out, &mut needs_number),
                }
            }
            let next = starts.get(starts.partition_point(|&start| start < run.span.end));
            let note =
                notes::cleaned(&self.game.text[run.span.end..*next.unwrap_or(&self.free.start)]);
            if note.contains(char::is_alphabetic) {
                out.extend(["{", &note, "} "]);
                needs_number = true;
            }
        }
        places
    }
}
