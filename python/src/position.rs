use std::io;
use std::num::NonZeroUsize;

use pyo3::prelude::*;
use scoresheet::{Input, Language, Options, Output, Show, ShowFormat, Variant};

use crate::error::{from_io, named, value_error};
use crate::game::rules_of;

/// A position in any variant of chess or draughts. Without a FEN it is the variant's start,
/// and without a variant the FEN decides.
#[pyclass(module = "scoresheet")]
#[derive(Clone)]
pub struct Position {
    pub position: scoresheet::Position,
    pub variant: Variant,
}

pub fn language_of(written: &str, given: Option<&str>) -> PyResult<Language> {
    given.map_or(Ok(Language::by_script(written)), named)
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen = None, variant = None))]
    fn new(fen: Option<&str>, variant: Option<&str>) -> PyResult<Self> {
        let variant = rules_of(variant, fen)?;
        let position = fen.map_or(Ok(scoresheet::Position::new(variant)), |fen| {
            scoresheet::Position::from_fen(variant, fen)
        });
        Ok(Self { position: position.map_err(value_error)?, variant })
    }

    /// The name of its rules.
    #[getter]
    fn variant(&self) -> &str {
        self.variant.name()
    }

    /// X-FEN, or a draughts FEN in the variant's own notation.
    #[getter]
    fn fen(&self) -> String {
        self.position.fen()
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &str {
        self.position.turn().name()
    }

    /// Whether the side to move is in check.
    #[getter]
    fn check(&self) -> bool {
        self.position.is_check()
    }

    /// What it shows, such as "checkmate". A position knows nothing of repetitions.
    #[getter]
    fn ending(&self) -> Option<&str> {
        self.position.ending().map(|ending| ending.name())
    }

    /// The result that the rules force here: "white", "black", "draw" or None.
    #[getter]
    fn result(&self) -> Option<&str> {
        self.position.outcome().map(|result| result.name())
    }

    /// Return the legal moves in English SAN or as in PDN 3.0, in no particular order.
    fn legal_moves(&self) -> Vec<String> {
        self.position.legal_moves()
    }

    /// Return the side and the kind of the piece on a square such as "e4" or "32", or None.
    fn piece_at(&self, square: &str) -> PyResult<Option<(&str, &str)>> {
        Ok(self
            .position
            .piece_at(square)
            .map_err(value_error)?
            .map(|piece| (piece.side.name(), piece.role.name())))
    }

    /// Play a move on this position, and return the position itself.
    ///
    /// Piece letters are English or Russian, unless a language such as "de" is named.
    #[pyo3(signature = (r#move, *, language = None))]
    fn play<'py>(
        mut this: PyRefMut<'py, Self>,
        r#move: &str,
        language: Option<&str>,
    ) -> PyResult<PyRefMut<'py, Self>> {
        this.position.play_in(language_of(r#move, language)?, r#move).map_err(value_error)?;
        Ok(this)
    }

    /// Return a position that can be played on without changing this one.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// Return a diagram, with Black at the bottom if `flip` is true.
    #[pyo3(signature = (*, flip = false))]
    fn svg(&self, flip: bool) -> PyResult<String> {
        let (mut show, mut options) = (Show::default(), Options::default());
        (show.format, show.fen, show.flip) = (Some(ShowFormat::Svg), Some(self.fen()), flip);
        (options.variant, options.threads) = (Some(self.variant), Some(NonZeroUsize::MIN));
        let summary =
            show.run(Input::reader(io::empty(), &options), Output::memory()).map_err(from_io)?;
        String::from_utf8(summary.output).map_err(value_error)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(false)
    }

    fn __getnewargs__(&self) -> (String, &str) {
        (self.fen(), self.variant())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.variant == other.variant && self.fen() == other.fen()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', variant='{}')", self.fen(), self.variant)
    }
}
