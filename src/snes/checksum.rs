//! The header checksum: a 16-bit sum of the image, mirrored up to a power of two.

use super::Header;

const MIB: usize = 1 << 20;

/// The checksum that `header` should state for `image`.
pub(super) fn of(image: &[u8], header: Option<&Header>) -> u16 {
    if !header.is_some_and(Header::has_spc7110) {
        return mirrored_sum(image);
    }
    // This chip maps its data ROM without mirrors, and the one game of 3 MiB counts all of it twice. Source: Snes9x's
    // `Checksum_Calculate`.
    let sum = plain_sum(image);
    if image.len() == 3 * MIB { sum.wrapping_mul(2) } else { sum }
}

fn plain_sum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

/// The sum that a console-style mirror of `image` adds up to.
fn mirrored_sum(image: &[u8]) -> u16 {
    sum_filling(image, image.len().next_power_of_two())
}

/// The sum of `part` repeated to fill `space` bytes, a power of two.
fn sum_filling(part: &[u8], space: usize) -> u16 {
    if part.is_empty() {
        return 0;
    }
    let period = part.len().next_power_of_two();
    let once = if part.len() == period {
        plain_sum(part)
    } else {
        let (head, tail) = part.split_at(period / 2);
        sum_filling(head, head.len()).wrapping_add(sum_filling(tail, head.len()))
    };
    once.wrapping_mul((space / period) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_part_above_2_mib_is_repeated_to_fill_4_mib() {
        for (size, repeats) in [(5 * MIB / 2, 4), (3 * MIB, 2), (4 * MIB, 1)] {
            let image: Vec<u8> = (0..size).map(|at| (at % 251 + at / 9973) as u8).collect();
            let spelt_out = [image[..2 * MIB].to_vec(), image[2 * MIB..].repeat(repeats)].concat();
            let expected = spelt_out.iter().map(|&byte| u64::from(byte)).sum::<u64>() as u16;
            assert_eq!(mirrored_sum(&image), expected, "{size} bytes");
        }
    }

    #[test]
    fn an_uneven_tail_is_itself_mirrored() {
        assert_eq!(mirrored_sum(&[1, 1, 1, 1, 10, 10, 100]), 4 + 20 + 200);
    }
}
