//! `colour-order`, which only the order of games can show.

use std::collections::HashMap;

use super::Report;

/// For each pair of players in each event, the order in which they last met.
#[derive(Default)]
pub struct Pairings(HashMap<u128, bool>);

impl Pairings {
    /// False for a `colour-order` report whose players had other colours last time.
    pub fn confirms(&mut self, report: &Report) -> bool {
        report.pairing.is_none_or(|now| {
            self.0.insert(now.event_and_players, now.is_in_name_order) == Some(now.is_in_name_order)
        })
    }
}
