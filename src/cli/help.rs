//! The Russian help, which is laid over clap's English one.

use std::collections::HashMap;
use std::sync::LazyLock;

use clap::{Arg, Command};

use super::fields;
use crate::Unit;

type Tables = HashMap<String, HashMap<String, String>>;

static RUSSIAN: LazyLock<Tables> =
    LazyLock::new(|| toml::from_str(include_str!("help.ru.toml")).unwrap_or_default());

pub fn russian(table: &str, key: &str) -> Option<&'static str> {
    RUSSIAN.get(table)?.get(key).map(String::as_str)
}

fn heading(english: &'static str) -> &'static str {
    russian("headings", english).unwrap_or(english)
}

fn argument_help(command: &str, argument: &Arg) -> Option<&'static str> {
    let key = argument.get_long().unwrap_or(argument.get_id().as_str());
    russian(command, key).or_else(|| russian("common", key))
}

/// The command must have been built, so that it has clap's own flags and commands.
pub fn translate(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let english = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = english.split_once("Examples:").and_then(|(_, rest)| rest.split("\n\n").next());
    let examples = examples.map(|lines| format!("{}:{lines}", heading("Examples")));
    let after: Vec<_> = russian(&name, "notes").into_iter().chain(examples.as_deref()).collect();
    let about = russian(&name, "about").unwrap_or_default();
    let unit = name.parse::<Unit>().ok().filter(|_| command.get_long_about().is_some());
    let (style, usage) = (*command.get_styles().get_usage(), heading("Usage"));
    let command = command
        .about(about)
        .after_help(after.join("\n\n"))
        .subcommand_help_heading(heading("Commands"))
        .help_template(format!("{{about-with-newline}}\n{style}{usage}:{style:#} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .mut_args(|argument| translate_argument(&name, argument))
        .mut_subcommands(translate);
    match unit {
        Some(unit) => command.long_about(fields::long_about(about, unit)),
        None => command,
    }
}

fn translate_argument(command: &str, argument: Arg) -> Arg {
    let mut help = argument_help(command, &argument).unwrap_or_default().to_owned();
    let takes_value = argument.get_action().takes_values();
    if let [default] = argument.get_default_values()
        && takes_value
        && !argument.is_hide_default_value_set()
    {
        help += &format!(" [по умолчанию: {}]", default.display());
    }
    let values = argument.get_possible_values();
    if !values.is_empty() && !argument.is_hide_possible_values_set() {
        help += &format!(
            " [значения: {}]",
            values.iter().map(|value| value.get_name()).collect::<Vec<_>>().join(", ")
        );
    }
    let usual = if argument.is_positional() { "Arguments" } else { "Options" };
    let own = argument.get_help_heading().and_then(|own| russian("headings", own));
    let argument = argument.help(help).long_help(None).help_heading(own.unwrap_or(heading(usual)));
    argument.hide_default_value(takes_value).hide_possible_values(takes_value)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::Field;

    #[test]
    fn every_command_flag_and_field_has_russian_help() {
        let mut root = super::super::Cli::command().disable_help_subcommand(true);
        root.build();
        let (mut commands, mut missing) = (vec![&root], Vec::new());
        while let Some(command) = commands.pop() {
            let name = command.get_name();
            let has_notes =
                command.get_after_help().is_some_and(|help| help.to_string().contains("\n\n"));
            assert_eq!(
                (russian(name, "about").is_some(), russian(name, "notes").is_some()),
                (true, has_notes),
                "{name}"
            );
            let is_untranslated = |argument: &&Arg| {
                argument_help(name, argument).is_none()
                    || argument
                        .get_help_heading()
                        .is_some_and(|own| russian("headings", own).is_none())
            };
            missing.extend(
                command
                    .get_arguments()
                    .filter(is_untranslated)
                    .map(|argument| format!("{name} {argument}")),
            );
            commands.extend(command.get_subcommands());
        }
        for &unit in Unit::ALL {
            let is_untranslated =
                |field: &&Field| russian(&format!("fields-of-{unit}"), field.name).is_none();
            missing.extend(
                Field::all(unit).iter().filter(is_untranslated).map(|field| field.name.to_owned()),
            );
        }
        assert_eq!(missing, [""; 0]);
    }
}
