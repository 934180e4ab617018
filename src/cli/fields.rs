use anyhow::Result;

use super::args::one_of;
use super::console::Console;
use crate::{Field, Status, Unit};

/// List the fields that --where, --columns and --by take
#[derive(clap::Args)]
#[command(after_help = "\
A name with a capital, such as WhiteTitle, is a tag.

Examples:
  scoresheet fields
  scoresheet fields moves")]
pub struct Args {
    /// [default: both]
    #[arg(value_parser = one_of(Unit::ALL, Unit::name))]
    of: Option<Unit>,
}

pub fn list(unit: Unit) -> String {
    let line =
        |field: &Field| format!("  {:16}{:9}{}\n", field.name, field.type_name(), field.help);
    format!("Fields of {unit}:\n{}", Field::all(unit).iter().map(line).collect::<String>())
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let units = Unit::ALL.iter().filter(|&&unit| args.of.is_none_or(|wanted| wanted == unit));
    console.print(units.map(|&unit| list(unit)).collect::<Vec<_>>().join("\n"))
}
