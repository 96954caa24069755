//! IPS, BPS and Archipelago's patches.

use romdelve::snes::{Patch, PatchFormat};

use super::damage::choices;
use super::{Target, accepted};
use crate::specimens::archipelago::{bsdiff, manifest, numbers, patch};

const SOURCE: &[u8] = b"A red slime draws near.                    It is very red, and it is very near.";

pub const IPS: Target =
    Target { name: "ips", samples: || samples(PatchFormat::Ips), run: |input| apply(input.to_vec()).is_some() };

/// The input lacks the three checksums, which would stop nearly every mutation at the door.
pub const BPS: Target = Target {
    name: "bps",
    samples: || samples(PatchFormat::Bps).iter().map(|patch| patch[..patch.len() - 12].to_vec()).collect(),
    run: |input| {
        let crc = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
        let apply_claiming = |target: &Vec<u8>| {
            let patch = [input, &crc(SOURCE), &crc(target)].concat();
            let result = apply([&patch[..], &crc(&patch)].concat())?;
            assert_eq!(crc(&result), crc(target));
            Some(result)
        };
        apply(input.to_vec());
        targets().iter().find_map(apply_claiming).is_some()
    },
};

/// After a choice, the input is a manifest, a packed bsdiff, or a bsdiff's size and unpacked streams.
pub const ARCHIPELAGO: Target = Target {
    name: "archipelago",
    samples: || {
        let steps = numbers(&[5, 2, 20, 3, 0, -9]);
        let streams = [&[2, 10, 48, 8][..], &steps, &[1; 8], b"!?"].concat();
        vec![[&[0], &manifest(SOURCE)[..]].concat(), [&[1], &plain_bsdiff()[..]].concat(), streams]
    },
    run: |input| {
        let file = match choices(input) {
            ([0], rest) => patch(rest, &plain_bsdiff()),
            ([1], rest) => patch(&manifest(SOURCE), rest),
            (_, rest) => {
                let ([size, steps, differences], rest) = choices(rest);
                let (steps, rest) = rest.split_at(rest.len().min(steps.into()));
                let (differences, new_bytes) = rest.split_at(rest.len().min(differences.into()));
                patch(&manifest(SOURCE), &bsdiff(size.into(), [steps, differences, new_bytes]))
            }
        };
        apply(file).is_some()
    },
};

fn plain_bsdiff() -> Vec<u8> {
    bsdiff(6, [&numbers(&[5, 1, 0]), &[0; 5], b"!"])
}

fn targets() -> [Vec<u8>; 3] {
    [SOURCE[..30].to_vec(), [SOURCE, &[7; 40], b"!"].concat(), SOURCE.to_ascii_uppercase()]
}

fn samples(format: PatchFormat) -> Vec<Vec<u8>> {
    targets().map(|target| Patch::between(SOURCE, &target, format).unwrap().into_bytes()).into()
}

/// What `patch` gives, which both writers must be able to describe in turn.
fn apply(patch: Vec<u8>) -> Option<Vec<u8>> {
    let result = accepted(Patch::from_bytes(patch).and_then(|patch| patch.apply(SOURCE)))?;
    // Enough for an IPS record to be split. Longer results only slow the search.
    if result.len() < 1 << 17 {
        for format in [PatchFormat::Ips, PatchFormat::Bps] {
            assert!(Patch::between(SOURCE, &result, format).unwrap().apply(SOURCE).unwrap() == result);
        }
    }
    Some(result)
}
