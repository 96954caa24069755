//! The fuzz targets. They use the public API only, since the fuzzer in `fuzz/` compiles this module too.

mod archives;
mod assembler;
mod battles;
mod building;
mod cartridge;
mod damage;
mod demo;
mod edits;
mod emulation;
mod executables;
mod golden_sun;
mod patches;
mod play;
mod sheets;
mod spec;
mod sprites;
mod tables;
mod world;

/// One parser, and inputs to start from.
pub struct Target {
    pub name: &'static str,
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Panics on a fault. Otherwise says whether the input was accepted, as every sample must be.
    pub run: fn(&[u8]) -> bool,
}

impl Target {
    /// The samples, after a run of each.
    pub fn accepted_samples(&self) -> Vec<Vec<u8>> {
        let samples = (self.samples)();
        assert!(samples.iter().all(|sample| (self.run)(sample)), "a sample is refused, so mutations would test little");
        samples
    }
}

pub const ALL: [Target; 36] = [
    cartridge::DUMP,
    cartridge::ZIP,
    archives::ARCHIVES,
    tables::TABLES,
    tables::PAGES,
    tables::SCRIPTS,
    assembler::ASSEMBLER,
    cartridge::DECOMPRESSOR,
    world::EVENTS,
    world::DIALOGUE,
    world::EVENT_LISTING,
    world::MAPS,
    patches::IPS,
    patches::BPS,
    patches::ARCHIPELAGO,
    edits::EDITS,
    sheets::SHEETS,
    building::PROJECT,
    building::TILED,
    building::WORKBOOK,
    sprites::SPRITES,
    spec::SPEC,
    spec::SPEC_AND_IMAGE,
    spec::FIND,
    spec::CHARACTERS,
    executables::EXECUTABLES,
    executables::MONSTER_YAML,
    golden_sun::HUFFMAN,
    emulation::EMULATION,
    battles::BATTLE_FILE,
    battles::BATTLE,
    play::STATES,
    play::WORK_RAM,
    play::BATTERY,
    play::RETROARCH,
    play::USB2SNES,
];

pub fn named(name: &str) -> Target {
    let found = ALL.into_iter().find(|target| target.name == name);
    found.unwrap_or_else(|| panic!("{name:?} is none of the targets {:?}", ALL.map(|target| target.name)))
}

/// The value, or nothing if it was refused. Wording the refusal is part of what is tested.
fn accepted<T>(result: romdelve::Result<T>) -> Option<T> {
    result.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}
