//! The emulated engine: sets up work RAM, runs the cartridge's routine, and reads its results back.

use super::code::Entries;
use super::grid::{Cell, Grid};
use super::layout::{Art, Content, Generated, Layout, MAP_HEIGHT, MAP_WIDTH, MAX_CHESTS, MAX_ENEMIES, Tiles};
use super::{Generator, Spot, Visit, ram, visit};
use crate::Result;
use crate::emulation::{Call, Linkage, Machine, Tracer};
use crate::games::lufia2::Lufia2;
use crate::snes::{Address, Offset};

const MVN: u8 = 0x54;
const RTS: u8 = 0x60;
/// The generated floors share this map number, by which the loader looks for events.
const CAVE_MAP: u8 = 0xF0;
const CURRENT_MAP: Address = Address::new(0x7E, 0x05AC);
const LINEUP_SLOTS: usize = 6;
const DOOR_SLOTS: usize = 64;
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

/// A pick, with the roll and the index if the code passed the places where they can be seen.
pub(super) struct Picked {
    pub roll: Option<u8>,
    pub index: Option<u16>,
    pub formation: u8,
}

impl<'a> Emulator<'a> {
    pub fn new(game: &'a Lufia2, entries: &'static Entries, tracer: Option<Tracer<'a>>) -> Self {
        Self { machine: Machine::new(&game.cartridge, tracer), entries }
    }

    pub fn seed(&mut self, seed: u8) -> Result<Generator> {
        self.machine.set_ram(ram::SEED, &[seed]);
        self.machine.call(long_call(self.entries.seed))?;
        Ok(self.generator())
    }

    pub fn draw(&mut self, generator: &mut Generator, count: u64, mut take: impl FnMut(u8)) -> Result<()> {
        self.load(generator);
        for _ in 0..count {
            self.machine.call(long_call(self.entries.draw))?;
            take(self.machine.a() as u8);
        }
        *generator = self.generator();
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
        *generator = self.generator();
        Ok(Picked { roll, index, formation: self.byte(ram::ENEMY_FORMATIONS) })
    }

    /// The monsters' ids, and the draws used.
    pub fn lineup(&mut self, generator: &mut Generator, formation: u8, party: &[u8]) -> Result<(Vec<u8>, u32)> {
        self.load(generator);
        self.set_party(party);
        self.machine.call(near_call(self.entries.lineup, formation))?;
        *generator = self.generator();
        let monsters = self.machine.ram(ram::LINEUP)[..LINEUP_SLOTS].iter().copied().filter(|&id| id != ram::EMPTY);
        Ok((monsters.collect(), self.machine.watched_writes()))
    }

    /// Runs only as far as the layout if `stop_early`, which is safe when the rest is known to leave it alone.
    pub fn layout(&mut self, generator: &Generator, visit: &Visit, stop_early: bool) -> Result<Layout> {
        self.begin_floor(generator, visit)?;
        if stop_early {
            self.machine.run_to(self.entries.layout_done)?;
        } else {
            self.machine.finish()?;
        }
        Ok(self.read_layout())
    }

    pub fn floor(&mut self, generator: &mut Generator, visit: &Visit) -> Result<Generated> {
        let layout = self.layout(generator, visit, false)?;
        let tiles = layout.stairs.map(|_| self.read_tiles());
        let mut floor =
            Generated { layout, tiles, lineups: Vec::new(), draws: self.machine.watched_writes(), lineup_draws: 0 };
        *generator = self.generator();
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
        Ok(self.machine.ram(UNPACKED)[..self.word(RESOURCE_SIZE, 0).into()].to_vec())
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
        machine.set_ram(CURRENT_MAP, &[CAVE_MAP]);
        machine.set_ram(ram::MAP_FLAGS, &[1]);
        machine.set_ram(ram::COPY_STUB, &[MVN, 0, 0, RTS]);
        machine.set_ram(ram::PROVIDENCE, &[u8::from(visit.providence_taken) << 7]);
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

    fn read_layout(&self) -> Layout {
        let at = |address| self.machine.ram(address);
        let spot = |address| Spot { x: at(address)[0], y: at(address)[1] };
        let iris_seen = self.word(ram::IRIS_SEEN, 0);
        if self.byte(ram::MAP_FLAGS) & 1 == 0 {
            return Layout::fixed(spot(ram::FIXED_MAP_START), iris_seen);
        }
        let spots = |count, limit: usize, xs, ys| {
            (0..limit.min(self.byte(count).into())).map(move |i| (i, Spot { x: at(xs)[i], y: at(ys)[i] }))
        };
        let doors = at(ram::DOORS)[..DOOR_SLOTS].iter().take_while(|&&cell| cell != ram::EMPTY);
        Layout {
            start: spot(ram::START),
            stairs: Some(spot(ram::STAIRS)),
            healing_tile: Some(spot(ram::HEALING_TILE)).filter(|spot| spot.x != ram::EMPTY),
            enemies: (spots(ram::ENEMY_COUNT, MAX_ENEMIES, ram::ENEMY_X, ram::ENEMY_Y))
                .map(|(i, spot)| (spot, at(ram::ENEMY_FORMATIONS)[i]))
                .collect(),
            chests: (spots(ram::CHEST_COUNT, MAX_CHESTS, ram::CHEST_X, ram::CHEST_Y))
                .map(|(i, spot)| (spot, Content(self.word(ram::CHEST_CONTENTS, i))))
                .collect(),
            grid: Grid(std::array::from_fn(|cell| at(ram::GRID)[cell])),
            doors: doors.filter(|&&cell| cell != 0).map(|&cell| Cell(cell)).collect(),
            iris_seen,
        }
    }

    fn read_tiles(&self) -> Tiles {
        let art = Art {
            metatile_resource: self.word(ram::METATILE_RESOURCE, 0),
            graphics_resource: self.word(ram::GRAPHICS_RESOURCE, 0),
            palette: Address::new(self.machine.ram(ram::PALETTE)[2], self.word(ram::PALETTE, 0)),
        };
        Tiles {
            layers: ram::LAYERS.map(|layer| (0..MAP_WIDTH * MAP_HEIGHT).map(|i| self.word(layer, i)).collect()),
            art,
        }
    }

    fn set_party(&mut self, party: &[u8]) {
        self.machine.set_ram(ram::PARTY, &[ram::EMPTY; ram::PARTY_SLOTS]);
        self.machine.set_ram(ram::PARTY, party);
    }

    /// Gives the machine this state, and starts counting its draws.
    fn load(&mut self, generator: &Generator) {
        self.machine.set_ram(ram::GENERATOR_TABLE, &generator.table);
        self.machine.set_ram(ram::GENERATOR_INDEX, &[generator.index]);
        self.machine.watch(ram::GENERATOR_INDEX);
    }

    fn generator(&self) -> Generator {
        let table = self.machine.ram(ram::GENERATOR_TABLE);
        Generator { table: std::array::from_fn(|k| table[k]), index: self.byte(ram::GENERATOR_INDEX) }
    }

    fn byte(&self, address: Address) -> u8 {
        self.machine.ram(address)[0]
    }

    fn word(&self, array: Address, index: usize) -> u16 {
        u16::from_le_bytes(self.machine.ram(array).as_chunks().0[index])
    }
}

fn long_call(entry: Address) -> Call {
    Call { entry, linkage: Linkage::Jsl, data_bank: entry.bank(), a: 0 }
}

/// These routines are called while the floor is being built, with the data bank on its variables.
fn near_call(entry: Address, a: u8) -> Call {
    Call { entry, linkage: Linkage::Jsr, data_bank: ram::FLOOR.bank(), a }
}
