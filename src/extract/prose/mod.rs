//! Goes through the runs of a text, and drafts a record of each game among them.

mod positions;

use std::ops::Range;

use super::draft::{Draft, ProseNote};
use super::follow::{BeamSearch, FollowedLine, may_start};
use super::heading::Heading;
use super::move_run::MoveRun;
use super::piece_list::{self, PieceList};
use super::players::Players;
use super::scan::MoveRuns;
use super::starts::{self, StartCandidate};
use super::words::squeezed;
use super::{FoundGame, ending, notes, print, source_tags, tag};
use crate::document::DocumentText;
use crate::mend::numbered;
use crate::model::message::Problem;
use crate::model::{Finding, Game, Kind, Score, Span};
use crate::read::word;
use crate::replay::{Board, Overrides, Turn};

/// Fewer plies are a quoted opening: with a result, without one, and within running text.
const LEAST_PLIES: [u64; 3] = [4, 10, 20];
/// Fewer plies outside a game are just talk.
const LEAST_STRAY_PLIES: u64 = 6;

/// Games are sought in so many bytes at a time, so that memory does not grow with the document.
const WINDOW: usize = 1 << 20;
/// How far a game that starts in a window may reach beyond it.
const OVERHANG: usize = 256 << 10;

struct ProseReading<'a> {
    page: &'a DocumentText,
    game: Game<'a>,
    overrides: Overrides,
    /// The text that is still free for headings and notes.
    free: Range<usize>,
    last_players: Players,
}

pub fn finds(
    page: &DocumentText,
    range: Range<usize>,
    overrides: Overrides,
) -> impl Iterator<Item = FoundGame> {
    let (text, mut at, mut free, mut last_players) =
        (&page.text, range.start, range.start, Players::default());
    let window = move || {
        let end = text.floor_char_boundary(range.end.min(at + WINDOW + OVERHANG));
        let runs = (at < range.end)
            .then(|| MoveRuns::scan(text, at..end, &|offset| page.is_bold_at(offset)))?;
        let soft_end = text.floor_char_boundary(at + WINDOW);
        let last_break = || {
            ["\n\n", "\n", " "]
                .iter()
                .find_map(|gap| text[at..soft_end].rfind(gap).filter(|&own| own > WINDOW / 2))
        };
        let limit =
            if end == range.end { end } else { last_break().map_or(soft_end, |own| at + own) };
        let mut reading = ProseReading {
            page,
            game: runs.game(&text[..end]),
            overrides,
            free: free..end,
            last_players: std::mem::take(&mut last_players),
        };
        let all = reading.finds(&runs.list, limit);
        (at, free, last_players) =
            (limit.max(reading.free.start), reading.free.start, reading.last_players);
        Some(all)
    };
    std::iter::from_fn(window).flatten()
}

impl ProseReading<'_> {
    /// What starts in front of `limit`.
    fn finds(&mut self, mut rest: &[MoveRun], limit: usize) -> Vec<FoundGame> {
        let (mut all, mut stray) = (Vec::new(), None::<(FoundGame, u64)>);
        let from = self
            .game
            .text
            .floor_char_boundary(limit.saturating_sub(WINDOW + OVERHANG))
            .max(self.free.start);
        let lists = piece_list::lists(self.game.text, from..self.free.end.max(from));
        let mut lists = lists.iter().peekable();
        loop {
            let next_run = rest.first().map_or(limit, |run| run.span.start.min(limit));
            // A list in the middle of a game is a diagram of it.
            while lists.next_if(|list| list.span.start < self.free.start).is_some() {}
            if let Some(list) = lists.next_if(|list| list.span.start < next_run) {
                let end = lists
                    .peek()
                    .map_or(self.free.end, |next| self.caption_start(list.span.end, next));
                let behind = |offset| rest.iter().take_while(|run| run.span.start < offset).count();
                let find = self.position_at(list, &rest[behind(list.span.end)..behind(end)], end);
                rest = &rest[behind(find.span.end)..];
                all.extend(stray.take().map(|(find, _)| find));
                all.push(find);
                continue;
            }
            let Some((run, later)) = rest.split_first().filter(|_| next_run < limit) else { break };
            if let Some(find) = may_start(run).then(|| self.game_at(rest)).flatten() {
                rest =
                    &later[later.iter().take_while(|run| run.span.start < find.span.end).count()..];
                all.extend(stray.take().map(|(find, _)| find));
                all.push(find);
                continue;
            }
            rest = later;
            // A heading above these moves is theirs, even if they make no game.
            let has_end =
                || run.moves.len() > 1 && ending::is_stated(&self.game.text[run.span.end..]);
            if run.is_set_off()
                || run.turn.is_some() && (run.opens_line && run.moves.len() > 5 || has_end())
            {
                self.free.start = self.free.start.max(run.span.end);
            }
            match (&mut stray, run.plies()) {
                (Some((find, due)), Some(plies)) if plies.start.abs_diff(*due) <= 1 => {
                    (find.plies, *due) = (find.plies + run.moves.len() as u64, plies.end);
                }
                (Some(_), Some(_))
                    if !run.is_set_off() && run.moves.len() < LEAST_STRAY_PLIES as usize => {}
                (_, Some(plies)) => {
                    let find = FoundGame {
                        span: run.span.clone(),
                        plies: run.moves.len() as u64,
                        draft: None,
                    };
                    all.extend(stray.replace((find, plies.end)).map(|(find, _)| find));
                }
                (_, None) if may_start(run) => {
                    all.extend(stray.take().map(|(find, _)| find));
                    all.push(FoundGame {
                        span: run.span.clone(),
                        plies: run.bare_plies as u64,
                        draft: None,
                    });
                }
                (_, None) => {}
            }
        }
        all.extend(stray.map(|(find, _)| find));
        all.retain(|find| find.draft.is_some() || !(1..LEAST_STRAY_PLIES).contains(&find.plies));
        all
    }

    fn follow(
        &self,
        runs: &[MoveRun],
        mut starts: Vec<StartCandidate>,
    ) -> Option<(StartCandidate, FollowedLine)> {
        let boards: Vec<_> = starts.iter().map(|start| start.board.clone()).collect();
        let line = BeamSearch::follow(self.game, runs, &boards)?;
        Some((starts.swap_remove(line.start), line))
    }

    /// The game that starts with the first of `runs`, if one does.
    fn game_at(&mut self, runs: &[MoveRun]) -> Option<FoundGame> {
        let first = &runs[0];
        let follow = |odds: &[_]| {
            self.follow(runs, starts::candidates(self.game, runs, self.overrides, odds))
        };
        let usual = follow(&[]).filter(|(_, line)| line.plies >= LEAST_PLIES[0])?;
        let above = self.free.start.min(first.span.start)..first.span.start;
        let heading = Heading::read(self.page, above, &self.last_players);
        let (start, line) =
            (!heading.odds.is_empty()).then(|| follow(&heading.odds)).flatten().unwrap_or(usual);
        self.draft(runs, heading, start, line, None)
    }

    /// None if the line is too short to be a game.
    fn draft(
        &mut self,
        runs: &[MoveRun],
        heading: Heading,
        start: StartCandidate,
        mut line: FollowedLine,
        list: Option<&PieceList>,
    ) -> Option<FoundGame> {
        let (first, is_set_up) = (&runs[0], list.is_some());

        let last = line.links.iter().map(|link| link.run).max_by_key(|&run| runs[run].span.end)?;
        let (end, first_mover) = (runs[last].span.end, Board::initial(start.variant).turn());
        let mover = if line.plies % 2 == 1 { first_mover } else { !first_mover };
        // Behind an illegal move, the count of plies may be off.
        let is_sure =
            line.legal == line.plies || runs[last].moves.len() > 1 || runs[last].opens_line;
        let behind = &self.game.text[end..];
        let stated =
            ending::stated(behind, &heading.players, is_sure.then_some(mover), first_mover);
        let afterword_end = notes::afterword_end(self.page, end..self.free.end, &runs[last + 1..]);
        let headed = heading.score.and_then(|score| score.outcome(first_mover));
        let result = ending::scored(behind, first_mover)
            .or(headed)
            .or(stated)
            .or_else(|| {
                notes::lone_score(self.page, end..self.free.end, &runs[last + 1..])?
                    .outcome(first_mover)
            })
            .or_else(|| ending::closing(&self.game.text[end..afterword_end]));

        let is_named = heading.players.iter().all(Option::is_some);
        let is_over = line.is_over
            || result.is_some() && (first.opens_line || first.is_set_off() || is_named);
        let least = LEAST_PLIES
            [if is_over { 0 } else { 1 + usize::from(!first.is_set_off() && !is_named) }];
        let is_short = line.plies < least
            || line.legal < line.plies && (line.legal < 2 || line.plies < LEAST_PLIES[1]);
        if is_short && !is_set_up {
            return None;
        }
        let task = list.map(|list| self.task(list, first.span.start)).unwrap_or_default();
        self.free.start = afterword_end;
        let has_ended = stated.is_some() && ending::is_stated(behind);
        let sequel = line
            .sequel(&runs[last + 1..], end..afterword_end, result.is_some(), has_ended)
            .filter(|_| !line.is_over);
        let sequel = sequel.and_then(|run| self.may_go_on(run));
        let offset = list.map_or(first.span.start, |list| list.span.start);
        let tags = self.tags(&heading, &start, offset);
        // A draughts position has no move number.
        line.first = Turn::starting_from(&start.board);
        let mut record = format!("{tags}\n{}", as_comment(&task));
        let places = self.write_moves(runs, &line, &mut record);
        record.extend([Score::from_outcome(result, first_mover).text(), "\n"]);
        self.last_players = heading.players;

        let overrides = Overrides { variant: Some(start.variant), language: start.language() };
        let draft = Draft {
            record,
            overrides,
            places,
            prose: Some(ProseNote { result, is_set_up, sequel }),
        };
        Some(FoundGame { span: offset..self.free.start, plies: line.plies, draft: Some(draft) })
    }

    fn may_go_on(&self, run: &MoveRun) -> Option<Finding> {
        let written = squeezed(self.game.slice(self.game.tokens[run.moves[0]].span));
        let problem = Problem::MayGoOn { written: numbered(run.turn?, &written) };
        Some(Finding::new(Span::new(run.span.start, run.span.start), problem))
    }

    fn tags(&self, heading: &Heading, start: &StartCandidate, offset: usize) -> String {
        let fen = start.is_set_up.then(|| start.board.fen());
        let known = [
            ("Event", &heading.occasion.event),
            ("Site", &heading.occasion.site),
            ("Date", &heading.occasion.date),
            ("White", &heading.players.white),
            ("Black", &heading.players.black),
            ("WhiteElo", &heading.ratings.white),
            ("BlackElo", &heading.ratings.black),
            ("SetUp", &fen.as_ref().map(|_| "1".to_owned())),
            ("FEN", &fen),
        ];
        let tags = known.into_iter().filter_map(|(name, value)| Some(tag(name, value.as_ref()?)));
        tags.collect::<String>() + &source_tags(self.page, offset)
    }

    /// Writes the moves as they stand, with what lies between them as comments.
    fn write_moves(
        &self,
        runs: &[MoveRun],
        line: &FollowedLine,
        out: &mut String,
    ) -> Vec<(usize, usize)> {
        let mut starts: Vec<_> = line.links.iter().map(|link| runs[link.run].span.start).collect();
        starts.sort_unstable();
        let (mut turn, mut places, mut needs_number) = (line.first, Vec::new(), true);
        let is_unreadable = |text: &str| text.contains('(') && word::spaced_move(text).is_none();
        let mut write = |text: &str, offset, out: &mut String, needs_number: &mut bool| {
            if std::mem::take(needs_number) || !turn.is_second() {
                out.push_str(&numbered(turn, ""));
            }
            places.push((out.len(), offset));
            // Two blanks keep a spaced move from running into the next.
            let text: String = text.split('\n').map(str::trim).collect();
            // A misprint's brackets would open a variation.
            let text = if is_unreadable(&text) { text.replace(['(', ')'], "") } else { text };
            out.extend([text.as_str(), if text.contains(' ') { "  " } else { " " }]);
            turn = turn.after(1);
        };
        for link in &line.links {
            let run = &runs[link.run];
            (0..link.lost).for_each(|_| write("-", run.span.start, out, &mut true));
            for (index, token) in self.game.line_from(run.moves[0]) {
                let exact = line.exact.iter().find(|&&(own, _)| own == index);
                let printed = self.game.slice(token.span);
                let is_restored = token.kind.is_readable_move()
                    && word::spaced_move(printed).is_none_or(|(_, length)| length < printed.len());
                let restored = is_restored.then(|| print::restored_move(printed, true)).flatten();
                let printed = restored.as_ref().map_or(printed, |(_, text, _)| text);
                let written = exact.map_or(printed, |(_, spelled)| spelled);
                match token.kind {
                    // In a record, `--+` would be a null move.
                    Kind::Glyph(Some(number))
                        if written.starts_with("--")
                            || written.starts_with(|sign| print::glyph(sign).is_some()) =>
                    {
                        out.push_str(&format!("${number} "))
                    }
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

fn as_comment(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{{{text}}} ") }
}
