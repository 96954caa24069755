//! A battle in the emulated console's RAM, in which the game's own code runs scripts and carries out actions.

use crate::games::lufia2::Lufia2;
use crate::games::lufia2::battle_script::STATS;
use crate::snes::machine::{Call, Linkage, Machine};
use crate::snes::{Address, Cartridge};

const INTERPRETER: Address = Address::new(0x85, 0xB452);
/// The interpreter comes here before each instruction.
const NEXT_INSTRUCTION: u16 = 0xB45E;
const REGISTERS: u16 = 0xF40E;
/// Where each of [`STATS`] is in a fighter's record, as the game's list at $85:9E47 has it.
const STAT_OFFSETS: Address = Address::new(0x85, 0x9E47);
const FIGHTER_SIZE: u16 = 0xBE;
const OWN_SCRIPT: Address = Address::new(0x7E, 0x8000);

/// Fighters, as the game's bits for them.
pub const HERO: u8 = 0x01;
pub const MONSTER: u8 = 0x81;

/// The image without the routines that draw or wait, or that judge whether an ally fits on the screen.
pub fn without_screen(game: &Lufia2) -> Cartridge {
    const SUCCEED: [u8; 2] = [0x18, 0x6B]; // CLC, RTL
    const RETURN: [u8; 2] = [0x18, 0x60]; // CLC, RTS
    let mut image = game.image().to_vec();
    let long_routines = [0x81_A832, 0x81_895E, 0x81_C35F, 0x85_95FE, 0x85_E0E4].map(|routine| (routine, SUCCEED));
    for (routine, code) in long_routines.into_iter().chain([(0x85_D94F, RETURN)]) {
        image[Address::from_long(routine).offset().unwrap().0..][..2].copy_from_slice(&code);
    }
    Cartridge::new(image)
}

/// Four characters against six monsters, all with 1000 of each stat.
pub struct Arena<'a> {
    pub machine: Machine<'a>,
    cartridge: &'a Cartridge,
}

impl<'a> Arena<'a> {
    pub fn new(cartridge: &'a Cartridge) -> Self {
        let mut arena = Self { machine: Machine::new(cartridge, None), cartridge };
        arena.poke(0x0A13, &[1]); // A battle is on.
        arena.poke(0x153C, &[4]);
        arena.poke(0x15FE, &[6]);
        arena.poke(0xB5, &[0xD6, 0xF4, 0x7F, 0x4E, 0xF4, 0x7F]); // Where the action and its working copy are.
        for fighter in (0..4).map(|bit| 1 << bit).chain((0..6).map(|bit| 0x80 | 1 << bit)) {
            arena.poke(0x0A64 + 2 * place(fighter), &record(fighter).to_le_bytes());
            STATS[..11].iter().for_each(|stat| arena.set_stat(fighter, stat, 1000));
        }
        arena.aim(MONSTER, HERO);
        arena.poke(0x0A4B, &[0, 1]); // The stack on which `apply` keeps its place.
        arena.poke(0x0521, &std::array::from_fn::<u8, 55, _>(|index| (index * index * 37 + 11) as u8));
        arena
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.machine.set_ram(Address::new(0x7E, address), bytes);
    }

    pub fn word(&self, address: Address) -> u16 {
        u16::from_le_bytes(*self.machine.ram(address).first_chunk().unwrap())
    }

    pub fn aim(&mut self, user: u8, targets: u8) {
        self.set_register(0x20, user.into());
        self.set_register(0x21, targets.into());
        self.poke(0x0A5D, &[targets]);
    }

    pub fn register(&self, number: u8) -> i16 {
        self.word(Address::new(0x7F, REGISTERS + 2 * u16::from(number))) as i16
    }

    pub fn set_register(&mut self, number: u8, value: i16) {
        self.machine.set_ram(Address::new(0x7F, REGISTERS + 2 * u16::from(number)), &value.to_le_bytes());
    }

    fn stat_address(&self, fighter: u8, stat: &str) -> u16 {
        let number = STATS.iter().position(|name| *name == stat).unwrap();
        record(fighter) + self.cartridge.read::<u16>(STAT_OFFSETS.advanced(2 * number).unwrap()).unwrap()
    }

    pub fn stat(&self, fighter: u8, stat: &str) -> i16 {
        self.word(Address::new(0x7E, self.stat_address(fighter, stat))) as i16
    }

    pub fn set_stat(&mut self, fighter: u8, stat: &str, value: i16) {
        self.poke(self.stat_address(fighter, stat), &value.to_le_bytes());
    }

    /// Writes into a fighter's record.
    pub fn set_field(&mut self, fighter: u8, offset: u16, bytes: &[u8]) {
        self.poke(record(fighter) + offset, bytes);
    }

    /// Makes `byte` the generator's next output.
    pub fn load_die(&mut self, byte: u8) {
        self.poke(0x0521, &[byte]);
        self.poke(0x0559, &[0xFF]);
    }

    /// Makes `byte` its next 55.
    pub fn load_dice(&mut self, byte: u8) {
        self.poke(0x0521, &[byte; 55]);
        self.poke(0x0559, &[0xFF]);
    }

    pub fn call(&mut self, routine: u32) {
        self.machine.call(long_call(Address::from_long(routine))).unwrap();
    }

    /// From now on the party is in the menu.
    pub fn leave_battle(&mut self) {
        self.poke(0x0A13, &[0]);
        self.poke(0x0A80, &record(HERO).to_le_bytes());
        self.aim(HERO, HERO);
        // The game works out a character's stats afresh after each action.
        self.carry_out();
    }

    /// Has the game load a monster as [`MONSTER`].
    pub fn load_monster(&mut self, id: u16) {
        self.poke(0x09F2, &[id as u8]);
        self.poke(0xB2, &record(MONSTER).to_le_bytes());
        self.call(0x81_FC0B);
    }

    /// Starts the turn of [`MONSTER`].
    pub fn begin_turn(&mut self) {
        self.machine.begin(long_call(Address::new(0x81, 0xB1C9)));
    }

    /// Starts the script `entry` bytes into a `record`.
    pub fn begin_script(&mut self, record: Address, entry: u16) {
        self.poke(0x0A42, &record.long().to_le_bytes()[..3]);
        self.poke(0xBB, &(record.long() + u32::from(entry)).to_le_bytes()[..3]);
        self.machine.begin(long_call(INTERPRETER));
    }

    /// Runs `code`, and then `end`.
    pub fn run(&mut self, code: &[u8]) {
        self.machine.set_ram(OWN_SCRIPT, &[code, &[0]].concat());
        self.begin_script(OWN_SCRIPT, 0);
        self.machine.finish().unwrap();
    }

    /// Runs up to the next instruction, and gives its first two bytes; `None` once the script is over.
    pub fn next_instruction(&mut self) -> Option<[u8; 2]> {
        let mut reaches = |address| self.machine.run_to(Address::new(0x85, address)).unwrap();
        (reaches(NEXT_INSTRUCTION) && reaches(NEXT_INSTRUCTION + 2)).then(|| {
            let [low, bank] = [0xBB, 0xBD].map(|pointer| self.word(Address::new(0x7E, pointer)));
            self.cartridge.read(Address::new(bank as u8, low)).unwrap()
        })
    }

    /// Has the game carry out the action in the registers.
    pub fn carry_out(&mut self) {
        self.call(0x85_CD8C);
        self.call(0x85_CE21);
    }
}

/// A fighter's place in the game's list: five for the party, then the monsters.
fn place(fighter: u8) -> u16 {
    fighter.trailing_zeros() as u16 + if fighter & 0x80 == 0 { 0 } else { 5 }
}

/// Where in low RAM a fighter is.
pub fn record(fighter: u8) -> u16 {
    match place(fighter) {
        place @ ..5 => 0x0BAD + FIGHTER_SIZE * place,
        place => 0x161B + FIGHTER_SIZE * (place - 5),
    }
}

fn long_call(entry: Address) -> Call {
    Call { entry, linkage: Linkage::Jsl, data_bank: 0x81, a: 0 }
}
