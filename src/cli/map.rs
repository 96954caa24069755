use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use romdelve::export::picture_name;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::tiled::Exporter;
use romdelve::games::lufia2::world::Atlas;
use romdelve::table::{Ref, file_stem};
use romdelve::words::counted;

use super::Answer;
use super::output::{progress_bar, tell};
use super::saving::Saving;
use super::source::Source;

/// Draw a town, a dungeon, the overworld or the sea floor, with what is on it
///
/// Chests and gifts are yellow, exits blue, monsters red, set battles violet, shops and inns
/// green, and people white. `romdelve extract ROM --table maps --format table` lists the maps.
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve map [OPTIONS] <ROM|--demo> <MAP|--all> --output <PATH>",
    mut_arg("rom", crate::cli::source::before_other_words),
    after_help = "Examples:
  romdelve map --demo Fernby -o fernby.png
  romdelve map --demo 1 --plain -o hollow.png
  romdelve map --demo Fernby --format tiled -o maps"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The map, by id or name
    #[arg(index = 2)]
    map: Option<String>,

    /// The PNG file to write; with --all, the folder, in which files are named like 003-fernby.png
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,

    /// What to write: a picture, or with `tiled` a map for the editor Tiled, into the folder that -o names
    #[arg(long, value_enum, ignore_case = true, default_value = "png")]
    format: Format,

    /// Draw every map
    #[arg(long)]
    all: bool,

    /// Leave the marks out
    #[arg(long)]
    plain: bool,

    /// With --all, leave out a map that cannot be drawn, with a warning, and write the others
    #[arg(long, requires = "all")]
    skip_damaged: bool,

    #[command(flatten)]
    saving: Saving,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Png,
    Tiled,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let words = self.source.words(self.map.take());
        if words.len() != usize::from(!self.all) {
            bail!("give a ROM or --demo, and then either one map, in quotes if its name has spaces, or --all");
        }
        let game = self.source.lufia2()?;
        if self.format == Format::Tiled {
            return self.write_for_tiled(&game, words.first()).map(|()| Answer::Yes);
        }
        let atlas = (!self.plain).then(|| Atlas::new(&game));
        let draw =
            |map: u16| atlas.as_ref().map_or_else(|| game.map_picture(map), |atlas| atlas.picture(map))?.to_png();
        match words.first() {
            Some(wanted) => self.write_one(&game, wanted, &draw)?,
            None => self.write_all(&game, &draw)?,
        }
        for left_out in atlas.iter().flat_map(Atlas::left_out) {
            tell(
                "warning",
                format_args!("{}: {} are not marked: {}", self.source.label(), left_out.part(), left_out.message),
            );
        }
        Ok(Answer::Yes)
    }

    fn find(&self, game: &Lufia2, wanted: &str) -> Result<Ref> {
        let found = self.source.blame(game.find_map(wanted))?;
        if !found.namesakes.is_empty() {
            let others: Vec<String> = found.namesakes.iter().map(|map| map.id.to_string()).collect();
            tell("note", format_args!("this is map {}; the name also fits {}", found.map.id, others.join(", ")));
        }
        Ok(found.map)
    }

    fn write_for_tiled(&self, game: &Lufia2, wanted: Option<&String>) -> Result<()> {
        let maps =
            wanted.map_or_else(|| Ok(game.map_labels()), |wanted| self.find(game, wanted).map(|map| vec![map]))?;
        let exporter = Exporter::new(game);
        let made: Vec<_> =
            maps.par_iter().map(|map| exporter.files(map.id, &file_stem(map.id.into(), &map.name))).collect();
        let files = BTreeMap::from_iter(self.sound(&maps, made)?.into_iter().flat_map(|(_, files)| files));
        let count = files.len();
        self.saving.folder(&self.output, &Vec::from_iter(files), &self.source.inputs())?;
        tell(
            "note",
            format_args!(
                "wrote {} to {}; `--maps` takes the edited .tmx files back",
                counted(count, "file"),
                self.output.display()
            ),
        );
        Ok(())
    }

    /// What has been `made` of each map that is not damaged.
    fn sound<'m, T>(&self, maps: &'m [Ref], made: Vec<romdelve::Result<T>>) -> Result<Vec<(&'m Ref, T)>> {
        let mut sound = Vec::new();
        for (map, made) in maps.iter().zip(made) {
            match made {
                Ok(made) => sound.push((map, made)),
                Err(error) if self.skip_damaged => {
                    tell("warning", format_args!("{}: left out {map}: {error}", self.source.label()));
                }
                Err(error) if self.all => {
                    bail!("{}: {error}. To draw the other maps, pass --skip-damaged.", self.source.label())
                }
                Err(error) => return Err(error).with_context(|| self.source.label()),
            }
        }
        Ok(sound)
    }

    fn write_one(&self, game: &Lufia2, wanted: &str, draw: &Draw) -> Result<()> {
        let file = draw(self.find(game, wanted)?.id).with_context(|| self.source.label())?;
        self.saving.file(&self.output, file.as_slice(), &self.source.inputs())
    }

    fn write_all(&self, game: &Lufia2, draw: &Draw) -> Result<()> {
        let maps = game.map_labels();
        if maps.is_empty() {
            game.maps().with_context(|| self.source.label())?;
        }
        let bar = progress_bar(maps.len() as u64, "maps")?;
        let drawn: Vec<_> = maps.par_iter().map(|map| draw(map.id)).inspect(|_| bar.inc(1)).collect();
        drop(bar);

        let files = Vec::from_iter(self.sound(&maps, drawn)?.into_iter().map(|(map, file)| (picture_name(map), file)));
        self.saving.folder(&self.output, &files, &self.source.inputs())?;
        tell("note", format_args!("wrote {} to {}", counted(files.len(), "picture"), self.output.display()));
        Ok(())
    }
}

/// Makes a map's PNG file.
type Draw<'a> = dyn Fn(u16) -> romdelve::Result<Vec<u8>> + Sync + 'a;
