//! The options that take a game in play: a save state, a running emulator, or a battery save.

use std::cell::OnceCell;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{BatterySave, Cave, LiveGame, RamDump, SavedGame, Visit};
use romdelve::snes::link::{Link, Protocol};
use romdelve::{Error, number};

use crate::cli::advice::with_flags;
use crate::cli::output::tell;
use crate::cli::source::{Source, naming};

/// Longer than a floor takes to load.
const LOADING_TIME: Duration = Duration::from_secs(3);
/// Between two looks at a running game.
pub const PAUSE: Duration = Duration::from_millis(50);

/// A server on this computer.
#[derive(Clone, Copy)]
pub struct Server {
    protocol: Protocol,
    port: u16,
}

fn server(text: &str) -> Result<Server> {
    const FORMS: &str = "give retroarch or usb2snes, with :PORT if it is not the usual one. Only this computer is read";
    let (name, port) = text.split_once(':').map_or((text, None), |(name, port)| (name, Some(port)));
    let protocol = match name.trim().to_lowercase().as_str() {
        "retroarch" => Protocol::RetroArch,
        "usb2snes" | "sni" => Protocol::Usb2Snes,
        _ => bail!(FORMS),
    };
    let port = port.map(|port| port.trim().parse::<NonZeroU16>().ok().context(FORMS)).transpose()?;
    Ok(Server { protocol, port: port.map_or(protocol.default_port(), NonZeroU16::get) })
}

impl Server {
    pub fn game(self) -> LiveGame {
        LiveGame::new(Link::local(self.protocol, self.port))
    }

    /// The RAM as it is now, or as soon as a floor that is loading can be seen.
    fn ram(self) -> romdelve::Result<RamDump> {
        let (mut game, started) = (self.game(), Instant::now());
        loop {
            let ram = game.look()?;
            if !ram.is_loading() || started.elapsed() > LOADING_TIME {
                return Ok(ram.clone());
            }
            sleep(PAUSE);
        }
    }
}

/// Where the game's work RAM comes from.
#[derive(clap::Args)]
pub struct Running {
    /// A save state of Snes9x, RetroArch, Mesen2, bsnes, ares, Mednafen or ZSNES, or a 128 KiB dump of work RAM
    #[arg(long, value_name = "FILE")]
    pub ram: Option<PathBuf>,

    /// Read the game that is running on this computer: retroarch[:PORT] or usb2snes[:PORT]
    #[arg(long, value_name = "LINK", value_parser = server, conflicts_with = "ram")]
    pub live: Option<Server>,

    /// The game goes on, so it is looked at only once.
    #[arg(skip)]
    taken: OnceCell<RamDump>,
}

impl Running {
    /// The RAM, if either option was given.
    pub fn given(&self) -> Result<Option<&RamDump>> {
        let ram = match (self.taken.get(), &self.ram, self.live) {
            (Some(ram), ..) => return Ok(Some(ram)),
            (_, Some(path), _) => self.blame(RamDump::read(path))?,
            (_, _, Some(server)) => self.blame(server.ram())?,
            _ => return Ok(None),
        };
        if let Some(entry) = ram.entry() {
            tell("note", format_args!("{}: read {entry:?}, the state that was saved last", self.label()));
        }
        Ok(Some(self.taken.get_or_init(|| ram)))
    }

    /// The RAM, for a command that cannot do without. The demo cartridge has a state of its own.
    pub fn needed(&self, source: &Source) -> Result<&RamDump> {
        match self.given()? {
            Some(ram) => Ok(ram),
            None if source.demo => Ok(RamDump::demo().map(|ram| self.taken.get_or_init(|| ram))?),
            None => bail!("give a save state with --ram FILE, or the running game with --live retroarch or usb2snes"),
        }
    }

    /// Opens the game, and checks that any RAM that was given is from a game of that image.
    pub fn game(&self, source: &Source) -> Result<Lufia2> {
        let game = source.lufia2()?;
        if let Some(ram) = self.given()? {
            self.warn(self.blame(Cave::new(&game).check_state(ram))?.as_deref());
        }
        Ok(game)
    }

    /// Tells what is doubtful about the RAM, if anything is.
    pub fn warn(&self, warning: Option<&str>) {
        if let Some(warning) = warning {
            tell("warning", format_args!("{}: {warning}", self.label()));
        }
    }

    /// Names the file or the emulator in an error that does not.
    pub fn blame<T>(&self, result: romdelve::Result<T>) -> Result<T> {
        match result {
            Err(error @ (Error::Read { .. } | Error::Link { .. })) => Err(error.into()),
            result => result.map_err(with_flags).with_context(|| self.label()),
        }
    }

    /// Names whichever of the RAM and the image is at fault.
    pub fn blame_either<T>(&self, source: &Source, result: romdelve::Result<T>) -> Result<T> {
        match result {
            Err(Error::Memory { .. }) => self.blame(result),
            result => source.blame(result),
        }
    }

    pub fn label(&self) -> String {
        match (&self.ram, self.live) {
            (Some(path), _) => path.display().to_string(),
            (_, Some(server)) => server.protocol.to_string(),
            _ => "the demo's state".to_owned(),
        }
    }

    /// The files that output must not replace.
    pub fn inputs(&self, source: &Source) -> Vec<PathBuf> {
        source.inputs().into_iter().chain(self.ram.clone()).collect()
    }
}

/// A game in play, from its RAM or its battery save.
#[derive(clap::Args)]
pub struct Played {
    #[command(flatten)]
    pub running: Running,

    /// A battery save (.srm), as it is just after loading it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ram", "live"])]
    pub save: Option<PathBuf>,

    /// The save's slot, 1-4 [default: the one that was used last]
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>, requires = "save")]
    pub slot: Option<u8>,

    #[arg(skip)]
    loaded: OnceCell<SavedGame>,
}

impl Played {
    /// The slot, if a save was given.
    pub fn saved(&self) -> Result<Option<&SavedGame>> {
        let Some(path) = &self.save else { return Ok(None) };
        if let Some(saved) = self.loaded.get() {
            return Ok(Some(saved));
        }
        let battery = BatterySave::read(path).map_err(naming(path))?;
        let saved = battery.slot(self.slot).map_err(naming(path))?;
        if self.slot.is_none() && battery.used_slots().len() > 1 {
            tell("note", format_args!("{}: read slot {}; --slot chooses another", path.display(), saved.slot));
        }
        Ok(Some(self.loaded.get_or_init(|| saved)))
    }

    /// The party's state in the RAM or the save, or else that of a new descent.
    pub fn visit(&self, floor: u8) -> Result<Visit> {
        match (self.running.given()?, self.saved()?) {
            (Some(ram), _) => self.running.blame(ram.visit(floor)),
            (_, Some(saved)) => Ok(saved.visit(floor)),
            _ => Ok(Visit::new(floor)),
        }
    }

    /// The files that output must not replace.
    pub fn inputs(&self, source: &Source) -> Vec<PathBuf> {
        self.running.inputs(source).into_iter().chain(self.save.clone()).collect()
    }
}
