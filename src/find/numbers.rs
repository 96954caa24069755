//! Searching for numbers: those of one row, which lie close together, or those of one column, which lie evenly apart.

use std::cmp::Reverse;

use super::{Budget, Hints, Hit, Hits, Search, best, check_count, places};
use crate::{Error, Result};

const MOST_NUMBERS: usize = 64;
const FARTHEST: usize = 4096;
/// The largest row that a column is looked for in.
const LARGEST_ROW: usize = 1024;

/// How some numbers would be stored, in the fewest bytes that hold all of them.
#[derive(Clone, Copy)]
pub(super) struct Width {
    pub size: usize,
    is_signed: bool,
}

impl Width {
    pub fn of(numbers: &[i64]) -> Result<Self> {
        let is_signed = numbers.iter().any(|&number| number < 0);
        let holds = |size: usize, number: i64| match is_signed {
            true => (-1 << (8 * size - 1)..1 << (8 * size - 1)).contains(&number),
            false => number < 1 << (8 * size),
        };
        let size = (1..=4).find(|&size| numbers.iter().all(|&number| holds(size, number)));
        let too_large = || Error::invalid("a number", "of more than 32 bits", "no field holds it");
        Ok(Self { size: size.ok_or_else(too_large)?, is_signed })
    }

    pub fn bytes(self, number: i64) -> Vec<u8> {
        number.to_le_bytes()[..self.size].to_vec()
    }

    /// A number that fits a byte may just as well be stored in two.
    pub fn widened(self) -> Self {
        Self { size: self.size.max(2), ..self }
    }

    pub fn is_at(self, number: i64, image: &[u8], offset: usize) -> bool {
        let wanted = number.to_le_bytes();
        image.get(offset..offset + self.size).is_some_and(|stored| stored.iter().zip(wanted).all(|(a, b)| *a == b))
    }

    pub fn name(self) -> &'static str {
        [["u8", "u16", "u24", "u32"], ["i8", "i16", "i24", "i32"]][usize::from(self.is_signed)][self.size - 1]
    }
}

impl Search<'_> {
    /// Where all `numbers` lie no more than `within` bytes from the first. Those stored in two bytes come first.
    pub fn values(&self, numbers: &[i64], within: usize) -> Result<Hits> {
        check_count("values", numbers.len(), 1..=MOST_NUMBERS)?;
        check_count("bytes to look within", within, 1..=FARTHEST)?;
        let widths = numbers.iter().map(|&number| Width::of(&[number])).collect::<Result<Vec<_>>>()?;
        let (first, mut budget) = (widths[0].bytes(numbers[0]), Budget::FULL);
        let (mut found, mut stored) = (Vec::new(), Vec::new());
        for offset in places(self.image, &first) {
            let are_all_there = self.around(offset, numbers, &widths, within, &mut stored);
            budget.spend(stored.len() * within / 4)?;
            if are_all_there {
                let bytes: usize = stored.iter().map(|(_, width)| width.size).sum();
                let spread: usize = stored.iter().map(|(at, _)| at.abs_diff(offset)).sum();
                found.push((Reverse(bytes), spread, offset));
            }
        }
        let hints = Hints {
            none: "leave out a number that the game may work out or scale, or look within more bytes",
            many: "add another number of the same row, or look within fewer bytes",
        };
        Ok(best(found, hints, |(_, _, offset)| {
            let mut stored = Vec::new();
            self.around(offset, numbers, &widths, within, &mut stored);
            let start = stored.iter().map(|&(at, _)| at).min().unwrap_or(offset);
            let mut keys = vec![format!("at: {}", self.address(start)), "rows: 1".into(), "fields:".into()];
            keys.extend((1..).zip(&stored).map(|(count, (at, width))| {
                format!("  - {{name: value_{count}, type: {}, offset: {}}}", width.name(), at - start)
            }));
            let told = numbers.iter().zip(&stored).map(|(number, &(at, width))| {
                format!("{number} as {} at {:+}", width.name(), at as i64 - offset as i64)
            });
            Hit { remark: Some(told.collect::<Vec<_>>().join(", ")), ..self.hit(offset, &keys) }
        }))
    }

    /// Fills `stored` with a place of its own for each of the `numbers`, the first being `offset`, if each has one.
    fn around(
        &self,
        offset: usize,
        numbers: &[i64],
        widths: &[Width],
        within: usize,
        stored: &mut Vec<(usize, Width)>,
    ) -> bool {
        stored.clear();
        stored.push((offset, widths[0]));
        let is_free = |stored: &[(usize, Width)], bytes: std::ops::Range<usize>| {
            stored.iter().all(|(at, width)| at + width.size <= bytes.start || bytes.end <= *at)
        };
        let start = offset.saturating_sub(within);
        let window = &self.image[start..self.image.len().min(offset + within + 1)];
        for (&number, &width) in numbers.iter().zip(widths).skip(1) {
            let fitting = memchr::memchr_iter(number as u8, window).map(|at| start + at);
            let fitting =
                fitting.filter(|&at| width.is_at(number, self.image, at) && is_free(stored, at..at + width.size));
            let rank = |&at: &usize| (!width.widened().is_at(number, self.image, at), at.abs_diff(offset));
            let Some(at) = fitting.min_by_key(rank) else { return false };
            stored.push((at, width));
        }
        for (index, &number) in numbers.iter().enumerate() {
            let (at, width) = stored[index];
            if width.widened().is_at(number, self.image, at) && is_free(stored, at + width.size..at + 2) {
                stored[index].1 = width.widened();
            }
        }
        true
    }

    /// Where `numbers` lie equally far apart, in this order, as one field of rows that follow one another does.
    pub fn column(&self, numbers: &[i64]) -> Result<Hits> {
        check_count("values", numbers.len(), 2..=MOST_NUMBERS)?;
        let width = Width::of(numbers)?;
        let is_at = |width: Width, offset: usize, size: usize| {
            (0..).zip(numbers).all(|(row, &number)| width.is_at(number, self.image, offset + row * size))
        };
        // Two of the numbers give the distance, and the rarest two give the fewest to try.
        let mut rows: Vec<usize> = (0..numbers.len()).collect();
        rows.sort_by_cached_key(|&row| memchr::memchr_iter(numbers[row] as u8, self.image).count());
        let (earlier, later) = (rows[0].min(rows[1]), rows[0].max(rows[1]));
        let [earlier_at, later_at] =
            [earlier, later].map(|row| places(self.image, &width.bytes(numbers[row])).collect::<Vec<_>>());

        let (apart, mut budget, mut found) = (later - earlier, Budget::FULL, Vec::new());
        for at in earlier_at {
            let partners = &later_at[later_at.partition_point(|&other| other < at + apart * width.size)..];
            let partners = &partners[..partners.partition_point(|&other| other <= at + apart * LARGEST_ROW)];
            budget.spend(partners.len())?;
            for size in partners.iter().filter(|&other| (other - at) % apart == 0).map(|other| (other - at) / apart) {
                if let Some(offset) = at.checked_sub(earlier * size).filter(|&offset| is_at(width, offset, size)) {
                    budget.spend(64)?;
                    found.push((size < 2 || !is_at(width.widened(), offset, size), size, offset));
                }
            }
        }
        let hints = Hints {
            none: "give the numbers of rows that follow one another in the game's own order, or search by rows",
            many: "add the numbers of further rows",
        };
        Ok(best(found, hints, |(is_narrow, size, offset)| {
            let kind = if is_narrow { width } else { width.widened() }.name();
            let keys = [
                format!("at: {}", self.address(offset)),
                format!("rows: {}", numbers.len()),
                format!("size: {size}"),
                format!("fields: [{{name: value, type: {kind}}}]"),
            ];
            Hit { kind: Some(kind), size: Some(size), ..self.hit(offset, &keys) }
        }))
    }
}
