use super::Code;

/// The finding codes that a run looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CodeSet(u64);

const _: () = assert!(Code::ALL.len() <= u64::BITS as usize);

impl Default for CodeSet {
    fn default() -> Self {
        Self::from_fn(|code| !code.is_opt_in())
    }
}

impl CodeSet {
    pub const NONE: Self = Self(0);

    pub fn from_fn(is_wanted: impl Fn(Code) -> bool) -> Self {
        Self(
            Code::ALL
                .iter()
                .filter(|&&code| is_wanted(code))
                .fold(0, |all, &code| all | 1 << code as u8),
        )
    }

    /// The `chosen` codes, or else those that `is_usual` accepts.
    pub fn chosen_or(chosen: Option<&[Code]>, is_usual: fn(Code) -> bool) -> Self {
        Self::from_fn(|code| chosen.map_or_else(|| is_usual(code), |chosen| chosen.contains(&code)))
    }

    /// What a command that writes games has to report.
    pub fn errors_and_guesses() -> Self {
        Self::from_fn(|code| code.is_error() || code.is_doubt())
    }

    pub const fn contains(self, code: Code) -> bool {
        self.0 >> code as u8 & 1 == 1
    }
}
