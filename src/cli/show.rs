use anyhow::Result;
use romdelve::games::lufia2::lookup::Lookup;
use romdelve::number;

use super::Answer;
use super::output::{self, Output, tell};
use super::source::Source;

/// Show all that is known of a monster, item, spell or map, and where it is found
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve show [OPTIONS] <ROM|--demo> <NAME>...",
    mut_arg("rom", crate::cli::source::before_other_words),
    after_help = "Examples:\n  romdelve show --demo Button Cap\n  romdelve show --demo item:17 --format json"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// Its name; or monster:, item:, spell: or map: and then its name or id
    #[arg(index = 2)]
    name: Vec<String>,

    /// How many are in the party, 1-4, for the chances of the cave's monsters
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::parse::<u8>)]
    party_size: u8,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let name = self.source.words(self.name).join(" ");
        anyhow::ensure!(
            !name.trim().is_empty(),
            "give a ROM or --demo, and then the name of a monster, item, spell or map"
        );
        let game = self.source.lufia2()?;
        let lookup = Lookup::new(&game).with_party_size(self.party_size)?;
        let page = self.source.blame(lookup.show(&name))?;
        if let Some(asked) = &page.guessed_from {
            tell("note", format_args!("nothing is called {asked:?}, so this is {}", page.subject));
        }
        for part in &page.left_out {
            tell("warning", format_args!("{}: left out {part}", self.source.label()));
        }
        self.output.print(&page, || output::article(&page.to_article()))?;
        Ok(Answer::Yes)
    }
}
