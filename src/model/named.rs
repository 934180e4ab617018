//! Enums whose values have fixed names in flags and output.

/// A name that is not one of the values of the enum it was parsed as.
///
/// ```
/// let error = "go".parse::<scoresheet::Variant>().unwrap_err();
/// assert!(error.to_string().contains("expected one of chess, "));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown name {name:?}; expected one of {expected}")]
pub struct UnknownName {
    pub(crate) name: String,
    pub(crate) expected: String,
}

/// Defines an enum together with `ALL`, `name`, `Display` and `FromStr`.
macro_rules! named_enum {
    ($(#[$meta:meta])* $visibility:vis enum $enum:ident {
        $($(#[$value_meta:meta])* $value:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        $visibility enum $enum {
            $(#[doc = concat!("`", $name, "`")] $(#[$value_meta])* $value,)+
        }

        impl $enum {
            /// Every value. Later releases may add more.
            pub const ALL: &'static [Self] = &[$(Self::$value,)+];

            /// The name used in flags and output.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::model::UnknownName;

            fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| $crate::model::UnknownName {
                    name: name.to_owned(),
                    expected: [$($name),+].join(", "),
                })
            }
        }
    };
}
pub(crate) use named_enum;
