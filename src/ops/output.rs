use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::field::Batch;
use crate::model::Locale;
use crate::model::message::BadOutput;
use crate::output::{BatchSink, Destination, PathsInUse, Target, Writer, extension, failure};
use crate::render::rows::RowFormat;
use crate::run::lock;

/// Where a job writes.
///
/// ```
/// use scoresheet::{Convert, Input, Options, Output};
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("standard.pgn.zst");
/// let input = Input::paths(["fixtures/russian.pgn"], &Options::default());
/// Convert::default().run(input, Output::file(&path))?;
/// assert!(path.exists());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Output {
    place: OutputKind,
    has_colour: bool,
    terminal: Option<Writer>,
}

enum OutputKind {
    Path(PathBuf),
    Writer(Writer),
    Batches(BatchSink),
    Memory,
}

/// The bytes of `Output::memory`.
#[derive(Clone, Default)]
pub(super) struct Memory(pub Arc<Mutex<Vec<u8>>>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output {
    fn new(place: OutputKind) -> Self {
        Self { place, has_colour: false, terminal: None }
    }

    /// A file that appears only when it is complete, and never replaces an input. Its extension
    /// picks the compression, and the format unless the job names one. `-` is standard output.
    ///
    /// ```
    /// assert!(scoresheet::Output::file("-").is_stdout());
    /// ```
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::new(OutputKind::Path(path.into()))
    }

    /// Any stream.
    ///
    /// ```
    /// use scoresheet::{Convert, Input, Options, Output};
    ///
    /// let input = Input::reader("1. e4 *".as_bytes(), &Options::default());
    /// let summary = Convert::default().run(input, Output::writer(std::io::sink()))?;
    /// assert_eq!((summary.games, summary.output.len()), (1, 0));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn writer(writer: impl Write + Send + 'static) -> Self {
        Self::new(OutputKind::Writer(Box::new(writer)))
    }

    /// The bytes end up in [`Summary::output`](crate::Summary::output).
    ///
    /// ```
    /// use scoresheet::{Fix, Input, Options, Output};
    ///
    /// let input = Input::reader("1. e4 e5".as_bytes(), &Options::default());
    /// assert_eq!(Fix::default().run(input, Output::memory())?.output, b"1. e4 e5 *");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn memory() -> Self {
        Self::new(OutputKind::Memory)
    }

    /// Gives a job's rows to `take` as typed values, in order, whatever format the job names.
    /// A job that writes games or pages fails.
    ///
    /// ```
    /// use scoresheet::{Export, Input, Options, Output, Value};
    ///
    /// let (sender, batches) = std::sync::mpsc::channel();
    /// let input = Input::reader("1. e4 e5 *".as_bytes(), &Options::default());
    /// Export::default().run(input, Output::batches(move |batch| sender.send(batch).unwrap()))?;
    /// assert_eq!(batches.recv()?.values("plies").unwrap().next(), Some(Value::Integer(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batches(mut take: impl FnMut(Batch) + Send + 'static) -> Self {
        Self::batches_while(move |batch| {
            take(batch);
            std::ops::ControlFlow::Continue(())
        })
    }

    /// The same, until `take` breaks. The job then ends as it does when a pipe is closed.
    ///
    /// ```
    /// use scoresheet::{Export, Input, Options, Output};
    ///
    /// let output = Output::batches_while(|_| std::ops::ControlFlow::Break(()));
    /// let input = Input::paths(["fixtures/classics.pgn"], &Options::default());
    /// assert!(!Export::default().run(input, output)?.is_complete);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn batches_while(
        take: impl FnMut(Batch) -> std::ops::ControlFlow<()> + Send + 'static,
    ) -> Self {
        Self::new(OutputKind::Batches(Box::new(take)))
    }

    /// Whether it leads to standard output, by any name.
    ///
    /// ```
    /// assert!(!scoresheet::Output::file("games.pgn").is_stdout());
    /// ```
    pub fn is_stdout(&self) -> bool {
        self.path().is_some_and(|path| Target::from_path(path) == Target::Stdout)
    }

    /// Whether formats for people are coloured.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Validate};
    ///
    /// let input = Input::reader("1. e5 *".as_bytes(), &Options::default());
    /// let summary = Validate::default().run(input, Output::memory().with_colour(true))?;
    /// assert!(summary.output.starts_with(b"\x1b["));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn with_colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// If it leads to a terminal, whole lines go through `terminal`, which may have to make way
    /// for a progress bar.
    ///
    /// ```
    /// assert!(scoresheet::Output::file("-").with_terminal(std::io::stdout()).is_stdout());
    /// ```
    pub fn with_terminal(self, terminal: impl Write + Send + 'static) -> Self {
        Self { terminal: Some(Box::new(terminal)), ..self }
    }

    /// Writes bytes to each output. No file appears unless all could be written.
    ///
    /// ```
    /// use scoresheet::Output;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("one.pgn");
    /// Output::write_each([(Output::file(&path), "1. e4 *\n")])?;
    /// assert_eq!(std::fs::read(path)?, b"1. e4 *\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn write_each(
        contents: impl IntoIterator<Item = (Self, impl AsRef<[u8]>)>,
    ) -> io::Result<()> {
        let (mut paths_in_use, mut written) = (PathsInUse::default(), Vec::new());
        for (output, bytes) in contents {
            let mut destination = output.open(&mut paths_in_use, &Memory::default(), 1)?;
            destination.write_all(bytes.as_ref())?;
            written.push(destination);
        }
        Destination::commit_all(written)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let OutputKind::Path(path) = &self.place { Some(path) } else { None }
    }

    /// The path, if it is a folder or ends in a slash.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.path().filter(|path| is_folder(path))
    }

    /// How rows are written here, if the job's format has this name. None for a format that has no rows.
    pub(super) fn row_format(&self, name: &str, raw: bool, locale: Locale) -> Option<RowFormat> {
        match self.place {
            OutputKind::Batches(_) => Some(RowFormat::Batches),
            _ => RowFormat::named(name, raw, locale),
        }
    }

    pub(super) fn open(
        self,
        paths_in_use: &mut PathsInUse,
        memory: &Memory,
        threads: usize,
    ) -> io::Result<Destination> {
        let mut destination = match self.place {
            OutputKind::Path(path) if is_folder(&path) => {
                return Err(failure(path.display(), &BadOutput::Folder.into()));
            }
            OutputKind::Path(path) => {
                match (extension::compression(&path)?, paths_in_use.add_output(&path)?) {
                    (_, Target::Stdout) => Destination::stdout(self.terminal),
                    (compression, target) => {
                        Destination::open(&path, target, compression, threads)?
                    }
                }
            }
            OutputKind::Writer(writer) => Destination::writer("output", writer),
            OutputKind::Batches(take) => {
                let mut destination = Destination::writer("output", Box::new(io::sink()));
                destination.batches = Some(take);
                destination
            }
            OutputKind::Memory => Destination::writer("output", Box::new(memory.clone())),
        };
        (destination.has_colour, destination.threads) = (self.has_colour, threads);
        Ok(destination)
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

impl std::fmt::Debug for Output {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Output").field("path", &self.path()).finish_non_exhaustive()
    }
}
