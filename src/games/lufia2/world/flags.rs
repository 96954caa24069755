//! The flags in which the story keeps what has happened.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::FLAG;
use crate::io::yaml;
use crate::table::{Ref, Row};

const COUNT: u16 = 256;

/// Derived: one of the story's flags, with the keys of the event scripts that name it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Flag {
    /// Its number.
    pub id: u16,
    /// Whether a hack may take it: no script names it, and the game's own code is not known to use it.
    pub is_free: bool,
    /// The scripts that set it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub set_by: Vec<String>,
    /// Those that clear it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub cleared_by: Vec<String>,
    /// Those that test it.
    #[serde(serialize_with = "yaml::inline_list")]
    pub tested_by: Vec<String>,
}

impl Row for Flag {
    type Game = Lufia2;
    const TABLE: &'static str = "flags";
    const OPTIONAL: bool = true;

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let events = game.events()?;
        let mut flags =
            Vec::from_iter((0..COUNT).map(|id| Self { id, is_free: game.is_spare_flag(id), ..Self::default() }));
        for (script, key) in events.scripts.iter().zip(events.script_keys()) {
            for step in script.steps(game.image()) {
                for &(_, id) in step.operands.iter().filter(|(operand, _)| *operand == FLAG) {
                    let flag = &mut flags[usize::from(id)];
                    flag.is_free = false;
                    let scripts = match step.mnemonic {
                        "set_flag" => &mut flag.set_by,
                        "clear_flag" => &mut flag.cleared_by,
                        _ => &mut flag.tested_by,
                    };
                    if scripts.last() != Some(&key) {
                        scripts.push(key.clone());
                    }
                }
            }
        }
        Ok(flags)
    }

    fn names(_: &Lufia2) -> Vec<Ref> {
        (0..COUNT).map(|id| Ref::new(id, "")).collect()
    }
}
