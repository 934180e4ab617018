//! How a game is to be written.

use crate::model::named_enum;
use crate::rules::chess;
use crate::rules::draughts::{self, Draughts};

named_enum! {
    /// How draughts squares are named.
    ///
    /// ```
    /// assert_eq!("numeric".parse(), Ok(scoresheet::Squares::Numeric));
    /// ```
    pub enum Squares {
        Numeric = "numeric",
        Algebraic = "algebraic",
    }
}

named_enum! {
    /// How a draughts win is scored.
    ///
    /// ```
    /// assert_eq!("2-0".parse(), Ok(scoresheet::ResultStyle::TwoPoints));
    /// ```
    pub enum ResultStyle {
        OnePoint = "1-0",
        TwoPoints = "2-0",
    }
}

named_enum! {
    /// How glyphs are written: `$5 $16`, or `!? ±`.
    ///
    /// ```
    /// assert_eq!("symbols".parse(), Ok(scoresheet::Glyphs::Symbols));
    /// ```
    #[derive(Default)]
    pub enum Glyphs {
        #[default]
        Numbers = "numbers",
        Symbols = "symbols",
    }
}

named_enum! {
    /// Something that can be left out.
    ///
    /// ```
    /// assert_eq!("clocks".parse(), Ok(scoresheet::Strip::Clocks));
    /// ```
    pub enum Strip {
        Comments = "comments",
        Variations = "variations",
        Nags = "nags",
        Clocks = "clocks",
        Evaluations = "evals",
        /// Coloured squares too.
        Arrows = "arrows",
        Checks = "checks",
    }
}

#[derive(Debug, Clone)]
pub struct WriteOptions {
    pub chess: chess::Style,
    /// None for each variant's own.
    pub squares: Option<Squares>,
    pub full_paths: bool,
    /// None keeps the record's own.
    pub results: Option<ResultStyle>,
    pub glyphs: Glyphs,
    pub strip: Vec<Strip>,
    /// None keeps all.
    pub keep_tags: Option<Vec<String>>,
    pub drop_tags: Vec<String>,
    pub tag_changes: super::TagChanges,
    /// The longest line of movetext, in characters.
    pub width: usize,
    pub ply_count: bool,
    pub final_fen: bool,
    pub fen_comments: bool,
    /// They take the place of figurines.
    pub own_letters: Option<super::letters::OwnLetters>,
    pub translates_comments: bool,
    /// Only the moves of the main line, on one line.
    pub is_bare: bool,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            chess: chess::Style::SAN,
            squares: None,
            full_paths: false,
            results: None,
            glyphs: Glyphs::Numbers,
            strip: Vec::new(),
            keep_tags: None,
            drop_tags: Vec::new(),
            tag_changes: Default::default(),
            width: 79,
            ply_count: false,
            final_fen: false,
            fen_comments: false,
            own_letters: None,
            translates_comments: false,
            is_bare: false,
        }
    }
}

impl WriteOptions {
    #[inline]
    pub fn strips(&self, what: Strip) -> bool {
        !self.strip.is_empty() && self.strip.contains(&what)
    }

    pub fn keeps_tag(&self, name: &str) -> bool {
        let is_in =
            |names: &Vec<String>| names.iter().any(|listed| listed.eq_ignore_ascii_case(name));
        self.keep_tags.as_ref().is_none_or(is_in) && !is_in(&self.drop_tags)
    }

    /// How a game that was read as `rules` is written.
    pub fn draughts(&self, rules: &Draughts) -> (Draughts, draughts::Style) {
        let is_lettered = self
            .squares
            .map_or(rules.own_style().is_lettered, |squares| squares == Squares::Algebraic);
        (rules.customary(), draughts::Style { is_lettered, full_paths: self.full_paths })
    }
}
