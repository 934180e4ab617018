use std::io;
use std::path::{Path, PathBuf};

use super::condition::refusal;
use super::{Condition, ConditionError, Options, Side, repertoire_job};
use crate::field::{Field, PlayerQuery, Unit, VIEW_FIELDS};
use crate::select::{Expression, FieldDefinitions};

/// Fields beyond those of [`Field::all`]: named expressions, a player's side and a repertoire.
/// A job takes them from its [`Options`].
///
/// ```
/// use scoresheet::{Export, Input, Options, Output};
///
/// let mut options = Options::default();
/// options.definitions.define("checks", "count(check)")?;
/// let mut export = Export::default();
/// export.columns = vec!["checks".to_owned()];
/// let input = Input::reader("1. e4 f5 2. Qh5+ *".as_bytes(), &options);
/// assert_eq!(export.run(input, Output::memory())?.output, b"checks\n1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Definitions {
    pub(crate) fields: FieldDefinitions,
    /// No output may replace them.
    pub(crate) files: Vec<PathBuf>,
}

/// Whose side [`Definitions::set_player`] takes. Names match as in [`Condition::name`].
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Player {
    /// Any will do.
    pub names: Vec<String>,
    /// If there are any, the other player must have one of these names.
    pub opponents: Vec<String>,
    /// The only side that is looked at.
    pub side: Option<Side>,
    /// Names must be whole words.
    pub whole_words: bool,
}

impl Definitions {
    /// The fields that [`set_player`](Self::set_player) and [`set_repertoire`](Self::set_repertoire) add.
    pub fn fields() -> &'static [Field] {
        &VIEW_FIELDS
    }

    /// Gives an expression a name. It may use what has been defined or set before it, and it hides a field of that name.
    pub fn define(&mut self, name: &str, expression: &str) -> Result<(), ConditionError> {
        self.fields.define(name, expression).map_err(refusal)
    }

    /// Adds `colour`, `opponent`, `outcome` and the two ratings, and makes [`Stats`](crate::Stats) count from that side.
    /// It selects no games: in those of other players, the fields are null.
    ///
    /// ```
    /// use scoresheet::{Definitions, Games, Options, Player, Unit};
    ///
    /// let (mut definitions, mut player) = (Definitions::default(), Player::default());
    /// player.names.push("Tal".to_owned());
    /// definitions.set_player(&player);
    /// let game = Games::from_reader("[Black \"Tal, M\"] 0-1".as_bytes(), &Options::default()).next().unwrap()?;
    /// assert!(definitions.condition("outcome == 'win'", Unit::Game)?.holds(&game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_player(&mut self, player: &Player) {
        let colour = player.side.map(|side| shakmaty::Color::from_white(side == Side::White));
        self.fields.player = Some(
            PlayerQuery::new(&player.names, &player.opponents, colour, player.whole_words).into(),
        );
    }

    /// Reads every line of these files and folders, and adds `book_plies` and the other fields that say where a game left them.
    /// It fails at a move that cannot be played, since the rest of that line would be missing.
    pub fn set_repertoire(
        &mut self,
        paths: &[impl AsRef<Path>],
        options: &Options,
    ) -> io::Result<()> {
        let paths: Vec<_> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
        let (repertoire, files) = repertoire_job::read(&paths, options)?;
        (self.fields.repertoire, self.files) = (Some(repertoire.into()), files);
        Ok(())
    }

    /// As [`Condition::expression`], with these fields.
    pub fn condition(&self, text: &str, unit: Unit) -> Result<Condition, ConditionError> {
        let parts = Expression::parse(text, unit, &self.fields).map_err(refusal)?.into_conjuncts();
        let (of_move, of_game): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| unit == Unit::Ply && part.is_of_move());
        let of_move =
            (!of_move.is_empty()).then(|| Expression::OfMove(Expression::All(of_move).into()));
        Ok(Condition(Expression::All(of_game.into_iter().chain(of_move).collect())))
    }
}
