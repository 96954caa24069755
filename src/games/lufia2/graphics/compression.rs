//! The game's compression: unpacking as its routine at $80:8E9D does, and packing for it.
//!
//! A stream is a 16-bit output size, a control byte, and items. A byte below $80 is itself. Any
//! other uses a control bit, which says whether it is itself or begins a copy of earlier output.

use std::collections::HashMap;

/// Why a stream cannot be unpacked.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the compressed stream runs off the end of the image")]
    RunsOff,
    #[error("the compressed stream copies from {distance} bytes back when it has given only {written}")]
    BeforeStart { distance: usize, written: usize },
    #[error("the compressed stream gives more than the {0} bytes that it claims")]
    TooLong(usize),
}

/// Unpacks the stream at the start of `stream`, until it ends or has given `enough` bytes. Also gives the size that
/// it states, which holds the output to 64 KiB.
pub(crate) fn unpack_start(stream: &[u8], enough: usize) -> Result<(Vec<u8>, usize), Fault> {
    unpack_from(&mut stream.iter(), enough)
}

/// How many bytes the stream at the start of `stream` has.
pub(crate) fn packed_size(stream: &[u8]) -> Result<usize, Fault> {
    let mut rest = stream.iter();
    unpack_from(&mut rest, usize::MAX)?;
    Ok(stream.len() - rest.len())
}

fn unpack_from(bytes: &mut std::slice::Iter<u8>, enough: usize) -> Result<(Vec<u8>, usize), Fault> {
    let mut next = || bytes.next().copied().ok_or(Fault::RunsOff);
    let size = usize::from(u16::from_le_bytes([next()?, next()?]));
    let mut output = Vec::with_capacity(size.min(enough));
    let (mut control, mut bits_left) = (0u8, 0);
    while output.len() < size.min(enough) {
        if bits_left == 0 {
            (control, bits_left) = (next()?, 8);
        }
        let first = next()?;
        let mut is_copy = false;
        if first >= 0x80 {
            bits_left -= 1;
            is_copy = control >> bits_left & 1 == 1;
        }
        if !is_copy {
            output.push(first);
            continue;
        }
        let (distance, length) = read_copy(first, &mut next)?;
        let written = output.len();
        let from = written.checked_sub(distance).ok_or(Fault::BeforeStart { distance, written })?;
        if written + length > size {
            return Err(Fault::TooLong(size));
        }
        // Byte by byte, since a copy may overlap its own output.
        for at in from..from + length {
            output.push(output[at]);
        }
    }
    Ok((output, size))
}

/// The distance and length of a copy, in its two-byte or three-byte form.
fn read_copy(first: u8, next: &mut impl FnMut() -> Result<u8, Fault>) -> Result<(usize, usize), Fault> {
    let second = usize::from(next()?);
    let position = usize::from(first) << 4 | second >> 4;
    if second & 0x0F != 0 {
        return Ok((0x1000 - position, (second & 0x0F) + 2));
    }
    let third = usize::from(next()?);
    Ok((0x4000 - (position << 2 | third >> 6), (third & 0x3F) + 3))
}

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
pub(crate) fn pack(data: &[u8]) -> Vec<u8> {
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
    use super::super::compression::{packed_size, unpack_start};
    use super::*;
    use crate::games::lufia2::{Lufia2, test_images};
    use crate::snes::machine::{Call, Linkage, Machine};
    use crate::snes::{Address, Cartridge};
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;
    use proptest::test_runner::TestRunner;

    fn unpack(stream: &[u8]) -> Result<Vec<u8>, Fault> {
        unpack_start(stream, usize::MAX).map(|(output, _)| output)
    }

    #[test]
    fn literals_and_both_kinds_of_copy_are_unpacked() {
        let stream = [12, 0, 0b0110_0000, 1, 0x90, 0xFF, 0xE2, 7, 0xFF, 0xF0, 0xC2];
        assert_eq!(unpack(&stream).unwrap(), [1, 0x90, 1, 0x90, 1, 0x90, 7, 7, 7, 7, 7, 7]);
    }

    #[test]
    fn a_control_byte_follows_the_eighth_bit_at_once() {
        let stream = [[12, 0, 0].as_slice(), &[0x80; 8], &[0b1000_0000, 5, 0xFF, 0xF1]].concat();
        assert_eq!(unpack(&stream).unwrap(), [[0x80; 8].as_slice(), &[5; 4]].concat());
    }

    #[test]
    fn a_stream_that_lies_is_refused() {
        assert_eq!(unpack(&[0xFF, 0xFF, 0, 1, 2]), Err(Fault::RunsOff));
        assert_eq!(unpack(&[3, 0, 0x80, 1, 0xFF, 0xF1]), Err(Fault::TooLong(3)));
        assert_eq!(unpack(&[9, 0, 0x80, 1, 0xFF, 0xE1]), Err(Fault::BeforeStart { distance: 2, written: 1 }));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_stream_gives_its_stated_size_or_a_fault(
            size in 0..600u16,
            items in prop::collection::vec(prop_oneof![Just(0xFF), any::<u8>()], 0..400),
        ) {
            if let Ok(output) = unpack(&[size.to_le_bytes().as_slice(), &items].concat()) {
                prop_assert_eq!(output.len(), usize::from(size));
            }
        }
    }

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
        let game = test_images::retail();
        for_random_data(200, |data| assert_the_game_unpacks(&game, data));
        for index in 0..game.sprite_sizes().unwrap().len() {
            assert_the_game_unpacks(&game, &game.resource(game.layout.first_sprite_resource + index).unwrap());
        }
    }
}
