//! The fixed maps: their scripts, their dialogue and their pictures.

use std::ops::Range;
use std::sync::LazyLock;

use romdelve::games::lufia2::Edits;
use romdelve::games::lufia2::world::Atlas;

use super::damage::{choices, damaged, overwritten};
use super::demo::{BANK, DEMO, changed, used_in};
use super::{Target, accepted};

/// The demo's blocks of events start with this, and the last has the rest of its bank to itself.
const MAGIC: &[u8] = b"PH";

static BLOCKS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let starts = DEMO.image()[..0x14 * BANK].windows(MAGIC.len()).enumerate().skip(0x12 * BANK);
    starts.filter(|(_, bytes)| *bytes == MAGIC).map(|(at, _)| at).collect()
});

/// Lists the scripts and reads the messages of a demo whose last map has this block.
fn read_block(block: &[u8]) -> bool {
    let game = changed(overwritten(DEMO.image(), BLOCKS[BLOCKS.len() - 1], block));
    let (scripts, messages) = (accepted(game.event_scripts()), accepted(game.messages()));
    assert_eq!(scripts.is_some(), messages.is_some(), "a listing holds every message");
    for message in messages.iter().flatten() {
        assert!(message.text.chars().all(|letter| letter == '\n' || !letter.is_control()), "{message:?}");
    }
    let is_placed = accepted(game.gifts()).is_some() & accepted(game.locked_doors()).is_some();
    is_placed && scripts.is_some()
}

/// The input is a map's event block.
pub const EVENTS: Target = Target {
    name: "events",
    samples: || BLOCKS.windows(2).map(|pair| DEMO.image()[pair[0]..pair[1].min(pair[0] + 512)].to_vec()).collect(),
    run: read_block,
};

/// The input is the text of a message.
pub const DIALOGUE: Target = Target {
    name: "dialogue",
    samples: || vec![b"Hi\x0D\x05\x01 \x06\x01\x03\x81 \x0A\x0C\x50\x04\x82\x09{a}\x07\x01\x08\x01".to_vec()],
    run: |input| {
        // Its first list has one script, which says the input.
        let block = [MAGIC, &[14, 0], &[17, 0].repeat(5), &[0, 18, 0, 0xFF, 0x08]].concat();
        read_block(&[&block, input].concat())
    },
};

/// The input is the listing of one of the demo's scripts. What is accepted must list, and assemble again to the same.
pub const EVENT_LISTING: Target = Target {
    name: "event_listing",
    samples: || {
        // A set-up script places actors, and a script of another map takes its exits.
        let scripts = DEMO.event_scripts().unwrap().into_iter();
        let alike = scripts.filter(|script| script.key.starts_with("3/") && !script.key.ends_with("setup"));
        alike.map(|script| script.script.join("\n").into_bytes()).collect()
    },
    run: |input| {
        const SCRIPT: usize = 6;
        let listed = |lines: Vec<String>| {
            let edits = serde_json::json!({"tables": {"event_scripts": [{"id": SCRIPT, "script": lines}]}});
            let edited = accepted(DEMO.with_edits(&Edits::from_yaml(&edits.to_string())))?;
            Some(edited.game.event_scripts().unwrap().swap_remove(SCRIPT).script)
        };
        let Some(first) = listed(String::from_utf8_lossy(input).lines().map(String::from).collect()) else {
            return false;
        };
        assert_eq!(listed(first.clone()), Some(first));
        true
    },
};

/// Damages the names, headers, art and zones, and then draws one map with its marks.
pub const MAPS: Target = Target {
    name: "maps",
    samples: || [1, 2, 3, 6].map(|map| vec![map]).into(),
    run: |input| {
        static STORED: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| used_in(&[0x11, 0x12, 0x15]));
        let ([choice], changes) = choices(input);
        let game = changed(damaged(DEMO.image(), &STORED, changes));
        // The overworld takes as long as hundreds of the others.
        let map = if choice == 0xFF { 0 } else { [1, 2, 3, 4, 6, 7][usize::from(choice) % 6] };
        let (maps, picture) = (accepted(game.maps()), accepted(Atlas::new(&game).picture(map)));
        accepted(game.sea_encounters());
        let (Some(maps), Some(picture)) = (maps, picture) else { return false };
        let listed = &maps[usize::from(map)];
        assert_eq!([picture.width(), picture.height()], [listed.width, listed.height].map(|it| 16 * usize::from(it)));
        true
    },
};
