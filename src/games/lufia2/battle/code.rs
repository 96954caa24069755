//! The cartridge's battle code, with what only draws, plays sound or waits left out.
//!
//! `specs/lufia2/*-battle.yaml` lists the routines that are replaced by *stubs*. A hack may have put a rule into one,
//! so a stub is used only if its routine is recognised. Otherwise the routine is run or, if it cannot be, refused.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Hack;
use crate::games::lufia2::fingerprint::{Fingerprint, Pointers};
use crate::games::lufia2::release::{PerLayout, per_layout};
use crate::snes::fingerprint::Operand;
use crate::snes::machine::Linkage;
use crate::snes::{Address, Cartridge};
use crate::{Error, Result};

pub(super) static SPECS: PerLayout<Spec> = per_layout!("battle");

/// The most instructions in a round. The longest that is known takes 16.5 million with animations.
const STEPS_PER_ROUND: u64 = if cfg!(fuzzing) { 100_000 } else { 60_000_000 };
/// The same without any.
const STEPS_PER_FAST_ROUND: u64 = if cfg!(fuzzing) { 100_000 } else { 4_000_000 };
/// Where the addresses of the handlers of `COP` and `BRK` are.
const VECTORS: [Address; 2] = [Address::new(0, 0xFFE4), Address::new(0, 0xFFE6)];

/// How much is left out. Each mode also has the stubs of those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    /// Only what waits for the hardware or the player, and so cannot be run.
    Always,
    /// Also the picture. The battle is the console's, draw for draw.
    Exact,
    /// Also the animations, which use up draws but decide nothing.
    Fast,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spec {
    pub entries: Entries,
    /// Code that is run, but must be as it is known. These and the stubs go by the words that messages have for each.
    pub needed: BTreeMap<String, Fingerprint<Hack>>,
    pub stubs: BTreeMap<String, Stub>,
}

/// Where to call the code, and where to stop it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entries {
    pub new_game: Vec<Routine>,
    pub load_character: Routine,
    pub form_party: Vec<Routine>,
    pub load_capsule: Routine,
    /// `None` for a cartridge without a battery.
    pub load_save: Option<Routine>,
    pub battle: Routine,
    /// A round begins.
    pub round: Address,
    /// Where the menu is about to be opened, and the data bank there.
    pub before_menu: Address,
    pub menu_data_bank: u8,
    pub menu: Address,
    /// The long routines that take a command from the menu.
    pub take_command: Vec<Address>,
    /// The part of the menu that takes the command to flee.
    pub flee: [Address; 2],
    /// Someone acts, and their targets are settled.
    pub action: Address,
    /// A message is shown.
    pub message: Address,
    /// The animation whose number is in A is played.
    pub animation: Address,
    /// An action's own animation is about to be. A fast battle gets no further than this.
    pub action_animation: Option<Address>,
    /// A pointer to each animation's script, which is 0 for a number that has none.
    pub animation_table: Option<Address>,
    /// Everyone has acted.
    pub round_end: Address,
    /// The result is settled.
    pub over: Vec<Address>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Routine {
    pub at: Address,
    pub called_by: Linkage,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stub {
    pub at: Address,
    /// The first mode that has it.
    pub mode: Mode,
    /// What takes the routine's place: these long calls, Y = 0 if it is asked for, and then a jump or a return.
    #[serde(default)]
    pub keeps: Vec<Address>,
    #[serde(default)]
    clears_y: bool,
    jumps_to: Option<Address>,
    called_by: Option<Linkage>,
    /// The stubbed routines that it calls, if it could be run itself. They are not part of its fingerprint.
    #[serde(default)]
    pub calls: Vec<Address>,
    pub routine: Fingerprint<Hack>,
}

impl Stub {
    fn assembled(&self) -> Vec<u8> {
        const JSL: u8 = 0x22;
        const JML: u8 = 0x5C;
        const LDY_ZERO: [u8; 3] = [0xA0, 0, 0];
        const RTS: u8 = 0x60;
        const RTL: u8 = 0x6B;
        let long = |opcode: u8, to: Address| (to.long() << 8 | u32::from(opcode)).to_le_bytes();
        let mut bytes: Vec<u8> = self.keeps.iter().flat_map(|&routine| long(JSL, routine)).collect();
        bytes.extend(LDY_ZERO.iter().filter(|_| self.clears_y));
        match (self.jumps_to, self.called_by) {
            (Some(next), _) => bytes.extend(long(JML, next)),
            (_, Some(Linkage::Jsr)) => bytes.push(RTS),
            _ => bytes.push(RTL),
        }
        bytes
    }
}

/// An image with its stubs in place.
pub(super) struct Code {
    pub cartridge: Cartridge,
    pub entries: &'static Entries,
    /// The handlers of `COP` and `BRK`, which the game reaches only by crashing.
    pub crash_handlers: Vec<Address>,
    pub steps_per_round: u64,
    /// The routines that the mode would leave out, but which are run since the image has changed them.
    pub kept: Vec<&'static str>,
}

impl Code {
    pub fn of(game: &Lufia2, mode: Mode) -> Result<Self> {
        let spec = SPECS.of(game.layout);
        let operands: Vec<Operand> = game.movable_operands().collect();
        let is_known = |routine: &'static Fingerprint<Hack>| {
            routine.versions().any(|version| version.is_in(game, &operands, &Pointers::new()))
        };
        let changed: Vec<_> = spec.stubs.iter().filter(|(_, stub)| !is_known(&stub.routine)).collect();
        let needed = changed.iter().filter(|(_, stub)| stub.mode == Mode::Always);
        let mut unknown: Vec<String> = needed.map(|(name, stub)| format!("{name} at {}", stub.at)).collect();
        let needed = spec.needed.iter().filter(|(_, routine)| !is_known(routine));
        unknown.extend(needed.map(|(name, routine)| format!("{name} at {}", routine.code[0].0)));
        if !unknown.is_empty() {
            return Err(Error::ChangedCode { routines: unknown.join(", ") });
        }
        Self::with_all_stubs_but(game, mode, changed.iter().map(|(_, stub)| stub.at).collect())
    }

    /// Those at the addresses in `kept` are not used, nor any that hides a call of one.
    pub fn with_all_stubs_but(game: &Lufia2, mode: Mode, mut kept: Vec<Address>) -> Result<Self> {
        let spec = SPECS.of(game.layout);
        let hides_one = |stub: &Stub, kept: &[Address]| stub.calls.iter().any(|called| kept.contains(called));
        while let Some(stub) = spec.stubs.values().find(|stub| !kept.contains(&stub.at) && hides_one(stub, &kept)) {
            kept.push(stub.at);
        }
        let mut image = game.image().to_vec();
        let is_wanted = |stub: &Stub| stub.mode <= mode && kept.contains(&stub.at);
        let names =
            Vec::from_iter(spec.stubs.iter().filter(|(_, stub)| is_wanted(stub)).map(|(name, _)| name.as_str()));
        // An animation that is run needs what the other stubs of the fast mode leave out, or it may never end.
        let mode = if names.is_empty() { mode } else { mode.min(Mode::Exact) };
        for stub in spec.stubs.values().filter(|stub| stub.mode <= mode && !kept.contains(&stub.at)) {
            let bytes = stub.assembled();
            image[game.cartridge.mapping().offset(stub.at)?.0..][..bytes.len()].copy_from_slice(&bytes);
        }
        let handler = |vector| game.cartridge.read(vector).ok().map(|within| Address::new(0, within));
        Ok(Self {
            cartridge: Cartridge::mapped(image, game.cartridge.mapping()),
            entries: &spec.entries,
            crash_handlers: VECTORS.into_iter().filter_map(handler).collect(),
            steps_per_round: if mode == Mode::Fast { STEPS_PER_FAST_ROUND } else { STEPS_PER_ROUND },
            kept: names,
        })
    }
}
