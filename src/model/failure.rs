//! Why a job could not be done, as a value.

use std::fmt::{self, Display, Formatter};
use std::io::{self, ErrorKind};

use super::message::{BadCondition, BadInput, BadOutput, Misuse, OverLimit};
use super::{Locale, Words, named_enum};

/// Why a job could not be done. Every error of a job converts into one.
///
/// ```
/// use scoresheet::{Failure, FailureKind, Input, Locale, Options, Output, Sort};
///
/// let input = Input::reader("1. e4 *".as_bytes(), &Options::default());
/// let failure = Failure::from(&Sort::default().run(input, Output::memory()).unwrap_err());
/// assert_eq!(failure.kind(), FailureKind::Usage);
/// assert_eq!(failure.message(Locale::Russian), "назовите поле для сортировки");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure(Box<Cause>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Cause {
    Misuse(Misuse),
    Condition(BadCondition),
    Input(BadInput),
    Output(BadOutput),
    Limit(OverLimit),
    /// An error of the operating system or of another crate, with its own words.
    System(ErrorKind, String),
}

named_enum! {
    /// What a [`Failure`] is about.
    ///
    /// ```
    /// assert_eq!(scoresheet::FailureKind::Limit.name(), "limit");
    /// ```
    pub enum FailureKind {
        /// The options, a name or a condition.
        Usage = "usage",
        /// An input that cannot be read.
        Input = "input",
        /// An output that cannot be written.
        Output = "output",
        /// An input that is larger than a stated limit.
        Limit = "limit",
        /// Any other error of the operating system.
        System = "system",
    }
}

named_enum! {
    /// A change of options that would avoid a [`Failure`]. A front end says it in its own terms.
    ///
    /// ```
    /// use scoresheet::{Condition, Failure, Remedy};
    ///
    /// let failure = Failure::from(Condition::equals("wite", "Tal").unwrap_err());
    /// assert_eq!(failure.remedy(), Some(Remedy::LookUpFields));
    /// ```
    pub enum Remedy {
        LookUpFields = "look-up-fields",
        MatchTag = "match-tag",
        SelectByNumber = "select-by-number",
        SelectFewerGames = "select-fewer-games",
        SelectOneEvent = "select-one-event",
        OrderDates = "order-dates",
        LowerDepth = "lower-depth",
        Group = "group",
        GroupByOpening = "group-by-opening",
        GroupAsSaved = "group-as-saved",
        SaveAllGroups = "save-all-groups",
        ReadAsText = "read-as-text",
        WriteToFile = "write-to-file",
        RepairInPlace = "repair-in-place",
        NamePlayer = "name-player",
        NameRepertoire = "name-repertoire",
    }
}

macro_rules! causes {
    ($($variant:ident($kind:ty)),+) => {$(
        impl From<$kind> for Failure {
            fn from(cause: $kind) -> Self {
                Self(Box::new(Cause::$variant(cause)))
            }
        }

        impl From<$kind> for io::Error {
            fn from(cause: $kind) -> Self {
                Failure::from(cause).into()
            }
        }
    )+};
}

causes!(
    Misuse(Misuse),
    Condition(BadCondition),
    Input(BadInput),
    Output(BadOutput),
    Limit(OverLimit)
);

impl Failure {
    /// What it is about.
    pub fn kind(&self) -> FailureKind {
        match &*self.0 {
            Cause::Misuse(_) | Cause::Condition(_) => FailureKind::Usage,
            Cause::Input(BadInput::At { cause, .. }) if cause.kind() != FailureKind::System => {
                cause.kind()
            }
            Cause::Input(_) => FailureKind::Input,
            Cause::Output(_) => FailureKind::Output,
            Cause::Limit(_) => FailureKind::Limit,
            Cause::System(..) => FailureKind::System,
        }
    }

    /// For people. Its wording may change.
    pub fn message(&self, locale: Locale) -> String {
        self.say(locale)
    }

    /// What would avoid it, where that is a change of options.
    pub fn remedy(&self) -> Option<Remedy> {
        Some(match &*self.innermost().0 {
            Cause::Condition(BadCondition::UnknownField { .. }) => Remedy::LookUpFields,
            Cause::Condition(BadCondition::NoPlayer { .. }) => Remedy::NamePlayer,
            Cause::Condition(BadCondition::NoRepertoire { .. }) => Remedy::NameRepertoire,
            Cause::Condition(BadCondition::BadTagName { .. }) => Remedy::MatchTag,
            Cause::Condition(BadCondition::OnlyColumn { .. }) => Remedy::SelectByNumber,
            Cause::Condition(BadCondition::DatesReversed) => Remedy::OrderDates,
            Cause::Limit(OverLimit::Page { .. } | OverLimit::Exercises { .. }) => {
                Remedy::SelectFewerGames
            }
            Cause::Limit(OverLimit::Standings { .. } | OverLimit::Ratings { .. }) => {
                Remedy::SelectOneEvent
            }
            Cause::Limit(OverLimit::Tree { .. } | OverLimit::MergedGame { .. }) => {
                Remedy::LowerDepth
            }
            Cause::Limit(OverLimit::MarkdownLine { .. }) => Remedy::ReadAsText,
            Cause::Misuse(Misuse::SavedInPart) => Remedy::SaveAllGroups,
            Cause::Misuse(Misuse::NoGroups) => Remedy::Group,
            Cause::Misuse(Misuse::NoOpeningGroups) => Remedy::GroupByOpening,
            Cause::Misuse(Misuse::OtherGroups) => Remedy::GroupAsSaved,
            Cause::Output(BadOutput::AlsoInput { .. }) => Remedy::RepairInPlace,
            Cause::Output(
                BadOutput::ToTerminal { .. }
                | BadOutput::DamagedUtf16
                | BadOutput::Converted
                | BadOutput::ReadOnlyArchive
                | BadOutput::NestedArchive,
            ) => Remedy::WriteToFile,
            _ => return None,
        })
    }

    /// The same failure, with a file or a line in front.
    pub(crate) fn at(self, place: impl ToString) -> Self {
        BadInput::At { place: place.to_string(), cause: self }.into()
    }

    /// Without the places that it has been given.
    fn innermost(&self) -> &Self {
        match &*self.0 {
            Cause::Input(BadInput::At { cause, .. })
            | Cause::Output(BadOutput::At { cause, .. })
            | Cause::Condition(BadCondition::Marked { cause, .. }) => cause.innermost(),
            _ => self,
        }
    }
}

impl From<&io::Error> for Failure {
    fn from(error: &io::Error) -> Self {
        let own = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()).cloned();
        own.unwrap_or_else(|| Self(Box::new(Cause::System(error.kind(), error.to_string()))))
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let kind = match &*failure.innermost().0 {
            Cause::System(kind, _) => *kind,
            Cause::Misuse(_) | Cause::Condition(_) => ErrorKind::InvalidInput,
            Cause::Output(BadOutput::ReadOnly) => ErrorKind::PermissionDenied,
            Cause::Output(BadOutput::Folder) => ErrorKind::IsADirectory,
            _ => ErrorKind::Other,
        };
        Self::new(kind, failure)
    }
}

impl Words for Failure {
    fn write(&self, locale: Locale, out: &mut Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::Misuse(cause) => cause.write(locale, out),
            Cause::Condition(cause) => cause.write(locale, out),
            Cause::Input(cause) => cause.write(locale, out),
            Cause::Output(cause) => cause.write(locale, out),
            Cause::Limit(cause) => cause.write(locale, out),
            Cause::System(kind, text) => {
                out.write_str(russian(*kind).filter(|_| locale == Locale::Russian).unwrap_or(text))
            }
        }
    }
}

/// The standard library gives the system's errors in English only.
fn russian(kind: ErrorKind) -> Option<&'static str> {
    Some(match kind {
        ErrorKind::NotFound => "нет такого файла или папки",
        ErrorKind::PermissionDenied => "нет прав доступа",
        ErrorKind::IsADirectory => "это папка",
        ErrorKind::NotADirectory => "это не папка",
        ErrorKind::AlreadyExists => "такой файл уже есть",
        ErrorKind::ReadOnlyFilesystem => "диск доступен только для чтения",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "на диске нет места",
        ErrorKind::FileTooLarge => "файл слишком велик",
        ErrorKind::InvalidFilename => "недопустимое имя файла",
        ErrorKind::BrokenPipe => "канал закрыт",
        ErrorKind::OutOfMemory => "не хватает памяти",
        _ => return None,
    })
}

impl Display for Failure {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.write(Locale::English, out)
    }
}

impl std::error::Error for Failure {}

/// Fails with `cause` unless the condition holds.
pub fn ensure(holds: bool, cause: impl Into<Failure>) -> io::Result<()> {
    if holds { Ok(()) } else { Err(cause.into().into()) }
}
