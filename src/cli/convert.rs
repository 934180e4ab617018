use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::args::{Common, one_of};
use super::console::Console;
use super::run::Run;
use crate::check::CodeSet;
use crate::chess::{Lettering, Style};
use crate::edit::convert::{Converter, Fate};
use crate::input::Charset;
use crate::output::GameWriter;
use crate::output::text::{counted, grouped};
use crate::pipeline::Settings;
use crate::write::{self, ResultStyle, Squares, Strip};

/// Rewrite games in another notation, by default as standard PGN or PDN 3.0
#[derive(clap::Args)]
#[command(after_help = "\
A game that cannot be converted is written unchanged and reported, and the exit status is 1.

Examples:
  scoresheet convert russian.pgn -o standard.pgn
  scoresheet convert --to ru --long --output-encoding windows-1251 games.pgn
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

    /// Leave these out
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = one_of(Strip::ALL, Strip::name))]
    strip: Vec<Strip>,

    /// Keep only these tags, and those that the game needs to be read again
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    keep_tags: Option<Vec<String>>,

    /// Leave out these tags
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    drop_tags: Vec<String>,

    /// Add a PlyCount tag
    #[arg(long)]
    ply_count: bool,

    /// Add a FinalFEN tag with the last position
    #[arg(long)]
    final_fen: bool,

    /// Wrap moves at N characters; 0 keeps them on one line
    #[arg(long, value_name = "N", default_value_t = write::Options::default().width)]
    width: usize,

    /// The encoding to write; a character that does not fit is an error
    #[arg(long, value_name = "LABEL", default_value = "utf-8")]
    output_encoding: Charset,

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
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum LineEnding {
    Lf,
    Crlf,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let options = write::Options {
        chess: Style { lettering: args.to, long: args.long },
        squares: args.squares,
        full_paths: args.full_paths,
        results: args.results,
        strip: args.strip,
        keep_tags: args.keep_tags,
        drop_tags: args.drop_tags,
        width: if args.width == 0 { usize::MAX } else { args.width },
        ply_count: args.ply_count,
        final_fen: args.final_fen,
    };
    let (encoding, knight) = (args.output_encoding, options.chess.letter(shakmaty::Role::Knight));
    ensure!(
        encoding.encode(knight, &mut Vec::new()).is_ok(),
        "{} has no {knight}, so it cannot hold this notation",
        encoding.name()
    );
    let converter = Converter {
        options,
        encoding,
        has_crlf: args.line_ending == LineEnding::Crlf,
        verifies: args.verify,
    };

    let mut run = Run::new(
        args.common,
        Settings { codes: CodeSet::errors_and_guesses(), ..Settings::default() },
        console,
    )?;
    let mut output = GameWriter::new(run.destination(console)?, Some(encoding));
    let rejects = args.rejects.map(|path| run.create(&path)).transpose()?;
    let mut rejects =
        rejects.map(|destination| GameWriter::new(destination, run.shared_encoding()));
    let mut fate = Fate::Converted;
    run.each_part(console, &converter, |part| {
        part.output.pieces.iter().try_for_each(|piece| {
            fate = piece.label.copied().unwrap_or(fate);
            match (fate, &mut rejects) {
                (Fate::Rejected, Some(rejects)) => rejects.write(&part.origin, &piece),
                (Fate::Rejected, None) if args.skip_invalid => Ok(()),
                _ => output.write(&part.origin, &piece),
            }
        })
    })?;

    let rest = match &rejects {
        Some(rejects) => format!("written to {}", rejects.destination.name()),
        None => if args.skip_invalid { "dropped" } else { "left unchanged" }.to_owned(),
    };
    rejects.into_iter().chain([output]).try_for_each(|writer| run.commit(writer.destination))?;
    let rest =
        if run.invalid > 0 { format!(", {} {rest}", grouped(run.invalid)) } else { String::new() };
    console.say(&format!("{} converted{rest}", counted(run.games - run.invalid, "game")));
    Ok(())
}
