mod goods;
mod monster;
mod place;
mod text;

use anyhow::Result;
use romdelve::games::lufia2::almanac::{Almanac, Facts, Page};
use romdelve::number;

use super::Answer;
use super::output::{Output, tell};
use super::source::Source;
use text::{Text, joined};

/// Show all that is known of a monster, item, spell or map, and where it is found
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve show [OPTIONS] <ROM|--demo> <NAME>...",
    // With --demo, the first word given is part of the name, though clap takes it for ROM.
    mut_arg("rom", |rom| rom.conflicts_with(clap::builder::Resettable::Reset).index(1)),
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
        let first_word = self.source.rom.take_if(|_| self.source.demo).map(|word| word.to_string_lossy().into_owned());
        let name = Vec::from_iter(first_word.into_iter().chain(self.name)).join(" ");
        anyhow::ensure!(
            !name.trim().is_empty(),
            "give a ROM or --demo, and then the name of a monster, item, spell or map"
        );
        let game = self.source.lufia2()?;
        let almanac = Almanac::new(&game).with_party_size(self.party_size)?;
        let page = self.source.blame(almanac.show(&name))?;
        if let Some(asked) = &page.guessed_from {
            tell("note", format_args!("nothing is called {asked:?}, so this is {}", page.subject));
        }
        for part in &page.left_out {
            tell("warning", format_args!("{}: left out {part}", self.source.label()));
        }
        self.output.print(&page, || describe(&page))?;
        Ok(Answer::Yes)
    }
}

fn describe(page: &Page) -> String {
    let mut text = Text::titled(format!("{} ({} {})", page.subject.name, page.subject.kind, page.subject.id));
    match &page.facts {
        Facts::Monster(facts) => monster::describe(&mut text, facts, page.party_size),
        Facts::Item(facts) => goods::describe_item(&mut text, facts, page.party_size),
        Facts::Spell(facts) => goods::describe_spell(&mut text, facts),
        Facts::Map(facts) => place::describe(&mut text, facts),
    }
    let left_out = page.left_out.iter().filter_map(|part| part.split(':').next());
    text.section("", vec![("Same name", joined(&page.namesakes)), ("Left out", joined(left_out))]);
    text.finish()
}
