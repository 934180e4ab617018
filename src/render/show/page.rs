//! One page with many games. It loads nothing.

use std::io::Result;

use askama::Template;

use super::board_view::BoardLayout;
use super::diagram::Diagram;
use super::game_view::GameView;
use crate::field::person;
use crate::model::message::{Label, OverLimit};
use crate::model::{Locale, Words, ensure};

/// What a browser still opens in a few seconds.
const MAX_GAMES: usize = 10_000;
const MAX_MEGABYTES: usize = 100;

/// A page's script behind the one that it imports, since a page loads nothing.
pub(super) fn script(own: &str) -> String {
    let own = own.split_once('\n').map_or(own, |(_import, rest)| rest);
    [include_str!("../../../templates/list.js"), own].concat()
}

/// JSON in which no `</script>` or `<!--` can form.
pub(super) fn in_script(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}

/// What the search needs to compare names, in JSON.
pub(super) fn name_rules() -> String {
    in_script(&person::replacements()).unwrap_or_default()
}

#[derive(Template)]
#[template(path = "games.html")]
pub struct GamePage {
    locale: Locale,
    is_in_site: bool,
    is_flipped: bool,
    /// The ply that a game opens at.
    ply: usize,
    title: String,
    faces: Vec<BoardLayout>,
    count: usize,
    /// Pairs in JSON of a game and the index of its face, a comma apart.
    games: String,
}

impl GamePage {
    pub fn new(locale: Locale, is_flipped: bool, ply: usize) -> Self {
        let (title, faces, games) = (String::new(), Vec::new(), String::new());
        Self { locale, is_in_site: false, is_flipped, ply, title, faces, count: 0, games }
    }

    /// With a link to the index.
    pub(super) fn in_site(self) -> Self {
        Self { is_in_site: true, ..self }
    }

    /// Its games, and their bytes.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.count, self.games.len())
    }

    pub(super) fn clear(&mut self) {
        (self.faces, self.count, self.games) = Default::default();
    }

    fn script() -> String {
        script(include_str!("../../../templates/games.js"))
    }

    pub fn add(&mut self, sheet: &GameView) -> Result<()> {
        let face = sheet.face.as_ref().map(|face| {
            self.faces.iter().position(|known| known == face).unwrap_or_else(|| {
                self.faces.push(face.clone());
                self.faces.len() - 1
            })
        });
        let json = in_script(&(sheet, face))?;
        self.games.extend([if self.count == 0 { "" } else { ",\n" }, &json]);
        self.title = if self.count == 0 { sheet.players.clone() } else { self.say(Label::Games) };
        self.count += 1;
        let fits = self.count <= MAX_GAMES && self.games.len() <= MAX_MEGABYTES * 1_000_000;
        ensure(fits, OverLimit::Page { games: MAX_GAMES, megabytes: MAX_MEGABYTES })
    }

    fn say(&self, label: Label) -> String {
        label.say(self.locale)
    }

    /// Each face as White sees it, and then as Black does.
    fn boards(&self) -> impl Iterator<Item = Diagram<'_>> {
        self.faces
            .iter()
            .flat_map(|face| [false, true].map(|is_flipped| Diagram::empty(face, is_flipped)))
    }
}
