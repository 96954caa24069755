//! Inputs that describe damage to an image. An image is mostly filler, on which mutations would be wasted.

use std::ops::Range;

/// A longer run of zeros is filler.
const LONGEST_GAP: usize = 64;

/// The stretches of `image` within `range` that hold something.
pub fn stretches_in_use(image: &[u8], range: Range<usize>) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for at in range.filter(|&at| image[at] != 0) {
        match stretches.last_mut() {
            Some(last) if at - last.end <= LONGEST_GAP => last.end = at + 1,
            _ => stretches.push(at..at + 1),
        }
    }
    stretches
}

/// `image` with `changes` made. Each is a byte for the stretch and the length, two for the place, and 1-4 new ones.
pub fn damaged(image: &[u8], stretches: &[Range<usize>], mut changes: &[u8]) -> Vec<u8> {
    let mut image = image.to_vec();
    while let [choice, low, high, rest @ ..] = changes {
        let stretch = &stretches[usize::from(choice >> 2) % stretches.len()];
        let at = stretch.start + usize::from(u16::from_le_bytes([*low, *high])) % stretch.len();
        let bytes;
        (bytes, changes) = rest.split_at(rest.len().min(usize::from(choice & 3) + 1));
        write(&mut image[at..], bytes);
    }
    image
}

/// `image` with `bytes` written at `offset`, as far as they fit.
pub fn overwritten(image: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut image = image.to_vec();
    write(&mut image[offset..], bytes);
    image
}

fn write(place: &mut [u8], bytes: &[u8]) {
    place.iter_mut().zip(bytes).for_each(|(old, new)| *old = *new);
}

/// The `N` bytes with which an input chooses what is done, and the rest of it.
pub fn choices<const N: usize>(input: &[u8]) -> ([u8; N], &[u8]) {
    input.split_first_chunk().map_or(([0; N], input), |(choices, rest)| (*choices, rest))
}
