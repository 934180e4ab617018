use crate::model::Code;

/// The finding codes that a run looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CodeSet(u64);

impl Default for CodeSet {
    fn default() -> Self {
        Code::ALL.iter().copied().filter(|code| !code.is_opt_in()).collect()
    }
}

impl FromIterator<Code> for CodeSet {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        Self(codes.into_iter().fold(0, |all, code| all | 1 << code as u8))
    }
}

impl CodeSet {
    pub fn errors() -> Self {
        Code::ALL.iter().copied().filter(|code| code.is_error()).collect()
    }

    pub const fn contains(self, code: Code) -> bool {
        self.0 >> code as u8 & 1 == 1
    }
}
