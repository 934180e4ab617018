use std::io::Cursor;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};
use scoresheet::{
    Code, Convert, GameNode, Games, Lettering, Options, Severity, Tree, Value, Variant,
};

use crate::error::{from_library, named, value_error};
use crate::finding::Finding;
use crate::node::Node;
use crate::words;

/// A game after replay. Game(variant=..., fen=...) makes one without moves.
///
/// Its tags and its tree can be changed, and its other attributes then follow.
#[pyclass(module = "scoresheet")]
pub struct Game {
    game: scoresheet::Game,
    /// As it was read, once `game` has changed. All changes are made to this one.
    original: Option<scoresheet::Game>,
    /// In place of the game's own, which would count lines from the start of its record.
    unpickled_findings: Option<Vec<Finding>>,
    /// With what it held when the game was last brought up to date.
    tags: Option<(Py<PyDict>, Tags)>,
    root: Option<GameNode>,
    has_new_tree: bool,
    /// Whether some node may no longer belong to it.
    pub has_lost_nodes: bool,
}

type Tags = Vec<(String, String)>;
/// The record, its variant and language, its place, its tags, and what was found in it.
type Pickled =
    (String, Option<String>, Option<String>, (String, u64, u64, u64), Tags, bool, Vec<Finding>);

impl From<scoresheet::Game> for Game {
    fn from(game: scoresheet::Game) -> Self {
        Self {
            game,
            original: None,
            unpickled_findings: None,
            tags: None,
            root: None,
            has_new_tree: false,
            has_lost_nodes: false,
        }
    }
}

fn read(text: String, options: &Options) -> PyResult<scoresheet::Game> {
    let first = Games::from_reader(Cursor::new(text), options).next();
    first.ok_or_else(|| value_error("the record holds no game"))?.map_err(from_library)
}

/// Without a name, those that a record with this FEN would be read by.
pub fn rules_of(variant: Option<&str>, fen: Option<&str>) -> PyResult<Variant> {
    match (variant, fen) {
        (Some(name), _) => named(name),
        (None, Some(fen)) => {
            let record = format!("[FEN \"{}\"]\n\n*", fen.replace(['"', '\\', '\n', '\r'], " "));
            Ok(read(record, &Options::default())?.variant.unwrap_or(Variant::Chess))
        }
        (None, None) => Ok(Variant::Chess),
    }
}

impl Game {
    fn as_read(&self) -> &scoresheet::Game {
        self.original.as_ref().unwrap_or(&self.game)
    }

    fn tree(&mut self) -> PyResult<GameNode> {
        self.root = self.root.take().or_else(|| self.game.root());
        self.root.clone().ok_or_else(|| self.fault("has no start"))
    }

    fn fault(&self, what: &str) -> PyErr {
        let error = self.own_findings().into_iter().find(Finding::is_error);
        let cause = error.map(|error| format!(": {}:{}", self.game.file, error.__repr__()));
        value_error(format!("the game {what}{}", cause.unwrap_or_default()))
    }

    fn ensure(&self, is_valid: bool) -> PyResult<()> {
        let what = match self.is_whole() {
            true => "cannot be written until its Result tag is corrected",
            false => "has an error, so only its legal_part() can be changed or written",
        };
        if is_valid { Ok(()) } else { Err(self.fault(what)) }
    }

    /// To be called before a change to the tree.
    pub fn note_change(&mut self) -> PyResult<()> {
        self.ensure(self.is_whole()).map(|()| self.has_new_tree = true)
    }

    /// Whether nothing but its result is wrong, so that it can be written anew without a loss.
    fn is_whole(&self) -> bool {
        let is_about_result =
            |code| matches!(code, Code::ResultMismatch | Code::ResultConflict | Code::WrongTimeout);
        let mut codes = self.as_read().findings.iter().map(|finding| finding.code);
        codes.all(|code| code.severity() != Severity::Error || is_about_result(code))
    }

    fn own_findings(&self) -> Vec<Finding> {
        self.unpickled_findings
            .clone()
            .unwrap_or_else(|| self.game.findings.iter().map(Finding::from).collect())
    }

    fn present_tags(&self, py: Python<'_>) -> PyResult<Tags> {
        let Some((tags, _)) = &self.tags else { return Ok(self.as_read().tags.clone()) };
        tags.bind(py).items().extract()
    }

    fn has_new_tags(&self, py: Python<'_>) -> bool {
        self.tags.as_ref().is_some_and(|(tags, known)| !holds(tags.bind(py), known))
    }

    /// The same as `current`, for what would show that a broken game has not taken its new tags.
    fn with_tags(&mut self, py: Python<'_>) -> PyResult<&scoresheet::Game> {
        self.ensure(self.is_whole() || !self.has_new_tags(py))?;
        self.current(py)
    }

    /// The game with the changes that have been made to it.
    fn current(&mut self, py: Python<'_>) -> PyResult<&scoresheet::Game> {
        if self.has_new_tree || self.has_new_tags(py) && self.is_whole() {
            let (tags, root) = (self.present_tags(py)?, self.tree()?);
            let revised = self.as_read().revised(&tags, &root).map_err(from_library)?;
            self.original.get_or_insert(std::mem::replace(&mut self.game, revised));
            (self.has_new_tree, self.unpickled_findings) = (false, None);
            self.tags.iter_mut().for_each(|(_, known)| known.clone_from(&tags));
        }
        Ok(&self.game)
    }

    pub fn rules(&self) -> Option<Variant> {
        self.game.variant
    }
}

fn holds(tags: &Bound<'_, PyDict>, known: &Tags) -> bool {
    let is = |own: Bound<'_, PyAny>, text: &str| own.extract::<&str>().is_ok_and(|own| own == text);
    tags.len() == known.len()
        && tags
            .iter()
            .zip(known)
            .all(|((name, value), known)| is(name, &known.0) && is(value, &known.1))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (*, variant = None, fen = None))]
    fn new(variant: Option<&str>, fen: Option<&str>) -> PyResult<Self> {
        let mut tree = Tree::new(rules_of(variant, fen)?);
        tree.tags.extend(fen.map(|fen| ("FEN".to_owned(), fen.to_owned())));
        read(Convert::default().write(&tree).map_err(from_library)?, &Options::default())
            .map(Self::from)
    }

    /// The name of its input.
    #[getter]
    fn file(&self) -> &str {
        &self.game.file
    }

    /// Its number in its input, from 1. It is 0 where a shard has skipped the games before it.
    #[getter]
    fn number(&self) -> u64 {
        self.game.number
    }

    /// Its first line, from 1, or 0 as for `number`.
    #[getter]
    fn line(&self) -> u64 {
        self.game.line
    }

    /// The rules that it is played by, unless the record names unknown ones.
    #[getter]
    fn variant(&self) -> Option<&str> {
        self.game.variant.map(|variant| variant.name())
    }

    /// Its tags, in the record's order. The dictionary can be changed.
    #[getter]
    fn tags(&mut self, py: Python<'_>) -> PyResult<Py<PyDict>> {
        let own = &self.original.as_ref().unwrap_or(&self.game).tags;
        let tags = match &mut self.tags {
            Some(tags) => tags,
            none => none.insert((own.as_slice().into_py_dict(py)?.unbind(), own.clone())),
        };
        Ok(tags.0.clone_ref(py))
    }

    /// Its record as it was read or, after a change, as `pgn` gives it.
    #[getter]
    fn text(&mut self, py: Python<'_>) -> PyResult<&str> {
        Ok(self.with_tags(py)?.text())
    }

    /// The legal moves of the main line, in English SAN or as in PDN 3.0.
    #[getter]
    fn moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        words::list(py, &self.current(py)?.moves)
    }

    /// The position after `moves`.
    #[getter]
    fn fen(&mut self, py: Python<'_>) -> PyResult<Option<&str>> {
        Ok(self.current(py)?.fen.as_deref())
    }

    /// The recorded result, such as "white", "black" or "draw". None if it is unfinished.
    #[getter]
    fn result(&mut self, py: Python<'_>) -> PyResult<Option<&str>> {
        Ok(self.current(py)?.result.map(|result| result.name()))
    }

    /// What the final position shows, such as "checkmate".
    #[getter]
    fn ending(&mut self, py: Python<'_>) -> PyResult<Option<&str>> {
        Ok(self.current(py)?.ending.map(|ending| ending.name()))
    }

    /// Why play stopped, such as "resignation" or "timeout".
    #[getter]
    fn termination(&mut self, py: Python<'_>) -> PyResult<&str> {
        Ok(self.current(py)?.termination.name())
    }

    /// Whether no finding is an error.
    #[getter]
    fn valid(&mut self, py: Python<'_>) -> PyResult<bool> {
        Ok(self.current(py)?.valid)
    }

    /// Its errors and warnings, in reading order.
    #[getter]
    fn findings(&mut self, py: Python<'_>) -> PyResult<Vec<Finding>> {
        self.current(py)?;
        Ok(self.own_findings())
    }

    /// The node of the starting position, from which all legal moves can be reached.
    #[getter]
    fn root(this: &Bound<'_, Self>) -> PyResult<Node> {
        Ok(Node { node: this.try_borrow_mut()?.tree()?, game: this.clone().unbind() })
    }

    /// Return the nodes of the main line, one for each legal move.
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<Node>> {
        if this.try_borrow()?.game.fen.is_none() {
            return Ok(Vec::new());
        }
        Ok(Self::root(this)?.main_line(this.py()))
    }

    /// Return a field such as "min_elo" or "white_accuracy", as a column of `games` would hold it.
    fn field(&mut self, py: Python<'_>, name: &str) -> PyResult<Py<PyAny>> {
        let since_1970 = |days: i32, milliseconds: i64| {
            let module = py.import("datetime")?;
            let start = module
                .getattr("datetime")?
                .call_method1("fromtimestamp", (0, module.getattr("timezone")?.getattr("utc")?))?;
            start.add(module.getattr("timedelta")?.call1((days, 0, 0, milliseconds))?)
        };
        match self.with_tags(py)?.field(name).map_err(value_error)? {
            Value::Text(text) => text.into_py_any(py),
            Value::Integer(number) => number.into_py_any(py),
            Value::Real(number) => number.into_py_any(py),
            Value::Boolean(truth) => truth.into_py_any(py),
            Value::Date(days) => since_1970(days, 0)?.call_method0("date")?.into_py_any(py),
            Value::Timestamp(time) => since_1970(0, time)?.into_py_any(py),
            _ => Ok(py.None()),
        }
    }

    /// Return a copy in which an illegal move and those behind it are comments.
    fn legal_part(&mut self, py: Python<'_>) -> PyResult<Self> {
        let (tags, root) = (self.present_tags(py)?, self.tree()?);
        self.as_read().revised(&tags, &root).map(Self::from).map_err(from_library)
    }

    /// Return the game as PGN or PDN, as `scoresheet convert` writes it.
    ///
    /// `to` is a language such as "ru", or "figurine", "uci" or "descriptive". `squares` is "numeric"
    /// or "algebraic", for draughts. A width of 0 keeps the moves on one line.
    #[pyo3(signature = (*, to = "en", long = false, squares = None, width = 79))]
    fn pgn(
        &mut self,
        py: Python<'_>,
        to: &str,
        long: bool,
        squares: Option<&str>,
        width: usize,
    ) -> PyResult<String> {
        let is_valid = self.current(py)?.valid;
        self.ensure(is_valid)?;
        let (mut convert, all) = (Convert::default(), Lettering::all());
        let names: Vec<_> = all.iter().map(|one| one.name()).collect();
        let place = names.iter().position(|&name| name == to);
        convert.to = all[place
            .ok_or_else(|| value_error(format!("\"{to}\" is not one of {}", names.join(", "))))?];
        (convert.long, convert.squares, convert.width) =
            (long, squares.map(named).transpose()?, width);
        convert.rewrite(self.current(py)?).map_err(from_library)
    }

    fn __getstate__(&mut self, py: Python<'_>) -> PyResult<Pickled> {
        let (findings, game) = (self.findings(py)?, &self.game);
        let (variant, language) =
            (game.variant.map(|one| one.to_string()), game.language().map(|one| one.to_string()));
        let place = (game.file.clone(), game.number, game.line, game.offset);
        Ok((
            game.text().to_owned(),
            variant,
            language,
            place,
            self.present_tags(py)?,
            game.valid,
            findings,
        ))
    }

    fn __setstate__(&mut self, state: Pickled) -> PyResult<()> {
        let ((text, variant, language, place, tags, valid, findings), mut options) =
            (state, Options::default());
        options.variant = variant.as_deref().map(named).transpose()?;
        options.language = language.as_deref().map(named).transpose()?;
        let mut game = read(text, &options)?;
        (game.file, game.number, game.line, game.offset) = place;
        (game.tags, game.valid) = (tags, valid);
        *self = Self { unpickled_findings: Some(findings), ..game.into() };
        Ok(())
    }

    fn __str__(&mut self, py: Python<'_>) -> PyResult<&str> {
        self.text(py)
    }

    fn __repr__(&self) -> String {
        let [white, black] = ["White", "Black"].map(|side| self.game.tag(side).unwrap_or("?"));
        scoresheet::printable(&format!(
            "<Game {} of {}: {white} – {black}>",
            self.game.number, self.game.file
        ))
        .into_owned()
    }
}
