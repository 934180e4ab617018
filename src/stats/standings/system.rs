//! How an event was paired, as far as its games tell.

use std::collections::HashMap;

use super::event::Tournament;
use super::ratings::MAX_RATED_PLAYERS;
use crate::model::named_enum;

named_enum! {
    /// Who meets whom in an event.
    ///
    /// ```
    /// assert_eq!("swiss".parse(), Ok(scoresheet::TournamentSystem::Swiss));
    /// ```
    pub enum TournamentSystem {
        /// Two players. No other event can be one.
        Match = "match",
        RoundRobin = "round-robin",
        Swiss = "swiss",
        /// One player, or a few, meet all the others again and again. It is ranked by Elo.
        Gauntlet = "gauntlet",
    }
}

impl TournamentSystem {
    /// A round robin may lack a fifth of its pairings, since archives lose games.
    pub(super) fn of_event(event: &Tournament, chosen: Option<Self>) -> Self {
        let mut games = HashMap::<_, u32>::new();
        for meeting in &event.meetings {
            if let Some((white, black)) = meeting.players.white.zip(meeting.players.black) {
                *games.entry((white.min(black), white.max(black))).or_default() += 1;
            }
        }
        let players = event.names.len();
        match chosen {
            _ if players == 2 && games.len() == 1 => Self::Match,
            Some(chosen) if chosen != Self::Match => chosen,
            _ if 10 * games.len() >= 4 * players * players.saturating_sub(1) => Self::RoundRobin,
            _ if !event.is_of_teams && is_gauntlet(players, &games) => Self::Gauntlet,
            _ => Self::Swiss,
        }
    }
}

fn is_gauntlet(players: usize, games: &HashMap<(usize, usize), u32>) -> bool {
    let mut opponents = vec![0; players];
    games.keys().flat_map(|&(one, other)| [one, other]).for_each(|player| opponents[player] += 1);
    let meets_all = |player: usize| opponents[player] + 1 == players;
    // A run that was stopped may have reached its last opponent only once.
    let single = games.values().filter(|&&games| games == 1).count();
    players <= MAX_RATED_PLAYERS
        && 2 * single < games.len()
        && games.keys().all(|&(one, other)| meets_all(one) || meets_all(other))
}
