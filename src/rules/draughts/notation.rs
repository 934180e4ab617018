//! How one record names squares, and how moves are written.

use std::fmt::Write;

use shakmaty::Color;

use super::geometry::{Flip, Square, bit};
use super::position::{Move, Position};
use super::ruleset::Ruleset;
use crate::model::{GameType, SquareName};
use crate::rules::Variant;

/// A variant, as one record writes it.
#[derive(Debug, Clone, Copy)]
pub struct Draughts {
    pub(super) rules: &'static Ruleset,
    pub first_mover: Color,
    pub(super) numbering: Flip,
    pub(super) lettering: Flip,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Style {
    pub is_lettered: bool,
    /// Every landing square of a capture, even where its ends would do.
    pub full_paths: bool,
}

impl Draughts {
    /// The variant in its customary notation.
    pub fn standard(variant: Variant) -> Option<Self> {
        variant.ruleset().map(Self::from_rules)
    }

    pub(super) fn from_rules(rules: &'static Ruleset) -> Self {
        Self {
            rules,
            first_mover: rules.first_mover,
            numbering: rules.numbering,
            lettering: rules.lettering(),
        }
    }

    /// None for another game, or for a board that the variant is not played on.
    pub fn from_game_type(game_type: GameType) -> Option<Self> {
        let mut draughts = Self::from_rules(Variant::by_game_type(game_type.number)?);
        let Some(details) = game_type.details else { return Some(draughts) };
        let rules = draughts.rules;
        if (details.width, details.height) != (rules.geometry.width, rules.geometry.height) {
            return None;
        }
        let mirror = Flip { files: details.is_mirrored.unwrap_or(rules.is_mirrored), ranks: false };
        let view = details.first_mover.fold_wb(Flip::NONE, Flip::BOTH).then(mirror);
        let corner =
            view.then(Flip { files: details.corner & 1 != 0, ranks: details.corner & 2 != 0 });
        draughts.first_mover = details.first_mover;
        draughts.lettering = if details.is_lettered { corner } else { view };
        if !details.is_lettered {
            // Numbers count from the top and ranks from the bottom.
            draughts.numbering = corner.then(Flip::RANKS);
        }
        Some(draughts)
    }

    /// The value of the GameType tag for a game written in `style`.
    pub fn game_type(&self, style: Style) -> String {
        let rules = self.rules;
        if style.is_lettered == rules.is_lettered && self.first_mover == rules.first_mover {
            return rules.game_type.to_string();
        }
        let view = self
            .first_mover
            .fold_wb(Flip::NONE, Flip::BOTH)
            .then(Flip { files: rules.is_mirrored, ranks: false });
        let (kind, naming) = if style.is_lettered {
            ('A', self.lettering)
        } else {
            ('N', self.numbering.then(Flip::RANKS))
        };
        let corner = u8::from(view.then(naming).files) + 2 * u8::from(view.then(naming).ranks);
        let (first, width, height) =
            (self.first_mover.fold_wb('W', 'B'), rules.geometry.width, rules.geometry.height);
        format!(
            "{},{first},{width},{height},{kind}{corner},{}",
            rules.game_type,
            u8::from(rules.is_mirrored)
        )
    }

    /// The customary names of the squares, with this record's first mover.
    pub fn customary(&self) -> Self {
        let standard = Self::from_rules(self.rules);
        let turned = if self.first_mover == standard.first_mover { Flip::NONE } else { Flip::BOTH };
        Self {
            first_mover: self.first_mover,
            lettering: standard.lettering.then(turned),
            ..standard
        }
    }

    /// Other ways in which programs name this variant's squares, for a record that does not
    /// replay as it claims.
    pub fn rereadings(&self) -> [Self; 2] {
        let customary = self.customary();
        [customary, Self { lettering: customary.lettering.then(Flip::BOTH), ..customary }]
    }

    pub fn variant(&self) -> Variant {
        Variant::with(self.rules)
    }

    pub fn capture_sign(&self) -> char {
        self.rules.separator
    }

    pub fn own_style(&self) -> Style {
        Style { is_lettered: self.rules.is_lettered, full_paths: false }
    }

    pub fn captures_with_dash(&self) -> bool {
        self.rules.captures_with_dash
    }

    pub fn scores_two_points(&self) -> bool {
        self.rules.scores_two_points
    }

    #[inline(always)]
    pub fn square(&self, name: SquareName) -> Option<Square> {
        match name {
            SquareName::Number(number) => self
                .rules
                .geometry
                .numbered(self.numbering)
                .get(usize::from(number).checked_sub(1)?)
                .copied(),
            SquareName::Lettered { file, rank } => {
                self.rules.geometry.square(file, rank, self.lettering)
            }
            SquareName::File(_) => None,
        }
    }

    pub(super) fn name(&self, square: Square, style: Style) -> SquareName {
        if style.is_lettered {
            let (file, rank) = self.rules.geometry.coordinates(square, self.lettering);
            SquareName::Lettered { file, rank }
        } else {
            SquareName::Number(self.rules.geometry.number(square, self.numbering))
        }
    }

    pub fn ends(&self, played: Move, style: Style) -> [SquareName; 2] {
        [played.from, played.to].map(|square| self.name(square, style))
    }

    pub(super) fn write_square(&self, square: Square, style: Style, out: &mut String) {
        match self.name(square, style) {
            SquareName::Number(number) => out.push_str(itoa::Buffer::new().format(number)),
            lettered => write!(out, "{lettered}").unwrap_or_default(),
        }
    }

    /// Appends a move in PDN 3.0 form. An ambiguous capture always has its landing squares.
    pub fn spell(&self, position: &Position, played: Move, style: Style, out: &mut String) {
        let mut path = Vec::new();
        if played.is_capture() {
            let (mut own_priority, mut best_rival) = (0, None);
            // A move that was played has had its routes searched to the end.
            let _ = position.routes(bit(played.from), |route| {
                if !route.played.is_same_as(played) {
                    best_rival =
                        best_rival.max((route.played.to == played.to).then_some(route.priority));
                } else if path.is_empty() || route.priority > own_priority {
                    (path, own_priority) = (route.landings.to_vec(), route.priority);
                }
            });
            if !style.full_paths && best_rival < Some(own_priority) {
                path.clear();
            }
        }
        self.write_square(played.from, style, out);
        for &landing in if path.is_empty() { std::slice::from_ref(&played.to) } else { &path } {
            out.push(if played.is_capture() { self.rules.separator } else { '-' });
            self.write_square(landing, style, out);
        }
    }

    pub fn spelled(&self, position: &Position, played: Move, style: Style) -> String {
        let mut text = String::new();
        self.spell(position, played, style, &mut text);
        text
    }
}

impl Position {
    /// The variant in its customary notation.
    pub fn notation(&self) -> Draughts {
        Draughts::from_rules(self.rules)
    }
}
