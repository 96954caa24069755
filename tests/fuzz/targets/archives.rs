//! Archives in each packing method.

use romdelve::Dump;

use super::{Target, accepted};

const SAMPLES: [&[u8]; 5] = [
    include_bytes!("../../../fixtures/archives/solid.7z"),
    include_bytes!("../../../fixtures/archives/lzma.7z"),
    include_bytes!("../../../fixtures/archives/lzma.zip"),
    include_bytes!("../../../fixtures/archives/bzip2.zip"),
    include_bytes!("../../../fixtures/archives/deflate64.zip"),
];

/// Each sample holds the same cartridge, which must come out whole or not at all.
pub const ARCHIVES: Target = Target {
    name: "archives",
    samples: || SAMPLES.map(<[u8]>::to_vec).into(),
    run: |input| {
        let Some(dump) = accepted(Dump::from_bytes(input.to_vec())) else { return false };
        let found = dump.verification();
        if found.zip_entry.as_deref() == Some("turnip.sfc") && found.size == 0x8000 {
            assert_eq!(found.md5, "5fe12a79c5d7e049bf0571293cdfe8bc");
        }
        found.title.is_some()
    },
};
