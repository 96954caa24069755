use serde_json::json;

use crate::support::Sandbox;

#[test]
fn either_form_gives_both() {
    for place in ["$94:D95C", "94:d95c", "$94D95C", "0xA595C", "$A595C", "678236"] {
        assert_eq!(Sandbox::new().json(&format!("addr {place}")), json!({"address": "$94:D95C", "offset": 678236}));
    }
    assert_eq!(Sandbox::new().json("addr $14:D95C")["offset"], 678236);
}

#[test]
fn the_single_quotes_that_cmd_exe_passes_on_are_dropped() {
    for place in ["'$94:D95C'", "'$A595C'"] {
        assert_eq!(Sandbox::new().run_args(["addr", place, "--format", "json"]).json(0)["offset"], 678236);
    }
}

#[test]
fn a_copier_header_counts_in_both_directions() {
    for place in ["$94:D95C", "678748"] {
        let converted = Sandbox::new().json(&format!("addr {place} --header"));
        assert_eq!(converted, json!({"address": "$94:D95C", "offset": 678748}));
    }
}

#[test]
fn six_hex_digits_stay_an_offset_with_a_note_on_the_address_that_they_spell() {
    let run = Sandbox::new().run("addr $14D95C --format json");
    assert_eq!(run.json(0), json!({"address": "$A9:D95C", "offset": 0x14D95C}));
    assert!(run.stderr.contains("$14:D95C") && run.stderr.contains("0xA595C"), "{}", run.stderr);
    Sandbox::new().run("addr $7E0521").refused(&["$7E:0521", "work RAM", "4 MiB"]);
    assert_eq!(Sandbox::new().run("addr 678236").stderr, "");
}

#[test]
fn each_mapping_converts_both_ways() {
    for (mapping, address, offset) in
        [("hirom", "$C1:2000", 0x1_2000), ("ExHiROM", "$41:2000", 0x41_2000), ("exlorom", "$01:8000", 0x40_8000)]
    {
        for place in [address.to_owned(), offset.to_string()] {
            let converted = Sandbox::new().json(&format!("addr {place} --mapping {mapping}"));
            assert_eq!(converted, json!({"address": address, "offset": offset}));
        }
    }
    Sandbox::new().run("addr $30:6000 --mapping hirom").refused(&["save RAM"]);
}

#[test]
fn what_is_not_rom_is_named() {
    for (place, cause) in [
        ("$7F:E696", "work RAM"),
        ("$00:4202", "register"),
        ("$70:0000", "save RAM"),
        ("0x400000", "4 MiB"),
        ("4:D95C0", "single quotes"),
        ("100 --header", "copier header"),
    ] {
        Sandbox::new().run(&format!("addr {place}")).refused(&[cause]);
    }
}
