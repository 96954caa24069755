use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const OWN_SIZE: usize = 5 * MIB / 2;

/// A game that can clear bank $A8, once.
struct OneBank;

impl Relocator for OneBank {
    fn vacate(&self, space: &mut Space) -> Result<Option<usize>, String> {
        if space.is_taken(0x28 * BANK_SIZE) {
            return Ok(None);
        }
        space.store(b"lodger", Reach::Anywhere).map(|_| Some(0x28))
    }
}

fn take(space: &mut Space, size: usize, reach: Reach) -> String {
    space.take(size, reach).map_or_else(|problem| problem, |address| address.to_string())
}

#[test]
fn the_image_is_expanded_a_mib_at_a_time_until_it_is_full() {
    let mut space = Space::new(&vec![1; OWN_SIZE], OWN_SIZE, None);
    assert_eq!(take(&mut space, 0x100, Reach::Anywhere), "$D0:8010");
    assert_eq!((space.image().len(), space.image()[0x7FD7]), (3 * MIB, 0x0C));
    let banks: Vec<String> = (0..48).map(|_| take(&mut space, Space::LARGEST, Reach::Anywhere)).collect();
    assert_eq!([&banks[0], &banks[46]], ["$D1:8010", "$FF:8010"]);
    assert!(banks[47].contains("the image is full"));
    assert_eq!(space.notes(), ["expanded the image to 3 MiB", "expanded the image to 4 MiB"]);
    assert!(take(&mut space, Space::LARGEST + 1, Reach::Anywhere).contains("a bank holds only 32744"));
}

#[test]
fn a_grown_image_remembers_what_is_taken_and_a_hacks_banks_are_left_alone() {
    let mut hack = [vec![1; OWN_SIZE], vec![0; MIB / 2]].concat();
    hack[OWN_SIZE + BANK_SIZE - 1] = 1;
    let mut space = Space::new(&hack, OWN_SIZE, None);
    assert_eq!(take(&mut space, 0x100, Reach::Anywhere), "$D1:8010");
    let mut again = Space::new(space.image(), OWN_SIZE, None);
    assert_eq!(take(&mut again, 1, Reach::Anywhere), "$D1:8110");
    assert_eq!(again.image().len(), hack.len());
}

#[test]
fn room_that_shows_low_ram_is_made_by_clearing_a_low_bank() {
    let mut space = Space::new(&vec![1; OWN_SIZE], OWN_SIZE, Some(&OneBank));
    assert_eq!(take(&mut space, 0x7000, Reach::LowRam), "$A8:8010");
    assert_eq!(take(&mut space, 0x100, Reach::LowRam), "$A8:F010");
    assert_eq!(take(&mut space, 1, Reach::Anywhere), "$D0:8016");
    assert!(take(&mut space, 0x7000, Reach::LowRam).contains("no bank that shows low RAM"));
}

const FIRST_NEW: usize = OWN_SIZE + Ledger::SIZE;

#[test]
fn room_that_is_given_back_is_taken_again_and_a_grown_image_remembers_it() {
    let mut space = Space::new(&vec![1; OWN_SIZE], OWN_SIZE, None);
    for fill in [1, 2, 3] {
        space.store(&[fill; 0x100], Reach::Anywhere).unwrap();
    }
    let three_stored = space.image().to_vec();
    space.give_back(FIRST_NEW..FIRST_NEW + 0xFF);
    space.give_back(0x100..0x200);
    let mut again = Space::new(space.image(), OWN_SIZE, None);
    assert_eq!(take(&mut again, 0x100, Reach::Anywhere), "$D0:8310");
    again.give_back(FIRST_NEW + 0x300..FIRST_NEW + 0x400);
    again.give_back(FIRST_NEW + 0xFF..FIRST_NEW + 0x100);
    assert_eq!(again.store(&[1; 0x100], Reach::Anywhere).unwrap().to_string(), "$D0:8010");
    assert!(again.image() == three_stored);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(19), ..ProptestConfig::default() })]

    #[test]
    fn nothing_is_overwritten_or_lost(steps in vec((0..6_usize, 1..3000_usize), 1..80)) {
        let mut space = Space::new(&vec![1; BANK_SIZE], BANK_SIZE, None);
        let mut held = vec![0..0; 6];
        for (index, size) in steps {
            space.give_back(held[index].clone());
            let start = offset_of(space.store(&vec![index as u8 + 1; size], Reach::Anywhere).unwrap()).unwrap();
            held[index] = start..start + size;
            for (fill, range) in (1..).zip(&held) {
                prop_assert!(space.image()[range.clone()].iter().all(|&byte| byte == fill));
            }
        }
        held.into_iter().for_each(|range| space.give_back(range));
        prop_assert_eq!(take(&mut space, Space::LARGEST, Reach::Anywhere), "$81:8010");
    }
}

/// As Asar writes one: `size` bytes follow it.
fn tag(size: usize) -> Vec<u8> {
    let word = (size - 1) as u16;
    [*b"ST", *b"AR", word.to_le_bytes(), (!word).to_le_bytes()].concat()
}

#[test]
fn zeros_under_another_tools_tag_are_not_free() {
    for (size, first_free) in [(0x8000, "$D2:8010"), (0x8001, "$D3:8010"), (0x1_0000, "$D3:8010")] {
        let mut hack = [vec![1; OWN_SIZE], vec![0; MIB / 2]].concat();
        hack[OWN_SIZE + BANK_SIZE - 8..][..8].copy_from_slice(&tag(size));
        assert_eq!(take(&mut Space::new(&hack, OWN_SIZE, None), 1, Reach::Anywhere), first_free);
    }
}

/// The bank is as earlier versions left it, with a tag over all of it.
#[test]
fn a_tag_that_asar_put_into_the_end_of_our_bank_is_kept() {
    let mut image = [vec![1; OWN_SIZE], vec![0; MIB / 2]].concat();
    image[OWN_SIZE..][..16].copy_from_slice(b"STAR\xF7\x7F\x08\x80delve\0\x00\x7F");
    image[OWN_SIZE + BANK_SIZE - 8..][..8].copy_from_slice(&tag(0x10));
    let mut space = Space::new(&image, OWN_SIZE, None);
    assert_eq!(take(&mut space, 0xF9, Reach::Anywhere), "$D2:8010");
    assert_eq!(space.store(&[7; 0xF8], Reach::Anywhere).unwrap().to_string(), "$D0:FF00");
    assert_eq!(space.image()[OWN_SIZE + BANK_SIZE - 8..][..8], tag(0x10));
    assert_eq!(space.image()[OWN_SIZE..][..8], tag(BANK_SIZE - 16));
}
