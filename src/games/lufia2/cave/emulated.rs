//! The emulated engine: sets up work RAM, runs the cartridge's routine, and reads its results back.

use super::code::Entries;
use super::layout::{Generated, Layout, Picked};
use super::ram::Ram;
use super::{Generator, Visit, ram, visit};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::snes::machine::{Call, Linkage, Machine, Tracer};
use crate::snes::{Address, Offset};

const MVN: u8 = 0x54;
const RTS: u8 = 0x60;
/// The decompressor's arguments, and its result.
const RESOURCE_NUMBER: Address = Address::new(0x7E, 0x54);
const RESOURCE_TARGET: Address = Address::new(0x7E, 0x60);
const RESOURCE_SIZE: Address = Address::new(0x7E, 0x58);
/// A whole bank, for a resource of any size.
const UNPACKED: Address = Address::new(0x7F, 0);

pub(super) struct Emulator<'a> {
    machine: Machine<'a>,
    entries: &'static Entries,
}

impl<'a> Emulator<'a> {
    pub fn new(game: &'a Lufia2, entries: &'static Entries, tracer: Option<Tracer<'a>>) -> Self {
        Self { machine: Machine::new(&game.cartridge, tracer), entries }
    }

    pub fn seed(&mut self, seed: u8) -> Result<Generator> {
        self.machine.set_ram(ram::SEED, &[seed]);
        self.machine.call(long_call(self.entries.seed))?;
        Ok(self.stored().unchecked_generator())
    }

    pub fn draw(&mut self, generator: &mut Generator, count: u64, mut take: impl FnMut(u8)) -> Result<()> {
        self.load(generator);
        for _ in 0..count {
            self.machine.call(long_call(self.entries.draw))?;
            take(self.machine.a() as u8);
        }
        *generator = self.stored().unchecked_generator();
        Ok(())
    }

    pub fn pick(&mut self, generator: &mut Generator, floor: u8) -> Result<Picked> {
        self.load(generator);
        self.machine.set_ram(ram::FLOOR, &[floor]);
        // The routine does nothing once a floor has 20 enemies, so each pick is the first.
        self.machine.set_ram(ram::ENEMY_COUNT, &[0, 0]);
        self.machine.begin(near_call(self.entries.pick, 0));
        let roll = self.machine.run_to(self.entries.pick_rolled)?.then(|| self.machine.a() as u8);
        let index = self.machine.run_to(self.entries.pick_indexed)?.then(|| self.machine.x());
        self.machine.finish()?;
        *generator = self.stored().unchecked_generator();
        Ok(Picked { roll, index, formation: self.stored().byte(ram::ENEMY_FORMATIONS) })
    }

    /// The monsters' ids, and the draws used.
    pub fn lineup(&mut self, generator: &mut Generator, formation: u8, party: &[u8]) -> Result<(Vec<u8>, u32)> {
        self.load(generator);
        self.set_party(party);
        self.machine.call(near_call(self.entries.lineup, formation))?;
        *generator = self.stored().unchecked_generator();
        Ok((self.stored().monsters_of(0), self.machine.watched_writes()))
    }

    /// Runs only as far as the layout if `stop_early`, which is safe when the rest is known to leave it alone.
    pub fn layout(&mut self, generator: &Generator, visit: &Visit, stop_early: bool) -> Result<Layout> {
        self.begin_floor(generator, visit)?;
        if stop_early {
            self.machine.run_to(self.entries.layout_done)?;
        } else {
            self.machine.finish()?;
        }
        Ok(self.stored().layout())
    }

    pub fn floor(&mut self, generator: &mut Generator, visit: &Visit) -> Result<Generated> {
        let layout = self.layout(generator, visit, false)?;
        let tiles = layout.stairs.map(|_| self.stored().tiles());
        let mut floor =
            Generated { layout, tiles, lineups: Vec::new(), draws: self.machine.watched_writes(), lineup_draws: 0 };
        *generator = self.stored().unchecked_generator();
        for &(_, formation) in &floor.layout.enemies {
            let (monsters, draws) = self.lineup(generator, formation, &visit.party)?;
            floor.lineups.push(monsters);
            floor.lineup_draws += draws;
        }
        Ok(floor)
    }

    /// The bytes of ROM that [`Self::floor`] runs or reads.
    pub fn footprint(mut self, generator: &Generator, visit: &Visit) -> Result<Vec<Offset>> {
        self.machine.record();
        self.floor(&mut generator.clone(), visit)?;
        Ok(self.machine.recorded())
    }

    /// Unpacks a resource with the decompressor at `routine`.
    pub fn unpack(&mut self, routine: Address, resource: u16) -> Result<Vec<u8>> {
        self.machine.set_ram(RESOURCE_NUMBER, &resource.to_le_bytes());
        self.machine.set_ram(RESOURCE_TARGET, &UNPACKED.long().to_le_bytes()[..3]);
        self.machine.call(long_call(routine))?;
        Ok(self.machine.ram(UNPACKED)[..self.stored().word(RESOURCE_SIZE, 0).into()].to_vec())
    }

    /// Starts the floor routine, and steps over its loading of the music.
    fn begin_floor(&mut self, generator: &Generator, visit: &Visit) -> Result<()> {
        self.machine.reset();
        self.load(generator);
        self.set_party(&visit.party);
        let machine = &mut self.machine;
        for (member, spells) in visit.spell_slots() {
            machine.set_ram(ram::spells_of(member), &spells);
        }
        machine.set_ram(ram::FLOOR, &[visit.floor]);
        machine.set_ram(ram::FRAME, &[visit.frame]);
        machine.set_ram(ram::MAP, &[ram::CAVE_MAP]);
        machine.set_ram(ram::MAP_FLAGS, &[ram::MAP_IS_GENERATED]);
        machine.set_ram(ram::COPY_STUB, &[MVN, 0, 0, RTS]);
        machine.set_ram(ram::PROVIDENCE, &[if visit.providence_taken { ram::PROVIDENCE_IS_TAKEN } else { 0 }]);
        machine.set_ram(ram::IRIS_SEEN, &visit::mask(&visit.iris_seen).to_le_bytes());
        machine.set_ram(ram::IRIS_OWNED, &visit::mask(&visit.iris_owned).to_le_bytes());
        machine.set_ram(ram::MUSIC, &[ram::EMPTY]);
        machine.begin(long_call(self.entries.floor));
        if let Some(music) = self.entries.music
            && machine.run_to(music)?
        {
            machine.skip_long_call();
        }
        Ok(())
    }

    fn set_party(&mut self, party: &[u8]) {
        self.machine.set_ram(ram::PARTY, &[ram::EMPTY; ram::PARTY_SLOTS]);
        self.machine.set_ram(ram::PARTY, party);
    }

    /// Gives the machine this state, and starts counting its draws.
    fn load(&mut self, generator: &Generator) {
        self.machine.set_ram(ram::GENERATOR_TABLE, &generator.table);
        self.machine.set_ram(ram::GENERATOR_INDEX, &[generator.index]);
        self.machine.watch(ram::GENERATOR_INDEX, 1);
    }

    fn stored(&self) -> Ram<'_> {
        Ram(self.machine.ram(ram::FIRST_BYTE))
    }
}

fn long_call(entry: Address) -> Call {
    Call { entry, linkage: Linkage::Jsl, data_bank: entry.bank(), a: 0 }
}

/// These routines are called while the floor is being built, with the data bank on its variables.
fn near_call(entry: Address, a: u8) -> Call {
    Call { entry, linkage: Linkage::Jsr, data_bank: ram::FLOOR.bank(), a }
}
