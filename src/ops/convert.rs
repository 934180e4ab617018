use std::io::Result;
use std::path::PathBuf;

use shakmaty::Role;

use super::convert_job::{Conversion, ConvertJob};
use super::listener::Conclusion;
use super::run::Run;
use super::{Input, Output, Summary};
use crate::api::{Error, Tree};
use crate::input::{InputPath, OutputEncoding, SourceOptions, Sources};
use crate::model::message::{Count, Misuse, Noun, Problem, Remark};
use crate::model::{Language, Locale, Omission, ensure};
use crate::output::extension;
use crate::write::letters::OwnLetters;
use crate::write::reshape::Reshape;

use crate::replay::Overrides;
use crate::rules::chess::{Lettering, Style};

use crate::store::{GameOptions, GameWriter, renames};
use crate::write::{self, Glyphs, ResultStyle, Squares, Strip, TagChanges};

/// Rewrites games in another notation, by default as standard PGN or PDN 3.0.
///
/// ```
/// use scoresheet::{Convert, Input, Language, Lettering, Options, Output};
///
/// let mut convert = Convert::default();
/// convert.to = Lettering::Language(Language::Russian);
/// let input = Input::reader("1. e4 d5 2. exd5 Qxd5 *".as_bytes(), &Options::default());
/// let written = convert.run(input, Output::memory())?.output;
/// assert!(written.ends_with("1. e4 d5 2. e:d5 Ф:d5 *\n\n".as_bytes()));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Convert {
    /// The notation for chess.
    pub to: Lettering,
    /// Name the start square of each chess move.
    pub long: bool,
    /// `None` names draughts squares as the variant does.
    pub squares: Option<Squares>,
    /// Name every landing square of a draughts capture.
    pub full_paths: bool,
    /// `None` scores a draughts win as the record does.
    pub results: Option<ResultStyle>,
    /// A glyph that has no sign of its own stays a number.
    pub glyphs: Glyphs,
    /// What to leave out.
    pub strip: Vec<Strip>,
    /// Keep only these tags, and those that the game needs to be read again.
    pub keep_tags: Option<Vec<String>>,
    /// Leave out these tags.
    pub drop_tags: Vec<String>,
    /// Give every game these tags, as names and values.
    pub set_tags: Vec<(String, String)>,
    /// Old names of tags, and their new ones.
    pub rename_tags: Vec<(String, String)>,
    /// Leave out the tags that say nothing, but for the seven that PGN requires.
    pub drop_empty_tags: bool,
    /// A table as [`Names`](crate::Names) writes it, by which players are renamed.
    pub rename: Option<PathBuf>,
    /// Keep only the first so many plies. A game that loses its end loses its result too.
    pub cut_after: Option<usize>,
    /// Start from the position after so many plies. Shorter games are left out.
    pub start_at: usize,
    /// Write a game for each line of play.
    pub split_variations: bool,
    /// Write only the moves of each valid game's main line, on one line.
    pub bare: bool,
    /// Put the position in a comment behind each move.
    pub fen_comments: bool,
    /// Instead of those of `to`: for king, queen, rook, bishop and knight, as in `KDTLS` or `Кр,Ф,Л,С,К`.
    pub piece_letters: Option<String>,
    /// Change the piece letters of the moves in comments too.
    pub translate_comments: bool,
    /// Add a PlyCount tag.
    pub ply_count: bool,
    /// Add a FinalFEN tag.
    pub final_fen: bool,
    /// The longest line of moves, in characters; 0 keeps them on one line.
    pub width: usize,
    /// A game that does not fit it is an error, and is left out.
    pub encoding: OutputEncoding,
    /// End lines with CR LF.
    pub crlf: bool,
    /// Read each game back and compare.
    pub verify: bool,
    /// Drop games that cannot be converted.
    pub skip_invalid: bool,
    /// Where games go that cannot be converted.
    pub rejects: Option<Output>,
}

impl Default for Convert {
    fn default() -> Self {
        Self {
            to: Lettering::Language(Language::English),
            long: false,
            squares: None,
            full_paths: false,
            results: None,
            glyphs: Glyphs::Numbers,
            strip: Vec::new(),
            keep_tags: None,
            drop_tags: Vec::new(),
            set_tags: Vec::new(),
            rename_tags: Vec::new(),
            drop_empty_tags: false,
            rename: None,
            cut_after: None,
            start_at: 0,
            split_variations: false,
            bare: false,
            fen_comments: false,
            piece_letters: None,
            translate_comments: false,
            ply_count: false,
            final_fen: false,
            width: write::WriteOptions::default().width,
            encoding: OutputEncoding::default(),
            crlf: false,
            verify: false,
            skip_invalid: false,
            rejects: None,
        }
    }
}

impl Convert {
    /// A game that cannot be converted is reported, and by default written unchanged.
    ///
    /// ```
    /// use scoresheet::{Convert, Input, Options, Output};
    ///
    /// let input = Input::reader("1. e5 *".as_bytes(), &Options::default());
    /// let summary = Convert::default().run(input, Output::memory())?;
    /// assert_eq!((summary.invalid, &summary.output[..]), (1, &b"1. e5 *"[..]));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        extension::expect_games(output.path())?;
        extension::expect_games(self.rejects.as_ref().and_then(Output::path))?;
        let converter = self.converter()?;
        let (encoding, knight) =
            (self.encoding.name(), converter.options.chess.letter(Role::Knight));
        ensure(
            self.encoding.misfit(knight).is_none() || self.piece_letters.is_some(),
            Misuse::LettersOutsideEncoding {
                encoding: encoding.to_string(),
                letter: knight.to_owned(),
            },
        )?;
        input.perform(|run| self.convert(run, output, &converter))
    }

    /// The text of a tree, unless it is no legal game. `encoding` plays no part.
    ///
    /// ```
    /// use scoresheet::{Convert, Node, Tree, Variant};
    ///
    /// let mut tree = Tree::new(Variant::Russian);
    /// tree.line = ["cd4", "fe5", "d4:f6"].into_iter().map(Node::new).collect();
    /// assert!(Convert::default().write(&tree)?.contains("1. c3-d4 f6-e5 2. d4:f6 *"));
    /// tree.line.moves.push(Node::new("a7-b6"));
    /// assert!(Convert::default().write(&tree).is_err());
    /// # Ok::<(), scoresheet::Error>(())
    /// ```
    pub fn write(&self, tree: &Tree) -> std::result::Result<String, Error> {
        let overrides =
            Overrides { variant: Some(tree.variant), language: Some(Language::English) };
        self.write_record(tree.to_record()?, overrides)
    }

    pub(super) fn write_record(
        &self,
        record: String,
        overrides: Overrides,
    ) -> std::result::Result<String, Error> {
        let converter = ConvertJob {
            encoding: OutputEncoding::default(),
            ..self.converter().map_err(Error::Io)?
        };
        converter.rewrite(record, overrides).map_err(|finding| {
            Error::BadTree(match finding.problem {
                Problem::Misconverted => "its repeated tags would start another game".to_owned(),
                _ => finding.in_full(Locale::English),
            })
        })
    }

    pub(super) fn converter(&self) -> Result<ConvertJob> {
        let table = self
            .rename
            .iter()
            .flat_map(|path| {
                Sources::new(&[InputPath::File(path.clone())], SourceOptions::default())
            })
            .next();
        let tag_changes = TagChanges {
            set: self.set_tags.clone(),
            renamed: self.rename_tags.clone(),
            drops_empty: self.drop_empty_tags,
            names: table.map(|source| renames::read(source?)).transpose()?.unwrap_or_default(),
        };
        tag_changes.check()?;
        let own_letters = self.piece_letters.as_deref().map(OwnLetters::parse).transpose()?;
        let has_letters =
            own_letters.is_some() || !matches!(self.to, Lettering::Uci | Lettering::Descriptive);
        ensure(has_letters || !self.translate_comments, Misuse::CommentsWithoutLetters)?;
        ensure(!self.verify || !self.bare && own_letters.is_none(), Misuse::Unverifiable)?;
        ensure(self.cut_after.is_none_or(|plies| plies >= self.start_at), Misuse::CutBeforeStart)?;
        let options = write::WriteOptions {
            chess: Style {
                lettering: if own_letters.is_some() { Lettering::Figurine } else { self.to },
                long: self.long,
            },
            squares: self.squares,
            full_paths: self.full_paths,
            results: self.results,
            glyphs: self.glyphs,
            strip: self.strip.clone(),
            keep_tags: self.keep_tags.clone(),
            drop_tags: self.drop_tags.clone(),
            tag_changes,
            width: if self.width == 0 { usize::MAX } else { self.width },
            ply_count: self.ply_count,
            final_fen: self.final_fen,
            fen_comments: self.fen_comments,
            own_letters,
            translates_comments: self.translate_comments,
            is_bare: self.bare,
        };
        let passes_on = self.rejects.is_none() && !self.skip_invalid && !self.bare;
        let reshape = Reshape {
            cut_after: self.cut_after,
            start_at: self.start_at,
            splits: self.split_variations,
        };
        Ok(ConvertJob {
            options,
            encoding: self.encoding,
            has_crlf: self.crlf,
            verifies: self.verify,
            reshape,
            passes_on,
        })
    }

    fn convert(
        self,
        run: &mut Run<'_>,
        output: Output,
        converter: &ConvertJob,
    ) -> Result<Conclusion> {
        run.settings.codes = ConvertJob::codes();
        self.rename.iter().for_each(|path| run.paths_in_use.add_input(path));
        let old_names = self.rename_tags.into_iter().map(|(old, _)| old);
        let named_tags =
            self.keep_tags.into_iter().flatten().chain(self.drop_tags).chain(old_names);
        named_tags.filter(|name| !name.is_empty()).for_each(|name| run.watch_tag(vec![name]));
        let (output, rejects) = run.open_both(output, self.rejects)?;
        let rejects_name = rejects.as_ref().map(|rejects| rejects.name().into_owned());
        let mut output = GameWriter::new(
            output,
            GameOptions { escapes_text: true, ..run.game_options(Some(self.encoding)) },
        );
        let mut rejects = rejects.map(|rejects| GameWriter::new(rejects, run.game_options(None)));
        let (mut conversion, mut without_start) = (Conversion::Converted, 0);
        let drops_invalid = self.skip_invalid || self.bare;
        run.each_part(converter, |part| {
            part.output.chunks.iter().try_for_each(|chunk| {
                conversion = chunk.label.copied().unwrap_or(conversion);
                let mut leave_out =
                    |reason| part.tally.leave_out(reason, chunk.shape.is_game.into());
                without_start += u64::from(conversion == Conversion::WithoutStart);
                match (conversion, &mut rejects) {
                    (Conversion::Rejected, Some(rejects)) => {
                        leave_out(Omission::Invalid);
                        rejects.write(&part.origin, &chunk)?;
                    }
                    (Conversion::Rejected, None) if drops_invalid => leave_out(Omission::Invalid),
                    (Conversion::LeftOut, _) => leave_out(Omission::Unwritable),
                    (Conversion::TooShort, _) => leave_out(Omission::TooShort),
                    _ if self.bare => output.write_lines(&chunk)?,
                    _ => output.write(&part.origin, &chunk)?,
                }
                Ok(())
            })
        })?;
        let [left_out, too_short] = [Omission::Unwritable, Omission::TooShort]
            .map(|reason| run.listener.summary.tally.count(reason));
        let written = output.count;
        run.commit_games(rejects.into_iter().chain([output]))?;

        let games = Count(run.games() - run.valid() - left_out, Noun::None);
        let rejected = match rejects_name {
            Some(file) => Remark::WrittenTo { games, file },
            None if drops_invalid => Remark::WithErrors { games },
            None => Remark::Unchanged { games },
        };
        if without_start > 0 {
            run.listener.warn(Remark::WithoutStart { games: Count(without_start, Noun::Game) });
        }
        let parts = [
            Some(Remark::Converted { games: Count(run.valid() - too_short, Noun::Game) }),
            (too_short > 0).then_some(Remark::TooShort {
                games: Count(too_short, Noun::None),
                ply: self.start_at,
            }),
            (games.0 > 0).then_some(rejected),
            (left_out > 0)
                .then_some(Remark::LeftOutForRejects { games: Count(left_out, Noun::None) }),
        ];
        let explained = &[Omission::Invalid, Omission::Unwritable, Omission::TooShort];
        Ok(Conclusion::new(written, parts.into_iter().flatten()).explaining(explained))
    }
}
