use super::*;

const OWN_SIZE: usize = 5 * MIB / 2;

/// A game that can clear bank $A8, once.
struct OneBank;

impl Lodgers for OneBank {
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
    assert!(take(&mut space, Space::LARGEST + 1, Reach::Anywhere).contains("a bank holds only 32752"));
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
