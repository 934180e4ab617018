//! Direct encounter, as in article 6 of FIDE's tie-break regulations.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::ranking::Standing;

/// A win, in a unit that holds the mean of up to 16 games exactly.
const WIN: u64 = 2 * 720_720;

/// The place of each of the players who are level, from 1. Those who stay level share one.
pub fn places(level: &[Standing<'_>], counts_forfeits: bool) -> HashMap<usize, usize> {
    let (mut places, mut groups) = (HashMap::new(), vec![(1, level.iter().collect::<Vec<_>>())]);
    while let Some((mut place, group)) = groups.pop() {
        let parts = divide(&group, counts_forfeits);
        if parts.len() == 1 {
            places.extend(group.iter().map(|own| (own.player, place)));
            continue;
        }
        for part in parts {
            let size = part.len();
            groups.push((place, part));
            place += size;
        }
    }
    places
}

/// Best first.
fn divide<'s, 'a>(group: &[&'s Standing<'a>], counts_forfeits: bool) -> Vec<Vec<&'s Standing<'a>>> {
    let players: HashSet<_> = group.iter().map(|own| own.player).collect();
    let range = |own: &Standing<'_>| {
        let mut against = HashMap::<usize, (u64, u64)>::new();
        for (meeting, opponent, score) in own.results() {
            if players.contains(&opponent) && (counts_forfeits || !meeting.play.is_forfeit) {
                let (games, halves) = against.entry(opponent).or_default();
                (*games, *halves) = (*games + 1, *halves + score);
            }
        }
        let least: u64 = against.values().map(|(games, halves)| halves * WIN / 2 / games).sum();
        (least, least + WIN * (group.len() - 1 - against.len()) as u64)
    };
    let mut scores: Vec<_> = group.iter().map(|&own| (range(own), own)).collect();
    scores.sort_by_key(|&(range, _)| Reverse(range));
    let players = |part: &[(_, &'s Standing<'a>)]| part.iter().map(|&(_, own)| own).collect();
    if scores.iter().all(|((least, most), _)| least == most) {
        return scores.chunk_by(|one, next| one.0 == next.0).map(players).collect();
    }
    // Where some have not met, a place goes only to a player whom nobody could have caught.
    let is_out_of_reach =
        |&index: &usize| scores[index + 1..].iter().all(|((_, most), _)| *most < scores[index].0.0);
    let (leaders, rest) =
        scores.split_at((0..scores.len() - 1).take_while(is_out_of_reach).count());
    leaders.chunks(1).chain([rest]).map(players).collect()
}
