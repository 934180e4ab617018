use anyhow::Result;

use super::args::one_of;
use super::console::Console;
use super::help::russian;
use super::locale::{self, say};
use crate::{Definitions, Field, Locale, Status, Unit};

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

fn list(unit: Unit) -> String {
    let line = |field: &Field| {
        let translated = (locale::current() == Locale::Russian)
            .then(|| russian(&format!("fields-of-{unit}"), field.name));
        format!(
            "  {:16}{:10}{}\n",
            field.name,
            field.type_name(),
            translated.flatten().unwrap_or(field.help)
        )
    };
    let title = match unit {
        Unit::Ply => say!("Fields of moves", "Поля ходов"),
        _ => say!("Fields of games", "Поля партий"),
    };
    let section = |title, fields: &[Field]| {
        format!("{title}:\n{}", fields.iter().map(line).collect::<String>())
    };
    let more = say!("With --player or --repertoire", "С --player или --repertoire");
    match unit {
        Unit::Ply => section(title, Field::all(unit)),
        _ => section(title, Field::all(unit)) + "\n" + &section(more, Definitions::fields()),
    }
}

/// The help of an export, with the fields that it can have.
pub fn long_about(about: &str, unit: Unit) -> String {
    let of_games =
        if unit == Unit::Game { String::new() } else { format!("\n{}", list(Unit::Game)) };
    format!("{about}\n\n{}{of_games}", list(unit))
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let units = Unit::ALL.iter().filter(|&&unit| args.of.is_none_or(|wanted| wanted == unit));
    console.print(units.map(|&unit| list(unit)).collect::<Vec<_>>().join("\n"))
}
