//! Every variant: its names, its rules, and where it is guessed.

mod draughts;
pub(super) mod geometry;
pub(super) mod ruleset;

use shakmaty::variant::Variant as ChessRules;

use crate::model::named_enum;
use Family::{Huge, Large, Lettered, Small};
use Play::{Chess, Draughts};
use draughts::*;
use ruleset::Ruleset;

/// Draughts variants that the notation alone does not tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Small,
    Lettered,
    Large,
    Huge,
}

enum Play {
    Chess(ChessRules),
    /// With the families in which it is guessed, and its rank in each: 1 is the likeliest.
    Draughts(Ruleset, &'static [(Family, u8)]),
}

/// A row ends in what else a Variant tag may call it, in lower-case letters and digits.
macro_rules! variants {
    ($($variant:ident = $name:literal, $play:expr, $aliases:literal;)+) => {
        named_enum! {
            /// A kind of chess or draughts.
            ///
            /// ```
            /// assert_eq!("chess960".parse(), Ok(scoresheet::Variant::Chess960));
            /// ```
            pub enum Variant {
                $($variant = $name,)+
            }
        }

        static ROWS: [(Play, &str); Variant::ALL.len()] = [$(($play, $aliases),)+];
    };
}

variants! {
    Chess = "chess", Chess(ChessRules::Chess), "standard normal classical fromposition orthodox \
        odds шахматы стандарт стандартные классика классические";
    Chess960 = "chess960", Chess(ChessRules::Chess), "960 fischerandom fischerrandom frc dfrc \
        freestyle wildfr фишер фишер960 шахматыфишера шахматы960";
    Crazyhouse = "crazyhouse", Chess(ChessRules::Crazyhouse), "zh крейзихаус";
    Atomic = "atomic", Chess(ChessRules::Atomic), "атомные";
    Antichess = "antichess", Chess(ChessRules::Antichess), "giveaway suicide антишахматы";
    Horde = "horde", Chess(ChessRules::Horde), "орда";
    KingOfTheHill = "king-of-the-hill", Chess(ChessRules::KingOfTheHill), "koth царьгоры";
    RacingKings = "racing-kings", Chess(ChessRules::RacingKings), "гонкакоролей";
    ThreeCheck = "three-check", Chess(ChessRules::ThreeCheck), "3check тришаха";
    English = "english", Draughts(ENGLISH, &[(Small, 1), (Lettered, 4)]),
        "american americanenglish englishamerican checkers английские чекерс";
    International = "international", Draughts(INTERNATIONAL, &[(Large, 1)]),
        "polish международные стоклеточные";
    Russian = "russian", Draughts(RUSSIAN, &[(Small, 4), (Lettered, 1)]), "русские";
    Brazilian = "brazilian", Draughts(BRAZILIAN, &[(Small, 5), (Lettered, 2)]), "бразильские";
    Italian = "italian", Draughts(ITALIAN, &[(Small, 2)]), "итальянские";
    Pool = "pool", Draughts(POOL, &[(Small, 3), (Lettered, 5)]), "americanpool пул";
    Spanish = "spanish", Draughts(SPANISH, &[(Small, 6)]), "испанские";
    Portuguese = "portuguese", Draughts(PORTUGUESE, &[]), "португальские";
    Canadian = "canadian", Draughts(CANADIAN, &[(Huge, 1)]), "канадские";
    Czech = "czech", Draughts(CZECH, &[(Lettered, 3)]), "чешские";
    Turkish = "turkish", Draughts(TURKISH, &[(Lettered, 6)]), "турецкие";
    Thai = "thai", Draughts(THAI, &[(Small, 7)]), "тайские";
    Frisian = "frisian", Draughts(FRISIAN, &[(Large, 2)]), "фризские";
    Spantsiretti = "spantsiretti", Draughts(SPANTSIRETTI, &[(Lettered, 7)]),
        "спанцирети шашкиспанцирети";
    Frysk = "frysk", Draughts(FRYSK, &[(Large, 3)]), "";
    Antidraughts = "antidraughts", Draughts(ANTIDRAUGHTS, &[]), "";
    Breakthrough = "breakthrough", Draughts(BREAKTHROUGH, &[]), "brkthru";
}

impl Family {
    pub const ALL: [Self; 4] = [Small, Lettered, Large, Huge];

    /// The likeliest first.
    pub fn members(self) -> &'static [Variant] {
        static MEMBERS: std::sync::LazyLock<[Vec<Variant>; 4]> = std::sync::LazyLock::new(|| {
            Family::ALL.map(|family| {
                let rank = |variant: &Variant| {
                    variant.ranks().iter().find(|(own, _)| *own == family).map(|&(_, rank)| rank)
                };
                let mut members: Vec<_> = Variant::ALL
                    .iter()
                    .copied()
                    .filter(|variant| rank(variant).is_some())
                    .collect();
                members.sort_by_key(rank);
                members
            })
        });
        &MEMBERS[self as usize]
    }
}

impl Variant {
    pub(crate) const fn term(self) -> crate::model::message::Term {
        crate::model::message::Term(self.name())
    }

    /// Whether this is a kind of draughts rather than of chess.
    ///
    /// ```
    /// assert!(scoresheet::Variant::Russian.is_draughts());
    /// ```
    pub const fn is_draughts(self) -> bool {
        self.ruleset().is_some()
    }

    pub(super) const fn ruleset(self) -> Option<&'static Ruleset> {
        match &ROWS[self as usize].0 {
            Chess(_) => None,
            Draughts(rules, _) => Some(rules),
        }
    }

    pub(super) const fn chess_rules(self) -> ChessRules {
        match ROWS[self as usize].0 {
            Chess(rules) => rules,
            Draughts(..) => ChessRules::Chess,
        }
    }

    fn ranks(self) -> &'static [(Family, u8)] {
        match ROWS[self as usize].0 {
            Chess(_) => &[],
            Draughts(_, ranks) => ranks,
        }
    }

    /// False for chess, and for draughts that plays like another variant.
    pub(crate) fn is_guessed(self) -> bool {
        !self.ranks().is_empty()
    }

    /// The variant whose row holds `rules`.
    pub(super) fn with(rules: &'static Ruleset) -> Self {
        let is_own = |variant: &Self| variant.ruleset().is_some_and(|own| std::ptr::eq(own, rules));
        Self::ALL.iter().copied().find(is_own).unwrap_or(Self::International)
    }

    pub(super) fn by_game_type(number: u8) -> Option<&'static Ruleset> {
        // lidraughts gives games from a position a number of their own.
        let number = if number == 99 { INTERNATIONAL.game_type } else { number };
        Self::ALL
            .iter()
            .filter_map(|variant| variant.ruleset())
            .find(|rules| rules.game_type == number)
    }

    /// Reads a Variant tag, however it is spaced and capitalised.
    pub(crate) fn from_tag(value: &str) -> Option<Self> {
        let find = |key: &str| {
            let all = || Self::ALL.iter().copied();
            let has_alias = |variant: &Self| {
                ROWS[*variant as usize].1.split_whitespace().any(|alias| alias == key)
            };
            all().find(has_alias).or_else(|| all().find(|variant| reduce(variant.name()) == key))
        };
        let key = reduce(value);
        let without = |suffix: &str, draughts: bool| {
            find(key.strip_suffix(suffix)?).filter(|variant| variant.is_draughts() == draughts)
        };
        find(&key)
            .or_else(|| without("chess", false))
            .or_else(|| without("draughts", true))
            .or_else(|| without("checkers", true))
            .or_else(|| without("шахматы", false))
            .or_else(|| without("шашки", true))
    }
}

/// The lower-case letters and digits of a variant's name.
pub(super) fn reduce(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_type_leads_back_to_its_variant() {
        for (&variant, rules) in
            Variant::ALL.iter().filter_map(|variant| Some((variant, variant.ruleset()?)))
        {
            assert_eq!(Variant::by_game_type(rules.game_type).map(Variant::with), Some(variant));
        }
    }

    #[test]
    fn reads_variant_tags_as_sites_write_them() {
        assert_eq!(Variant::from_tag("Fischer Random"), Some(Variant::Chess960));
        assert_eq!(Variant::from_tag("King of the Hill"), Some(Variant::KingOfTheHill));
        assert_eq!(Variant::from_tag("American/English"), Some(Variant::English));
        assert_eq!(Variant::from_tag("Russian draughts"), Some(Variant::Russian));
        assert_eq!(Variant::from_tag("Русские шашки"), Some(Variant::Russian));
        assert_eq!(Variant::from_tag("Шахматы Фишера"), Some(Variant::Chess960));
        assert_eq!(["Thai chess", "Русские шахматы"].map(Variant::from_tag), [None; 2]);
    }
}
