use super::named_enum;

named_enum! {
    /// How much a finding matters. Only errors make a game invalid.
    pub enum Severity {
        Error = "error",
        Warning = "warning",
        Note = "note",
    }
}

named_enum! {
    /// The kind of a finding. `scoresheet explain CODE` describes each.
    pub enum Code {
        Syntax = "syntax",
        IllegalMove = "illegal-move",
        AmbiguousMove = "ambiguous-move",
        BadFen = "bad-fen",
        UnknownVariant = "unknown-variant",
        Limit = "limit",
        ResultMismatch = "result-mismatch",
        ResultConflict = "result-conflict",
        WrongTimeout = "wrong-timeout",
        Unwritable = "unwritable",
        UnwinnableTimeout = "unwinnable-timeout",
        PlayedOn = "played-on",
        CheckMark = "check-mark",
        CaptureMark = "capture-mark",
        MoveNumber = "move-number",
        Clock = "clock",
        NullMove = "null-move",
        MissingResult = "missing-result",
        BadTag = "bad-tag",
        StrayText = "stray-text",
        Guessed = "guessed",
        NotStandard = "not-standard",
        NotPortable = "not-portable",
        DeadPosition = "dead-position",
        ColourOrder = "colour-order",
        UncertainReading = "uncertain-reading",
        TerminationMismatch = "termination-mismatch",
        TagValue = "tag-value",
    }
}

impl Code {
    /// The severity of every finding with this code.
    pub const fn severity(self) -> Severity {
        match self {
            Self::Syntax
            | Self::IllegalMove
            | Self::AmbiguousMove
            | Self::BadFen
            | Self::UnknownVariant
            | Self::Limit
            | Self::ResultMismatch
            | Self::ResultConflict
            | Self::WrongTimeout
            | Self::Unwritable => Severity::Error,
            Self::Guessed => Severity::Note,
            _ => Severity::Warning,
        }
    }

    pub(crate) const fn is_error(self) -> bool {
        matches!(self.severity(), Severity::Error)
    }

    pub(crate) const fn is_opt_in(self) -> bool {
        self.is_strict() || matches!(self, Self::DeadPosition | Self::ColourOrder)
    }

    pub(crate) const fn is_strict(self) -> bool {
        matches!(self, Self::NotStandard | Self::NotPortable | Self::TagValue)
    }

    /// Whether it says that the text could have been read otherwise.
    pub(crate) const fn is_doubt(self) -> bool {
        matches!(self, Self::Guessed | Self::UncertainReading)
    }
}
