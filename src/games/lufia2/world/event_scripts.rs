//! The event scripts as listings.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Actor, Cause, Trigger, own_map, write};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::event_script::{EVENT_SCRIPTS, Script};
use crate::games::lufia2::maps::MAPS;
use crate::games::lufia2::records::Listing;
use crate::table::{NewRows, Ref, Row, Rule, WriteBack};

/// One of a map's scripts. Edits can change its `script`, and add and remove rows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EventScript {
    /// Its place among all event scripts, in the order of the maps.
    #[schemars(transform = Rule::Ordinal)]
    pub id: u16,
    /// The map that it belongs to.
    #[schemars(transform = Rule::RefTo(MAPS))]
    pub map: Ref,
    /// What starts it.
    pub kind: Cause,
    /// The number of its stage, warp, actor or area; null for `setup`.
    pub number: Option<u8>,
    /// What it does.
    #[schemars(transform = Rule::Script)]
    pub script: Listing,
    /// Its map, kind and number, as in `3/talk/81` or `3/setup`. Edits take it in place of an id.
    pub key: String,
}

impl Row for EventScript {
    type Game = Lufia2;
    const TABLE: &'static str = EVENT_SCRIPTS;
    const OPTIONAL: bool = true;
    const WRITE_BACK: WriteBack<Lufia2> = WriteBack {
        keys: &["script"],
        settle: write::settle_scripts,
        write: write::scripts,
        respell: write::respell_listings,
        follows: &[Actor::TABLE, Trigger::TABLE],
        new_rows: Some(NewRows { required: &["map", "kind", "number", "script"], fixed: &["map", "kind", "number"] }),
        ..WriteBack::NONE
    };

    fn read_all(game: &Lufia2) -> Result<Vec<Self>> {
        let (events, printer, names) = (game.events()?, game.printer()?, game.names());
        let row = |(id, (script, key)): (u16, (&Script, String))| {
            let listing = script.listing(id.into(), printer, &names)?;
            Ok(Self {
                id,
                map: own_map(&names, script.map),
                kind: script.cause,
                number: script.number,
                script: listing,
                key,
            })
        };
        (0..).zip(events.scripts.iter().zip(events.script_keys())).map(row).collect()
    }

    fn names(game: &Lufia2) -> Vec<Ref> {
        (0..game.events().map_or(0, |events| events.scripts.len() as u16)).map(|id| Ref::new(id, "")).collect()
    }
}
