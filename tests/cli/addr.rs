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
fn a_copier_header_counts_in_both_directions() {
    for place in ["$94:D95C", "678748"] {
        let converted = Sandbox::new().json(&format!("addr {place} --header"));
        assert_eq!(converted, json!({"address": "$94:D95C", "offset": 678748}));
    }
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
