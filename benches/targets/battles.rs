//! Whole battles, beside the peer.

use anyhow::Result;

use crate::bench::{Bench, print_ratio, romdelve, verdict};

const LIZARDS: &str = "{party: [{character: Maxim, level: 1}], foes: {formation: 0}}";
const MASTER: &str = "party:
  - {character: Maxim, level: 99, ip: 255, equipment: [107, 223, 260, 313, 347, 372]}
  - {character: Guy, level: 99, ip: 255, equipment: [102, 223, 260, 313, 347, 372]}
  - {character: Dekar, level: 99, ip: 255, equipment: [84, 223, 260, 313, 347, 372]}
  - {character: Selan, level: 99, equipment: [103, 213, 256, 321, 352, 377], spells: SPELLS}
foes: {boss: 38}";
const RUNS: u32 = 8000;
const PEER_RUNS: u32 = 2000;

pub fn odds(bench: &Bench) -> Result<()> {
    let rom = bench.lufia2()?;
    bench.write("lizards.yaml", LIZARDS)?;
    let [one, two] = [1, 2].map(|threads| format!("battle odds @ lizards.yaml --runs {RUNS} --threads {threads}"));
    let (one, two) = (romdelve(&one, &rom), romdelve(&two, &rom));
    let [seconds, on_two] = bench.race([&one, &two], 5)?;
    println!("battle odds: {:.0} battles a second on one thread", f64::from(RUNS) / seconds);
    print_ratio("two threads", seconds / on_two, "one", Some(1.8));
    if let Ok(peer) = std::env::var("ROMDELVE_BATTLE_PEER") {
        let [ours, theirs] = bench.race([&one, &[&peer, &rom, &PEER_RUNS.to_string()]], 3)?;
        print_ratio("battles a second", theirs / f64::from(PEER_RUNS) * f64::from(RUNS) / ours, "the peer", Some(4.0));
    } else {
        println!("  not compared with the peer: ROMDELVE_BATTLE_PEER is not set");
    }
    Ok(())
}

pub fn plan(bench: &Bench) -> Result<()> {
    let rom = bench.lufia2()?;
    bench.write("master.yaml", MASTER.replace("SPELLS", &format!("{:?}", Vec::from_iter(0..40))))?;
    let [plan, odds] =
        ["battle plan @ master.yaml", "battle odds @ master.yaml --runs 20000"].map(|it| romdelve(it, &rom));
    let [seconds, baseline] = bench.race([&plan, &odds], 1)?;
    let (ratio, verdict) = (seconds / baseline, verdict(seconds <= baseline));
    println!("battle plan for the Master: {seconds:.1} s, {ratio:.2} x 20,000 of its battles (target 1): {verdict}");
    Ok(())
}

pub fn million(bench: &Bench) -> Result<()> {
    bench.write("lizards.yaml", LIZARDS)?;
    let megabytes = bench.peak_megabytes(&romdelve("battle odds @ lizards.yaml --runs 1000000", &bench.lufia2()?))?;
    println!("a million battles: {megabytes:.1} MB (target 100): {}", verdict(megabytes < 100.0));
    Ok(())
}
