use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Answer, Cli, output};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve completions bash > romdelve.bash")]
pub struct Args {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "romdelve", &mut script);
        output::print(str::from_utf8(&script)?)?;
        Ok(Answer::Yes)
    }
}
