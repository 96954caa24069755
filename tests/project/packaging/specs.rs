//! Every file in `specs/` is compiled in and read only when its game is, so a typo could wait there for a user.
//!
//! These checks need no knowledge of a file's shape. Each game's own tests read its files as their types.

use std::fs;

use romdelve::snes::Address;
use serde_yaml::Value;

/// Checks each address and hash under `value`, which stands at `key`, and counts them.
fn check(file: &str, key: &str, value: &Value) -> usize {
    let digits = [("md5", 32), ("sha1", 40)].into_iter().find(|(name, _)| key == *name).map(|(_, digits)| digits);
    match (value, digits) {
        (Value::Mapping(map), _) => map.iter().map(|(key, value)| check(file, key.as_str().unwrap_or(""), value)).sum(),
        (Value::Sequence(list), _) => list.iter().map(|value| check(file, key, value)).sum(),
        (_, Some(digits)) => {
            let is_lower_hex = |hash: &str| hash.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
            assert!(value.as_str().is_some_and(|hash| hash.len() == digits && is_lower_hex(hash)), "{file}: {value:?}");
            1
        }
        (Value::String(text), _) if text.starts_with('$') && text.contains(':') => {
            for text in text.split('-') {
                let address: Address = text.parse().unwrap();
                assert_eq!(address.to_string(), text, "{file}: a digit is missing or extra");
            }
            1
        }
        _ => 0,
    }
}

#[test]
fn every_spec_is_yaml_without_repeated_keys_and_with_whole_addresses_and_hashes() {
    let games = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/specs")).unwrap();
    let files = games.flat_map(|game| fs::read_dir(game.unwrap().path()).into_iter().flatten());
    let specs = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "yaml"));
    let mut checked = 0;
    for path in specs {
        let file = path.display().to_string();
        let spec = serde_yaml::from_slice(&fs::read(&path).unwrap()).unwrap_or_else(|error| panic!("{file}: {error}"));
        checked += check(&file, "", &spec);
    }
    assert!(checked > 300, "only {checked} addresses and hashes were found");
}
