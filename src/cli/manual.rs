use std::path::PathBuf;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::output::tell;
use super::saving::Saving;
use super::{Answer, Cli};

/// Write the manual pages, one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve manual -o man/man1")]
pub struct Args {
    /// The folder to write into; the main page is romdelve.1
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    saving: Saving,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let (mut commands, mut files): (Vec<&Command>, _) = (vec![&root], Vec::new());
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands());
            let (page, mut roff) = (Man::new(command.clone()), Vec::new());
            page.render(&mut roff)?;
            files.push((page.get_filename(), roff));
        }
        self.saving.folder(&self.output, &files, &[])?;
        tell("note", format_args!("wrote {} pages to {}", files.len(), self.output.display()));
        Ok(Answer::Yes)
    }
}
