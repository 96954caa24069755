//! The game's compression, as its routine at $80:8E9D reads it.
//!
//! A stream is a 16-bit output size, a control byte, and items. A byte below $80 is itself. Any
//! other uses a control bit, which says whether it is itself or begins a copy of earlier output.

/// Why a stream cannot be unpacked.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(in crate::games::lufia2) enum Fault {
    #[error("the compressed stream runs off the end of the image")]
    RunsOff,
    #[error("the compressed stream copies from {distance} bytes back when it has given only {written}")]
    BeforeStart { distance: usize, written: usize },
    #[error("the compressed stream gives more than the {0} bytes that it claims")]
    TooLong(usize),
}

/// Unpacks the stream at the start of `stream`, until it ends or has given `enough` bytes. Also gives the size that
/// it states, which holds the output to 64 KiB.
pub(super) fn unpack_start(stream: &[u8], enough: usize) -> Result<(Vec<u8>, usize), Fault> {
    unpack_from(&mut stream.iter(), enough)
}

/// How many bytes the stream at the start of `stream` has.
pub(in crate::games::lufia2) fn packed_size(stream: &[u8]) -> Result<usize, Fault> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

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
}
