//! Judging a dump against a spec, and the spec against the dump.

use super::game::Opened;
use super::layout::Start;
use super::mistakes::Scope;
use super::placing::Trouble;
use super::{Spec, SpecGame};
use crate::diagnostic::Diagnostics;
use crate::snes::dump::{self, Known};
use crate::snes::{BANK_SIZE, Cartridge, Header, Mapping, unknown};
use crate::{Error, Reason, Result, Status, Verification};

/// What a verdict gives as the release, if the spec names none.
const ONLY_RELEASE: &str = "spec";
/// A cartridge's size is a whole number of megabits.
const MEGABIT: usize = 0x2_0000;
const MOST_MEGABITS: usize = 64;

/// One of the forms in which a game was sold.
#[derive(Default)]
pub(super) struct Release {
    pub key: String,
    pub md5s: Vec<String>,
    /// Where it has what the spec puts elsewhere.
    pub moved: Vec<(Start, Start)>,
    /// The indices of the tables that the spec does not describe for it.
    pub lacks: Vec<usize>,
    /// Bytes by which a modified image is known to be of this release.
    pub signs: Vec<(Start, Vec<u8>)>,
}

impl Release {
    pub fn only() -> Self {
        Self { key: ONLY_RELEASE.to_owned(), ..Self::default() }
    }

    fn has_signs_in(&self, cartridge: &Cartridge) -> bool {
        self.signs.iter().all(|(start, bytes)| {
            let rest = match *start {
                Start::Address(address) => cartridge.rest(address).ok(),
                Start::Offset(offset) => cartridge.image().get(offset.0..),
            };
            rest.is_some_and(|rest| rest.starts_with(bytes))
        })
    }
}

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
        // A chip's cartridge looks like LoROM, and a spec may call it that.
        let stated =
            self.contents.mapping.filter(|&it| it != Mapping::LoRom || !by_header.is_some_and(Mapping::has_chip));
        match stated.or(by_header) {
            Some(mapping) if may_be_cartridge && !image.is_empty() && !is_scrambled => {
                // Only an order that gave a known hash has been restored.
                let found = Verification { interleaved: found.interleaved && self.knows(&found), ..found };
                let cartridge = Cartridge::mapped(image, mapping);
                let Some(release) = self.listed(&found).or(self.release).or_else(|| self.release_by_signs(&cartridge))
                else {
                    return (self.of_no_release(found.with_header_of(&cartridge)), None);
                };
                let game = self.open(cartridge, found, release);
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
        self.contents.mistakes.iter().for_each(|mistake| mistakes.push(mistake.clone()));
        let is_for_it = |game: &&SpecGame| self.hashes().next().is_none() || self.knows(game.verification());
        if let Some(game) = game.filter(|game| is_for_it(game) || !self.contents.mistakes.is_empty()) {
            for (table, trouble) in game.0.misplaced() {
                let row = trouble.address.map(|address| format!("row {}, at {address}: ", trouble.row));
                let scope = Scope::new(&mistakes, &self.contents.files[0]).in_table(table);
                scope.add(trouble.line, row.unwrap_or_default() + &trouble.problem);
            }
        }
        let Err(mut problems) = mistakes.into_result() else { return Ok(()) };
        problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Err(Error::Spec { problems })
    }

    /// The game in `cartridge`, with the verdict that its hash in `found` earns. An unlisted one is of this `release`.
    pub(super) fn open(&self, cartridge: Cartridge, found: Verification, release: usize) -> SpecGame {
        let found = found.with_header_of(&cartridge);
        let mut game = Opened::new(self, self.listed(&found).unwrap_or(release), cartridge, found);
        if !self.contents.files.is_empty() {
            game.verification = self.judge(&game);
        }
        SpecGame(game.into())
    }

    fn judge(&self, game: &Opened) -> Verification {
        let (key, title) = (&game.release().key, &self.contents.game);
        let name = if key == ONLY_RELEASE { title.clone() } else { format!("{title} ({key})") };
        let broken_anchors = game.misplaced().map(|(table, _)| table.to_owned()).collect();
        let found = Verification { broken_anchors, ..game.verification.clone().named(title, key, &name) };
        if self.knows(&found) {
            return found.verified(format!("this is {name}"));
        }
        let wanted = match game.release().md5s.join(" or ") {
            none if none.is_empty() => "and the spec has none".to_owned(),
            some => format!("wanted {some}"),
        };
        let md5 = &found.md5;
        let message = if self.is_built_in {
            format!("this is {name}, but modified. MD5 found {md5}, {wanted}. Use an unmodified dump.")
        } else {
            let header = found.title.as_ref().map(|title| format!(": its header says \"{title}\"")).unwrap_or_default();
            format!(
                "this is not an image of {name} that the spec lists{header}. MD5 found {md5}, {wanted}. \
                 Use a listed dump or add this hash to the spec's `md5`."
            )
        };
        found.refused(Status::Modified, Reason::UnknownHash, message)
    }

    /// The release that an unlisted image was made from, unless it could be either of two that differ.
    fn release_by_signs(&self, cartridge: &Cartridge) -> Option<usize> {
        let mut possible = self.contents.releases.iter().enumerate().filter(|(_, it)| it.has_signs_in(cartridge));
        let (index, first) = possible.next()?;
        possible.all(|(_, other)| other.moved == first.moved && other.lacks == first.lacks).then_some(index)
    }

    fn of_no_release(&self, found: Verification) -> Verification {
        let keys: Vec<&str> = self.contents.releases.iter().map(|release| release.key.as_str()).collect();
        let (game, md5, keys) = (&self.contents.game, &found.md5, keys.join(", "));
        let (whose, cure) = match self.is_built_in {
            true => ("built-in spec", "Print that spec, and add this release to it"),
            false => ("spec", "Add its hash to the release that it was made from"),
        };
        let message = format!(
            "this image of {game} is none of the releases that the {whose} lists ({keys}), and their tables may be \
             elsewhere. MD5 found {md5}. {cure}."
        );
        found.refused(Status::Unsupported, Reason::OtherVersion, message)
    }

    fn listed(&self, found: &Verification) -> Option<usize> {
        self.contents.releases.iter().position(|release| release.md5s.contains(&found.md5))
    }

    fn knows(&self, found: &Verification) -> bool {
        self.listed(found).is_some()
    }

    fn hashes(&self) -> impl Iterator<Item = &String> {
        self.contents.releases.iter().flat_map(|release| &release.md5s)
    }

    /// A spec gives no sizes, so each hash is tried at every size that a cartridge can have.
    fn known_images(&self) -> Vec<Known<'_>> {
        let sizes = || (1..=MOST_MEGABITS).map(|megabits| megabits * MEGABIT);
        self.hashes().flat_map(|md5| sizes().map(move |size| Known { size, md5, checksum: None })).collect()
    }
}

impl Opened {
    /// The tables that this release should have, but that do not fit the image.
    fn misplaced(&self) -> impl Iterator<Item = (&'static str, Trouble)> {
        let tables = self.layouts().iter().enumerate().filter(|(index, _)| !self.lacks(*index));
        tables.filter_map(|(index, table)| Some((table.name, self.placement(index).err()?)))
    }
}

impl SpecGame {
    /// The cartridge in `file`, with no tables, if it has a header. `found` is the verdict that it is no known game.
    pub(crate) fn without_spec(file: Vec<u8>, found: &Verification) -> Option<Self> {
        let (image, _) = dump::clean(file, &[]);
        let (_, mapping) = Header::find(&image).filter(|_| !found.interleaved)?;
        let image = image.get(..found.size)?.to_vec();
        Some(Spec::default().open(Cartridge::mapped(image, mapping), found.clone(), 0))
    }
}
