//! From a value to its words.

use std::fmt::{self, Display, Formatter};

use crate::model::named::named_enum;

named_enum! {
    /// The language of findings, summaries and explanations.
    ///
    /// ```
    /// use scoresheet::Locale;
    ///
    /// assert_eq!("ru".parse(), Ok(Locale::Russian));
    /// ```
    #[derive(Default)]
    pub enum Locale {
        #[default]
        English = "en",
        Russian = "ru",
    }
}

pub trait Words {
    /// In Russian, the flag of `{value:#}` asks for the genitive.
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result;

    fn said(&self, locale: Locale) -> impl Display {
        fmt::from_fn(move |out| self.write(locale, out))
    }

    fn say(&self, locale: Locale) -> String {
        self.said(locale).to_string()
    }
}

impl<T: Words> Words for Box<T> {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        T::write(self, locale, out)
    }
}

/// Defines an enum whose rows are `Name { values } = "English", "Russian";`.
macro_rules! phrases {
    ($(#[$meta:meta])* pub enum $enum:ident {
        $($name:ident $({ $($field:ident: $kind:ty),+ })? = $english:literal, $russian:literal;)+
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub enum $enum {
            $($name $({ $($field: $kind),+ })?,)+
        }

        impl Words for $enum {
            #[deny(unused_variables)]
            fn write(&self, locale: Locale, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match (self, locale) {
                    $((Self::$name $({ $($field),+ })?, Locale::English) => {
                        $($(let $field = $field.said(locale);)+)?
                        write!(out, $english)
                    }
                    (Self::$name $({ $($field),+ })?, Locale::Russian) => {
                        $($(let $field = $field.said(locale);)+)?
                        write!(out, $russian)
                    })+
                }
            }
        }

        #[cfg(test)]
        impl $enum {
            pub const TEMPLATES: &[(&str, &str)] = &[$(($english, $russian),)+];
        }
    };
}

pub(super) use phrases;

impl Locale {
    /// A name from the output, such as that of a variant, an ending or a column, as tables for people show it.
    ///
    /// ```
    /// use scoresheet::{Locale, Variant};
    ///
    /// assert_eq!(Locale::Russian.term(Variant::Russian.name()), "русские шашки");
    /// assert_eq!(Locale::English.term("checkmate"), "checkmate");
    /// ```
    pub fn term(self, name: &str) -> &str {
        super::glossary::value(name, self)
    }
}
