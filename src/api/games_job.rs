//! The job that turns records into the library's games.

use super::{Error, Finding, Game, Options};
use crate::model::Locale;
use crate::run::{Job, Outlet, Part, Record};

pub struct GamesJob {
    has_trees: bool,
    locale: Locale,
}

impl Job for GamesJob {
    type Output = Vec<Game>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Vec<Game>>) {
        out.extend(record.game.is_game.then(|| Game::from_record(record, self.has_trees)));
    }
}

impl GamesJob {
    pub fn new(options: &Options) -> Self {
        Self { has_trees: options.trees, locale: options.messages }
    }

    /// Takes a part's games and errors in reading order, and leaves the warnings between games.
    pub fn take_items(&self, part: &mut Part<Vec<Game>>) -> Vec<Result<Game, Error>> {
        let mut reports = std::mem::take(&mut part.reports).into_iter().peekable();
        let mut items = Vec::new();
        for game in part.output.drain(..).map(Some).chain([None]) {
            let offset = game.as_ref().map_or(u64::MAX, |game| game.offset);
            while let Some(report) = reports.next_if(|report| report.offset < offset) {
                match report.finding.code.is_error() {
                    true => {
                        items.push(Err(Error::NoGame(Finding::from_report(&report, self.locale))))
                    }
                    // It is about a game that was not selected.
                    false if report.game.is_some() => {}
                    false => part.reports.push(report),
                }
            }
            let Some(mut game) = game else { break };
            game.source.origin = Some(part.origin.clone());
            game.number = part.first_game.map_or(0, |first| first + game.number);
            let own = std::iter::from_fn(|| reports.next_if(|report| report.offset == offset));
            game.findings = own.map(|report| Finding::from_report(&report, self.locale)).collect();
            items.push(Ok(game));
        }
        items
    }
}
