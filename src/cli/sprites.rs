use std::path::PathBuf;

use anyhow::{Context, Result};
use romdelve::games::lufia2::tables::Monster;
use romdelve::number;
use romdelve::table::{self, Ref};

use super::Answer;
use super::output::tell;
use super::saving::{self, Saving};
use super::source::Source;

/// Write a PNG of every monster, in its own palette on a transparent background
#[derive(clap::Args)]
#[command(after_help = "Examples:
  romdelve sprites --demo -o sprites
  romdelve sprites --demo -o sprites --monster 23 --scale 4")]
pub struct Args {
    /// The folder to write into; each file is named like 023-garden-wyrm.png
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Write only this monster, by id or name; may be repeated [default: all]
    #[arg(long = "monster", value_name = "MONSTER")]
    monsters: Vec<String>,

    /// Make each pixel this many times as wide and high, from 1 to 16
    #[arg(long, value_name = "N", default_value = "1", value_parser = scale)]
    scale: usize,

    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    source: Source,
}

fn scale(text: &str) -> Result<usize> {
    Some(number::parse(text)?).filter(|scale| (1..=16).contains(scale)).context("it must be from 1 to 16")
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let game = self.source.lufia2()?;
        let mut files = Vec::new();
        for monster in self.chosen(game.monsters().with_context(|| self.source.label())?)? {
            let png = game.sprite_png(&monster, self.scale).with_context(|| {
                format!("{}: cannot draw {} (--monster chooses others)", self.source.label(), reference(&monster))
            })?;
            files.push((saving::picture_name(&reference(&monster)), png));
        }
        self.saving.folder(&self.output, &files, &self.source.inputs())?;
        tell("note", format_args!("wrote {} picture(s) to {}", files.len(), saving::label(&self.output)));
        Ok(Answer::Yes)
    }

    fn chosen(&self, mut monsters: Vec<Monster>) -> Result<Vec<Monster>> {
        let all: Vec<_> = monsters.iter().map(reference).collect();
        let wanted = self.monsters.iter().map(|name| Ok(table::find("monster", &all, name)?.id));
        let wanted = wanted.collect::<Result<Vec<_>>>()?;
        monsters.retain(|monster| wanted.is_empty() || wanted.contains(&monster.id));
        Ok(monsters)
    }
}

fn reference(monster: &Monster) -> Ref {
    Ref::new(monster.id, &*monster.name)
}
