//! A listing that is given as a monster's attack script.

use romdelve::games::lufia2::{Edits, Lufia2};
use serde_json::json;

use super::demo::DEMO;
use super::{Target, accepted};

pub const ASSEMBLER: Target = Target {
    name: "assembler",
    samples: || {
        let listings = [
            "target lowest hp 0 1\nop_1d\nagain: jump_by_chance 99 again\ncast \"Hail\" ; ice\nend",
            "get_stat r80 hp\njump_if_less r80 $20 L1\nphysical_damage fire+ice r80 0 then L1\nL1:\nchange_stat 5 -9\nend",
        ];
        listings.map(Vec::from).into()
    },
    run: |input| {
        let Some(game) = with_attack(String::from_utf8_lossy(input).lines().map(str::to_owned).collect()) else {
            return false;
        };
        let attack = |game: &Lufia2| game.monster_scripts().unwrap().swap_remove(1).attack.unwrap();
        let again = with_attack(attack(&game)).expect("a listing was refused");
        assert_eq!(attack(&again), attack(&game));
        true
    },
};

fn with_attack(listing: Vec<String>) -> Option<Lufia2> {
    let edits = json!({"tables": {"monster_scripts": [{"id": 1, "attack": listing}]}});
    accepted(DEMO.with_edits(&Edits::from_yaml(&edits.to_string()))).map(|edited| edited.game)
}
