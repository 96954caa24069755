//! One value that shows in two tables: the changed copy wins, and two changed copies must agree.

use crate::support::Sandbox;

/// Edits that give Kindle's power, which is 36 in the demo, in its listing and in its effect.
fn with_powers(in_listing: u16, in_effect: u16) -> Sandbox {
    let script = format!("spell_scripts: [{{id: 0, script: [magic_damage fire {in_listing} 10, end]}}]");
    Sandbox::with("edits.yaml", format!("tables: {{{script}, spell_effects: [{{id: 0, power: {in_effect}}}]}}"))
}

#[test]
fn the_changed_copy_wins_and_two_equal_changes_agree() {
    for (in_listing, in_effect) in [(50, 36), (36, 50), (50, 50)] {
        let tables = with_powers(in_listing, in_effect).json("extract --demo --edits edits.yaml --table spell_effects");
        assert_eq!(tables["tables"]["spell_effects"][0]["power"], 50);
    }
}

#[test]
fn two_different_changes_are_refused() {
    let sandbox = with_powers(50, 60);
    sandbox.run("patch --demo --edits edits.yaml -o out.sfc").refused(&["spell_scripts", "spell_effects", "row 0"]);
    assert!(!sandbox.path("out.sfc").exists());
}
