//! A PNG file for the demo's Tar Slime, whose picture and palette other monsters share.

use romdelve::games::lufia2::{Edits, Sprites};

use super::demo::DEMO;
use super::{Target, accepted};

const TAR_SLIME: usize = 13;
const SIGNATURE_SIZE: usize = 8;

pub const SPRITES: Target = Target {
    name: "sprites",
    samples: || {
        // Its data is not compressed, so that a changed byte is a changed pixel.
        let indexed = include_bytes!("../../../fixtures/sprites/013-tar-slime.png").to_vec();
        let exported = DEMO.sprite(&DEMO.monsters().unwrap()[TAR_SLIME]).unwrap();
        vec![indexed, exported.enlarged(2).to_png().unwrap()]
    },
    run: |input| {
        let mut sprites = Sprites::default();
        sprites.add("013.png", with_right_checksums(input));
        let apply = |game: &romdelve::games::lufia2::Lufia2| game.with_edits_and_sprites(&Edits::default(), &sprites);
        let Some(edited) = accepted(apply(&DEMO)) else { return false };
        assert!(apply(&edited.game).unwrap().game.image() == edited.game.image(), "it does not look like the file");
        true
    },
};

/// The file with each chunk's CRC mended, without which no change would reach the rest of the reader.
fn with_right_checksums(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let mut rest = file.get_mut(SIGNATURE_SIZE..).unwrap_or_default();
    while let Some((length, after)) = rest.split_first_chunk_mut::<4>()
        && let Some((chunk, after)) = after.split_at_mut_checked(4 + u32::from_be_bytes(*length) as usize)
        && let Some((checksum, after)) = after.split_first_chunk_mut::<4>()
    {
        *checksum = crc32fast::hash(chunk).to_be_bytes();
        rest = after;
    }
    file
}
