//! Maps out to Tiled's files and back.

use std::io::{BufReader, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::support::{DEMO, Run, Sandbox, assert_has, column, real_images, row, rows};

const FERNBY: &str = "maps/003-fernby.tmx";

/// The gids of a layer, row by row.
pub fn layer(tmx: &str, name: &str) -> Vec<Vec<u32>> {
    data(tmx, name).lines().map(|line| line.split_terminator(',').map(|gid| gid.parse().unwrap()).collect()).collect()
}

fn data<'a>(tmx: &'a str, name: &str) -> &'a str {
    let layer = tmx.split("<layer ").find(|layer| layer.contains(&format!("name=\"{name}\" width"))).unwrap();
    layer.split(['>', '<']).nth(3).unwrap().trim()
}

fn painted(tmx: &str, name: &str, paint: impl Fn(&mut Vec<Vec<u32>>)) -> String {
    let mut gids = layer(tmx, name);
    paint(&mut gids);
    let gids = Vec::from_iter(gids.iter().map(|row| Vec::from_iter(row.iter().map(u32::to_string)).join(",")));
    let start = data(tmx, name).as_ptr() as usize - tmx.as_ptr() as usize;
    [&tmx[..start], &gids.join(",\n"), &tmx[start + data(tmx, name).len()..]].concat()
}

fn exported(arguments: &str, file: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&format!("map --demo {arguments} --format tiled -o maps"));
    let tmx = sandbox.text(file);
    (sandbox, tmx)
}

fn apply(sandbox: &Sandbox, tmx: &str, more: &str) -> Run {
    sandbox.write("edited/map.tmx", tmx);
    sandbox.run(&format!("patch --demo --maps edited {more} --no-backup -o new.sfc"))
}

fn read_back(sandbox: &Sandbox) -> String {
    sandbox.succeeds("map new.sfc --allow-modified 3 --format tiled --no-backup -o maps");
    sandbox.text(FERNBY)
}

#[test]
fn unedited_maps_change_no_byte() {
    let (sandbox, tmx) = exported("--all", FERNBY);
    // In the demo's tiles, grass is 1 and a tree is 6.
    assert_eq!([layer(&tmx, "ground")[1][1], layer(&tmx, "top")[1][0]], [2, 7]);
    sandbox.succeeds("patch --demo --maps maps -o new.sfc");
    assert!(sandbox.read("new.sfc") == DEMO);
}

#[test]
fn tiles_walls_and_objects_come_back_and_keep_what_earlier_edits_did() {
    let (sandbox, tmx) = exported("3", FERNBY);
    let tmx = painted(&painted(&tmx, "ground", |gids| gids[1][2] = 4), "walls", |gids| gids[1][2] = 1028);
    let copy = tmx.lines().find(|line| line.contains(r#"x="80" y="192""#)).unwrap();
    let copy = copy.replace("<object id=\"", "<object id=\"9").replace(r#"x="80""#, r#"x="35.5""#);
    let door = tmx.lines().find(|line| line.contains(r#"x="272" y="80""#)).unwrap();
    let tmx = tmx.replace(door, "").replace(r##"name="actors" color="#ffffff">"##, &format!(r#"name="actors">{copy}"#));
    let tmx = tmx.replace(r#"x="112" y="128""#, r#"x="128" y="112""#);
    sandbox.write(
        "first.yaml",
        "tables: {chests: [{id: new, map: 3, x: 2, y: 13, item: 4}], actors: [{key: 3/1, behaviour: 5}]}",
    );
    let run = apply(&sandbox, &tmx, "--edits first.yaml");
    assert_eq!(run.code, 0, "{}", run.stderr);

    let (tables, new) = (sandbox.tables("new.sfc --allow-modified"), read_back(&sandbox));
    assert_eq!([layer(&new, "ground")[1][2], layer(&new, "walls")[1][2], layer(&new, "top")[13][2]], [4, 1028, 12]);
    let actor = |key: &str| rows(&tables["actors"]).find(|actor| actor["key"] == key).unwrap();
    assert_has(actor("3/1"), json!({"x": 8, "y": 7, "behaviour": 5}));
    assert_has(actor("3/5"), json!({"x": 2, "y": 12, "sprite": 4}));
    assert_eq!(column(&row(&tables, "maps", 3)["exits"], "number"), json!([0, 1]));

    // Exported again from the result, the file still holds all that work.
    let built = sandbox.read("new.sfc");
    assert_eq!(apply(&sandbox, &new, "").code, 0);
    assert_eq!(layer(&read_back(&sandbox), "ground"), layer(&new, "ground"));
    sandbox.write("built.sfc", built);
    let again = sandbox.tables("new.sfc --allow-modified");
    assert_eq!(
        [column(&again["exits"], "key"), column(&again["actors"], "x")],
        [column(&tables["exits"], "key"), column(&tables["actors"], "x")]
    );
}

#[test]
fn a_layer_is_read_in_each_of_tileds_formats() {
    let (sandbox, tmx) = exported("3", FERNBY);
    let tmx = painted(&tmx, "ground", |gids| gids[1][2] = 4);
    let plain = Vec::from_iter(layer(&tmx, "ground").concat().into_iter().flat_map(u32::to_le_bytes));
    let bytes_of = |stream: &mut dyn Read| Vec::from_iter(BufReader::new(stream).bytes().map(Result::unwrap));
    for (compression, packed) in [
        ("", plain.clone()),
        ("zlib", bytes_of(&mut ZlibEncoder::new(&plain[..], Compression::default()))),
        ("gzip", bytes_of(&mut GzEncoder::new(&plain[..], Compression::default()))),
        ("zstd", compress_to_vec(&plain[..], CompressionLevel::Fastest)),
    ] {
        let encoding = format!(r#"encoding="base64" compression="{compression}""#);
        let saved = tmx.replacen(data(&tmx, "ground"), &STANDARD.encode(packed), 1);
        assert_eq!(apply(&sandbox, &saved.replacen(r#"encoding="csv""#, &encoding, 1), "").code, 0, "{compression}");
        assert_eq!(layer(&read_back(&sandbox), "ground"), layer(&tmx, "ground"), "{compression}");
    }
}

fn resized(tmx: &str, width: usize, height: usize) -> String {
    let resize = |gids: &mut Vec<Vec<u32>>| {
        gids.resize(height, Vec::new());
        gids.iter_mut().for_each(|row| row.resize(width, 0));
    };
    let tmx = ["ground", "top", "walls"].iter().fold(tmx.to_owned(), |tmx, name| painted(&tmx, name, resize));
    tmx.replace(r#"width="23" height="16""#, &format!(r#"width="{width}" height="{height}""#))
}

#[test]
fn a_map_is_resized_within_the_games_memory_and_zones_are_painted() {
    let (sandbox, tmx) = exported("--all", FERNBY);
    assert_eq!(apply(&sandbox, &resized(&tmx, 255, 40), "").code, 0);
    assert_has(row(&sandbox.tables("new.sfc --allow-modified"), "maps", 3), json!({"width": 255, "height": 40}));

    let overworld = sandbox.text("maps/000-great-garden.tmx");
    assert_eq!(apply(&sandbox, &painted(&overworld, "zones", |gids| gids[0][..2].fill(201)), "").code, 0);
    let zone = json!({"tiles": 32, "formations": [], "past_table": false});
    assert_has(row(&sandbox.tables("new.sfc --allow-modified"), "world_zones", 200), zone);
}

#[test]
fn what_the_game_cannot_hold_is_refused_with_its_place() {
    let (sandbox, tmx) = exported("3", FERNBY);
    for (tmx, words) in [
        (painted(&tmx, "top", |gids| gids[2][5] = 0x8000_0002), &["top", "5,2", "flipped"][..]),
        (painted(&tmx, "ground", |gids| gids[3][4] = 500), &["ground", "4,3", "past the last"]),
        (painted(&tmx, "ground", |gids| gids[3][4] = 1026), &["4,3", "tileset metatiles"]),
        (painted(&tmx, "walls", |gids| drop(gids.pop())), &["walls", "23 x 16"]),
        (resized(&tmx, 255, 50), &["255 x 50", "memory"]),
        (resized(&tmx, 20, 16), &["chests", "cut off"]),
        (tmx.replace(r#"infinite="0""#, r#"infinite="1""#), &["infinite"]),
        (tmx.replace(r#"name="spots""#, r#"name="notes""#), &["notes", "#"]),
        (tmx.replace(r#"name="sprite""#, r#"name="sprit""#), &["sprit"]),
        (tmx.replace(r#"x="112" y="128""#, r#"x="112" y="128" rotation="90""#), &["upright"]),
        (tmx[..tmx.len() / 2].to_owned(), &["no map of Tiled's"]),
        (tmx.replace("<map ", &format!("{}<map ", "<a b='/>'>".repeat(100_000))), &["nest"]),
    ] {
        apply(&sandbox, &tmx, "").refused(words);
    }
}

#[test]
#[ignore = "needs the game and its hacks"]
fn every_map_of_every_real_image_goes_out_and_back_unchanged() {
    for image in real_images() {
        let (sandbox, image) = (Sandbox::new(), image.display().to_string());
        sandbox.succeeds(&format!("map {image} --all --format tiled -o maps"));
        sandbox.succeeds(&format!("patch {image} --maps maps -o new.sfc"));
        assert!(sandbox.read("new.sfc") == std::fs::read(&image).unwrap(), "{image}");
    }
}
