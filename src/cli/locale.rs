//! The language of this process's messages. It is needed before the arguments are parsed, since
//! help and usage errors come out of the parser.

use std::sync::LazyLock;

use crate::Locale;

/// What `--messages` says. The parser checks it later.
static GIVEN: LazyLock<Option<Locale>> = LazyLock::new(|| {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<_> = words.take_while(|word| word != "--").collect();
    let value = |(index, word): (usize, &String)| match word.strip_prefix("--messages")? {
        "" => words.get(index + 1)?.parse().ok(),
        rest => rest.strip_prefix('=')?.parse().ok(),
    };
    words.iter().enumerate().filter_map(value).next_back()
});

/// The first of these variables that is set decides, as POSIX has it.
static USERS: LazyLock<Option<Locale>> = LazyLock::new(|| {
    let mut values =
        ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    values.find(|value| !value.is_empty())?.split(['_', '-', '.']).next()?.parse().ok()
});

pub fn given() -> Option<Locale> {
    *GIVEN
}

pub fn current() -> Locale {
    given().or(*USERS).unwrap_or_default()
}

/// Formats the English or the Russian text.
macro_rules! say {
    ($english:literal, $russian:literal $(,)?) => {
        match super::locale::current() {
            $crate::Locale::Russian => format!($russian),
            _ => format!($english),
        }
    };
}

pub(super) use say;
