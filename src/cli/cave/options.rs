//! The options that the cave's commands share.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Engine, Generator, Origin, PastFloor, SavedGame, Visit};
use romdelve::number::{self, Integer};

use super::descent;
use crate::cli::output::tell;
use crate::cli::played::Played;
use crate::cli::source::Source;

/// A list such as `1,2,5-8`. Clap would take a bare `Vec` for a repeated option.
#[derive(Clone)]
pub struct List(pub Vec<u8>);

pub fn list(text: &str) -> romdelve::Result<List> {
    number::parse_list(text).map(List)
}

/// One number. A range or a list in its place is met with `for_several`, which names the option that takes one.
fn one<T: Integer>(text: &str, for_several: &str) -> Result<T> {
    let is_numbers = text.split(',').all(|part| number::parse_range::<i64>(part).is_ok());
    if is_numbers && number::parse::<i64>(text).is_err() {
        bail!("give one number here; {for_several}");
    }
    Ok(number::parse(text)?)
}

fn seed(text: &str) -> Result<u8> {
    one(text, "`cave search` and `cave stats` take several with --seeds")
}

fn skip(text: &str) -> Result<u64> {
    one(text, "`cave search` and `cave stats` take a range with --skips")
}

fn frame(text: &str) -> Result<u8> {
    one(text, "`cave search` and `cave stats` take several with --frames")
}

/// The library judges the floor; this only keeps a number that is no byte from getting a byte's error.
pub fn floor(text: &str) -> Result<u8> {
    match u8::try_from(one::<i64>(text, "`cave odds` takes a range with --floors")?) {
        Ok(floor) => Ok(floor),
        Err(_) => bail!("the cave's random floors are 1-98, unless the image has changed that"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Emulated,
    Native,
}

#[derive(clap::Args)]
pub struct EngineChoice {
    /// Force an engine [default: the fastest that is right for the image]
    #[arg(long, value_enum, ignore_case = true)]
    engine: Option<EngineName>,
}

impl EngineChoice {
    pub fn cave<'a>(&self, game: &'a Lufia2) -> Cave<'a> {
        match self.engine {
            None => Cave::new(game),
            Some(EngineName::Emulated) => Cave::new(game).with_engine(Engine::Emulated),
            Some(EngineName::Native) => Cave::new(game).with_engine(Engine::Native),
        }
    }
}

/// The generator's state, and what runs it.
#[derive(clap::Args)]
#[command(next_help_heading = "The generator")]
pub struct Start {
    /// Start as just seeded with this byte [default: 150, as at power-on]
    #[arg(long, value_name = "S", value_parser = seed, conflicts_with_all = ["state", "ram", "live", "save"])]
    seed: Option<u8>,

    /// Start from this state, in hex: the 55 bytes at $7E:0521, then the index at $7E:0559
    #[arg(long, value_name = "HEX", conflicts_with_all = ["ram", "live", "save"])]
    state: Option<Generator>,

    #[command(flatten)]
    pub played: Played,

    /// Then discard this many draws
    #[arg(long, value_name = "N", default_value = "0", value_parser = skip)]
    skip: u64,

    #[command(flatten)]
    engine: EngineChoice,
}

impl Start {
    pub fn cave<'a>(&self, game: &'a Lufia2) -> Cave<'a> {
        self.engine.cave(game)
    }

    pub fn forces_native(&self) -> bool {
        matches!(self.engine.engine, Some(EngineName::Native))
    }

    /// The generator alone, for which a RAM dump's party need not make sense.
    pub fn generator(&self, cave: &Cave, source: &Source) -> Result<Generator> {
        let mut generator = source.blame(cave.generator(&self.origin()?))?;
        source.blame(cave.skip(&mut generator, self.lead()?))?;
        Ok(generator)
    }

    pub fn origin(&self) -> Result<Origin> {
        let running = &self.played.running;
        let generator = match (running.given()?, &self.state, self.played.saved()?) {
            (Some(ram), ..) => running.blame(ram.generator())?,
            (_, Some(generator), _) => generator.clone(),
            (.., Some(saved)) => return Ok(Origin::Seed(saved.seed)),
            _ => return Ok(self.seed.map(Origin::Seed).unwrap_or_default()),
        };
        if let Some(warning) = generator.warning() {
            tell("warning", warning);
        }
        Ok(Origin::State(generator))
    }

    /// The draws to discard after the origin: those of loading a save, and then `--skip`.
    pub fn lead(&self) -> Result<u64> {
        Ok(self.skip.saturating_add(self.played.saved()?.map_or(0, |_| SavedGame::LOAD_DRAWS)))
    }

    /// The files that output must not replace.
    pub fn inputs(&self, source: &Source) -> Vec<PathBuf> {
        self.played.inputs(source)
    }
}

/// The party's state. Each option that is given overrides the game in play.
#[derive(clap::Args)]
#[command(next_help_heading = "The party")]
pub struct Party {
    /// The members, by name or id: 0 Maxim, 1 Selan, 2 Guy, 3 Artea, 4 Tia, 5 Dekar, 6 Lexis [default: 0]
    #[arg(long, value_name = "LIST")]
    party: Option<String>,

    /// Short for a party of the first N of them
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>, conflicts_with = "party")]
    party_size: Option<u8>,

    /// The spells that any member knows, by name or id
    #[arg(long, value_name = "LIST")]
    known_spells: Option<String>,

    /// Providence has been taken on this descent
    #[arg(long)]
    providence_taken: bool,

    /// The Iris treasures that have been rolled on this descent, by name or number (0-8)
    #[arg(long, value_name = "LIST")]
    iris_seen: Option<String>,

    /// The Iris treasures that are already owned, by name or number (0-8)
    #[arg(long, value_name = "LIST")]
    iris_owned: Option<String>,
}

impl Party {
    pub fn apply(&self, mut visit: Visit, game: &Lufia2) -> Result<Visit> {
        if let Some(size) = self.party_size {
            visit.party = (0..size).collect();
        }
        if let Some(list) = &self.party {
            visit.set_party(game, list)?;
        }
        if let Some(list) = &self.known_spells {
            visit.set_known_spells(game, list)?;
        }
        if let Some(list) = &self.iris_seen {
            visit.set_iris_seen(game, list)?;
        }
        if let Some(list) = &self.iris_owned {
            visit.set_iris_owned(game, list)?;
        }
        visit.providence_taken |= self.providence_taken;
        Ok(visit)
    }
}

/// One arrival on a floor.
#[derive(clap::Args)]
pub struct Arrival {
    /// The floor: 1-99, or the image's own first to final floor
    #[arg(long, value_name = "F", value_parser = floor, allow_negative_numbers = true)]
    floor: u8,

    /// The frame counter at $7E:0040, 0-255; only its low five bits matter [default: 0]
    #[arg(long, value_name = "N", value_parser = frame)]
    frame: Option<u8>,

    #[command(flatten)]
    pub start: Start,

    #[command(flatten)]
    party: Party,
}

impl Arrival {
    /// Opens the game, and checks that any RAM that was given is of that image and decides its floors.
    pub fn game(&self, source: &Source) -> Result<Lufia2> {
        let running = &self.start.played.running;
        let game = running.game(source)?;
        if let Some(ram) = running.given()? {
            running.blame(Cave::new(&game).check_unlocked(ram))?;
        }
        Ok(game)
    }

    pub fn visit(&self, game: &Lufia2) -> Result<Visit> {
        let mut visit = self.party.apply(self.start.played.visit(self.floor)?, game)?;
        visit.frame = self.frame.unwrap_or(visit.frame);
        Ok(visit)
    }

    /// The floor as the save of an Archipelago seed has it, unless a skip or a frame asks for a new one.
    pub fn recorded(&self, game: &Lufia2, source: &Source) -> Result<Option<PastFloor>> {
        let Start { played, skip, .. } = &self.start;
        let (Some(path), Some(_), 0, None) = (&played.save, game.archipelago(), skip, self.frame) else {
            return Ok(None);
        };
        let descent = descent::read(game, source, path, played.slot, &self.party)?;
        let found = descent.floors.into_iter().find(|past| past.floor == self.floor);
        let note = match found {
            Some(_) => format!("as it was on the last descent. {}", descent.assumes.join(" ")),
            None => "not among those of the last descent, so it is generated from the slot's seed".to_owned(),
        };
        tell("note", format_args!("{}: this floor is {note}", path.display()));
        Ok(found)
    }
}
