use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use scoresheet::{GameNode, Variant};

use crate::error::value_error;
use crate::game::Game;
use crate::position::{Position, language_of};

/// A position of a game or of one of its variations, with the move that led to it.
#[pyclass(frozen, module = "scoresheet")]
pub struct Node {
    pub node: GameNode,
    pub game: Py<Game>,
}

fn fixed<'py>(py: Python<'py>, items: Vec<impl IntoPyObject<'py>>) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "scoresheet._support", "FixedList")?.call1((items,))
}

impl Node {
    fn at(&self, py: Python<'_>, node: GameNode) -> Self {
        Self { node, game: self.game.clone_ref(py) }
    }

    fn to_change(&self, py: Python<'_>) -> PyResult<&GameNode> {
        let mut game = self.game.try_borrow_mut(py)?;
        let is_cut_off =
            |node: GameNode| node.parent().is_some_and(|parent| !parent.children().contains(&node));
        if game.has_lost_nodes
            && std::iter::successors(Some(self.node.clone()), GameNode::parent).any(is_cut_off)
        {
            return Err(value_error("this node has been removed from its game"));
        }
        game.note_change().map(|()| &self.node)
    }
}

#[pymethods]
impl Node {
    /// Its move in English SAN or as in PDN 3.0. The root has none.
    #[getter]
    fn r#move(&self) -> Option<String> {
        self.node.played()
    }

    /// A chess move as engines write it.
    #[getter]
    fn uci(&self) -> Option<String> {
        self.node.uci()
    }

    /// The time in its [%clk] comment, in seconds.
    #[getter]
    fn clock(&self) -> Option<f64> {
        self.node.clock().map(|time| time.as_secs_f64())
    }

    /// The comments around its move. Assign a list to change them.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fixed(py, self.node.comments())
    }

    #[setter]
    fn set_comments(&self, py: Python<'_>, comments: Vec<String>) -> PyResult<()> {
        self.to_change(py).map(|node| node.set_comments(&comments))
    }

    /// Its numeric annotation glyphs, where 1 is "!". Assign a list to change them.
    #[getter]
    fn glyphs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fixed(py, self.node.glyphs().into_iter().map(u16::from).collect())
    }

    #[setter]
    fn set_glyphs(&self, py: Python<'_>, glyphs: Vec<u8>) -> PyResult<()> {
        self.to_change(py).map(|node| node.set_glyphs(&glyphs))
    }

    /// A copy of the position after its move.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyResult<Position> {
        let variant = self.game.try_borrow(py)?.rules().unwrap_or(Variant::Chess);
        Ok(Position { position: self.node.position(), variant })
    }

    /// The node in front of its move. The root has none.
    #[getter]
    fn parent(&self, py: Python<'_>) -> Option<Self> {
        self.node.parent().map(|node| self.at(py, node))
    }

    /// The moves from here: first the one that continues the line, and then the variations.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fixed(py, self.node.children().into_iter().map(|node| self.at(py, node)).collect())
    }

    /// Return the nodes that follow it to the end of its line.
    pub fn main_line(&self, py: Python<'_>) -> Vec<Self> {
        self.node.main_line().map(|node| self.at(py, node)).collect()
    }

    /// Return the child with this move. A new one continues the line, or else is its last variation.
    ///
    /// Piece letters are English or Russian, unless a language such as "de" is named.
    #[pyo3(signature = (r#move, *, language = None))]
    fn add(&self, py: Python<'_>, r#move: &str, language: Option<&str>) -> PyResult<Self> {
        let child = self.to_change(py)?.add(language_of(r#move, language)?, r#move);
        Ok(self.at(py, child.map_err(value_error)?))
    }

    /// Make its move the first of its parent's children.
    fn promote(&self, py: Python<'_>) -> PyResult<()> {
        self.to_change(py).map(GameNode::promote)
    }

    /// Take its move, and all that follows, out of the game.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.to_change(py)?.remove();
        self.game.try_borrow_mut(py)?.has_lost_nodes = true;
        Ok(())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.node == other.node
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.node.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        format!("<Node {}>", self.node.played().as_deref().unwrap_or("at the start"))
    }
}
