use crate::model::Code;

/// The finding codes that a run looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CodeSet(u64);

impl Default for CodeSet {
    fn default() -> Self {
        Self::of(|code| !code.is_opt_in())
    }
}

impl CodeSet {
    pub fn of(is_wanted: impl Fn(Code) -> bool) -> Self {
        Self(
            Code::ALL
                .iter()
                .filter(|&&code| is_wanted(code))
                .fold(0, |all, &code| all | 1 << code as u8),
        )
    }

    /// What a command that writes games has to report.
    pub fn errors_and_guesses() -> Self {
        Self::of(|code| code.is_error() || code.is_doubt())
    }

    pub const fn contains(self, code: Code) -> bool {
        self.0 >> code as u8 & 1 == 1
    }
}
