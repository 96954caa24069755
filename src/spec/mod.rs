//! Any SNES cartridge, read and edited by a user's own description of its tables. See docs/specs.md.
//!
//! `parse` turns the YAML into a `layout`, and `placing` finds its rows in an image. `read` decodes a row into a tree,
//! and `write` encodes a changed one over it. `table` and `store` offer those two to the rest of the library.

mod free;
mod game;
mod layout;
mod mistakes;
mod number;
mod overlap;
mod parse;
mod placing;
mod read;
mod recognition;
mod routine;
mod store;
mod table;
mod text;
mod views;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use game::SpecGame;
pub use routine::Runs;
pub use views::{StoredField, TileSheet};

use crate::io::input;
use crate::snes::Mapping;
use crate::{Diagnostic, Error, Result, Verification};
use layout::TableLayout;
use recognition::Release;
use routine::Routine;

/// The limit for a spec, and for each of its character tables.
const FILE_LIMIT: u64 = 2 << 20;

/// Where a cartridge keeps its tables, and what their fields are.
///
/// Its mistakes are reported when it is used, together with those that only the image shows.
///
/// ```
/// use romdelve::{Dump, Trust, spec::Spec};
/// let spec = Spec::read("fixtures/spec/turnip.yaml")?;
/// let game = Dump::read_with_spec("fixtures/spec/turnip.sfc", &spec)?.open(Trust::KnownOnly)?;
/// assert_eq!(game.table("items")?.rows()?.count(), 4);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Spec {
    contents: Arc<Contents>,
    /// The index of the release that an unlisted image is taken for, if the user has said.
    release: Option<usize>,
    /// Whether it comes with romdelve, so that its user cannot be told to change it.
    is_built_in: bool,
}

struct Contents {
    /// The spec's own file, and then its character tables.
    files: Vec<PathBuf>,
    game: String,
    /// At least one.
    releases: Vec<Release>,
    mapping: Option<Mapping>,
    routines: Vec<Routine>,
    tables: Vec<TableLayout>,
    mistakes: Vec<Diagnostic>,
}

impl Default for Contents {
    fn default() -> Self {
        let (files, game, mapping, routines, tables, mistakes) = Default::default();
        Self { files, game, releases: vec![Release::only()], mapping, routines, tables, mistakes }
    }
}

crate::debug::briefly!(Spec {});

impl Spec {
    /// The JSON Schema that a spec follows.
    pub const SCHEMA: &str = include_str!("../../specs/spec.schema.json");

    /// Reads a spec, and the character tables that it names, which are looked for beside it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let read_table = |table: &Path| match table.metadata() {
            // A spec may be a stranger's, and a pipe or a terminal would never end.
            Ok(found) if !found.is_file() => Err(Error::format("it is not a plain file")),
            _ => input::read(table, FILE_LIMIT),
        };
        let path = path.as_ref();
        Ok(Self { contents: parse::spec(path, &input::read(path, FILE_LIMIT)?, &read_table).into(), ..Self::default() })
    }

    /// A spec that is in no file, with the name and content of each character table. Messages call it `spec`.
    pub fn from_yaml(text: &str, character_tables: &[(&str, &[u8])]) -> Self {
        let read_table = |table: &Path| {
            let found = character_tables.iter().find(|(name, _)| Path::new(name) == table);
            found.map(|(_, content)| content.to_vec()).ok_or_else(|| Error::format("it was not given with the spec"))
        };
        Self { contents: parse::spec(Path::new("spec"), text.as_bytes(), &read_table).into(), ..Self::default() }
    }

    pub(crate) fn built_in(text: &str) -> Self {
        Self { is_built_in: true, ..Self::from_yaml(text, &[]) }
    }

    /// The same spec, which takes an image whose hash it does not list for a modified one of the release `key`.
    pub fn with_release(&self, key: &str) -> Result<Self> {
        let keys = || self.contents.releases.iter().map(|release| release.key.clone());
        let unknown =
            || Error::Name { kind: "release".into(), name: key.into(), shared: false, candidates: keys().collect() };
        let index = keys().position(|known| known.eq_ignore_ascii_case(key)).ok_or_else(unknown)?;
        Ok(Self { release: Some(index), ..self.clone() })
    }

    /// The files that it was read from, which output must not replace.
    pub fn files(&self) -> &[PathBuf] {
        &self.contents.files
    }

    /// A first spec for a cartridge that is no supported game. Its one table is the cartridge's header.
    pub fn starter(found: &Verification) -> Option<String> {
        let header = "  header:
    at: $00:FFC0
    rows: 1
    fields:
      - {name: title, type: text, length: 21}
      - {name: version, type: u8, offset: 27}
";
        found.mapping.map(|_| found.spec_heading() + header)
    }
}
