//! Errors in the user's language, with the flags that would avoid them.

use std::error::Error;
use std::io;

use clap::error::{ContextKind, ErrorKind};

use super::locale::{self, say};
use crate::{ConditionError, Failure, PositionError, Remedy};

/// The error and its causes, from the outside in.
pub fn describe(error: impl Into<anyhow::Error>) -> String {
    let one = |cause: &(dyn Error + 'static)| match as_failure(cause) {
        Some(failure) => {
            let message = failure.message(locale::current());
            let (first, marks) = message.split_at(message.find("\n  ").unwrap_or(message.len()));
            match failure.remedy().map(advice) {
                Some(advice) if first.ends_with('?') => format!("{first} {advice}{marks}"),
                Some(advice) => format!("{first}; {advice}{marks}"),
                None => message,
            }
        }
        None => cause.to_string(),
    };
    error.into().chain().map(one).collect::<Vec<_>>().join(": ")
}

fn as_failure(cause: &(dyn Error + 'static)) -> Option<Failure> {
    let of_condition = cause.downcast_ref::<ConditionError>().cloned().map(Failure::from);
    let of_position = cause.downcast_ref::<PositionError>().cloned().map(Failure::from);
    cause.downcast_ref::<io::Error>().map(Failure::from).or(of_condition).or(of_position)
}

pub fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::LookUpFields => say!(
            "`scoresheet fields` lists them, and a tag has a capital (WhiteTitle) or tag: in front",
            "Все поля покажет `scoresheet fields`, а тег пишется с заглавной буквы (WhiteTitle) или после tag:"
        ),
        Remedy::MatchTag => say!(
            "values are only compared for being equal, or by --tag-regex",
            "значения сравниваются только на равенство или через --tag-regex"
        ),
        Remedy::SelectByNumber => {
            say!("filter --games selects by number", "по номерам отбирает filter --games")
        }
        Remedy::SelectFewerGames => say!(
            "choose games with --game or with filter",
            "выберите партии через --game или filter"
        ),
        Remedy::SelectOneEvent => {
            say!("choose an event with --where", "выберите турнир через --where")
        }
        Remedy::OrderDates => {
            say!("--from is later than --until", "поменяйте местами --from и --until")
        }
        Remedy::LowerDepth => say!(
            "lower --depth, raise --min-games, or select fewer games",
            "уменьшите --depth, увеличьте --min-games или отберите меньше партий"
        ),
        Remedy::Group => {
            say!(
                "--sort, --top and --min-games need --by",
                "для --sort, --top и --min-games нужен --by"
            )
        }
        Remedy::GroupByOpening => {
            say!("--opening-plies needs --by opening", "для --opening-plies нужен --by opening")
        }
        Remedy::GroupAsSaved => say!(
            "--by and --opening-plies must be the same in all",
            "--by и --opening-plies должны везде совпадать"
        ),
        Remedy::SaveAllGroups => {
            say!("save it without --top and --min-games", "сохраните её без --top и --min-games")
        }
        Remedy::NamePlayer => say!("name one with --player", "назовите его в --player"),
        Remedy::NameRepertoire => {
            say!("name a file with --repertoire", "назовите файл в --repertoire")
        }
        Remedy::ReadAsText => say!("try --from text", "попробуйте --from text"),
        Remedy::WriteToFile => say!("name a file with --output", "назовите файл в --output"),
        Remedy::RepairInPlace => say!(
            "only `fix --in-place` replaces its input",
            "свой вход заменяет только `fix --in-place`"
        ),
    }
}

/// clap has its errors in English only, but it gives their parts.
pub fn usage_error_in_russian(error: &clap::Error) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let mut text = match error.kind() {
        ErrorKind::UnknownArgument => format!("неизвестный аргумент '{argument}'"),
        ErrorKind::InvalidSubcommand => {
            format!("команды '{}' нет", part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => "назовите команду".to_owned(),
        ErrorKind::MissingRequiredArgument => {
            format!("не хватает обязательных аргументов: {argument}")
        }
        ErrorKind::ArgumentConflict => match part(ContextKind::PriorArg) {
            other if other == argument => format!("'{argument}' задаётся только один раз"),
            other => format!("'{argument}' нельзя сочетать с '{other}'"),
        },
        ErrorKind::InvalidValue if value.is_empty() => format!("для '{argument}' нужно значение"),
        ErrorKind::InvalidUtf8 => "аргумент записан не в UTF-8".to_owned(),
        _ => format!("значение '{value}' не подходит для '{argument}'"),
    };
    // Our own parsers speak Russian. The others are those of numbers.
    match error.source().map(ToString::to_string) {
        Some(cause) if cause.contains(|letter| ('а'..='я').contains(&letter)) => {
            text += &format!(": {cause}")
        }
        Some(_) => text += ": нужно целое число в допустимых пределах",
        None => {}
    }
    let suggested =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue]
            .map(part)
            .concat();
    for (label, values) in
        [("возможные значения", part(ContextKind::ValidValue)), ("может быть", suggested)]
    {
        if !values.is_empty() {
            text += &format!("\n  {label}: {values}");
        }
    }
    text + "\n  подробности покажет --help"
}
