//! Finding tables in a 4 MiB image, and unpacking through a game's own routine.

use anyhow::{Context, Result};
use serde_json::Value;

use crate::bench::{Bench, romdelve, verdict};

const SEARCHES: [(&str, f64); 6] = [
    ("--values 102,227,105", 10.0),
    ("--column 1000,20,20000", 10.0),
    ("--bytes a9??8d", 10.0),
    ("--text Goblin", 10.0),
    ("--pointers", 10.0),
    ("--rows known.csv", 100.0),
];

/// The image is Lufia II, followed by the start of Super Metroid. The known rows are six of its monsters.
pub fn finding(bench: &Bench) -> Result<()> {
    let mut image = std::fs::read(bench.lufia2()?)?;
    image.extend(std::fs::read(bench.input("super-metroid.sfc").context("there is no super-metroid.sfc")?)?);
    bench.write("large.sfc", &image[..4 << 20])?;
    let document = bench.output(&romdelve("extract @ --table monsters --format json", &bench.lufia2()?))?;
    let monsters = &serde_json::from_slice::<Value>(&document)?["tables"]["monsters"];
    let line = |id: usize| ["level", "hp", "experience", "gold"].map(|key| monsters[id][key].to_string()).join(",");
    bench.write("known.csv", format!("level,hp,exp,gold\n{}", [140, 7, 61, 99, 23, 180].map(line).join("\n")))?;
    for (search, most) in SEARCHES {
        let arguments = format!("find @ {search}");
        let [seconds, baseline] = bench.race([&romdelve(&arguments, "large.sfc"), &["md5sum", "large.sfc"]], 9)?;
        let ratio = seconds / baseline;
        println!("find {search:24} {ratio:.1} x md5sum (target {most}) {}", verdict(ratio <= most));
    }
    Ok(())
}

const ALL_BLOBS: &str = "spec: 1
game: Super Metroid
routines:
  unpack:
    at: $80:B119
    wide: [a, index]
    inputs: [{name: source, type: address, at: $7E:0047}, {name: target, type: address, at: $7E:004C, default: $7F:0000}]
    outputs: [{name: data, type: bytes, at: $7F:0000}]
tables:
  tilesets:
    pointers: {at: $8F:E7A7, type: u16}
    rows: 29
    fields: [{name: blobs, type: u24, count: 3, points_to: {unpack: unpack, type: u8}}]";

pub fn unpacking(bench: &Bench) -> Result<()> {
    let Some((image, peer)) = bench.input("super-metroid.sfc").zip(std::env::var("ROMDELVE_UNPACK_PEER").ok()) else {
        println!("unpacking not measured: it needs super-metroid.sfc and ROMDELVE_UNPACK_PEER");
        return Ok(());
    };
    bench.write("blobs.yaml", ALL_BLOBS)?;
    let [ours, theirs] =
        bench.race([&romdelve("extract @ --spec blobs.yaml --allow-modified", &image), &[&peer, &image]], 9)?;
    println!(
        "unpacking 87 blobs: {:.2} of the peer's time (target 0.33) {}",
        ours / theirs,
        verdict(ours * 3.0 <= theirs)
    );
    Ok(())
}
