//! Searching for lists of pointers, and for the pointers to one place.

use std::cmp::Reverse;

use super::{Hints, Hit, Hits, Search, best, places};
use crate::snes::{Address, Offset, Region};
use crate::{Error, Result};

/// A shorter run of rising numbers is usually chance.
const SHORTEST_LIST: usize = 16;
/// The largest record that a list of short pointers is taken to lead to.
const LARGEST_SHORT_STEP: u32 = 0x800;

/// Numbers that follow one another and rise, as the pointers to records do that were stored in turn.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub offset: usize,
    /// Bytes in each.
    pub width: usize,
    pub count: usize,
}

pub(super) fn type_name(width: usize) -> &'static str {
    if width == 2 { "u16" } else { "u24" }
}

impl Search<'_> {
    /// The lists of rising pointers of two or three bytes, longest first.
    pub fn pointers(&self) -> Hits {
        let lists = self.runs(SHORTEST_LIST).into_iter().filter(|&run| !self.is_curve(run));
        let found = lists.map(|run| (Reverse(run.count), run.offset, run.width)).collect();
        let hints = Hints {
            none: "only lists of 16 or more rising pointers are found; search for the pointers to a place that you know",
            many: "look for one with as many rows as the table that you want",
        };
        best(found, hints, |(Reverse(count), offset, width)| {
            let (kind, address) = (type_name(width), self.address(offset));
            let [first, last] = [0, count - 1].map(|row| self.number_at(offset + row * width, width).unwrap_or(0));
            // Pointers that cannot be addresses in their bank are most often distances from their list.
            let in_bank = Address::new(address.bank(), first as u16);
            let is_distance = width == 2 && (self.mapping.offset(in_bank).is_err() || first as usize == 2 * count);
            let base = if is_distance { format!(", base: {address}") } else { String::new() };
            let keys = [
                format!("pointers: {{at: {address}, type: {kind}{base}}}"),
                format!("rows: {count}"),
                "fields: [{name: first, type: u8}]".into(),
            ];
            let remark = Some(format!("from ${first:04X} to ${last:04X}"));
            Hit { kind: Some(kind), rows: Some(count), remark, ..self.hit(offset, &keys) }
        })
    }

    /// Every run of at least `shortest` numbers.
    pub(super) fn runs(&self, shortest: usize) -> Vec<Run> {
        let mut runs = Vec::new();
        let is_rom = |long: u32| matches!(self.mapping.region(Address::from_long(long)), Region::Rom(Offset(at)) if at < self.image.len());
        for start in 0..2.min(self.image.len()) {
            let words = self.image[start..].as_chunks().0.iter().map(|&word| u32::from(u16::from_le_bytes(word)));
            let follows = |before: u32, next: u32| (2..=LARGEST_SHORT_STEP).contains(&next.wrapping_sub(before));
            add_runs(words, follows, Run { offset: start, width: 2, count: shortest }, &mut runs);
        }
        for start in 0..3.min(self.image.len()) {
            let longs = self.image[start..].as_chunks().0.iter().map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
            let follows = |before: u32, next: u32| {
                (2..=0xFFFF).contains(&next.wrapping_sub(before)) && is_rom(before) && is_rom(next)
            };
            add_runs(longs, follows, Run { offset: start, width: 3, count: shortest }, &mut runs);
        }
        runs.into_iter().map(|run| self.without_stray_start(run)).collect()
    }

    /// A small number before a list of distances joins its run. The true first one leads to just after the list.
    fn without_stray_start(&self, run: Run) -> Run {
        let rest = Run { offset: run.offset + run.width, count: run.count - 1, ..run };
        let leads_past_itself =
            |run: Run| self.number_at(run.offset, run.width) == Some((run.count * run.width) as u32);
        if leads_past_itself(rest) { rest } else { run }
    }

    /// Whether its steps change little from one to the next, as those of a table of sines or squares do.
    ///
    /// Records of one size also give even steps, so a run is kept if it leads to just after itself.
    fn is_curve(&self, Run { offset, width, count }: Run) -> bool {
        let numbers: Vec<i64> =
            (0..count).filter_map(|row| self.number_at(offset + row * width, width)).map(i64::from).collect();
        let steps: Vec<i64> = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let smooth = steps.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) <= 2).count();
        let is_even = steps.iter().all(|&step| step == steps[0]);
        let (size, list) = ((count * width) as i64, i64::from(self.address(offset).within_bank()));
        let is_beside = [size, list + size].contains(&numbers[0]) || numbers[count - 1] + steps[0] == list;
        width == 2 && smooth * 10 >= steps.len() * 9 && !(is_even && is_beside)
    }

    /// Where the image has a pointer to `target`: long ones, then short ones in its bank, then those in other banks.
    pub fn pointers_to(&self, target: Address) -> Result<Hits> {
        let offset = self.mapping.offset(target)?;
        if offset.0 >= self.image.len() {
            return Err(Error::invalid("address", target, "it lies past the end of the image"));
        }
        let mirrors: Vec<Address> = self.mapping.mirrors(offset).collect();
        let mut found = Vec::new();
        for within in [target.within_bank(), target.within_bank() ^ 0x8000] {
            let banks: Vec<u8> = mirrors.iter().filter(|it| it.within_bank() == within).map(|it| it.bank()).collect();
            for at in places(self.image, &within.to_le_bytes()) {
                let is_near = at / self.mapping.bank_size() == offset.0 / self.mapping.bank_size();
                match self.image.get(at + 2) {
                    Some(bank) if banks.contains(bank) => found.push((0, at)),
                    _ if within == target.within_bank() => found.push((if is_near { 1 } else { 2 }, at)),
                    _ => {}
                }
            }
        }
        let hints = Hints {
            none: "the pointer may lead to an earlier byte of the record, or be a distance from a base",
            many: "two bytes in another bank are often chance, so start with the first hits",
        };
        Ok(best(found, hints, |(rank, at)| {
            let kind = type_name(if rank == 0 { 3 } else { 2 });
            let base = if rank == 0 { String::new() } else { format!(", base: {}", Address::new(target.bank(), 0)) };
            let keys = [
                format!("pointers: {{at: {}, type: {kind}{base}}}", self.address(at)),
                "rows: 1".into(),
                "fields: [{name: first, type: u8}]".into(),
            ];
            Hit { kind: Some(kind), remark: (rank == 2).then(|| "in another bank".into()), ..self.hit(at, &keys) }
        }))
    }
}

/// Adds the runs in `numbers`. `least` has where they start, their width, and how many make a run.
fn add_runs(numbers: impl Iterator<Item = u32>, follows: impl Fn(u32, u32) -> bool, least: Run, runs: &mut Vec<Run>) {
    let (mut start, mut before) = (0, u32::MAX);
    // The last number ends any run.
    for (index, number) in numbers.chain([0]).enumerate() {
        if index == 0 || !follows(before, number) {
            if index - start >= least.count {
                runs.push(Run { offset: least.offset + start * least.width, count: index - start, ..least });
            }
            start = index;
        }
        before = number;
    }
}
