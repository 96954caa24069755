//! What ties some known rows together: one size, or a list of pointers.

use std::cell::OnceCell;
use std::collections::HashMap;

use serde::Serialize;

use super::pointers::{Run, type_name};
use super::{Search, places};
use crate::snes::{Address, Offset};

const LARGEST_ROW: usize = 1024;
/// How far into its record the first known field may lie.
const LARGEST_LEAD: usize = 128;
/// How many entries of a list may lie between two known rows' pointers.
const FARTHEST_POINTER: usize = 2048;
/// How many places of one pointer's value are tried.
const MOST_TRIED: usize = 256;

/// A list with a pointer to each row.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PointerList {
    /// Where it starts.
    pub at: Address,
    /// The same as a position in the image.
    pub offset: usize,
    /// A spec's type.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// What each pointer is added to, unless it is a whole address.
    pub base: Option<Address>,
    /// How many pointers it has, at least.
    pub rows: usize,
    /// How far the first known field lies beyond the place that is pointed at.
    pub lead: usize,
}

pub(super) struct Spacing {
    /// The one place that each row is taken to have.
    pub starts: Vec<usize>,
    pub size: Option<usize>,
    pub pointers: Option<PointerList>,
    /// The start of each run of rows, and how many it has.
    pub parts: Vec<(usize, usize)>,
}

impl Search<'_> {
    /// `choices` has the places that each row may be at, and `extent` the bytes that its known fields span.
    pub(super) fn spacing(&self, choices: &[Vec<usize>], extent: usize, runs: &OnceCell<Vec<Run>>) -> Spacing {
        let in_one_run =
            evenly_apart(choices, extent).map(|(size, starts)| (self.smallest(size, extent, &starts), starts));
        let lone = |starts: &[usize]| starts.iter().map(|&start| (start, 1)).collect();
        // Two rows are always evenly apart, and a few more may be by chance, if they are small.
        let is_sure = |size: usize| (size as f64).powi(choices.len() as i32 - 1) > 10_000.0;
        if in_one_run.as_ref().is_none_or(|(size, _)| !is_sure(*size))
            && let Some((pointers, starts)) = self.listed(choices, extent, runs.get_or_init(|| self.runs(4)))
        {
            return Spacing { parts: lone(&starts), starts, size: None, pointers: Some(pointers) };
        }
        let (size, starts) = in_one_run.unzip();
        let starts = starts.unwrap_or_else(|| closest_together(choices));
        let mut sorted = starts.clone();
        sorted.sort_unstable();
        let Some(size) = size.or_else(|| size_of_two_runs(&sorted, extent)) else {
            return Spacing { parts: lone(&sorted), starts, size: None, pointers: None };
        };
        let runs = sorted.chunk_by(|one, next| (next - one) % size == 0);
        let parts = runs.map(|run| (run[0], (run[run.len() - 1] - run[0]) / size + 1)).collect();
        Spacing { starts, size: Some(size), pointers: None, parts }
    }

    /// The known rows may all have even ids. A part of `size` is taken if bytes repeat as often at that distance.
    fn smallest(&self, size: usize, extent: usize, starts: &[usize]) -> usize {
        let (first, last) = (starts.iter().min().unwrap_or(&0), starts.iter().max().unwrap_or(&0));
        let table = &self.image[*first..*last];
        let likeness = |distance: usize| {
            let pairs = table.iter().zip(&self.image[first + distance..]).filter(|(byte, _)| !matches!(byte, 0 | 0xFF));
            let (same, all) = pairs.fold((0, 8), |(same, all), (one, other)| (same + u32::from(one == other), all + 1));
            f64::from(same) / f64::from(all)
        };
        let needed = (0.9 * likeness(size)).max(0.15);
        (extent.max(1)..size).find(|&part| size.is_multiple_of(part) && likeness(part) >= needed).unwrap_or(size)
    }

    /// The list that has a pointer for every row, and the places that those lead to.
    fn listed(&self, choices: &[Vec<usize>], extent: usize, runs: &[Run]) -> Option<(PointerList, Vec<usize>)> {
        let starts = closest_together(choices);
        let by_run =
            runs.iter().filter(|run| run.count >= starts.len()).find_map(|&run| self.in_run(run, choices, extent));
        by_run.or_else(|| {
            let mut guesses = (0..=LARGEST_LEAD).flat_map(|lead| [(lead, 3), (lead, 2)]);
            Some((guesses.find_map(|(lead, width)| self.among_addresses(&starts, lead, width))?, starts))
        })
    }

    /// A run of short pointers that are as far apart as the rows are. They may have any base.
    fn in_run(&self, run: Run, choices: &[Vec<usize>], extent: usize) -> Option<(PointerList, Vec<usize>)> {
        // Any base fits a few rows by chance, and a run of even steps fits any that are even.
        let pointers: Vec<usize> =
            (0..run.count).filter_map(|row| Some(self.number_at(run.offset + 2 * row, 2)? as usize)).collect();
        if run.width != 2 || pointers.windows(2).filter(|pair| pair[1] - pair[0] < extent).count() > run.count / 2 {
            return None;
        }
        let (first, bank) = (choices[0][0], self.mapping.bank_size());
        let bank_start = (first / bank * bank) as isize - if bank == 0x8000 { 0x8000 } else { 0 };
        let is_likely = |shift: isize| {
            [run.offset as isize, bank_start]
                .into_iter()
                .find(|base| (0..=LARGEST_LEAD as isize).contains(&(shift - base)))
        };
        pointers.iter().find_map(|&pointer| {
            let shift = first as isize - pointer as isize;
            let base = is_likely(shift).or((choices.len() >= 6 && shift >= 0).then_some(shift))?;
            let is_listed =
                |start: &usize| start.checked_add_signed(-shift).is_some_and(|it| pointers.binary_search(&it).is_ok());
            let starts = choices.iter().map(|places| places.iter().copied().find(is_listed)).collect::<Option<_>>()?;
            let rows = pointers.partition_point(|&it| it.saturating_add_signed(shift) + extent <= self.image.len());
            let lead = shift.abs_diff(base);
            let base = match base == bank_start {
                true => Address::new(self.address(first).bank(), 0),
                false => Some(self.address(base as usize))
                    .filter(|address| address.within_bank() >= 0x8000 || bank > 0x8000)?,
            };
            let list = PointerList {
                at: self.address(run.offset),
                offset: run.offset,
                kind: "u16",
                base: Some(base),
                rows,
                lead,
            };
            Some((list, starts))
        })
    }

    /// A list, in any order, of the addresses `lead` bytes before each of `starts`. Short ones share one bank.
    fn among_addresses(&self, starts: &[usize], lead: usize, width: usize) -> Option<PointerList> {
        let records: Vec<usize> = starts.iter().map(|start| start.checked_sub(lead)).collect::<Option<_>>()?;
        let first = self.address(records[0]);
        let target = |at: usize| {
            let pointer = self.number_at(at, width)?;
            let address =
                if width == 2 { Address::new(first.bank(), pointer as u16) } else { Address::from_long(pointer) };
            self.mapping.offset(address).ok().map(|Offset(offset)| offset)
        };
        let (lowest, highest) = (records.iter().min()?, records.iter().max()?);
        // Few runs of three bytes are addresses in the image, but any two bytes may be.
        let margin = if width == 3 { self.image.len() } else { (2 * (highest - lowest)).max(0x400) };
        let is_near = |offset: &usize| {
            (lowest.saturating_sub(margin)..(highest + margin).min(self.image.len().saturating_sub(lead + 256)))
                .contains(offset)
        };
        let word = first.within_bank().to_le_bytes();
        let mut candidates = places(self.image, &word).filter(|&at| target(at) == Some(records[0])).take(MOST_TRIED);
        candidates.find_map(|at| {
            // The list goes on to either side for as long as its pointers lead near the rows.
            let entry = |step: isize| {
                at.checked_add_signed(step * width as isize).and_then(|at| Some((target(at).filter(is_near)?, at)))
            };
            let side = |way: isize| (1..=FARTHEST_POINTER as isize).map_while(move |step| entry(way * step));
            let entries: HashMap<usize, usize> = side(-1).chain(side(1)).chain([(records[0], at)]).collect();
            let found: Vec<usize> = records.iter().map(|record| entries.get(record).copied()).collect::<Option<_>>()?;
            let (&offset, last) = found.iter().min().zip(found.iter().max())?;
            let base = (width == 2).then(|| Address::new(first.bank(), 0));
            Some(PointerList {
                at: self.address(offset),
                offset,
                kind: type_name(width),
                base,
                rows: (last - offset) / width + 1,
                lead,
            })
        })
    }
}

/// The largest size at which each row has a place of its own in one run, with those places.
fn evenly_apart(choices: &[Vec<usize>], extent: usize) -> Option<(usize, Vec<usize>)> {
    let fewest = choices.iter().min_by_key(|places| places.len())?;
    let at_size = |size: usize, anchor: usize| {
        let mut starts = Vec::new();
        for places in choices {
            let in_step = places.iter().filter(|&&at| at.abs_diff(anchor) % size == 0 && !starts.contains(&at));
            starts.push(*in_step.min_by_key(|at| at.abs_diff(anchor))?);
        }
        Some((size, starts))
    };
    (extent.max(1)..=LARGEST_ROW)
        .rev()
        .find_map(|size| fewest.iter().take(16).find_map(|&anchor| at_size(size, anchor)))
}

/// For each row, its place that is nearest to the row which has the fewest.
fn closest_together(choices: &[Vec<usize>]) -> Vec<usize> {
    let anchor = choices.iter().min_by_key(|places| places.len()).map_or(0, |places| places[0]);
    choices.iter().filter_map(|places| places.iter().copied().min_by_key(|at| at.abs_diff(anchor))).collect()
}

/// The largest size that all the gaps between the `sorted` rows but one are multiples of.
fn size_of_two_runs(sorted: &[usize], extent: usize) -> Option<usize> {
    let odd_gaps = |size: usize| sorted.windows(2).filter(|pair| (pair[1] - pair[0]) % size != 0).count();
    (extent.max(1)..=LARGEST_ROW).rev().find(|&size| sorted.len() >= 5 && odd_gaps(size) == 1)
}
