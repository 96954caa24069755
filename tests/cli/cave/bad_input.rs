use crate::support::{DEMO, Sandbox};

#[test]
fn each_bad_argument_is_named() {
    let state = "00".repeat(55);
    let sandbox = Sandbox::with("short.bin", [0; 0x2000]);
    for (line, words) in [
        ("pick --floor 0", &["floor 0", "1-98"][..]),
        ("pick --floor 99", &["floor 99", "1-98"]),
        ("pick --floor 256", &["256", "1-98"]),
        ("pick --floor -1", &["-1", "1-98"]),
        ("pick --floor 1 --count 100001", &["100000"]),
        ("pick --floor 1 --trace --engine native", &["--trace"]),
        ("rng --count 1000001", &["1000000"]),
        ("rng --seed 256", &["256", "0 to 255"]),
        (&format!("rng --state {state}"), &["110 digits", "112"]),
        (&format!("rng --state {state}37"), &["index 55", "54"]),
        (&format!("rng --state {state}zz"), &["'z'"]),
        ("rng --ram short.bin", &["short.bin", "8192", "131072"]),
        ("lineup --formation 24", &["formation 24", "0 to 23"]),
        ("lineup --formation 0 --party-size 5", &["party size 5"]),
        ("floor --floor 100", &["floor 100", "99"]),
        ("floor --floor 1 --engine native", &["layout"]),
        ("floor --floor 1 --party 0,7", &["party member 7"]),
        ("floor --floor 1 --iris-seen 9", &["Iris treasure 9"]),
        ("floor --floor 1 --known-spells Nonsense", &["\"Nonsense\""]),
        ("odds --floor 99", &["1-98"]),
        ("odds --floors 9-3", &["9-3", "backwards"]),
        ("where Nonsense", &["\"Nonsense\"", "choose from"]),
        ("where 3", &["monster:3", "item:3", "spell:3"]),
        ("search --floor 1 --skips 9-3 --has iris", &["9-3", "backwards"]),
        ("search --floor 1 --has item:Nonsense", &["\"Nonsense\"", "choose from"]),
        ("search --floor 1 --has gold", &["\"gold\"", "healing-tile"]),
        ("search --floor 1 --has iris --limit 0", &["1 or more"]),
        ("stats --floor 1 --skips 0-100000000000001", &["100000000000000"]),
        ("stats --floor 1 --threads 257", &["threads 257"]),
    ] {
        sandbox.run(&format!("cave {line} --demo")).refused(words);
    }
}

#[test]
fn output_never_replaces_the_dump_or_the_ram() {
    let sandbox = Sandbox::with("game.sfc", DEMO);
    sandbox.write("wram.bin", vec![0; 0x2_0000]);
    sandbox.run("cave floor game.sfc --floor 1 --png game.sfc").refused(&["input"]);
    sandbox.run("cave search game.sfc --floor 1 --has iris --ram wram.bin -o wram.bin").refused(&["input"]);
    assert!(sandbox.read("game.sfc") == DEMO && sandbox.read("wram.bin").len() == 0x2_0000);
}
