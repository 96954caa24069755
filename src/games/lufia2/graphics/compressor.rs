//! Packing data into the streams that [`compression`](super::compression) describes.

use std::collections::HashMap;

const SHORTEST_COPY: usize = 3;
/// A copy's first byte must have its top bit set, which halves the reach of both forms.
const SHORT_REACH: usize = 0x800;
const LONG_REACH: usize = 0x2000;
const SHORT_LENGTH: usize = 17;
const LONG_LENGTH: usize = 66;
/// How many earlier places are tried for each copy, nearest first. It keeps the time linear.
const PLACES_TRIED: usize = 256;

/// A repeat of earlier bytes.
#[derive(Clone, Copy)]
struct Repeat {
    distance: usize,
    length: usize,
}

impl Repeat {
    fn is_short(self) -> bool {
        self.distance <= SHORT_REACH && self.length <= SHORT_LENGTH
    }

    fn bytes_saved(self) -> usize {
        self.length - if self.is_short() { 2 } else { 3 }
    }

    fn to_bytes(self) -> Vec<u8> {
        if self.is_short() {
            let position = 0x1000 - self.distance;
            return vec![(position >> 4) as u8, (position << 4 | (self.length - 2)) as u8];
        }
        let position = 0x4000 - self.distance;
        vec![(position >> 6) as u8, (position >> 2 << 4) as u8, (position << 6 | (self.length - 3)) as u8]
    }
}

/// The stream that unpacks to `data`, which must have from 1 to 65,535 bytes.
pub(in crate::games::lufia2) fn pack(data: &[u8]) -> Vec<u8> {
    let size = u16::try_from(data.len()).expect("callers hold their data to the size of the game's buffer");
    let mut stream = size.to_le_bytes().to_vec();
    let earlier = earlier_places(data);
    let (mut control_at, mut bits_left) = (0, 0);
    let mut at = 0;
    while at < data.len() {
        if bits_left == 0 {
            (control_at, bits_left) = (stream.len(), 8);
            stream.push(0);
        }
        if let Some(repeat) = best_repeat(data, at, &earlier) {
            bits_left -= 1;
            stream[control_at] |= 1 << bits_left;
            stream.extend(repeat.to_bytes());
            at += repeat.length;
        } else {
            bits_left -= u8::from(data[at] >= 0x80);
            stream.push(data[at]);
            at += 1;
        }
    }
    stream
}

/// For each place, the last one before it that starts with the same three bytes.
fn earlier_places(data: &[u8]) -> Vec<Option<usize>> {
    let mut latest = HashMap::new();
    data.windows(SHORTEST_COPY).enumerate().map(|(at, start)| latest.insert(start, at)).collect()
}

/// The repeat that saves most at `at`. It never passes the end of `data`, where the game would run on.
fn best_repeat(data: &[u8], at: usize, earlier: &[Option<usize>]) -> Option<Repeat> {
    let wanted = &data[at..data.len().min(at + LONG_LENGTH)];
    let places = std::iter::successors(*earlier.get(at)?, |&place| earlier[place]);
    let mut best: Option<Repeat> = None;
    for place in places.take(PLACES_TRIED).take_while(|place| at - place <= LONG_REACH) {
        let length = wanted.iter().zip(&data[place..]).take_while(|(new, old)| new == old).count();
        let repeat = Repeat { distance: at - place, length };
        if repeat.bytes_saved() > best.map_or(0, Repeat::bytes_saved) {
            best = Some(repeat);
        }
        if length == wanted.len() {
            break;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{RngSeed, TestRunner};

    use super::super::compression::{packed_size, unpack_start};
    use super::*;
    use crate::emulation::{Call, Linkage, Machine};
    use crate::games::lufia2::{Lufia2, real};
    use crate::snes::{Address, Cartridge};

    /// Noise, and repeats of it whose distances and lengths lie around the limits of both forms.
    fn data() -> impl Strategy<Value = Vec<u8>> {
        let distance = prop_oneof![1..3000_usize, select(vec![1, 2048, 2049, 8192, 8193])];
        let length = prop_oneof![0..200_usize, select(vec![2, 3, 17, 18, 66, 67])];
        let piece = (prop::collection::vec(any::<u8>(), 1..200), distance, length);
        prop::collection::vec(piece, 1..100).prop_map(|pieces| {
            let mut data = Vec::new();
            for (noise, distance, length) in pieces {
                data.extend(noise);
                let from = data.len().saturating_sub(distance);
                (from..from + length).for_each(|at| data.push(data[at]));
            }
            data
        })
    }

    fn for_random_data(cases: u32, check: impl Fn(&[u8])) {
        let rng_seed = RngSeed::Fixed(5);
        let config = ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() };
        let outcome = TestRunner::new(config).run(&data(), |data| {
            check(&data);
            Ok(())
        });
        outcome.unwrap();
    }

    #[test]
    fn each_form_of_copy_is_used_where_it_is_shorter() {
        assert_eq!(pack(&[1, 0x90, 1, 0x90, 1, 0x90]), [6, 0, 0b0100_0000, 1, 0x90, 0xFF, 0xE2]);
        assert_eq!(pack(&[7; 67]), [67, 0, 0b1000_0000, 7, 0xFF, 0xF0, 0xFF]);
    }

    #[test]
    fn packed_data_unpacks_to_itself_with_no_byte_left_over() {
        for_random_data(32, |data| {
            let stream = pack(data);
            assert_eq!(packed_size(&stream), Ok(stream.len()));
            assert_eq!(unpack_start(&stream, usize::MAX).unwrap().0, data);
        });
    }

    /// Runs the game's own routine on the packed `data`, stored as resource 0 across the end of a bank.
    fn assert_the_game_unpacks(game: &Lufia2, data: &[u8]) {
        const TABLE: usize = 0x13_8000;
        let mut image = game.image().to_vec();
        image.resize(image.len() + 0x7F00, 0);
        let entry = (image.len() - TABLE).to_le_bytes();
        image[TABLE..][..3].copy_from_slice(&entry[..3]);
        image.extend(pack(data));
        image.resize(3 << 20, 0);

        let cartridge = Cartridge::new(image);
        let mut machine = Machine::new(&cartridge, None);
        let output = Address::new(0x7E, 0x2000);
        machine.set_ram(output, &vec![0x55; data.len() + 1]);
        machine.set_ram(Address::new(0, 0x60), &output.long().to_le_bytes()[..3]);
        machine.call(Call { entry: Address::new(0x80, 0x8E9D), linkage: Linkage::Jsl, data_bank: 0x80, a: 0 }).unwrap();
        assert_eq!(machine.ram(output)[..=data.len()], [data, &[0x55]].concat());
    }

    #[test]
    #[ignore = "needs lufia2.sfc in ROMDELVE_INPUTS"]
    fn the_games_own_routine_unpacks_random_data_and_every_repacked_picture() {
        let game = real::retail();
        for_random_data(200, |data| assert_the_game_unpacks(&game, data));
        for index in 0..game.sprite_sizes().unwrap().len() {
            assert_the_game_unpacks(&game, &game.resource(game.layout.first_sprite_resource + index).unwrap());
        }
    }
}
