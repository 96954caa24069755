//! The cave's searches, beside the peer.

use std::time::Instant;

use anyhow::Result;

use crate::bench::{Bench, print_ratio, romdelve, verdict};

/// A survey of floor 30 of the retail image, on one thread.
pub struct Survey {
    pub name: &'static str,
    arguments: &'static str,
    /// How many skips it tries: about a second's worth.
    cases: u32,
    /// How many times as fast it must be as the peer.
    times_peer: Option<f64>,
}

pub const SURVEYS: &[Survey] = &[
    Survey {
        name: "cave stats, emulated",
        arguments: "stats @ --engine emulated",
        cases: 6_000,
        times_peer: Some(6.0),
    },
    Survey { name: "cave stats", arguments: "stats @", cases: 800_000, times_peer: Some(200.0) },
    Survey {
        name: "cave search, one blue item",
        arguments: "search @ --has item:108",
        cases: 10_000_000,
        times_peer: None,
    },
    Survey {
        name: "cave search, an Iris treasure",
        arguments: "search @ --has iris",
        cases: 1_000_000,
        times_peer: None,
    },
    Survey {
        name: "cave search, cut-off stairs",
        arguments: "search @ --has unreachable-stairs",
        cases: 800_000,
        times_peer: None,
    },
];

const PEER_CASES: u32 = 1500;

pub fn measure(bench: &Bench, survey: &Survey) -> Result<()> {
    let rom = bench.lufia2()?;
    let Survey { name, arguments, cases, .. } = survey;
    let line = |threads| format!("cave {arguments} --floor 30 --skips 1-{cases} --threads {threads} --format json");
    let (one, two) = (line(1), line(2));
    let (one, two) = (romdelve(&one, &rom), romdelve(&two, &rom));
    let [seconds, on_two] = bench.race([&one, &two], 9)?;
    let rate = f64::from(*cases) / seconds;
    println!("{name}: {rate:.0} cases a second on one thread");
    print_ratio("two threads", seconds / on_two, "one", Some(1.8));

    if let Ok(peer) = std::env::var("ROMDELVE_PEER") {
        let [ours, theirs] = bench.race([&one, &[&peer, &rom, &PEER_CASES.to_string()]], 3)?;
        let ratio = (f64::from(*cases) / ours) / (f64::from(PEER_CASES) / theirs);
        print_ratio("cases a second", ratio, "the peer", survey.times_peer);
    } else {
        println!("  not compared with the peer: ROMDELVE_PEER is not set");
    }
    Ok(())
}

pub fn long_search(bench: &Bench) -> Result<()> {
    let rom = bench.lufia2()?;
    let search = "cave search @ --floor 30 --skips 1-100000000 --has item:108 --format json";
    let start = Instant::now();
    let megabytes = bench.peak_megabytes(&romdelve(search, &rom))?;
    let (seconds, verdict) = (start.elapsed().as_secs_f64(), verdict(megabytes < 50.0));
    println!("100 million cases: {seconds:.1} s, {megabytes:.1} MB (target 50): {verdict}");
    Ok(())
}
