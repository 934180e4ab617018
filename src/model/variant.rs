use super::named_enum;

named_enum! {
    /// A kind of chess or draughts.
    pub enum Variant {
        Chess = "chess",
        Chess960 = "chess960",
        Crazyhouse = "crazyhouse",
        Atomic = "atomic",
        Antichess = "antichess",
        Horde = "horde",
        KingOfTheHill = "king-of-the-hill",
        RacingKings = "racing-kings",
        ThreeCheck = "three-check",
        English = "english",
        International = "international",
        Russian = "russian",
        Brazilian = "brazilian",
        Italian = "italian",
        Pool = "pool",
        Spanish = "spanish",
        Portuguese = "portuguese",
        Canadian = "canadian",
        Czech = "czech",
        Turkish = "turkish",
        Thai = "thai",
        Frisian = "frisian",
        Spantsiretti = "spantsiretti",
        Frysk = "frysk",
        Antidraughts = "antidraughts",
        Breakthrough = "breakthrough",
    }
}

/// What sites and programs write in the Variant tag, reduced to lower-case letters and digits.
const ALIASES: &[(Variant, &[&str])] = &[
    (Variant::Chess, &["standard", "normal", "classical", "fromposition", "orthodox", "odds"]),
    (Variant::Chess, &["шахматы", "стандарт", "стандартные", "классика", "классические"]),
    (Variant::Chess960, &["960", "fischerandom", "fischerrandom", "frc", "dfrc", "freestyle"]),
    (Variant::Chess960, &["wildfr", "фишер", "фишер960", "шахматыфишера", "шахматы960"]),
    (Variant::Crazyhouse, &["zh", "крейзихаус"]),
    (Variant::Atomic, &["атомные"]),
    (Variant::Antichess, &["giveaway", "suicide", "антишахматы"]),
    (Variant::Horde, &["орда"]),
    (Variant::KingOfTheHill, &["koth", "царьгоры"]),
    (Variant::RacingKings, &["гонкакоролей"]),
    (Variant::ThreeCheck, &["3check", "тришаха"]),
    (Variant::English, &["american", "americanenglish", "englishamerican", "checkers"]),
    (Variant::English, &["английские", "чекерс"]),
    (Variant::International, &["polish", "международные", "стоклеточные"]),
    (Variant::Russian, &["русские"]),
    (Variant::Brazilian, &["бразильские"]),
    (Variant::Italian, &["итальянские"]),
    (Variant::Pool, &["americanpool", "пул"]),
    (Variant::Spanish, &["испанские"]),
    (Variant::Portuguese, &["португальские"]),
    (Variant::Canadian, &["канадские"]),
    (Variant::Czech, &["чешские"]),
    (Variant::Turkish, &["турецкие"]),
    (Variant::Thai, &["тайские"]),
    (Variant::Frisian, &["фризские"]),
    (Variant::Spantsiretti, &["спанцирети", "шашкиспанцирети"]),
    (Variant::Breakthrough, &["brkthru"]),
];

impl Variant {
    /// Whether this is a kind of draughts rather than of chess.
    pub const fn is_draughts(self) -> bool {
        self as u8 >= Self::English as u8
    }

    /// Reads a Variant tag, however it is spaced and capitalised.
    pub(crate) fn from_tag(value: &str) -> Option<Self> {
        let find = |key: &str| {
            let alias = ALIASES.iter().find(|(_, aliases)| aliases.contains(&key));
            let by_name = || Self::ALL.iter().copied().find(|v| reduce(v.name()) == key);
            alias.map(|&(variant, _)| variant).or_else(by_name)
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
pub fn reduce(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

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
