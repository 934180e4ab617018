//! Many games as a folder of pages with an index.

use std::io::Result;

use askama::Template;

use super::game_view::GameView;
use super::page::{GamePage, in_script, script};
use crate::model::message::{Label, OverLimit};
use crate::model::{Locale, Words, ensure};

/// What the index can still search as one types.
const MAX_GAMES: usize = 200_000;
const PAGE_GAMES: usize = 1000;
const PAGE_BYTES: usize = 20_000_000;

#[derive(Template)]
#[template(path = "index.html")]
pub struct Site {
    locale: Locale,
    page: GamePage,
    pages: usize,
    count: usize,
    /// In JSON, a comma apart.
    entries: String,
}

impl Site {
    /// `page` is empty, and a pattern for the others.
    pub fn new(locale: Locale, page: GamePage) -> Self {
        Self { locale, page: page.in_site(), pages: 0, count: 0, entries: String::new() }
    }

    fn page_name(&self) -> String {
        format!("games-{}.html", self.pages + 1)
    }

    /// Returns the name and the text of a page that is now full.
    pub fn add(&mut self, sheet: &GameView) -> Result<Option<(String, String)>> {
        ensure(self.count < MAX_GAMES, OverLimit::Site { games: MAX_GAMES })?;
        self.page.add(sheet)?;
        let (games, bytes) = self.page.size();
        let GameView { number, players, result, facts, is_valid, .. } = sheet;
        let link = format!("{}#game={games}", self.page_name());
        let entry = serde_json::json!({
            "number": number, "players": players, "result": result, "facts": facts, "is_valid": is_valid, "link": link,
        });
        self.entries.extend([if self.count == 0 { "" } else { ",\n" }, &in_script(&entry)?]);
        self.count += 1;
        Ok((games == PAGE_GAMES || bytes > PAGE_BYTES).then(|| self.take_page()))
    }

    fn take_page(&mut self) -> (String, String) {
        let page = (self.page_name(), format!("{}\n", self.page));
        self.page.clear();
        self.pages += 1;
        page
    }

    /// The last page, and the index.
    pub fn finish(mut self) -> impl Iterator<Item = (String, String)> {
        let last = (self.page.size().0 > 0).then(|| self.take_page());
        last.into_iter().chain([("index.html".to_owned(), format!("{self}\n"))])
    }

    fn say(&self, label: Label) -> String {
        label.say(self.locale)
    }

    fn script() -> String {
        script(include_str!("../../../templates/index.js"))
    }
}
