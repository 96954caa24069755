//! The tables `cave_floors` and `cave_rules`.

use schemars::JsonSchema;
use serde::Serialize;

use super::battle::monsters_of;
use super::code::Code;
use super::{Cave, LAST_RANDOM_FLOOR};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::io::yaml;
use crate::snes::free_space::Space;
use crate::table::{Change, Fault, Ref, Row, Rule, WriteBack};

/// What one floor of the cave picks its enemies from. Derived from `cave_formations`.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CaveFloor {
    /// The floor: from 1 to 98, unless the image has another first or final floor.
    pub id: u16,
    /// The six entries, in the order of the roll.
    pub formations: Vec<FloorFormation>,
}

/// One of a floor's six entries.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FloorFormation {
    /// The formation's id.
    #[schemars(transform = Rule::IdIn("formations"))]
    pub formation: u8,
    /// The chance that an enemy on this floor is picked from this entry.
    #[schemars(transform = Rule::Chance)]
    pub chance: f64,
    /// The monsters in the formation's slots.
    #[serde(serialize_with = "yaml::inline_list")]
    #[schemars(transform = Rule::RefTo("monsters"))]
    pub monsters: Vec<Ref>,
}

impl Row for CaveFloor {
    type Game = Lufia2;
    const TABLE: &'static str = "cave_floors";

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let cave = Cave::new(game);
        // Formations first, so that a cut image is called cut, and not taken for a hack with its own pick.
        let formations = game.formations()?;
        let entry = |(formation, chance)| {
            Ok(FloorFormation { formation, chance, monsters: monsters_of(&formations, formation)? })
        };
        let row = |floor: u8| {
            Ok(Self { id: floor.into(), formations: cave.pick_odds(floor)?.map(entry).collect::<Result<_>>()? })
        };
        cave.random_floors().map(row).collect()
    }
}

/// The cave's odds and floor numbers, as one row. A chance is a count of the 256 values of a draw.
/// A field is null if the image's code has no such number, or is not recognised.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CaveRules {
    /// Always 0.
    pub id: u16,
    /// The chance in 256 that an ordinary chest holds a weapon; 1 at least.
    pub weapon: Option<u16>,
    /// The chance in 256 that it holds other equipment.
    pub equipment: Option<u16>,
    /// The chance in 256 that it holds a spell.
    pub spell: Option<u16>,
    /// The chance in 256 that it is a blue chest.
    pub blue: Option<u16>,
    /// The chance in 256 that it holds one of `cave_restoratives`.
    pub restorative: Option<u16>,
    /// Derived: what those five leave of 256, which goes to `cave_consumables`.
    pub consumable: Option<u16>,
    /// The chance in 256 that a floor rolls an Iris treasure.
    pub iris: Option<u8>,
    /// The chance in 256 that a floor has a healing tile.
    pub healing_tile: Option<u8>,
    /// The chance in 256 that a floor tries for a crowded room.
    pub crowded_room: Option<u8>,
    /// The first floor on which Providence can turn up.
    pub providence_floor: Option<u8>,
    /// The last floor, where the Master waits: from 2 to 99.
    pub last_floor: Option<u8>,
}

/// Each kind of ordinary chest with its operand. A draw takes the first whose threshold it reaches.
const THRESHOLDS: [(&str, &str); 5] = [
    ("weapon", "weapon_threshold"),
    ("equipment", "equipment_threshold"),
    ("spell", "spell_threshold"),
    ("blue", "blue_threshold"),
    ("restorative", "restorative_threshold"),
];

/// The fields that are one operand each.
const OPERANDS: [(&str, &str); 5] = [
    ("iris", "iris_chance"),
    ("healing_tile", "healing_chance"),
    ("crowded_room", "crowd_chance"),
    ("providence_floor", "providence_first_floor"),
    ("last_floor", "final_floor"),
];

const DRAWS: u16 = 256;

impl Row for CaveRules {
    type Game = Lufia2;
    const TABLE: &'static str = "cave_rules";
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
        keys: &[
            "weapon",
            "equipment",
            "spell",
            "blue",
            "restorative",
            "iris",
            "healing_tile",
            "crowded_room",
            "providence_floor",
            "last_floor",
        ],
        write: write_back,
        ..WriteBack::NONE
    };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let code = Code::of(game);
        let shares = chest_shares(&code).ok();
        let [weapon, equipment, spell, blue, restorative] = std::array::from_fn(|kind| Some(shares?[kind]));
        let [iris, healing_tile, crowded_room, providence_floor, last_floor] =
            OPERANDS.map(|(_, operand)| known_byte(&code, operand).ok());
        Ok(vec![Self {
            id: 0,
            weapon,
            equipment,
            spell,
            blue,
            restorative,
            consumable: shares.map(|shares| DRAWS - shares.iter().sum::<u16>()),
            iris,
            healing_tile,
            crowded_room,
            providence_floor,
            last_floor,
        }])
    }

    fn warnings(game: &Lufia2) -> Vec<String> {
        let unknown = Code::of(game).require_all_recognised().err();
        unknown.iter().map(|error| format!("some numbers may be null, or not decide the odds: {error}")).collect()
    }
}

fn write_back(game: &Lufia2, changes: &[Change], space: &mut Space) -> Vec<Fault> {
    let code = Code::of(game);
    let mut faults = Vec::new();
    let mut of_chests = Vec::new();
    for change in changes {
        match OPERANDS.iter().find(|(key, _)| *key == change.key) {
            Some((_, operand)) => {
                faults.extend(write_operand(&code, operand, change, space).err().map(|why| change.fault(why)));
            }
            None => of_chests.push(change),
        }
    }
    if let Some(first) = of_chests.first() {
        faults.extend(write_thresholds(&code, &of_chests, space).err().map(|why| first.fault(why)));
    }
    faults
}

fn known_byte(code: &Code, operand: &str) -> Result<u8, String> {
    code.offset_of(operand).map(|_| code.byte(operand))
}

/// How many draws each kind of chest gets.
fn chest_shares(code: &Code) -> Result<[u16; THRESHOLDS.len()], String> {
    let (mut shares, mut left) = ([0; _], DRAWS);
    for (share, (_, operand)) in shares.iter_mut().zip(THRESHOLDS) {
        *share = left.saturating_sub(known_byte(code, operand)?.into());
        left -= *share;
    }
    Ok(shares)
}

fn new_number(change: &Change) -> Result<u64, String> {
    change.new.as_u64().ok_or_else(|| "give a number, or leave the field out to keep it as it is".to_owned())
}

fn write_operand(code: &Code, operand: &str, change: &Change, space: &mut Space) -> Result<(), String> {
    let (offset, number) = (code.offset_of(operand)?, new_number(change)?);
    let deepest = u64::from(LAST_RANDOM_FLOOR) + 1;
    if change.key == "last_floor" && !(2..=deepest).contains(&number) {
        return Err(format!("{number} cannot be the last floor; give 2 to {deepest}, where the cave's tables end"));
    }
    space.write(offset, &[number as u8]);
    Ok(())
}

fn write_thresholds(code: &Code, changes: &[&Change], space: &mut Space) -> Result<(), String> {
    let mut shares = chest_shares(code)?.map(u64::from);
    for (share, (key, _)) in shares.iter_mut().zip(THRESHOLDS) {
        if let Some(change) = changes.iter().find(|change| change.key == key) {
            *share = new_number(change)?;
        }
    }
    let (sum, mut threshold) = (shares.iter().sum::<u64>(), u64::from(DRAWS));
    if sum > threshold {
        return Err(format!(
            "weapon, equipment, spell, blue and restorative add up to {sum}, but they share {DRAWS} chances; \
             lower them by {} in all",
            sum - threshold
        ));
    }
    if shares[0] == 0 {
        return Err("the game always gives a weapon on a draw of 255, so weapon must be 1 or more".into());
    }
    for (share, (_, operand)) in shares.into_iter().zip(THRESHOLDS) {
        threshold -= share;
        space.write(code.offset_of(operand)?, &[threshold as u8]);
    }
    Ok(())
}
