use anyhow::Result;

use super::args::{Common, one_of};
use super::console::Console;
use crate::{Extract, Markup, Status};

/// Get games out of books and web pages: text, Markdown, HTML, EPUB, FB2 and DOCX
#[derive(clap::Args)]
#[command(
    mut_arg("shard", |arg| arg.hide(true)),
    mut_arg("unbuffered", |arg| arg.hide(true)),
    after_help = "\
Every game written is valid. A misprint is mended as by fix --guess. A game that breaks off is
written as far as it is legal and reported, and the exit status is 1.

Examples:
  scoresheet extract book.epub -o games.pgn
  scoresheet extract saved-site/ | scoresheet convert --to ru
  pdftotext -layout book.pdf - | scoresheet extract"
)]
pub struct Args {
    /// How the text is marked up [default: by the file's name, or else by its start]
    #[arg(long, value_name = "MARKUP", value_parser = one_of(Markup::ALL, Markup::name))]
    from: Option<Markup>,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (input, output) = console.open(args.common)?;
    console.conclude(Extract { from: args.from }.run(input, output))
}
