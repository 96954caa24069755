//! The Archipelago randomizer's patches, such as `.apl2ac`: a zip of a manifest and a bsdiff.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{bsdiff, damaged, unusable};
use crate::Result;
use crate::io::input::Input;

const MANIFEST: &str = "archipelago.json";
pub(super) const DELTA: &str = "delta.bsdiff4";
/// Where a zip has the name of its first entry.
const FIRST_NAME: usize = 30;
const MANIFEST_LIMIT: usize = 1 << 20;

#[derive(Deserialize)]
struct Manifest {
    game: String,
    /// The MD5 of the image that the patch is for.
    base_checksum: String,
    /// The steps that make the result. Early versions have none but the bsdiff, and do not list it.
    procedure: Option<Value>,
}

/// Whether `file` starts as Archipelago writes its patches.
pub(super) fn starts_well(file: &[u8]) -> bool {
    let is_first = |name: &&str| file.get(FIRST_NAME..).is_some_and(|rest| rest.starts_with(name.as_bytes()));
    file.starts_with(b"PK") && [MANIFEST, DELTA].iter().any(is_first)
}

pub(super) fn apply(patch: &[u8], source: &[u8]) -> Result<Vec<u8>> {
    let Input::Archive(mut zip) = Input::from_bytes(patch.to_vec())? else { return Err(damaged("it is not a zip")) };
    let entries = zip.entries(&|name, _| [MANIFEST, DELTA].contains(&name))?;
    let entry = |wanted: &str| match &entries.iter().filter(|(name, _)| name == wanted).collect::<Vec<_>>()[..] {
        [(_, content)] => Ok(&content[..]),
        found => Err(damaged(format!("an Archipelago patch holds one {wanted}, and this has {}", found.len()))),
    };
    Manifest::read(entry(MANIFEST)?)?.check(source)?;
    bsdiff::apply(entry(DELTA)?, source)
}

impl Manifest {
    fn read(json: &[u8]) -> Result<Self> {
        if json.len() > MANIFEST_LIMIT {
            return Err(damaged(format!("its {MANIFEST} is larger than the limit of 1 MiB")));
        }
        serde_json::from_slice(json).map_err(|cause| damaged(format!("its {MANIFEST} cannot be read ({cause})")))
    }

    fn check(&self, source: &[u8]) -> Result<()> {
        let (game, wanted, found) = (&self.game, &self.base_checksum, crate::md5_of(source));
        if !wanted.eq_ignore_ascii_case(&found) {
            return Err(unusable(format!(
                "the patch is for another source: this Archipelago seed of {game:?} wants the image with MD5 \
                 {}, and found {found}; use the clean dump, with no other patch before this one",
                wanted.escape_debug()
            )));
        }
        if self.procedure.as_ref().is_some_and(|steps| *steps != json!([["apply_bsdiff4", [DELTA]]])) {
            return Err(unusable(format!(
                "this seed of {game:?} takes steps that only Archipelago knows; let it make the image, and give that"
            )));
        }
        Ok(())
    }
}
