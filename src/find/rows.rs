//! Working out a table's layout from a few of its rows: the distances between the fields on which all rows agree.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::numbers::Width;
use super::spacing::{PointerList, Spacing};
use super::{Budget, KnownRows, Search, places};
use crate::snes::Address;
use crate::{Result, Verification};

/// How far a field may lie from the one that is searched for first.
const FARTHEST_FIELD: isize = 128;
/// How far a row may lie from the one that is searched for first.
const FARTHEST_ROW: usize = 0x1_0000;
/// How many ways to match are looked at, and how many of them are told.
const MOST_MATCHES: usize = 10_000;
const MOST_LAYOUTS: usize = 20;

/// The layouts that fit some known rows.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Layouts {
    /// The best first.
    pub layouts: Vec<Layout>,
    /// Whether the second fits as well as the first, so that only more rows can tell which is right.
    pub tied: bool,
    /// A column that the rows do not have among their numbers, and without which they were found.
    pub left_out: Option<String>,
}

/// One way in which a table could hold the known rows.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// In the order of the columns.
    pub fields: Vec<FoundField>,
    /// The distance from one row to the next, if that is even.
    pub size: Option<usize>,
    /// The list that leads to the rows, if they are not evenly apart.
    pub pointers: Option<PointerList>,
    /// Where each known row has the first of the fields.
    pub rows: Vec<RowPlace>,
    /// The runs of rows that take in all the known ones, as a spec writes them.
    #[serde(skip)]
    parts: Vec<(Address, usize)>,
}

/// Where a column's number lies in a row.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FoundField {
    /// The column's heading.
    pub name: String,
    /// A spec's type. It has two bytes wherever all the known rows allow that.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// From the first of the fields.
    pub offset: usize,
}

/// Where a row is.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct RowPlace {
    /// Its address.
    pub address: Address,
    /// Its position in the image.
    pub offset: usize,
}

/// Distances on which all rows agree.
struct Match {
    /// Of each column from the first of them.
    offsets: Vec<usize>,
    widths: Vec<Width>,
    /// For each row, every place that has its numbers so.
    starts: Vec<Vec<usize>>,
}

impl Search<'_> {
    /// The layouts in which the image has the `known` rows.
    pub fn rows(&self, known: &KnownRows) -> Result<Layouts> {
        let mut budget = Budget::FULL;
        let layouts = self.layouts(known, &mut budget)?;
        // A wiki may list a number that the game works out, or keeps in another table.
        if layouts.layouts.is_empty() && known.columns.len() > 2 {
            for (column, name) in known.names.iter().enumerate() {
                let found = self.layouts(&known.without(column), &mut budget).ok();
                if let Some(found) = found.filter(|found| found.layouts.first().is_some_and(Layout::is_a_table)) {
                    return Ok(Layouts { left_out: Some(name.clone()), ..found });
                }
            }
        }
        Ok(layouts)
    }

    fn layouts(&self, known: &KnownRows, budget: &mut Budget) -> Result<Layouts> {
        let mut matches = Matcher::new(self.image, known)?.all(budget)?;
        matches.sort_by_key(|found| (Reverse(found.bytes()), found.extent()));
        matches.truncate(MOST_LAYOUTS);
        let runs = std::cell::OnceCell::new();
        let mut ranked: Vec<_> = (matches.iter())
            .map(|found| {
                let layout = self.layout(known, found, self.spacing(&found.starts, found.extent(), &runs));
                (Reverse((layout.is_a_table(), found.bytes())), layout)
            })
            .collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let tied = matches!(&ranked[..], [(first, _), (second, _), ..] if first == second);
        Ok(Layouts { layouts: ranked.into_iter().map(|(_, layout)| layout).collect(), tied, left_out: None })
    }

    fn layout(&self, known: &KnownRows, found: &Match, Spacing { starts, size, pointers, parts }: Spacing) -> Layout {
        let fields = known.names.iter().zip(&found.widths).zip(&found.offsets);
        Layout {
            fields: fields
                .map(|((name, width), &offset)| FoundField { name: name.clone(), kind: width.name(), offset })
                .collect(),
            size,
            pointers,
            rows: starts.into_iter().map(|offset| RowPlace { address: self.address(offset), offset }).collect(),
            parts: parts.into_iter().map(|(offset, rows)| (self.address(offset), rows)).collect(),
        }
    }
}

impl Match {
    /// How many bytes of each row it explains.
    fn bytes(&self) -> usize {
        self.widths.iter().map(|width| width.size).sum()
    }

    fn extent(&self) -> usize {
        self.offsets.iter().zip(&self.widths).map(|(offset, width)| offset + width.size).max().unwrap_or(0)
    }
}

/// Places the columns one after another, the rarest first, and drops a distance as soon as one row disagrees.
struct Matcher<'a> {
    image: &'a [u8],
    known: &'a KnownRows,
    widths: Vec<Width>,
    /// The order in which the columns are placed, and that in which the rows are tried.
    columns: Vec<usize>,
    rows: Vec<usize>,
    /// Of the columns that have been placed, from the first of them.
    distances: Vec<isize>,
    seen: BTreeSet<(Vec<isize>, usize)>,
    found: Vec<Match>,
}

impl<'a> Matcher<'a> {
    fn new(image: &'a [u8], known: &'a KnownRows) -> Result<Self> {
        let widths = known.columns.iter().map(|numbers| Width::of(numbers)).collect::<Result<Vec<_>>>()?;
        let mut counts = [1_u32; 256];
        image.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        // The logarithm of the chance that a place has a number.
        let chance = |column: usize, row: usize| -> i64 {
            let bytes = widths[column].bytes(known.columns[column][row]);
            bytes
                .iter()
                .map(|&byte| (100.0 * (f64::from(counts[usize::from(byte)]) / image.len() as f64).ln()) as i64)
                .sum()
        };
        let (mut columns, mut rows) = (Vec::from_iter(0..widths.len()), Vec::from_iter(0..known.count()));
        columns.sort_by_key(|&column| rows.iter().map(|&row| chance(column, row)).sum::<i64>());
        rows.sort_by_key(|&row| columns.iter().map(|&column| chance(column, row)).sum::<i64>());
        Ok(Self { image, known, widths, columns, rows, distances: vec![0], seen: BTreeSet::new(), found: Vec::new() })
    }

    fn all(mut self, budget: &mut Budget) -> Result<Vec<Match>> {
        let first = self.columns[0];
        let mut all_places = Vec::new();
        for &row in &self.rows {
            all_places.push(
                places(self.image, &self.widths[first].bytes(self.known.columns[first][row])).collect::<Vec<_>>(),
            );
            budget.spend(8 * all_places[all_places.len() - 1].len())?;
        }
        for &lead in &all_places[0] {
            let near = all_places[1..].iter().map(|places| {
                let places = &places[places.partition_point(|&at| at + FARTHEST_ROW < lead)..];
                &places[..places.partition_point(|&at| at <= lead + FARTHEST_ROW)]
            });
            let near: Vec<&[usize]> = near.collect();
            budget.spend(near.len())?;
            if near.iter().all(|places| !places.is_empty()) {
                self.place_next(lead, &near, budget)?;
            }
        }
        Ok(self.found)
    }

    /// Tries each distance at which the row at `lead` has the next column. The other rows may be at `near`.
    fn place_next(&mut self, lead: usize, near: &[&[usize]], budget: &mut Budget) -> Result<()> {
        let Some(&column) = self.columns.get(self.distances.len()) else { return self.keep(lead, near, budget) };
        let (image, width, numbers) = (self.image, self.widths[column], &self.known.columns[column]);
        let has = |row: usize, at: usize, distance| {
            at.checked_add_signed(distance).is_some_and(|at| width.is_at(numbers[row], image, at))
        };
        let start = lead.saturating_add_signed(-FARTHEST_FIELD);
        let window = &image[start..image.len().min(lead + FARTHEST_FIELD as usize)];
        for at in memchr::memchr_iter(numbers[self.rows[0]] as u8, window) {
            let distance = (start + at) as isize - lead as isize;
            if !has(self.rows[0], lead, distance) || !self.is_free(distance, width.size) {
                continue;
            }
            let mut agreeing: Vec<Vec<usize>> = Vec::new();
            for (&row, places) in self.rows[1..].iter().zip(near) {
                budget.spend(places.len() + 16)?;
                match places.iter().copied().filter(|&at| has(row, at, distance)).collect::<Vec<_>>() {
                    none if none.is_empty() => break,
                    some => agreeing.push(some),
                }
            }
            if agreeing.len() == near.len() {
                self.distances.push(distance);
                self.place_next(lead, &Vec::from_iter(agreeing.iter().map(Vec::as_slice)), budget)?;
                self.distances.pop();
            }
        }
        Ok(())
    }

    /// Whether no column that has been placed has any of the `size` bytes at `distance`.
    fn is_free(&self, distance: isize, size: usize) -> bool {
        let mut placed = self.columns.iter().zip(&self.distances);
        placed.all(|(&column, &other)| {
            other + self.widths[column].size as isize <= distance || distance + size as isize <= other
        })
    }

    fn keep(&mut self, lead: usize, near: &[&[usize]], budget: &mut Budget) -> Result<()> {
        // Where two rows have the same numbers, each of them leads to the same match.
        if !self.seen.insert((self.distances.clone(), near[0][0])) {
            let same = self.found.last_mut().filter(|last| last.starts[self.rows[0]].len() < 16);
            let first = self.distances.iter().min().unwrap_or(&0);
            let same = same.filter(|last| last.offsets[self.columns[0]] as isize == -first);
            same.into_iter().for_each(|last| last.starts[self.rows[0]].push(lead.saturating_add_signed(*first)));
            return Ok(());
        }
        budget.spend(super::MOST_WORK as usize / MOST_MATCHES)?;
        let first = self.distances.iter().copied().min().unwrap_or(0);
        let (mut offsets, mut starts) = (vec![0; self.columns.len()], vec![Vec::new(); self.rows.len()]);
        self.columns
            .iter()
            .zip(&self.distances)
            .for_each(|(&column, distance)| offsets[column] = distance.abs_diff(first));
        for (&row, places) in self.rows.iter().zip([&[lead][..]].into_iter().chain(near.iter().copied())) {
            starts[row] = places.iter().map(|at| at.saturating_add_signed(first)).collect();
        }
        let mut widths = self.widths.clone();
        for (&column, &distance) in self.columns.iter().zip(&self.distances) {
            let wide = widths[column].widened();
            let has_it = |(starts, &number): (&Vec<usize>, &i64)| {
                starts.iter().any(|start| wide.is_at(number, self.image, start + offsets[column]))
            };
            if self.is_free(distance + 1, 1) && starts.iter().zip(&self.known.columns[column]).all(has_it) {
                widths[column] = wide;
            }
        }
        self.found.push(Match { offsets, widths, starts });
        Ok(())
    }
}

impl Layout {
    /// Whether anything ties the rows together.
    pub fn is_a_table(&self) -> bool {
        self.size.is_some() || self.pointers.is_some()
    }

    /// Lines that read the known rows and all between them, to paste under a spec's `tables`.
    pub fn to_table(&self, name: &str) -> String {
        let mut keys = match (&self.pointers, &self.parts[..]) {
            (Some(PointerList { at, kind, base, rows, .. }), _) => {
                let base = base.map(|base| format!(", base: {base}")).unwrap_or_default();
                vec![format!("pointers: {{at: {at}, type: {kind}{base}}}"), format!("rows: {rows}")]
            }
            (None, [(at, rows)]) => vec![format!("at: {at}"), format!("rows: {rows}")],
            (None, parts) => {
                let parts = parts.iter().map(|(at, rows)| format!("  - {{at: {at}, rows: {rows}}}"));
                ["parts:".to_owned()].into_iter().chain(parts).collect()
            }
        };
        keys.extend(self.size.map(|size| format!("size: {size}")));
        keys.push("fields:".into());
        let lead = self.pointers.as_ref().map_or(0, |pointers| pointers.lead);
        let mut fields: Vec<&FoundField> = self.fields.iter().collect();
        fields.sort_by_key(|field| field.offset);
        for FoundField { name, kind, offset } in fields {
            let name = if name == "null" { "'null'" } else { name };
            keys.push(format!("  - {{name: {name}, type: {kind}, offset: {}}}", lead + offset));
        }
        keys.iter().fold(format!("  {name}:\n"), |table, key| format!("{table}    {key}\n"))
    }

    /// A whole spec with that one table, for the image that was `found` to be so.
    pub fn to_spec(&self, table: &str, found: &Verification) -> String {
        found.spec_heading() + &self.to_table(table)
    }
}
