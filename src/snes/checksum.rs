//! The header checksum: a 16-bit sum of the image, mirrored up to a power of two.

/// The sum that a console-style mirror of `image` adds up to.
pub(super) fn mirrored_sum(image: &[u8]) -> u16 {
    sum_filling(image, image.len().next_power_of_two())
}

/// The sum of `part` repeated to fill `space` bytes, a power of two.
fn sum_filling(part: &[u8], space: usize) -> u16 {
    if part.is_empty() {
        return 0;
    }
    let period = part.len().next_power_of_two();
    let once = if part.len() == period {
        part.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()))
    } else {
        let (head, tail) = part.split_at(period / 2);
        sum_filling(head, head.len()).wrapping_add(sum_filling(tail, head.len()))
    };
    once.wrapping_mul((space / period) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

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
