use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::tables::Monster;
use romdelve::spec::{SpecGame, TileSheet};
use romdelve::table::{self, Ref};
use romdelve::words::counted;
use romdelve::{Game, export, number};

use super::Answer;
use super::output::tell;
use super::saving::{self, Saving};
use super::source::Source;

/// Write a PNG of every monster of Lufia II, or a sheet of each field of tiles in a spec
#[derive(clap::Args)]
#[command(
    mut_args(crate::cli::source::showing_spec),
    after_help = "Examples:
  romdelve sprites --demo -o sprites
  romdelve sprites --demo -o sprites --monster 23 --scale 4"
)]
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

    /// For a spec's tiles that have colours, which of their palettes to use
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::parse::<usize>)]
    palette: usize,

    /// Draw all of a spec's tiles in grey
    #[arg(long, alias = "gray", conflicts_with = "palette")]
    grey: bool,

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
        let files = match self.source.game()? {
            Game::Spec(game) => self.sheets(&game)?,
            other => self.monsters(&other.into_lufia2().with_context(|| self.source.label())?)?,
        };
        self.saving.folder(&self.output, &files, &self.source.inputs())?;
        tell("note", format_args!("wrote {} to {}", counted(files.len(), "picture"), saving::label(&self.output)));
        Ok(Answer::Yes)
    }

    fn sheets(&self, game: &SpecGame) -> Result<Vec<(String, Vec<u8>)>> {
        ensure!(self.monsters.is_empty(), "--monster is only for Lufia II");
        let sheets = self.source.blame(game.tile_sheets((!self.grey).then_some(self.palette)))?;
        ensure!(!sheets.is_empty(), "{}: its spec has no field of type tiles", self.source.label());
        let file = |sheet: TileSheet| {
            let picture = &sheet.picture;
            let png =
                if self.scale == 1 { picture.to_png() } else { picture.to_picture().enlarged(self.scale).to_png() };
            Ok((sheet.file_name(), png?))
        };
        sheets.into_iter().map(file).collect()
    }

    fn monsters(&self, game: &Lufia2) -> Result<Vec<(String, Vec<u8>)>> {
        let mut files = Vec::new();
        for monster in self.chosen(game.monsters().with_context(|| self.source.label())?)? {
            let png = game.sprite_png(&monster, self.scale).with_context(|| {
                format!("{}: cannot draw {} (--monster chooses others)", self.source.label(), reference(&monster))
            })?;
            files.push((export::picture_name(&reference(&monster)), png));
        }
        Ok(files)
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
