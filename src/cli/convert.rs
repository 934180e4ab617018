use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::args::{Common, one_of};
use super::console::Console;
use super::extension;
use super::run::Run;
use crate::chess::{Lettering, Style};
use crate::edit::convert::{Converter, Fate};
use crate::input::OutputEncoding;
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

    /// The encoding to write; a game that does not fit is an error, and is left out
    #[arg(long, value_name = "LABEL", default_value = "utf-8")]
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
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum LineEnding {
    Lf,
    Crlf,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    extension::expect_games(args.common.output.as_deref())?;
    extension::expect_games(args.rejects.as_deref())?;
    let named_tags: Vec<_> =
        args.keep_tags.iter().flatten().chain(&args.drop_tags).cloned().collect();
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
        encoding.misfit(knight).is_none(),
        "{} has no {knight}, so it cannot hold this notation",
        encoding.name()
    );
    let converter = Converter {
        options,
        encoding,
        has_crlf: args.line_ending == LineEnding::Crlf,
        verifies: args.verify,
        passes_on: args.rejects.is_none() && !args.skip_invalid,
    };

    let settings = Settings { codes: Converter::codes(), ..Settings::default() };
    let mut run = Run::new(args.common, settings, console)?;
    for name in named_tags.into_iter().filter(|name| !name.is_empty()) {
        run.watch_tag(vec![name]);
    }
    let (output, rejects) = run.destinations(args.rejects.as_deref(), console)?;
    let rest = match &rejects {
        Some(rejects) => format!("written to {}", rejects.name()),
        None => if args.skip_invalid { "dropped" } else { "left unchanged" }.to_owned(),
    };
    let mut output = GameWriter::new(output, run.game_options(Some(encoding)));
    let mut rejects = rejects.map(|rejects| GameWriter::new(rejects, run.game_options(None)));
    let (mut fate, mut left_out) = (Fate::Converted, 0);
    run.each_part(console, &converter, |part| {
        part.output.pieces.iter().try_for_each(|piece| {
            fate = piece.label.copied().unwrap_or(fate);
            left_out += u64::from(fate == Fate::LeftOut && piece.shape.is_game);
            match (fate, &mut rejects) {
                (Fate::Rejected, Some(rejects)) => rejects.write(&part.origin, &piece),
                (Fate::Rejected, None) if args.skip_invalid => Ok(()),
                (Fate::LeftOut, _) => Ok(()),
                _ => output.write(&part.origin, &piece),
            }
        })
    })?;
    run.commit_games(rejects.into_iter().chain([output]))?;

    let mut summary = format!("{} converted", counted(run.games - run.invalid, "game"));
    for (count, fate) in
        [(run.invalid - left_out, &*rest), (left_out, "left out; --rejects keeps them")]
    {
        summary.extend((count > 0).then(|| format!(", {} {fate}", grouped(count))));
    }
    console.say(&summary);
    Ok(())
}
