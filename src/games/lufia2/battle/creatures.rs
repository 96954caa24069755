//! The capsule monsters' names and stats, as the cartridge's own code sets them up.

use schemars::JsonSchema;
use serde::Serialize;

use super::code::SPECS;
use super::ram::{self, CAPSULE, CAPSULE_FORMS, Ram};
use super::start::{call_of, place_capsule};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::records::{CapsuleCraving, CapsuleMonster};
use crate::io::yaml;
use crate::snes::machine::Machine;
use crate::table::{Record, Ref, Row, Rule};

/// Each level is a run of the game's code, so only some are listed.
const LEVELS: [u8; 11] = [1, 10, 20, 30, 40, 50, 60, 70, 80, 90, 99];
/// Only a special fruit makes a later form grow.
const LAST_HUNGRY_FORM: u8 = 3;

/// Derived: one of the creatures that can join the party as a capsule monster.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CapsuleCreature {
    /// Its number, as `capsule_joins` takes it.
    pub id: u16,
    /// What it is called until the player names it.
    pub name: String,
    /// What it grows into, in order.
    pub forms: Vec<CreatureForm>,
}

/// A creature in one of its forms.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureForm {
    /// The form.
    #[schemars(transform = Rule::RefTo(CapsuleMonster::NAME))]
    pub form: Ref,
    /// The list from which it first asks for food in this form, or null. Better food moves it on to a later list.
    #[schemars(transform = Rule::IdIn(CapsuleCraving::NAME))]
    pub cravings: Option<u8>,
    /// Its stats at level 1, at every tenth, and at 99.
    #[serde(serialize_with = "yaml::inline_rows")]
    pub levels: Vec<CreatureLevel>,
}

/// A creature's stats at one level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureLevel {
    /// The level.
    pub level: u8,
    /// HP.
    pub hp: u16,
    /// ATP.
    pub attack: u16,
    /// DFP.
    pub defense: u16,
    /// STR.
    pub strength: u16,
    /// AGL.
    pub agility: u16,
    /// INT.
    pub intelligence: u16,
    /// GUT.
    pub guts: u16,
    /// MGR.
    pub magic_resistance: u16,
}

impl Row for CapsuleCreature {
    type Game = Lufia2;
    const TABLE: &'static str = "capsule_creatures";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let entries = &SPECS.of(game.layout).entries;
        let mut machine = Machine::new(&game.cartridge, None).headless();
        entries.new_game.iter().try_for_each(|&routine| machine.call(call_of(routine)))?;
        let all_forms = <CapsuleMonster as Record>::names(game);
        let mut creatures = Vec::new();
        for (id, rows) in (0..).zip(all_forms.chunks(CAPSULE_FORMS.into())) {
            let mut creature = Self { id, name: String::new(), forms: Vec::new() };
            for (number, form) in (1..).zip(rows) {
                let mut levels = Vec::new();
                for level in LEVELS {
                    place_capsule(&mut machine, id as u8, number, level);
                    machine.call(call_of(entries.load_capsule))?;
                    let block = Ram(machine.ram(ram::low(0))).block(ram::block_of(CAPSULE));
                    let [attack, defense, strength, agility, intelligence, guts, magic_resistance] = block.stats();
                    let hp = block.max_hp();
                    creature.name = ram::text(block.name());
                    levels.push(CreatureLevel {
                        level,
                        hp,
                        attack,
                        defense,
                        strength,
                        agility,
                        intelligence,
                        guts,
                        magic_resistance,
                    });
                }
                creature.forms.push(CreatureForm {
                    form: form.clone(),
                    cravings: first_cravings(game, number),
                    levels,
                });
            }
            creatures.push(creature);
        }
        Ok(creatures)
    }
}

fn first_cravings(game: &Lufia2, form: u8) -> Option<u8> {
    let lists = game.locate_if_listed("first_cravings").filter(|_| form <= LAST_HUNGRY_FORM)?;
    game.cartridge.read(lists.advanced(form.into()).ok()?).ok()
}
