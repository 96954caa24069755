//! Judging an SNES dump against the releases in `specs/`.

use super::Lufia2;
use super::cave::Archipelago;
use super::release::{LAYOUTS, Layout, Release, UNSUPPORTED};
use crate::snes::dump::{self, Known};
use crate::snes::{Cartridge, Header, unknown};
use crate::{Reason, Status, Verification};

const GAME: &str = "lufia2";
const ARCHIPELAGO: &str = "Lufia II Ancient Cave (Archipelago)";

/// The verdict on a file, and the game if the file has a layout that can be read.
pub(crate) fn recognise(file: Vec<u8>) -> (Verification, Option<Lufia2>) {
    let known: Vec<Known> = (LAYOUTS.iter().flat_map(Layout::releases).chain(&*UNSUPPORTED))
        .map(|release| Known { size: release.size, md5: &release.md5, checksum: release.checksum })
        .collect();
    let (image, found) = dump::clean(file, &known);
    let cartridge = Cartridge::new(image);
    let (verification, layout) = judge(&cartridge, found.with_header_of(&cartridge));
    let game = layout.map(|layout| Lufia2::new(cartridge, layout, verification.clone()));
    (verification, game)
}

impl Lufia2 {
    fn new(cartridge: Cartridge, layout: &'static Layout, verification: Verification) -> Self {
        Self { cartridge, layout, verification, walked: Default::default(), recognised: Default::default() }
    }

    /// This game with `image`, byte for byte, in place of its own. A known image is named; any
    /// other counts as a modification of this one.
    pub(crate) fn with_image(&self, image: Vec<u8>) -> Self {
        self.with_cartridge(Cartridge::new(image))
    }

    /// As [`Self::with_image`], but the image is neither hashed nor judged. It is for the fuzz targets.
    #[doc(hidden)]
    pub fn with_unverified_image(&self, image: Vec<u8>) -> Self {
        let unhashed = Verification { md5: String::new(), size: image.len(), ..self.verification.clone() };
        let verification = unhashed.refused(Status::Modified, Reason::UnknownHash, "it was not verified".into());
        Self::new(Cartridge::new(image), self.layout, verification)
    }

    fn with_cartridge(&self, cartridge: Cartridge) -> Self {
        let Verification { md5, size, .. } = Verification::of(cartridge.image());
        let found = Verification {
            md5,
            size,
            broken_anchors: self.layout.broken_anchors(&cartridge),
            ..self.verification.clone().with_header_of(&cartridge)
        };
        let verification = known(self.layout, &found).unwrap_or_else(|| {
            let base = self.layout.nearest(cartridge.image());
            let (name, changes) =
                if Archipelago::of(&cartridge).is_some() { (ARCHIPELAGO, "") } else { (&*base.name, " with changes") };
            let message = format!("this is {name}{changes}, and its MD5 {} is not a known one", found.md5);
            found.named(GAME, &base.id, name).refused(Status::Modified, Reason::UnknownHash, message)
        });
        Self::new(cartridge, self.layout, verification)
    }

    /// As [`Self::with_image`], but with the header's checksum mended if `image` is another.
    pub(crate) fn edited(&self, image: Vec<u8>) -> Self {
        if image == self.image() {
            return self.clone();
        }
        let mut cartridge = Cartridge::new(image);
        cartridge.mend_checksum();
        self.with_cartridge(cartridge)
    }
}

fn known(layout: &Layout, found: &Verification) -> Option<Verification> {
    let release = layout.releases().find(|release| release.md5 == found.md5)?;
    Some(named(found.clone(), release).verified(format!("this is {}", release.name)))
}

fn judge(cartridge: &Cartridge, found: Verification) -> (Verification, Option<&'static Layout>) {
    for layout in LAYOUTS.iter() {
        if let Some(verification) = known(layout, &found) {
            return (verification, Some(layout));
        }
    }
    let wanted = &LAYOUTS[0].release;
    if let Some(release) = UNSUPPORTED.iter().find(|release| release.md5 == found.md5) {
        let cause = format!("this is {}, which is not supported: its tables are not mapped", release.name);
        let message = explain(&cause, &found, wanted, "Use a dump of the USA release");
        return (named(found, release).refused(Status::Unsupported, Reason::OtherRegion, message), None);
    }
    let header = cartridge.header();
    match (layout_of(cartridge, header.as_ref()), &header) {
        (Some(layout), _) if !found.interleaved => (modified(cartridge, header.as_ref(), layout, found), Some(layout)),
        (Some(_), _) | (None, None) if found.interleaved => {
            let cause = "the file's 32 KiB blocks are interleaved, and no order of them has a known hash";
            let message =
                explain(cause, &found, wanted, "De-interleave it with a ROM tool, or dump the cartridge again");
            (found.refused(Status::Unknown, Reason::Interleaved, message), None)
        }
        _ => (unknown::judge(cartridge.image(), found), None),
    }
}

/// The code decides before the header does, since randomizers write their own titles.
fn layout_of(cartridge: &Cartridge, header: Option<&Header>) -> Option<&'static Layout> {
    let named_in_header = |layout: &&Layout| {
        header.is_some_and(|header| {
            header.title().to_lowercase().starts_with(&layout.title.to_lowercase())
                || header.game_code == layout.game_code.as_bytes()
        })
    };
    LAYOUTS.iter().find(|layout| layout.mostly_holds(cartridge)).or_else(|| LAYOUTS.iter().find(named_in_header))
}

fn modified(cartridge: &Cartridge, header: Option<&Header>, layout: &Layout, mut found: Verification) -> Verification {
    found.broken_anchors = layout.broken_anchors(cartridge);
    let base = layout.nearest(cartridge.image());
    let stored = header.map(|header| header.checksum);
    let whole = layout.releases().find(|release| release.checksum == stored).unwrap_or(&layout.release);
    let is_seed = Archipelago::of(cartridge).is_some();
    let (reason, wanted, mut cause, cure) = match header {
        _ if found.size < whole.size => (
            Reason::Cut,
            whole,
            format!("the file is cut short: it has {} of the {} bytes of {}", found.size, whole.size, whole.name),
            "Dump or copy it again, or, if it is one of several parts, give a zip of them all",
        ),
        Some(header) if header.region != layout.region => (
            Reason::OtherRegion,
            base,
            format!("the header names another region ({}), and the hash is not a known one", header.region_name()),
            "Use a dump of the USA release",
        ),
        _ if is_seed => (
            Reason::UnknownHash,
            base,
            format!("this is {ARCHIPELAGO}, of which each seed has its own hash"),
            "Use a clean dump with the seed's patch",
        ),
        _ => (
            Reason::UnknownHash,
            base,
            format!("this is a modified {}: an unlisted hack or a bad dump", base.name),
            "Use a clean dump",
        ),
    };
    if reason != Reason::Cut && !found.broken_anchors.is_empty() {
        cause += &format!("; these anchors do not hold: {}", found.broken_anchors.join(", "));
    }
    let message = explain(&cause, &found, wanted, cure);
    let name = if is_seed { ARCHIPELAGO } else { &base.name };
    found.named(GAME, &base.id, name).refused(Status::Modified, reason, message)
}

fn named(found: Verification, release: &Release) -> Verification {
    found.named(GAME, &release.id, &release.name)
}

fn explain(cause: &str, found: &Verification, wanted: &Release, cure: &str) -> String {
    format!("{cause}. MD5 found {}, wanted {} for {}. {cure}.", found.md5, wanted.md5, wanted.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hashes from No-Intro. No such dump is at hand, so the hash stands in for it.
    #[test]
    fn the_other_retail_releases_are_named_and_unsupported() {
        for (md5, release) in [
            ("18567d21df6a95a7b52029d250bac721", "japan"),
            ("0be6b99c33cfdcc4f0ca6172afb7683d", "europe"),
            ("8607561b2d3175b949ebd899aa12052b", "germany"),
            ("e5ba6b230aa1e4986b7cd3906c63b170", "netherlands"),
            ("35505a978cf25e99c38806b634ff4bd0", "spain"),
        ] {
            let (found, layout) = judge(&Cartridge::new(Vec::new()), Verification::with_md5(0, md5.into()));
            assert_eq!((found.status, found.release.as_deref()), (Status::Unsupported, Some(release)));
            assert!(layout.is_none() && found.message.contains("6efc477d6203ed2b3b9133c1cd9e9c5d"));
        }
    }
}
