//! Judging a dump against a spec, and the spec against the dump.

use super::mistakes::Scope;
use super::{Spec, SpecGame};
use crate::diagnostic::Diagnostics;
use crate::snes::dump::{self, Known};
use crate::snes::{BANK_SIZE, Cartridge, Header, unknown};
use crate::{Error, Reason, Result, Status, Verification};

/// What a verdict gives as the release of any game that a spec describes.
const RELEASE: &str = "spec";
/// A cartridge's size is a whole number of megabits.
const MEGABIT: usize = 0x2_0000;
const MOST_MEGABITS: usize = 64;

impl Spec {
    /// The verdict on a file, and the game if it is a cartridge whose mapping is known.
    pub(crate) fn recognise(&self, file: Vec<u8>) -> (Verification, Option<SpecGame>) {
        let (image, found) = dump::clean(file, &self.known_images());
        let header = Header::find(&image);
        // A header that is not where its map mode says may be that of an interleaved file.
        let by_header =
            header.as_ref().filter(|(header, mapping)| header.agrees_with(*mapping)).map(|&(_, mapping)| mapping);
        let may_be_cartridge = header.is_some() || self.knows(&found) || image.len().is_multiple_of(BANK_SIZE);
        let is_scrambled = found.interleaved && header.is_none() && !self.knows(&found);
        match self.0.mapping.or(by_header) {
            Some(mapping) if may_be_cartridge && !image.is_empty() && !is_scrambled => {
                // Only an order that gave a known hash has been restored.
                let found = Verification { interleaved: found.interleaved && self.knows(&found), ..found };
                let game = self.open(Cartridge::mapped(image, mapping), found);
                (game.verification().clone(), Some(game))
            }
            _ if header.is_some() || is_scrambled => {
                let message = "the header is not where its map mode says, so the file's blocks may be interleaved. \
                               De-interleave it with a ROM tool, or else give the spec a `mapping`.";
                (found.refused(Status::Unknown, Reason::Interleaved, message.into()), None)
            }
            _ if self.knows(&found) => {
                let message = "the image has no header to tell its mapping. Give the spec a `mapping`.";
                (found.refused(Status::Unknown, Reason::Damaged, message.into()), None)
            }
            _ => (unknown::not_a_rom(&image, found), None),
        }
    }

    /// Every mistake in the spec, with those that only `game` shows.
    ///
    /// A table that does not fit an image which the spec was not written for is that image's fault, and is left for
    /// reading it to report.
    pub(crate) fn check(&self, game: Option<&SpecGame>) -> Result<()> {
        let mistakes = Diagnostics::default();
        self.0.mistakes.iter().for_each(|mistake| mistakes.push(mistake.clone()));
        let is_for_it = |game: &&SpecGame| self.0.md5s.is_empty() || self.knows(game.verification());
        if let Some(game) = game.filter(|game| is_for_it(game) || !self.0.mistakes.is_empty()) {
            for table in &self.0.tables {
                let placed = table.rows_in(game.cartridge()).map_err(|misplaced| misplaced.problem);
                Scope::new(&mistakes, &self.0.files[0]).in_table(table.name).ok(table.line, placed);
            }
        }
        let Err(mut problems) = mistakes.into_result() else { return Ok(()) };
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Err(Error::Spec { problems })
    }

    /// The game in `cartridge`, with the verdict that its hash in `found` earns.
    pub(super) fn open(&self, cartridge: Cartridge, found: Verification) -> SpecGame {
        let found = found.with_header_of(&cartridge);
        let verification = if self.0.files.is_empty() { found } else { self.judge(&cartridge, found) };
        SpecGame::new(self, cartridge, verification)
    }

    fn judge(&self, cartridge: &Cartridge, found: Verification) -> Verification {
        let name = &self.0.game;
        let broken = self.0.tables.iter().filter(|table| table.rows_in(cartridge).is_err());
        let broken_anchors = broken.map(|table| table.name.to_owned()).collect();
        let found = Verification { broken_anchors, ..found.named(name, RELEASE, name) };
        if self.knows(&found) {
            return found.verified(format!("this is {name}"));
        }
        let title = found.title.as_ref().map(|title| format!(": its header says \"{title}\"")).unwrap_or_default();
        let wanted = if self.0.md5s.is_empty() {
            "and the spec has none".into()
        } else {
            format!("wanted {}", self.0.md5s.join(" or "))
        };
        let message = format!(
            "this is not an image of {name} that the spec lists{title}. MD5 found {}, {wanted}. \
             Use a listed dump or add this hash to the spec's `md5`.",
            found.md5
        );
        found.refused(Status::Modified, Reason::UnknownHash, message)
    }

    fn knows(&self, found: &Verification) -> bool {
        self.0.md5s.contains(&found.md5)
    }

    /// A spec gives no sizes, so each hash is tried at every size that a cartridge can have.
    fn known_images(&self) -> Vec<Known<'_>> {
        let sizes = || (1..=MOST_MEGABITS).map(|megabits| megabits * MEGABIT);
        self.0.md5s.iter().flat_map(|md5| sizes().map(move |size| Known { size, md5, checksum: None })).collect()
    }
}

impl SpecGame {
    /// The cartridge in `file`, with no tables, if it has a header. `found` is the verdict that it is no known game.
    pub(crate) fn without_spec(file: Vec<u8>, found: &Verification) -> Option<Self> {
        let (image, _) = dump::clean(file, &[]);
        let (_, mapping) = Header::find(&image).filter(|_| !found.interleaved)?;
        let image = image.get(..found.size)?.to_vec();
        Some(Spec::default().open(Cartridge::mapped(image, mapping), found.clone()))
    }
}
