use super::*;
use crate::games::lufia2::Lufia2;

fn assembled(listing: &str) -> Result<Vec<u8>, Vec<String>> {
    let lines: Vec<String> = listing.split('|').map(str::to_owned).collect();
    Script::assemble(&lines, &Lufia2::demo().unwrap().names()).map(|assembled| assembled.code.bytes)
}

#[test]
fn names_numbers_and_old_spellings_give_the_same_bytes() {
    let cases: [(&[&str], &[u8]); 8] = [
        (&["change_stat defense -20", "change_stat 5 236", "op_25 DEFENSE $EC"], &[0x25, 5, 236]),
        (&["target whole_side", "target 5"], &[0x32, 5]),
        (&["target lowest hp 0 1"], &[0x32, 2, 0, 0, 1]),
        (&["get_attacker_stat r82 agility", "op_4e 130 7"], &[0x4E, 0x82, 7]),
        (&["call_ally dusk moth", "call_ally \"Dusk Moth\"", "call_ally 1 ; Dew Slime"], &[0x2D, 1]),
        (&["boost_with_ring Daisy ring 96", "op_57 36 96"], &[0x57, 36, 0, 96]),
        (&["magic_damage fire+ice hp_change 0", "magic_damage 1026 r2A 0"], &[0x22, 2, 4, 0x2A, 0x80, 0]),
        (&["set sleep_chance 300"], &[0x0C, 0x58, 0x2C, 1]),
    ];
    for (spellings, bytes) in cases {
        for spelling in spellings {
            assert_eq!(assembled(&format!("{spelling}|end")), Ok([bytes, &[0]].concat()), "{spelling}");
        }
    }
}

#[test]
fn a_label_may_have_any_name_and_a_line_of_its_own() {
    let listing = "again:|; a comment||jump_by_chance 9 Done|attack then again|done: end";
    assert_eq!(assembled(listing), Ok(vec![0x05, 9, 8, 0, 0x28, 0x03, 0, 0, 0x00]));
}

#[test]
fn every_mistake_is_listed_with_its_line() {
    let listing = "atack|jump L9|inflict sleep 300|cast Kindel|L1: target|L1: set r80 -1|restore ip 1 1|call 5|end";
    let expected = [
        "line 1: unknown instruction \"atack\"; did you mean \"attack\"?",
        "line 2: no line has the label L9",
        "line 3: 300 is out of range; it must be from 0 to 255",
        "line 4: spell \"Kindel\" is not known; choose from: Kindle (0)",
        "line 5: the operands do not fit; write `target WHOM`",
        "line 6: an earlier line has the label L1 too",
        "line 7: `restore` works only on hp, mp",
        "line 8: script_subroutines has no row 5",
    ];
    let problems = assembled(listing).unwrap_err();
    assert_eq!(problems.len(), expected.len(), "{problems:?}");
    problems.iter().zip(expected).for_each(|(problem, expected)| assert!(problem.starts_with(expected), "{problem}"));
}

#[test]
fn a_script_must_be_able_to_end() {
    let problem = |listing| assembled(listing).unwrap_err().remove(0);
    assert!(problem("target self|attack").starts_with("line 2: the script does not end"));
    assert!(problem("jump_by_chance 9 L1|end|L1: attack|jump L1").starts_with("line 3: from here"));
    assert!(problem("jump_by_chance 9 L1|end|L1:").starts_with("line 1: no instruction follows"));
    assert!(problem(&"attack|".repeat(2001)).contains("may have 2000"));
}
