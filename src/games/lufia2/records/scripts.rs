//! The battle scripts as listings. They are tables of their own, so that reading the stats need not follow them.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::{CapsuleMonster, Item, Monster, Spell, write_scripts};
use crate::Result;
use crate::games::lufia2::battle_script::owner::Owner;
use crate::games::lufia2::battle_script::{Interpreter, SUBROUTINES, Script};
use crate::games::lufia2::relocate::table::Movable;
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Place, Record, Row, Rule, WriteBack, derive_rows, slots};

/// A script, an instruction to a line. `L1:` and so on are labels.
pub type Listing = Vec<String>;

/// Implements `Row` for the listings of a stored table's scripts.
macro_rules! derived_from {
    ($stored:ty => $row:ident in $table:literal by $scripts:expr, |$record:ident, $site:ident| $body:expr) => {
        impl Row for $row {
            type Game = Lufia2;
            const TABLE: &'static str = $table;
            const WRITE_BACK: WriteBack<Lufia2> = write_scripts::write_back_of!($scripts);

            fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
                derive_rows(game, $table, |$record: $stored, $site| Ok($body))
            }
        }
    };
}

impl Lufia2 {
    pub(crate) fn interpreter(&self) -> Result<Interpreter<'_>> {
        Ok(Interpreter::new(&self.cartridge, slots::relative(self, SUBROUTINES)?.iter().map(|slot| slot.address)))
    }
}

impl Site<'_> {
    /// The script that starts `entry` bytes into the record.
    pub(crate) fn script(self, entry: u16) -> Result<Script, String> {
        Script::read(&self.game.cartridge, self.address, entry)
    }

    pub(crate) fn listing(self, entry: u16) -> Result<Listing, String> {
        Ok(self.script(entry)?.listing(self.names))
    }

    fn optional_listing(self, entry: Option<u16>) -> Result<Option<Listing>, String> {
        entry.map(|entry| self.listing(entry)).transpose()
    }
}

/// A monster's scripts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MonsterScripts {
    /// The monster's number.
    pub id: u16,
    /// The monster's name.
    #[schemars(transform = Rule::NameOf(Monster::NAME))]
    pub name: String,
    /// Run on its turn, or null.
    #[schemars(transform = Rule::Script)]
    pub attack: Option<Listing>,
    /// Run when it is hit, or null.
    #[schemars(transform = Rule::Script)]
    pub defense: Option<Listing>,
}

derived_from!(Monster => MonsterScripts in "monster_scripts" by write_scripts::MONSTERS, |monster, site| Some(Self {
    id: monster.id,
    name: monster.name.to_string(),
    attack: site.optional_listing(monster.attack_script())?,
    defense: site.optional_listing(monster.defense_script())?,
}));

/// An item's scripts. Items that have none have no row.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemScripts {
    /// The item's number.
    pub id: u16,
    /// The item's name.
    #[schemars(transform = Rule::NameOf(Item::NAME))]
    pub name: String,
    /// Run when it is used from the menu, or null.
    #[schemars(transform = Rule::Script)]
    pub menu: Option<Listing>,
    /// Run when it is used in battle, or null.
    #[schemars(transform = Rule::Script)]
    pub battle: Option<Listing>,
    /// Run when its wearer attacks, or null.
    #[schemars(transform = Rule::Script)]
    pub weapon: Option<Listing>,
    /// Run when its wearer is hit, or null.
    #[schemars(transform = Rule::Script)]
    pub armor: Option<Listing>,
}

derived_from!(Item => ItemScripts in "item_scripts" by write_scripts::ITEMS, |item, site| {
    let offsets = item.script_offsets;
    let [menu, battle, weapon, armor] = [offsets.menu, offsets.battle, offsets.weapon, offsets.armor];
    menu.or(battle).or(weapon).or(armor).and(Some(Self {
        id: item.id,
        name: item.name.to_string(),
        menu: site.optional_listing(menu)?,
        battle: site.optional_listing(battle)?,
        weapon: site.optional_listing(weapon)?,
        armor: site.optional_listing(armor)?,
    }))
});

/// A spell's script.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpellScript {
    /// The spell's number.
    pub id: u16,
    /// The spell's name.
    #[schemars(transform = Rule::NameOf(Spell::NAME))]
    pub name: String,
    /// Run when it is cast.
    #[schemars(transform = Rule::Script)]
    pub script: Listing,
}

derived_from!(Spell => SpellScript in "spell_scripts" by write_scripts::SPELLS, |spell, site| Some(Self {
    id: spell.id,
    name: spell.name.to_string(),
    script: site.listing(spell.script_offset)?,
}));

/// A capsule monster's scripts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CapsuleScripts {
    /// The capsule monster's number.
    pub id: u16,
    /// The capsule monster's name.
    #[schemars(transform = Rule::NameOf(CapsuleMonster::NAME))]
    pub name: String,
    /// Run on its turn.
    #[schemars(transform = Rule::Script)]
    pub attack: Listing,
    /// Run when it is hit.
    #[schemars(transform = Rule::Script)]
    pub defense: Listing,
}

derived_from!(CapsuleMonster => CapsuleScripts in "capsule_scripts" by write_scripts::CAPSULES, |capsule, site| Some(Self {
    id: capsule.id,
    name: capsule.name.to_string(),
    attack: site.listing(capsule.attack_script_offset)?,
    defense: site.listing(capsule.defense_script_offset)?,
}));

/// A piece of script that others `call`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Subroutine {
    /// The number that `call` gives.
    pub id: u16,
    /// What it does.
    #[schemars(transform = Rule::Script)]
    pub script: Listing,
}

impl Row for Subroutine {
    type Game = Lufia2;
    const TABLE: &'static str = SUBROUTINES;
    const WRITE_BACK: WriteBack<Lufia2> = write_scripts::write_back_of!(write_scripts::SHARED);

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let names = game.names();
        let read = |slot| match Site::new(game, &names, slot).listing(0) {
            Ok(script) => Ok(Self { id: slot.id, script }),
            Err(problem) => Err(slot.damaged(Self::TABLE, problem)),
        };
        slots::relative(game, Self::TABLE)?.into_iter().map(read).collect()
    }

    fn place(game: &Lufia2) -> Result<Option<Place>> {
        Place::at(game.locate(Self::TABLE)?).map(Some)
    }
}

/// The offsets in the image of all that monsters' scripts can run. Hacks hide some of it in names' padding.
pub(crate) fn monster_script_bytes(game: &Lufia2) -> BTreeSet<usize> {
    let names = game.names();
    let mut bytes = BTreeSet::new();
    for slot in Monster::slots(game).unwrap_or_default() {
        let Ok(owner) = Owner::read(Site::new(game, &names, slot), Monster::script_entries) else { continue };
        for script in owner.scripts(game).flatten() {
            bytes.extend(script.spans().flatten());
        }
    }
    bytes
}
