//! A cartridge together with its spec.

use std::sync::{Arc, OnceLock};

use super::Spec;
use super::layout::{TableLayout, Target};
use super::reader::SpecTable;
use crate::Verification;
use crate::edit::Editable;
use crate::snes::{Cartridge, Header};
use crate::table::{self, Ref, Table};

/// A cartridge whose tables are those of a [`Spec`]. Without a spec it has none, and can still be patched.
#[derive(Clone)]
pub struct SpecGame(Arc<Opened>);

struct Opened {
    spec: Spec,
    cartridge: Cartridge,
    verification: Verification,
    /// The ids and names of each table's rows, once a ref has needed them.
    names: Vec<OnceLock<Vec<Ref>>>,
}

crate::debug::briefly!(SpecGame {});

impl SpecGame {
    pub(super) fn new(spec: &Spec, cartridge: Cartridge, verification: Verification) -> Self {
        let names = vec![OnceLock::new(); spec.0.tables.len()];
        Self(Arc::new(Opened { spec: spec.clone(), cartridge, verification, names }))
    }

    /// What the image was found to be.
    pub fn verification(&self) -> &Verification {
        &self.0.verification
    }

    /// The image, without copier header or overdump.
    pub fn image(&self) -> &[u8] {
        self.cartridge().image()
    }

    /// All of the spec's tables, unread.
    pub fn tables(&self) -> Vec<Table<'_>> {
        let table =
            |(index, layout): (usize, &TableLayout)| Table::new(layout.name, SpecTable { game: self.clone(), index });
        self.layouts().iter().enumerate().map(table).collect()
    }

    /// How many values a table has at most, known without reading it; 0 for a table that the spec lacks.
    ///
    /// Each entry of a list and each flag counts, and a text counts once for every 64 bytes that it could read as.
    pub fn most_values(&self, table: &str) -> u64 {
        let Some(layout) = self.layouts().iter().find(|layout| layout.name == table) else { return 0 };
        let in_row: usize = layout.fields.iter().map(|field| field.most_values(self.layouts())).sum();
        layout.rows as u64 * (1 + in_row as u64)
    }

    /// This game with `image`, byte for byte, in place of its own.
    pub(crate) fn with_image(&self, image: Vec<u8>) -> Self {
        let Verification { md5, size, .. } = Verification::of(&image);
        let cartridge = Cartridge::mapped(image, self.cartridge().mapping());
        let found = Verification { md5, size, ..self.verification().clone() };
        self.0.spec.open(cartridge, found)
    }

    pub(super) fn cartridge(&self) -> &Cartridge {
        &self.0.cartridge
    }

    pub(super) fn layouts(&self) -> &[TableLayout] {
        &self.0.spec.0.tables
    }

    pub(super) fn row_of(&self, target: Target, id: i64) -> Option<&Ref> {
        let rows = self.0.names[target.index]
            .get_or_init(|| SpecTable { game: self.clone(), index: target.index }.read_names());
        table::with_id(rows, id.try_into().ok()?)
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
}
