//! What is shipped with the program: completions, manual pages and the specs.

mod specs;

use crate::support::Sandbox;

#[test]
fn completions_know_nested_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = Sandbox::new().run(&format!("completions {shell}")).stdout;
        assert!(script.contains("golden-sun") && script.contains("known-spells"), "{shell}");
    }
}

#[test]
fn each_command_has_a_manual_page_with_its_flags_and_example() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("manual -o man");
    let page = |name: &str| sandbox.text(&format!("man/{name}.1")).replace('\\', "");
    assert!(page("romdelve").contains("romdelve-cave(1)"));
    let search = page("romdelve-cave-search");
    assert!(search.contains("--fewest") && search.contains("romdelve cave search --demo"), "{search}");
}
