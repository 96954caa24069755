//! The bounds on what is followed in a cartridge, each tried at its limit and just past it.

use romdelve::games::lufia2::Lufia2;
use romdelve::games::lufia2::cave::{Cave, Engine};

use crate::support::{DEMO, demo_offset, demo_with, open_modified, table_offset};

/// The demo with `record` in free space, as row 1 of a table that starts with its rows' distances.
fn with_record(table: &str, record: &[u8]) -> Lufia2 {
    const DISTANCE: u16 = 0x4000;
    let start = table_offset(table);
    open_modified(demo_with(&[(start + 2, &DISTANCE.to_le_bytes()), (start + usize::from(DISTANCE), record)]))
}

#[track_caller]
fn holds_at<T>(limit: usize, refusal: &str, read: impl Fn(usize) -> romdelve::Result<T>) {
    read(limit).unwrap();
    let message = read(limit + 1).err().expect("it was accepted past the limit").to_string();
    assert!(message.contains(refusal), "{message}");
}

#[test]
fn a_script_may_have_4096_instructions() {
    // The moth's attack script starts at 40. $28 attacks, and $00 ends.
    let head = &DEMO[demo_offset("Dusk Moth")..][..40];
    holds_at(4096, "runs on past 4096", |count| {
        with_record("monsters", &[head, &vec![0x28; count - 1], &[0]].concat()).monster_scripts()
    });
}

#[test]
fn a_list_may_have_255_entries() {
    holds_at(255, "no end within 255", |count| {
        with_record("shops", &[&[1, 0x04, 0][..], &[1, 0].repeat(count), &[0, 0]].concat()).shops()
    });
}

#[test]
fn a_map_may_have_32_chests() {
    holds_at(32, "has no end", |count| with_record("chests", &[[0, 1, 2].repeat(count), vec![0xFF]].concat()).chests());
}

#[test]
fn a_description_may_have_512_bytes_before_its_end_mark() {
    holds_at(512, "no end within 512", |count| {
        with_record("descriptions", &[vec![b'a'; count], vec![0]].concat()).descriptions()
    });
}

#[test]
fn a_routine_may_take_five_million_steps() {
    const SEEDING: usize = 0x200;
    // REP #$30; LDY #50; LDX #49998; DEX; BNE -3; DEY; BNE -9
    const LOOPS: [u8; 14] = [0xC2, 0x30, 0xA0, 50, 0, 0xA2, 0x4E, 0xC3, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xF7];
    const LOOP_STEPS: usize = 2 + 50 * (3 + 2 * 49998);
    // NOP, and RTL. Noticing the return takes a step too.
    holds_at(5_000_000, "5000000 steps", |steps| {
        let code = [&LOOPS[..], &vec![0xEA; steps - LOOP_STEPS - 2], &[0x6B]].concat();
        Cave::new(&open_modified(demo_with(&[(SEEDING, &code)]))).with_engine(Engine::Emulated).seed(0)
    });
}
