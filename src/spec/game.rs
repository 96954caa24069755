//! A cartridge together with its spec.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::Spec;
use super::layout::TableLayout;
use super::number::{Number, Target};
use super::placing::{self, Placement, Spot, Trouble};
use super::read::LONGEST_LIST;
use super::recognition::Release;
use super::routine::Unpacked;
use super::table::SpecTable;
use crate::Verification;
use crate::edit::Editable;
use crate::snes::{Address, Cartridge, Header, Mapping};
use crate::table::{self, Ref, Table};

/// For all the tables together: the bytes of all their rows' fields, with the names that refs bring.
pub(super) const MOST_BYTES: u64 = 64_000_000;

/// A cartridge whose tables are those of a [`Spec`]. Without a spec it has none, and can still be patched.
#[derive(Clone)]
pub struct SpecGame(pub(super) Arc<Opened>);

/// The image, and what has been worked out about it so far.
pub(super) struct Opened {
    pub spec: Spec,
    /// Which of the spec's releases it is, or was made from.
    pub release: usize,
    pub cartridge: Cartridge,
    pub verification: Verification,
    pub tables: Vec<Known>,
    pub unpacked: Unpacked,
    /// Towards [`MOST_BYTES`].
    spent: AtomicU64,
}

/// Each of these is worked out when it is first needed.
#[derive(Default)]
pub(super) struct Known {
    placement: OnceLock<Result<Placement, Trouble>>,
    pub names: OnceLock<Vec<Ref>>,
    /// The id of the first row at each offset.
    ids: OnceLock<HashMap<usize, u32>>,
    /// How many values the table has, once all its rows have been found sound.
    pub values: OnceLock<Result<u64, Trouble>>,
}

crate::debug::briefly!(SpecGame {});

impl SpecGame {
    /// What the image was found to be.
    pub fn verification(&self) -> &Verification {
        &self.0.verification
    }

    /// The image, without copier header or overdump.
    pub fn image(&self) -> &[u8] {
        self.0.cartridge.image()
    }

    /// The cartridge's memory map.
    pub fn mapping(&self) -> Mapping {
        self.0.cartridge.mapping()
    }

    /// All of the spec's tables, unread.
    pub fn tables(&self) -> Vec<Table<'_>> {
        self.spec_tables().map(|table| Table::new(table.layout().name, table)).collect()
    }

    /// How many values a table has at most; 0 for a table that the spec lacks, or that cannot be read.
    ///
    /// Each entry of a list and each flag counts, and a text counts once for every 64 bytes that it could read as.
    pub fn most_values(&self, table: &str) -> u64 {
        match self.spec_tables().find(|it| it.layout().name == table) {
            Some(table) if table.layout().is_fixed() => {
                table.layout().stated_rows() as u64 * (1 + table.layout().row.most_values(self.0.layouts()))
            }
            Some(table) => table.survey().unwrap_or(0),
            None => 0,
        }
    }

    pub(super) fn spec_tables(&self) -> impl Iterator<Item = SpecTable> {
        (0..self.0.tables.len()).map(|index| SpecTable { game: self.clone(), index })
    }

    /// This game with `image`, byte for byte, in place of its own.
    pub(crate) fn with_image(&self, image: Vec<u8>) -> Self {
        let Verification { md5, size, .. } = Verification::of(&image);
        let cartridge = Cartridge::mapped(image, self.0.cartridge.mapping());
        let found = Verification { md5, size, ..self.verification().clone() };
        self.0.spec.open(cartridge, found, self.0.release)
    }
}

impl Opened {
    pub fn new(spec: &Spec, release: usize, cartridge: Cartridge, verification: Verification) -> Self {
        let tables = spec.contents.tables.iter().map(|_| Known::default()).collect();
        let (unpacked, spent) = Default::default();
        Self { spec: spec.clone(), release, cartridge, verification, tables, unpacked, spent }
    }

    pub fn layouts(&self) -> &[TableLayout] {
        &self.spec.contents.tables
    }

    pub fn release(&self) -> &Release {
        &self.spec.contents.releases[self.release]
    }

    /// Whether the spec says that this release keeps the table in another way, or not at all.
    pub fn lacks(&self, table: usize) -> bool {
        self.release().lacks.contains(&table)
    }

    pub fn placement(&self, table: usize) -> Result<&Placement, Trouble> {
        let layout = &self.layouts()[table];
        if self.lacks(table) {
            let problem = format!("the spec does not describe this table in the release {}", self.release().key);
            return Err(Trouble { row: 0, line: layout.line, address: None, problem });
        }
        self.tables[table].placement.get_or_init(|| self.place(layout)).as_ref().map_err(Trouble::clone)
    }

    /// Counts `bytes` that have been read, so that a small spec cannot ask for endless work.
    pub fn spend(&self, bytes: u64) -> Result<(), String> {
        if self.spent.fetch_add(bytes, Ordering::Relaxed) + bytes > MOST_BYTES {
            return Err(format!("with this row the spec passes the limit of {MOST_BYTES} bytes in its rows"));
        }
        Ok(())
    }

    /// The row of `target` that a field means by `read`, or else why that table cannot be found.
    pub fn row_meant(&self, field: &Number, target: Target, read: i64) -> Result<Option<&Ref>, String> {
        let placement = self.placement_of(target)?;
        let mut id = u32::try_from(read).ok();
        if target.is_by_address {
            let rows = placement.rows.iter().rev();
            let ids = self.tables[target.index].ids.get_or_init(|| rows.map(|row| (row.offset, row.id)).collect());
            let spot = placing::follow(self.base_for(field, placement), read, 1, &self.cartridge);
            id = spot.ok().and_then(|spot| ids.get(&spot.offset).copied());
        }
        Ok(id.and_then(|id| table::with_id(self.names(target.index), id.try_into().ok()?)))
    }

    /// The reverse: what the field must hold to mean the row `id`.
    pub fn number_for(&self, field: &Number, target: Target, id: i64) -> Result<i64, String> {
        if !target.is_by_address {
            return Ok(id);
        }
        let placement = self.placement_of(target)?;
        let row = placement.rows.iter().find(|row| i64::from(row.id) == id).ok_or("there is no such row")?;
        let mapping = self.cartridge.mapping();
        let spot =
            Spot { address: placement.parts[row.part as usize].address_of(row.offset, mapping), offset: row.offset };
        placing::aim(self.base_for(field, placement), spot, mapping, |number| field.range().contains(&number))
            .ok_or_else(|| format!("row {id} is at {}, which the field cannot reach", spot.address))
    }

    fn placement_of(&self, target: Target) -> Result<&Placement, String> {
        self.placement(target.index).map_err(|trouble| trouble.in_table(&self.layouts()[target.index]).to_string())
    }

    /// A short address is in the bank of the table's first row.
    fn base_for(&self, field: &Number, table: &Placement) -> Address {
        let first = table.rows.first().filter(|_| field.integer.size <= 2);
        let address = first.map(|row| table.parts[0].address_of(row.offset, self.cartridge.mapping()));
        Address::new(address.map_or(0, Address::bank), 0)
    }
}

impl Editable for SpecGame {
    fn verification(&self) -> &Verification {
        self.verification()
    }

    fn image(&self) -> &[u8] {
        self.image()
    }

    fn tables(&self) -> Vec<Table<'_>> {
        self.tables()
    }

    fn edited(&self, image: Vec<u8>) -> Self {
        if image == self.image() {
            return self.clone();
        }
        // The spec's mapping may be wrong about the header, and then its place holds something else.
        let Some((_, mapping)) = Header::find(self.image()) else { return self.with_image(image) };
        let mut cartridge = Cartridge::mapped(image, mapping);
        cartridge.mend_checksum();
        self.with_image(cartridge.image().to_vec())
    }

    fn longest_list(&self) -> usize {
        LONGEST_LIST
    }
}
