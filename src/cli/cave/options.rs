//! The options that the cave's commands share.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Engine, Generator, RamDump, Visit};
use romdelve::{number, table};

use crate::cli::source::{Source, naming};

const POWER_ON_SEED: u8 = 150;

/// A list such as `1,2,5-8`. Clap would take a bare `Vec` for a repeated option.
#[derive(Clone)]
pub struct List(pub Vec<u8>);

pub fn list(text: &str) -> romdelve::Result<List> {
    number::parse_list(text).map(List)
}

/// The library judges the floor; this only keeps a number that is no byte from getting a byte's error.
pub fn floor(text: &str) -> Result<u8> {
    match u8::try_from(number::parse::<i64>(text)?) {
        Ok(floor) => Ok(floor),
        Err(_) => bail!("the cave's random floors are 1-98"),
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Emulated,
    Native,
}

/// The generator's state, and what runs it.
#[derive(clap::Args)]
#[command(next_help_heading = "The generator")]
pub struct Start {
    /// Start as just seeded with this byte [default: 150, as at power-on]
    #[arg(long, value_name = "S", value_parser = number::parse::<u8>, conflicts_with_all = ["state", "ram"])]
    seed: Option<u8>,

    /// Start from this state, in hex: the 55 bytes at $7E:0521, then the index at $7E:0559
    #[arg(long, value_name = "HEX", conflicts_with = "ram")]
    state: Option<Generator>,

    /// Start from this 128 KiB dump of work RAM, which also gives the frame, party, spells and flags
    #[arg(long, value_name = "FILE")]
    ram: Option<PathBuf>,

    /// Then discard this many draws
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::parse::<u64>)]
    pub skip: u64,

    /// Force an engine [default: the fastest that is right for the image]
    #[arg(long, value_enum, ignore_case = true)]
    engine: Option<EngineName>,
}

/// Where the generator starts, before any skip.
pub enum Origin {
    Seed(u8),
    State(Generator),
}

impl Start {
    pub fn cave<'a>(&self, game: &'a Lufia2) -> Cave<'a> {
        match self.engine {
            None => Cave::new(game),
            Some(EngineName::Emulated) => Cave::new(game).with_engine(Engine::Emulated),
            Some(EngineName::Native) => Cave::new(game).with_engine(Engine::Native),
        }
    }

    pub fn forces_native(&self) -> bool {
        matches!(self.engine, Some(EngineName::Native))
    }

    /// The generator alone, for which a RAM dump's party need not make sense.
    pub fn generator(&self, cave: &Cave, source: &Source) -> Result<Generator> {
        let mut generator = match self.origin()? {
            Origin::Seed(seed) => source.blame(cave.seed(seed))?,
            Origin::State(generator) => generator,
        };
        source.blame(cave.skip(&mut generator, self.skip))?;
        Ok(generator)
    }

    pub fn origin(&self) -> Result<Origin> {
        Ok(match (&self.ram, &self.state) {
            (Some(path), _) => {
                Origin::State(RamDump::read(path).and_then(|ram| ram.generator()).map_err(naming(path))?)
            }
            (_, Some(generator)) => Origin::State(generator.clone()),
            _ => Origin::Seed(self.seed.unwrap_or(POWER_ON_SEED)),
        })
    }

    /// The party's state in the RAM dump, or else that of a new descent.
    pub fn visit(&self, floor: u8) -> Result<Visit> {
        match &self.ram {
            Some(path) => RamDump::read(path).and_then(|ram| ram.visit(floor)).map_err(naming(path)),
            None => Ok(Visit::new(floor)),
        }
    }

    /// The files that output must not replace.
    pub fn inputs(&self, source: &Source) -> Vec<PathBuf> {
        source.inputs().into_iter().chain(self.ram.clone()).collect()
    }
}

/// The party's state. Each option that is given overrides a RAM dump.
#[derive(clap::Args)]
#[command(next_help_heading = "The party")]
pub struct Party {
    /// The members: 0 Maxim, 1 Selan, 2 Guy, 3 Artea, 4 Tia, 5 Dekar, 6 Lexis [default: 0]
    #[arg(long, value_name = "IDS", value_parser = list)]
    party: Option<List>,

    /// Short for a party of the first N of them
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>, conflicts_with = "party")]
    party_size: Option<u8>,

    /// The spells that any member knows, by name or id
    #[arg(long, value_name = "LIST")]
    known_spells: Option<String>,

    /// Providence has been taken on this descent
    #[arg(long)]
    providence_taken: bool,

    /// The Iris treasures (0-8) that have been rolled on this descent
    #[arg(long, value_name = "LIST", value_parser = list)]
    iris_seen: Option<List>,

    /// The Iris treasures (0-8) that are already owned
    #[arg(long, value_name = "LIST", value_parser = list)]
    iris_owned: Option<List>,
}

impl Party {
    pub fn apply(&self, mut visit: Visit, game: &Lufia2) -> Result<Visit> {
        let party = self.party.clone().or(self.party_size.map(|size| List((0..size).collect())));
        for (given, field) in [
            (party, &mut visit.party),
            (self.known_spells.as_deref().map(|text| spells(text, game)).transpose()?, &mut visit.known_spells),
            (self.iris_seen.clone(), &mut visit.iris_seen),
            (self.iris_owned.clone(), &mut visit.iris_owned),
        ] {
            if let Some(List(given)) = given {
                *field = given;
            }
        }
        visit.providence_taken |= self.providence_taken;
        Ok(visit)
    }
}

fn spells(text: &str, game: &Lufia2) -> Result<List> {
    let (names, mut ids) = (game.spell_names(), Vec::new());
    for part in text.split(',').filter(|part| !part.trim().is_empty()) {
        let is_numbers = part.trim().starts_with(|first: char| first.is_ascii_digit() || first == '$');
        let wanted = if is_numbers { list(part)?.0.iter().map(u8::to_string).collect() } else { vec![part.to_owned()] };
        for spell in wanted {
            ids.push(table::find("spell", &names, &spell)?.id as u8);
        }
    }
    Ok(List(ids))
}

/// One arrival on a floor.
#[derive(clap::Args)]
pub struct Arrival {
    /// The floor, 1-99
    #[arg(long, value_name = "F", value_parser = floor, allow_negative_numbers = true)]
    floor: u8,

    /// The frame counter at $7E:0040, 0-255; only its low five bits matter [default: 0]
    #[arg(long, value_name = "N", value_parser = number::parse::<u8>)]
    frame: Option<u8>,

    #[command(flatten)]
    pub start: Start,

    #[command(flatten)]
    party: Party,
}

impl Arrival {
    pub fn visit(&self, game: &Lufia2) -> Result<Visit> {
        let mut visit = self.party.apply(self.start.visit(self.floor)?, game)?;
        visit.frame = self.frame.unwrap_or(visit.frame);
        Ok(visit)
    }
}
