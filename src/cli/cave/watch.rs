use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use romdelve::export;
use romdelve::games::lufia2::cave::{Cave, LiveGame, Place, RamDump, View, Watch};

use super::next::{self, Wish};
use super::now;
use super::screen::Screen;
use crate::cli::Answer;
use crate::cli::output::{self, Format, Output, tell};
use crate::cli::played::{PAUSE, Running};
use crate::cli::saving::{self, Saving};
use crate::cli::source::Source;

/// Between two tries while the game cannot be read.
const LONG_PAUSE: Duration = Duration::from_millis(300);

/// Show `now` and `next` as the game goes on, until Ctrl-C
///
/// It only reads the game, and waits for it whenever it is not there. With --ram it follows the file, so saving the
/// state again redraws the map. JSON comes as one line for each change, and YAML as one document.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve cave watch lufia2.sfc --live retroarch --png floor.png\n  \
    romdelve cave watch lufia2.sfc --live usb2snes --has iris\n  romdelve cave watch --demo --redraws 1")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    wish: Wish,

    /// Keep a picture of the floor fresh in this file, as for a stream; what the file held is not kept
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Stop after showing the game this many times
    #[arg(long, value_name = "N")]
    redraws: Option<NonZeroUsize>,

    #[command(flatten)]
    output: Output,
}

/// Where the RAM comes from, again and again.
enum Feed<'a> {
    Live(Box<LiveGame>),
    File { path: &'a Path, read: Option<(SystemTime, u64)> },
    Fixed(&'a RamDump),
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        anyhow::ensure!(
            !self.png.as_deref().is_some_and(saving::is_standard_output),
            "--png needs a file to keep fresh"
        );
        let game = self.source.lufia2()?;
        let cave = self.wish.engine.cave(&game);
        let mut watch = cave.watch(self.wish.steering(&cave)?);
        let mut feed = match (self.running.live, &self.running.ram) {
            (Some(server), _) => Feed::Live(Box::new(server.game())),
            (_, Some(path)) => Feed::File { path, read: None },
            _ => Feed::Fixed(self.running.needed(&self.source)?),
        };
        let mut screen = Screen::open().filter(|_| self.output.format == Format::Table);
        let (mut trouble, mut redraws) = (None, 0);
        loop {
            let seen = self.update(&mut feed, &mut watch);
            let needs_redraw = seen.as_ref().is_ok_and(|&has_changed| has_changed || trouble.is_some());
            let mut failure = seen.err();
            if let Some(view) = watch.view().filter(|_| needs_redraw) {
                match self.keep_picture(&cave, view) {
                    Err(error) if redraws == 0 => return Err(error),
                    // On Windows, the program that shows the picture may be holding it.
                    Err(error) => failure = Some(error),
                    Ok(()) => {
                        if screen.is_none() {
                            self.print(view)?;
                        }
                        redraws += 1;
                    }
                }
            }
            let new_trouble = failure.map(|error| format!("{error:#}"));
            match (&mut screen, &new_trouble) {
                (Some(screen), _) => screen.show(watch.view(), new_trouble.as_deref())?,
                (None, Some(message)) if new_trouble != trouble => tell("waiting", message),
                _ => {}
            }
            if self.redraws.is_some_and(|most| redraws >= most.get()) {
                return Ok(Answer::Yes);
            }
            trouble = new_trouble;
            sleep(if trouble.is_some() { LONG_PAUSE } else { PAUSE });
        }
    }

    /// Looks at the game, and says whether the view has changed.
    fn update(&self, feed: &mut Feed, watch: &mut Watch) -> Result<bool> {
        let mut take_in = |ram: &RamDump| self.running.blame_either(&self.source, watch.update(ram));
        match feed {
            Feed::Live(game) => take_in(self.running.blame(game.look())?),
            Feed::Fixed(ram) => take_in(ram),
            Feed::File { path, read } => {
                let stamp = path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
                if stamp.is_some() && stamp == *read {
                    return Ok(false);
                }
                *read = None;
                let has_changed = take_in(&self.running.blame(RamDump::read(path))?)?;
                *read = stamp;
                Ok(has_changed)
            }
        }
    }

    /// Away from a generated floor, the last one's picture stays.
    fn keep_picture(&self, cave: &Cave, view: &View) -> Result<()> {
        let Some(path) = self.png.as_ref().filter(|_| view.now.place == Place::Floor) else { return Ok(()) };
        let png = self.source.blame(cave.picture_now(&view.now))?.to_png()?;
        Saving { no_backup: true }.file(path, png.as_slice(), &self.running.inputs(&self.source))
    }

    fn print(&self, view: &View) -> Result<()> {
        self.running.warn(view.now.warning.as_deref());
        output::print(&match self.output.format {
            Format::Json => serde_json::to_string(view)? + "\n",
            Format::Yaml => format!("---\n{}", export::to_yaml(view)?),
            Format::Table => {
                let below = view.next.as_ref().map(next::at_a_glance).unwrap_or_default();
                output::printable(&format!("{}\n{below}\n", now::describe(&view.now)))
            }
        })
    }
}
