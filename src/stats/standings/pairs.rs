//! Finds the games of a match that were played from one start with both colours.

use std::collections::HashMap;

use super::event::Encounter;

/// How many games with one colour may have ended before the first with the other. It keeps time linear.
const MAX_PASSES: usize = 64;

/// Places in `games`.
pub fn pairs(games: &[&Encounter]) -> Vec<[usize; 2]> {
    let sharing = within(games, |round| round);
    // Where few games share a Round, each has its own.
    if 4 * sharing.len() > games.len() {
        return sharing;
    }
    std::cmp::max_by_key(within(games, |round| round.div_ceil(2)), sharing, Vec::len)
}

/// Pairs the games whose rounds have the same `unit`.
fn within(games: &[&Encounter], unit: fn(usize) -> usize) -> Vec<[usize; 2]> {
    let mut units = HashMap::<_, Vec<usize>>::new();
    for (place, game) in games.iter().enumerate() {
        let round = game.play.round_number().map(unit).ok_or(&game.play.round);
        units.entry(round).or_default().push(place);
    }
    let later_runs = units.get(&Ok(1)).and_then(|first| first.get(2..)).unwrap_or_default();
    let run_of = |place: usize| later_runs.partition_point(|&start| start < place);
    let mut pairs = Vec::new();
    for places in units.values() {
        // Two runs that were stopped in the same round each leave a game without its partner.
        if matches!(places[..], [one, other] if run_of(one) != run_of(other)) {
            continue;
        }
        let mut places = places.clone();
        places.sort_by_key(|&place| games[place].play.start);
        for alike in places.chunk_by(|&one, &next| games[one].play.start == games[next].play.start)
        {
            nearest_first(games, alike.to_vec(), &mut pairs);
        }
    }
    pairs
}

/// Games are written as they end, so a game's partner is nearer than any game of another run.
fn nearest_first(games: &[&Encounter], mut waiting: Vec<usize>, pairs: &mut Vec<[usize; 2]>) {
    for _ in 0..MAX_PASSES {
        let is_swapped = |&at: &usize| games[waiting[at - 1]].players != games[waiting[at]].players;
        let mut seconds: Vec<_> = (1..waiting.len()).filter(is_swapped).collect();
        if seconds.is_empty() {
            return;
        }
        seconds.sort_by_key(|&at| waiting[at] - waiting[at - 1]);
        let mut left: Vec<_> = waiting.into_iter().map(Some).collect();
        for at in seconds {
            if let [Some(one), Some(other)] = left[at - 1..=at] {
                pairs.push([one, other]);
                left[at - 1..=at].fill(None);
            }
        }
        waiting = left.into_iter().flatten().collect();
    }
}
