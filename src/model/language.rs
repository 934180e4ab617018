//! Piece letters, and what each language means by them.

use shakmaty::Role;

use super::named_enum;

/// A row has the code, the adjective in each language of messages, and the letters for king,
/// queen, rook, bishop and knight.
macro_rules! languages {
    ($($language:ident = $code:literal, $adjectives:expr, $letters:expr;)+) => {
        named_enum! {
            /// A set of chess piece letters.
            ///
            /// ```
            /// assert_eq!("de".parse(), Ok(scoresheet::Language::German));
            /// ```
            pub enum Language {
                $($language = $code,)+
            }
        }

        const LANGUAGES: [([&str; 2], [&str; 5]); Language::ALL.len()] = [$(($adjectives, $letters),)+];
    };
}

// Where letters fit several languages, the earlier one is tried first.
languages! {
    English = "en", ["English", "английской"], ["K", "Q", "R", "B", "N"];
    Russian = "ru", ["Russian", "русской"], ["Кр", "Ф", "Л", "С", "К"];
    Ukrainian = "uk", ["Ukrainian", "украинской"], ["Кр", "Ф", "Т", "С", "К"];
    German = "de", ["German", "немецкой"], ["K", "D", "T", "L", "S"];
    French = "fr", ["French", "французской"], ["R", "D", "T", "F", "C"];
    Spanish = "es", ["Spanish", "испанской"], ["R", "D", "T", "A", "C"];
    Italian = "it", ["Italian", "итальянской"], ["R", "D", "T", "A", "C"];
    Dutch = "nl", ["Dutch", "нидерландской"], ["K", "D", "T", "L", "P"];
    Hungarian = "hu", ["Hungarian", "венгерской"], ["K", "V", "B", "F", "H"];
    Czech = "cs", ["Czech", "чешской"], ["K", "D", "V", "S", "J"];
    Polish = "pl", ["Polish", "польской"], ["K", "H", "W", "G", "S"];
}

const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Latin letters that people type for Cyrillic ones.
const LOOK_ALIKES: [(&str, &str); 3] = [("K", "К"), ("C", "С"), ("T", "Т")];

/// Indexed by `Letter`. No letter means a pawn; figurines follow in the order of `Role`.
const SPELLINGS: &[&str] = {
    const FOUND: ([&str; 64], usize) = distinct_spellings();
    FOUND.0.split_at(FOUND.1).0
};

const fn distinct_spellings() -> ([&'static str; 64], usize) {
    let (mut all, mut count, mut next) = ([""; 64], FIRST_LETTER, 0);
    let figurines = ["", "♙", "♘", "♗", "♖", "♕", "♔"];
    all.split_at_mut(FIRST_LETTER).0.copy_from_slice(&figurines);
    while next < LANGUAGES.len() * ROLES.len() {
        let (letter, mut index) = (LANGUAGES[next / ROLES.len()].1[next % ROLES.len()], 0);
        while index < count && !same(all[index], letter) {
            index += 1;
        }
        (all[index], next) = (letter, next + 1);
        count += (index == count) as usize;
    }
    (all, count)
}

/// The spellings before this one mean the same in every language.
const FIRST_LETTER: usize = Role::King as usize + 1;
/// A power of two, so that a mask spares the bounds check.
const TABLE: usize = SPELLINGS.len().next_power_of_two();

/// A piece letter as written, before the game's language gives it a meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Letter(u8);

impl Letter {
    pub const NONE: Self = Self(0);

    pub fn from_spelling(spelling: &str) -> Option<Self> {
        SPELLINGS
            .iter()
            .position(|known| known.bytes().eq(spelling.bytes()))
            .map(|index| Self(index as u8))
    }

    /// The letter that means `role` in every language.
    pub const fn figurine(role: Role) -> Self {
        Self(role as u8)
    }

    /// Its place in `Language::roles`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % TABLE
    }

    pub const fn spelling(self) -> &'static str {
        SPELLINGS[self.0 as usize]
    }
}

/// A set of the letters whose meaning depends on the language, so without figurines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Letters(pub(super) u32);

impl Letters {
    pub(super) const BITS: usize = SPELLINGS.len() - FIRST_LETTER;

    pub const fn with(self, letter: Letter) -> Self {
        Self(self.0 | (1u64 << letter.0 >> FIRST_LETTER) as u32)
    }

    pub const fn need_a_language(self) -> bool {
        self.0 != 0
    }

    /// The languages that have all these letters.
    pub fn languages(self) -> impl Iterator<Item = Language> + Clone {
        Language::ALL.iter().copied().filter(move |&language| self.fit(language))
    }

    pub fn fit(self, language: Language) -> bool {
        self.0 & !language.alphabet().letters.0 == 0
    }

    /// Whether some language has all these letters but reads one differently from `language`.
    pub fn are_ambiguous_in(self, language: Language) -> bool {
        self.languages().any(|other| !self.read_alike(other, language))
    }

    pub fn read_alike(self, one: Language, other: Language) -> bool {
        let differs = |index: usize| {
            self.0 >> index & 1 == 1
                && one.roles()[FIRST_LETTER + index] != other.roles()[FIRST_LETTER + index]
        };
        one == other || !(0..Self::BITS).any(differs)
    }
}

struct Alphabet {
    roles: [Option<Role>; TABLE],
    letters: Letters,
}

static ALPHABETS: [Alphabet; LANGUAGES.len()] = {
    let mut alphabets = [const { Alphabet { roles: [None; TABLE], letters: Letters(0) } }; _];
    let mut language = 0;
    while language < LANGUAGES.len() {
        let mut letter = 0;
        while letter < SPELLINGS.len() {
            if let Some(role) = meaning(language, letter) {
                alphabets[language].roles[letter] = Some(role);
                alphabets[language].letters =
                    alphabets[language].letters.with(Letter(letter as u8));
            }
            letter += 1;
        }
        language += 1;
    }
    alphabets
};

const fn meaning(language: usize, letter: usize) -> Option<Role> {
    if letter < FIRST_LETTER {
        return Some(Role::ALL[letter.saturating_sub(1)]);
    }
    let spelling = SPELLINGS[letter];
    if language == Language::English as usize && same(spelling, "P") {
        return Some(Role::Pawn);
    }
    let mut piece = 0;
    while piece < ROLES.len() {
        let own = LANGUAGES[language].1[piece];
        let mut matches = same(own, spelling);
        let mut pair = 0;
        while pair < LOOK_ALIKES.len() {
            matches |= same(LOOK_ALIKES[pair].0, spelling) && same(LOOK_ALIKES[pair].1, own);
            pair += 1;
        }
        if matches {
            return Some(ROLES[piece]);
        }
        piece += 1;
    }
    None
}

/// `==` on strings is not available in constants. Spellings are upper case, so this is exact.
const fn same(left: &str, right: &str) -> bool {
    left.as_bytes().eq_ignore_ascii_case(right.as_bytes())
}

impl Language {
    /// Russian for a move with a Cyrillic letter, and otherwise English. One move can show no more.
    ///
    /// ```
    /// assert_eq!(scoresheet::Language::by_script("Кf3"), scoresheet::Language::Russian);
    /// ```
    pub fn by_script(written: &str) -> Self {
        if written.contains(|letter| ('А'..='я').contains(&letter)) {
            Self::Russian
        } else {
            Self::English
        }
    }

    fn alphabet(self) -> &'static Alphabet {
        &ALPHABETS[self as usize]
    }

    #[inline]
    pub(crate) fn role(self, letter: Letter) -> Option<Role> {
        self.roles()[letter.index()]
    }

    #[inline]
    pub(crate) fn roles(self) -> &'static [Option<Role>; TABLE] {
        &self.alphabet().roles
    }

    /// The letter for a piece; pawns have none.
    pub(crate) fn spelling(self, role: Role) -> &'static str {
        // The letters run from the king down.
        LANGUAGES[self as usize].1.get(Role::King as usize - role as usize).unwrap_or(&"")
    }

    pub(super) const fn adjectives(self) -> [&'static str; 2] {
        LANGUAGES[self as usize].0
    }

    pub(crate) const fn is_cyrillic(self) -> bool {
        !LANGUAGES[self as usize].1[0].is_ascii()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(spellings: &[&str]) -> Letters {
        let each = spellings.iter().map(|spelling| Letter::from_spelling(spelling).unwrap());
        each.fold(Letters::default(), Letters::with)
    }

    #[test]
    fn latin_k_is_a_king_in_english_and_a_knight_in_russian() {
        let k = Letter::from_spelling("K").unwrap();
        assert_eq!(Language::English.role(k), Some(Role::King));
        assert_eq!(Language::Russian.role(k), Some(Role::Knight));
        assert_eq!(Language::French.role(k), None);
    }

    #[test]
    fn letters_narrow_the_language() {
        let fitting: Vec<_> = letters(&["K", "Л"]).languages().collect();
        assert_eq!(fitting, [Language::Russian]);
        assert!(letters(&["C"]).are_ambiguous_in(Language::French));
        assert!(!letters(&["C", "D"]).are_ambiguous_in(Language::French));
        assert!(letters(&["K", "B"]).are_ambiguous_in(Language::English));
        assert!(!letters(&["♘"]).need_a_language());
    }
}
