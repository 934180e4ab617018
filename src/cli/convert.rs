use std::path::PathBuf;

use anyhow::Result;

use super::args::{Classify, Common, one_of, pair};
use super::console::Console;
use crate::{Convert, Glyphs, Lettering, OutputEncoding, ResultStyle, Squares, Status, Strip};

/// Rewrite games in another notation, by default as standard PGN or PDN 3.0
#[derive(clap::Args)]
#[command(after_help = "\
A game that cannot be converted is written unchanged and reported, and the exit status is 1.

Examples:
  scoresheet convert russian.pgn -o standard.pgn
  scoresheet convert --to ru --long --output-encoding windows-1251 games.pgn
  scoresheet convert --classify --cut-after 20 games.pgn
  scoresheet convert --squares algebraic --full-paths games.pdn
  scoresheet convert --strip comments,variations --rejects broken.pgn games.pgn")]
pub struct Args {
    /// The notation for chess
    #[arg(long, value_name = "NOTATION", default_value = "en", value_parser = one_of(&Lettering::all(), Lettering::name))]
    to: Lettering,

    /// Name the start square of each chess move: Ng1-f3
    #[arg(long)]
    long: bool,

    /// How to name draughts squares [default: as the variant does]
    #[arg(long, value_name = "STYLE", value_parser = one_of(Squares::ALL, Squares::name))]
    squares: Option<Squares>,

    /// Name every landing square of a draughts capture, even where the ends are enough
    #[arg(long)]
    full_paths: bool,

    /// How to score a draughts win [default: as the record does]
    #[arg(long, value_name = "STYLE", value_parser = one_of(ResultStyle::ALL, ResultStyle::name))]
    results: Option<ResultStyle>,

    /// Write glyphs as $5 $16, or as !? ±
    #[arg(long, value_name = "STYLE", default_value = "numbers", value_parser = one_of(Glyphs::ALL, Glyphs::name))]
    glyphs: Glyphs,

    /// Leave these out
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = one_of(Strip::ALL, Strip::name))]
    strip: Vec<Strip>,

    /// Keep only these tags, and those that the game needs to be read again
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    keep_tags: Option<Vec<String>>,

    /// Leave out these tags
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    drop_tags: Vec<String>,

    /// Give every game this tag
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    set_tag: Vec<(String, String)>,

    /// Give a tag another name
    #[arg(long, value_name = "OLD=NEW", value_parser = pair)]
    rename_tag: Vec<(String, String)>,

    /// Leave out the tags that say nothing, but for the seven that PGN requires
    #[arg(long)]
    drop_empty_tags: bool,

    /// Rename players by a table that `scoresheet names` wrote
    #[arg(long, value_name = "FILE")]
    rename: Option<PathBuf>,

    /// Keep only the first N plies; a game that loses its end loses its result too
    #[arg(long, value_name = "N")]
    cut_after: Option<usize>,

    /// Start from the position after N plies; shorter games are left out
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    start_at: usize,

    /// Write a game for each line of play
    #[arg(long)]
    split_variations: bool,

    /// Write only the moves of each valid game, on one line
    #[arg(long, conflicts_with = "fen_comments")]
    bare: bool,

    /// Put the position in a comment behind each move
    #[arg(long)]
    fen_comments: bool,

    /// Letters of your own for king, queen, rook, bishop and knight: KDTLS, or Kr,D,V,S,J
    #[arg(long, value_name = "LETTERS", conflicts_with = "to")]
    piece_letters: Option<String>,

    /// Change the piece letters of the moves in comments too
    #[arg(long)]
    translate_comments: bool,

    /// Add a PlyCount tag
    #[arg(long)]
    ply_count: bool,

    /// Add a FinalFEN tag with the last position
    #[arg(long)]
    final_fen: bool,

    /// Wrap moves at N characters; 0 keeps them on one line
    #[arg(long, value_name = "N", default_value_t = Convert::default().width)]
    width: usize,

    /// The encoding to write; a game that does not fit is an error, and is left out
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = super::args::output_encoding)]
    output_encoding: OutputEncoding,

    /// The line ending to write
    #[arg(long, value_name = "STYLE", default_value = "lf")]
    line_ending: LineEnding,

    /// Read each game back and compare; standard PGN is read by pgn-reader too
    #[arg(long)]
    verify: bool,

    /// Drop games that cannot be converted
    #[arg(long)]
    skip_invalid: bool,

    /// Write games that cannot be converted to FILE instead
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,

    #[command(flatten)]
    classify: Classify,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum LineEnding {
    Lf,
    Crlf,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (input, output) = console.open_with(args.common, args.classify.options())?;
    let convert = Convert {
        to: args.to,
        long: args.long,
        squares: args.squares,
        full_paths: args.full_paths,
        results: args.results,
        glyphs: args.glyphs,
        strip: args.strip,
        keep_tags: args.keep_tags,
        drop_tags: args.drop_tags,
        set_tags: args.set_tag,
        rename_tags: args.rename_tag,
        drop_empty_tags: args.drop_empty_tags,
        rename: args.rename,
        cut_after: args.cut_after,
        start_at: args.start_at,
        split_variations: args.split_variations,
        bare: args.bare,
        fen_comments: args.fen_comments,
        piece_letters: args.piece_letters,
        translate_comments: args.translate_comments,
        ply_count: args.ply_count,
        final_fen: args.final_fen,
        width: args.width,
        verify: args.verify,
        skip_invalid: args.skip_invalid,
        encoding: args.output_encoding,
        crlf: args.line_ending == LineEnding::Crlf,
        rejects: args.rejects.map(|path| console.output(path)),
    };
    console.conclude(convert.run(input, output))
}
