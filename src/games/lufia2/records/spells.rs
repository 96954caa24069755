//! The spells.

use binrw::binrw;
use macro_rules_attribute::macro_rules_derive;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::field::flags;
use super::name::{self, Width};
use super::{Name, Party};
use crate::Result;
use crate::games::lufia2::battle_script::Code;
use crate::games::lufia2::battle_script::owner::Entries;
use crate::games::lufia2::relocate::table::{self, Movable, Outcome};
use crate::games::lufia2::{Lufia2, Site};
use crate::table::{Assign, Change, Fault, Growth, Record, Ref, Rule, Slot, slots};

/// A spell's animation is this plus its id, unless its script begins with that opcode. Past the last one, the battle hangs.
const FIRST_ANIMATION: u8 = 0x12;
const ANIMATION: u8 = 0x5A;

flags! {
    /// What kind of spell it is, and where it can be cast.
    SpellFlags(u8) = ["bit_0", "bit_1", "bit_2", "bit_3", "bit_4", "bit_5", "menu_use", "battle_use"]
}

/// A spell.
#[binrw]
#[br(import_raw(site: Site<'_>))]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[macro_rules_derive(Assign)]
#[non_exhaustive]
pub struct Spell {
    /// The spell's number.
    #[br(calc = site.id)]
    #[bw(ignore)]
    pub id: u16,
    /// Up to 8 characters.
    #[br(args(Spell::NAME_WIDTH), assert(!name.is_empty(), "its name is blank"))]
    pub name: Name,
    /// Where it can be cast.
    pub flags: SpellFlags,
    /// Byte 9. It follows the spell's element, but its use is disputed.
    pub unknown_9: u8,
    /// Who can learn it.
    pub learners: Party,
    /// Byte 11; not explained.
    pub unknown_11: u8,
    /// The MP that it costs.
    pub mp: u8,
    /// The word at byte 13; 0 in the retail game.
    pub unknown_13: u16,
    /// Its price in a shop.
    pub price: u16,
    /// Where its script starts, in bytes from the start of the record.
    #[schemars(transform = Rule::Offset)]
    pub script_offset: u16,
}

impl Spell {
    const NAME_WIDTH: Width = Width::Fixed(8);

    fn lacks_animation(game: &Lufia2, id: u16) -> bool {
        usize::from(id) >= game.layout.anchor(Self::NAME).rows
    }

    /// Keeps the line that gives an added spell its animation, where a new script has none.
    pub(super) fn keep_animations(game: &Lufia2, changes: &mut [Change]) -> Vec<Fault> {
        let animation_of = |script: &Value| {
            script.get(0).filter(|line| line.as_str().is_some_and(|it| it.starts_with("animation "))).cloned()
        };
        for change in changes.iter_mut().filter(|change| Self::lacks_animation(game, change.id as u16)) {
            if let (Some(line), None, Value::Array(lines)) =
                (animation_of(&change.old), animation_of(&change.new), &mut change.new)
            {
                lines.insert(0, line);
            }
        }
        Vec::new()
    }
}

impl Record for Spell {
    type Game = Lufia2;
    const NAME: &'static str = "spells";
    const GROWTH: Option<Growth<Self>> = table::growth();

    fn slots(game: &Lufia2) -> Result<Vec<Slot>> {
        slots::relative(game, Self::NAME)
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        name::in_records::<Self>(game, 0, Self::NAME_WIDTH)
    }
}

impl Movable for Spell {
    /// A save has 6 bits for each spell, and 63 is none.
    fn highest_id(_: &Lufia2) -> Option<u16> {
        Some(62)
    }

    /// An added spell borrows the animation of the one that it is a copy of.
    fn adopt(game: &Lufia2, id: u16, origin: Option<Slot>, scripts: &mut [Option<Code>]) -> Outcome<()> {
        let (Some(origin), [Some(code)]) = (origin, scripts) else {
            return Err("a spell needs a script and an animation, so start it with `like: SPELL`".into());
        };
        if Self::lacks_animation(game, id) && code.bytes.get(usize::from(code.entry)) != Some(&ANIMATION) {
            if code.entry != 0 {
                return Err(
                    "that spell's script does not start with its first instruction; make it `like` another".into()
                );
            }
            let borrowed = [ANIMATION, FIRST_ANIMATION + origin.id as u8];
            code.bytes = [&borrowed[..], &code.placed_at(borrowed.len() as u16)].concat();
            code.jumps.iter_mut().for_each(|jump| *jump += borrowed.len());
        }
        Ok(())
    }

    fn script_entries(&self) -> Entries {
        vec![Some(self.script_offset)]
    }

    fn set_script_entries(&mut self, entries: &[Option<u16>]) {
        self.script_offset = entries[0].unwrap_or_default();
    }
}
