use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use romdelve::games::lufia2::battle::{BattleFile, Curve, CurveRow};

use super::options::{self, Luck};
use super::warn_of;
use crate::cli::Answer;
use crate::cli::output::{self, ListOutput};
use crate::cli::saving::{self, Saving};
use crate::cli::source::Source;

/// The most characters of the monsters' names in a row.
const NAMES_WIDTH: usize = 40;

/// Show the level that a party needs on each floor of the cave and for each boss, to win nine times in ten
///
/// --patch and --edits change ROM. Without OTHER, the changed image is then shown beside the
/// unchanged one. The levels in FILE are not used.
#[derive(clap::Args)]
#[command(
    mut_arg("rom", crate::cli::source::before_other_words),
    after_help = "Examples:
  romdelve battle curve --demo --against floor:10 --against boss:0 --runs 20
  romdelve battle curve hack.sfc party.yaml lufia2.sfc --runs 2 --png curve.png"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// A battle file in YAML or JSON: the party, and perhaps its commands
    #[arg(index = 2)]
    file: Option<PathBuf>,

    /// An image to show beside it, such as the retail game
    #[arg(index = 3)]
    other: Option<PathBuf>,

    /// Only these foes: boss:N, formation:N, floor:N or monsters; may be repeated [default: every floor and boss]
    #[arg(long, value_name = "WHAT")]
    against: Vec<String>,

    /// How many battles to try each level with [default: 100]
    #[arg(long, value_name = "N", value_parser = options::runs)]
    runs: Option<u64>,

    /// Also draw it as a chart, into this file
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    #[command(flatten)]
    luck: Luck,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    output: ListOutput,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let files = self.source.words(self.file.into_iter().chain(self.other));
        ensure!(files.len() <= 2, "--demo stands for ROM, so give only the battle file and one image with it");
        let file = match files.first() {
            Some(path) => options::read(path)?,
            None if self.source.demo => BattleFile::demo()?,
            None => bail!("give a battle file with the party after ROM"),
        };
        let changed = self.source.changed(None)?;
        let game = changed.game().clone().into_lufia2().with_context(|| self.source.label())?;
        let other = match files.get(1).map(|path| self.source.with_rom(path)) {
            Some(other) => Some(other.original()?.into_lufia2().with_context(|| other.label())?),
            None if self.source.changes.is_empty() => None,
            None => Some(changed.dump().clone().into_lufia2()?),
        };
        let (trials, bar) = self.luck.trials(self.runs, "rows")?;
        let curve = Curve::of(&game, other.as_ref(), &file, &self.against, &trials);
        bar.finish_and_clear();
        let curve = options::blame_file_or_image(curve, files.first().map(PathBuf::as_path), &self.source)?;
        warn_of(&curve.crashes);
        if let Some(path) = &self.png {
            self.saving.file(path, curve.chart().to_png()?.as_slice(), &[self.source.inputs(), files].concat())?;
            if saving::is_standard_output(path) {
                return Ok(Answer::Yes);
            }
        }
        let columns = ["foes", "against", "level", "rise", "other_level"];
        let columns = &columns[..columns.len() - usize::from(other.is_none())];
        self.output.print(&curve, columns, &curve.rows, || describe(&curve))?;
        Ok(Answer::Yes)
    }
}

fn describe(curve: &Curve) -> String {
    let level = |level: Option<u8>| level.map_or("none".to_owned(), |level| level.to_string());
    let row = |row: &CurveRow| {
        let mut cells = vec![row.foes.clone(), format!("{:>5}", level(row.level))];
        if curve.other_image.is_some() {
            cells.push(format!("{:>5}", row.other_level.map(level).unwrap_or_default()));
        }
        let jump = row.jump().map(|rise| format!("+{rise}"));
        cells.extend([
            jump.unwrap_or_default(),
            console::truncate_str(&output::printable(&row.against), NAMES_WIDTH, "...").into(),
        ]);
        cells
    };
    let mut headings = vec!["foes", "level", "jump", "monsters"];
    let mut text = format!("{}\nlevel: {}\n", curve.heading(), curve.image);
    if let Some(other) = &curve.other_image {
        headings.insert(2, "other");
        text += &format!("other: {other}\n");
    }
    format!("{text}\n{}", output::table(&headings, curve.rows.iter().map(row)))
}
