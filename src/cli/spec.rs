use anyhow::{Context, Result};
use romdelve::games::BuiltIn;

use super::Answer;
use super::output;

/// Print a built-in spec, to read or to extend
#[derive(clap::Args)]
#[command(after_help = "Example:\n  romdelve spec super-metroid > metroid.yaml")]
pub struct Args {
    /// The game; without it, the built-in specs are listed
    game: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let keys = BuiltIn::ALL.map(|built_in| built_in.key);
        let Some(game) = self.game else {
            output::print(&(keys.join("\n") + "\n"))?;
            return Ok(Answer::Yes);
        };
        let letters = |name: &str| name.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "");
        let found = BuiltIn::ALL.into_iter().find(|built_in| letters(built_in.key) == letters(&game));
        let found = found.with_context(|| format!("no spec is called {game:?}; choose from: {}", keys.join(", ")))?;
        output::print(found.yaml)?;
        Ok(Answer::Yes)
    }
}
