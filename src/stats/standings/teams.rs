//! Joins the games of a team event into matches.

use std::cmp::Ordering;
use std::collections::HashMap;

use shakmaty::{ByColor, Color};

use super::event::{Boards, Encounter, GameResult, Tournament};
use crate::model::Outcome;

impl Tournament {
    /// The names must be those of teams. Their games of one round, or else of one day, are a match.
    pub fn into_matches(mut self) -> Self {
        let (mut matches, mut places) = (Vec::<Encounter>::new(), HashMap::new());
        let teams = |game: &Encounter| {
            (game.players.white.min(game.players.black), game.players.white.max(game.players.black))
        };
        let day = |game: &Encounter| game.date.map(|date| date.earliest());
        // A board that lacks its round has that of the other boards of its day, if they agree.
        let mut rounds = HashMap::new();
        for game in
            self.meetings.iter().filter(|game| game.date.is_some_and(|date| date.day.is_some()))
        {
            if let round @ Some(_) = game.play.round_number() {
                let known = rounds.entry((teams(game), day(game))).or_insert(round);
                *known = known.filter(|_| *known == round);
            }
        }
        for mut game in std::mem::take(&mut self.meetings) {
            if let (None, Some(Some(round))) =
                (game.play.round_number(), rounds.get(&(teams(&game), day(&game))))
            {
                game.play.round = round.to_string().into();
            }
            let key = (
                teams(&game),
                game.play.round_number().ok_or_else(|| (game.play.round.clone(), day(&game))),
            );
            let place = *places.entry(key).or_insert_with(|| {
                matches.push(match_of(&game));
                matches.len() - 1
            });
            add(&mut matches[place], &game);
        }
        for meeting in &mut matches {
            meeting.play.outcome = meeting.boards.as_deref().and_then(outcome);
        }
        (self.meetings, self.is_of_teams) = (matches, true);
        self
    }

    /// Whether some games have neither a round nor a day to tell two matches apart.
    pub fn has_vague_matches(&self) -> bool {
        let is_vague = |meeting: &Encounter| {
            meeting.play.round_number().is_none()
                && meeting.date.is_none_or(|date| date.day.is_none())
        };
        self.is_of_teams && self.meetings.iter().any(is_vague)
    }

    /// The matches and byes that have fewer games than the longest.
    pub fn short_matches(&self) -> usize {
        let games = self.meetings.iter().filter_map(|meeting| Some(meeting.boards.as_ref()?.games));
        let most = games.clone().max();
        games.filter(|&games| Some(games) < most).count()
    }
}

fn match_of(game: &Encounter) -> Encounter {
    let round = game.play.round_number().map(|round| round.to_string().into());
    let play = GameResult {
        round: round.unwrap_or_else(|| game.play.round.clone()),
        outcome: None,
        is_forfeit: true,
        has_moves: true,
        start: 0,
        abnormal_end: None,
    };
    Encounter { play, ratings: ByColor::default(), boards: None, ..*game }
}

fn add(meeting: &mut Encounter, game: &Encounter) {
    let is_turned = meeting.players != game.players;
    let boards = meeting.boards.get_or_insert_default();
    boards.games += 1;
    boards.unfinished += u64::from(game.play.outcome.is_none());
    for side in Color::ALL {
        boards.points[side ^ is_turned] += game.play.score(side).unwrap_or(0);
    }
    meeting.play.is_forfeit &= game.play.is_forfeit;
}

/// None while the unfinished games can change it.
fn outcome(&Boards { points, unfinished, .. }: &Boards) -> Option<Outcome> {
    if unfinished > 0 && points.white.abs_diff(points.black) <= 2 * unfinished {
        return None;
    }
    Some(match points.white.cmp(&points.black) {
        Ordering::Greater => Outcome::White,
        Ordering::Less => Outcome::Black,
        Ordering::Equal if points.white == 0 => Outcome::DoubleForfeit,
        Ordering::Equal => Outcome::Draw,
    })
}
