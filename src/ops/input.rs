use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::excuses::Ignores;
use super::listener::{Event, Observer};
use crate::api::Options;
use crate::model::Code;

/// The games for a job. They are read on all cores, and results keep their order.
///
/// ```
/// use scoresheet::{Input, Options, Output, Status, Validate};
///
/// let input = Input::paths(["fixtures/mistakes.pgn"], &Options::default());
/// assert_eq!(Validate::default().run(input, Output::memory())?.status, Status::Findings);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Input<'a> {
    pub(super) paths: Vec<PathBuf>,
    pub(super) stream: Option<Box<dyn Read + Send>>,
    pub(super) options: Options,
    pub(super) observer: Observer<'a>,
    pub(super) exclusion: Option<Exclusion<'a>>,
    pub(super) ignores: Option<Arc<Ignores>>,
    pub(super) stdin_name: Option<String>,
}

type Exclusion<'a> = Box<dyn Fn(&Path) -> bool + Send + 'a>;

impl<'a> Input<'a> {
    /// Files, archives and folders. `-` is standard input, and so is no path at all.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Validate};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn", "absent.pgn"], &Options::default());
    /// let summary = Validate::default().run(input, Output::memory())?;
    /// assert!(summary.games > 0 && summary.failures[0].starts_with("absent.pgn: "));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn paths(paths: impl IntoIterator<Item = impl Into<PathBuf>>, options: &Options) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self {
            paths,
            stream: None,
            options: options.clone(),
            observer: Box::new(|_| {}),
            exclusion: None,
            ignores: None,
            stdin_name: None,
        }
    }

    /// A stream, which findings call `input`.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Validate};
    ///
    /// let input = Input::reader("1. e4 *".as_bytes(), &Options::default());
    /// assert_eq!(Validate::default().run(input, Output::memory())?.games, 1);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn reader(reader: impl Read + Send + 'static, options: &Options) -> Self {
        Self { stream: Some(Box::new(reader)), ..Self::paths([""; 0], options) }
    }

    /// Leaves out the files for which `is_excluded` is true, be they named or found in a folder.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Validate};
    ///
    /// let input = Input::paths(["fixtures/mistakes.pgn"], &Options::default()).exclude(|path| path.ends_with("mistakes.pgn"));
    /// assert_eq!(Validate::default().run(input, Output::memory())?.games, 0);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn exclude(self, is_excluded: impl Fn(&Path) -> bool + Send + 'a) -> Self {
        Self { exclusion: Some(Box::new(is_excluded)), ..self }
    }

    /// `codes` gives for the name of an input the findings that [`Validate`](crate::Validate),
    /// [`Fix`](crate::Fix) and [`Format`](crate::Format) pass over in it.
    ///
    /// ```
    /// use scoresheet::{Code, Input, Options, Output, Status, Validate};
    ///
    /// let input = Input::reader("1. e5 *".as_bytes(), &Options::default()).ignore(|_| vec![Code::IllegalMove]);
    /// assert_eq!(Validate::default().run(input, Output::memory())?.status, Status::Clean);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn ignore(self, codes: impl Fn(&str) -> Vec<Code> + Send + Sync + 'static) -> Self {
        Self { ignores: Some(Ignores::new(Box::new(codes)).into()), ..self }
    }

    /// Gives standard input or a stream a name, such as that of the file which an editor has open.
    ///
    /// ```
    /// use scoresheet::{Input, Options};
    ///
    /// let input = Input::reader("1. e4 *".as_bytes(), &Options::default()).named("a.pgn");
    /// assert_eq!(input.into_iter().next().unwrap()?.file, "a.pgn");
    /// # Ok::<(), scoresheet::Error>(())
    /// ```
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { stdin_name: Some(name.into()), ..self }
    }

    /// Calls `observer` with what happens while the job runs.
    ///
    /// ```
    /// use scoresheet::{Convert, Event, Input, Options, Output};
    ///
    /// let mut lines = Vec::new();
    /// let input = Input::reader("1. e5 *".as_bytes(), &Options::default()).observe(|event| {
    ///     if let Event::Finding { finding, .. } = event {
    ///         lines.push(finding.line);
    ///     }
    /// });
    /// Convert::default().run(input, Output::memory())?;
    /// assert_eq!(lines, [1]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn observe(self, observer: impl FnMut(Event<'_>) + Send + 'a) -> Self {
        Self { observer: Box::new(observer), ..self }
    }
}

impl std::fmt::Debug for Input<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Input").field("paths", &self.paths).finish_non_exhaustive()
    }
}
