//! Shell completions and man pages, both made from the argument definitions.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::console::Console;
use super::locale::say;
use super::{Cli, definition, localised};
use crate::{Output, Status};

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet completions bash > ~/.local/share/bash-completion/completions/scoresheet
  scoresheet completions fish > ~/.config/fish/completions/scoresheet.fish")]
pub struct CompletionsArgs {
    /// The shell that will read them
    shell: clap_complete::Shell,
}

/// Print a man page, or write them all into a folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet man filter | man -l -
  scoresheet man -o ~/.local/share/man/man1")]
pub struct ManArgs {
    /// The command whose page to print [default: the overview]
    command: Vec<String>,

    /// Write the pages of all commands into FOLDER
    #[arg(short, long, value_name = "FOLDER", conflicts_with = "command")]
    output: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs, console: &Console) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition(), "scoresheet", &mut script);
    console.print(&script)
}

pub fn man(args: ManArgs, console: &Console) -> Result<Status> {
    let mut root = localised(Cli::command().disable_help_subcommand(true));
    root.build();
    if let Some(folder) = args.output {
        let name = folder.display();
        std::fs::create_dir_all(&folder)
            .with_context(|| say!("cannot write {name}", "не удаётся записать {name}"))?;
        let (mut commands, mut pages) = (vec![&root], Vec::new());
        while let Some(command) = commands.pop() {
            let page = clap_mangen::Man::new(command.clone());
            let path = folder.join(page.get_filename());
            let mut text = Vec::new();
            page.render(&mut text)?;
            pages.push((console.output(path), text));
            commands.extend(command.get_subcommands());
        }
        Output::write_each(pages)?;
        return Ok(Status::Clean);
    }
    let command = args.command.iter().try_fold(&root, |parent, name| {
        parent
            .find_subcommand(name)
            .with_context(|| say!("there is no command {name:?}", "команды {name:?} нет"))
    })?;
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    console.print(&page)
}
