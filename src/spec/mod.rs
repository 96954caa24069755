//! Any SNES cartridge, read and edited by a user's own description of its tables. See docs/specs.md.

mod game;
mod layout;
mod mistakes;
mod overlap;
mod parse;
mod placing;
mod reader;
mod recognition;
mod store;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use game::SpecGame;

use crate::io::input;
use crate::snes::Mapping;
use crate::{Diagnostic, Error, Result, Verification};
use layout::TableLayout;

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
pub struct Spec(Arc<Contents>);

#[derive(Default)]
struct Contents {
    /// The spec's own file, and then its character tables.
    files: Vec<PathBuf>,
    game: String,
    md5s: Vec<String>,
    mapping: Option<Mapping>,
    tables: Vec<TableLayout>,
    mistakes: Vec<Diagnostic>,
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
        Ok(Self(parse::spec(path, &input::read(path, FILE_LIMIT)?, &read_table).into()))
    }

    /// A spec that is in no file, with the name and content of each character table. Messages call it `spec`.
    pub fn from_yaml(text: &str, character_tables: &[(&str, &[u8])]) -> Self {
        let read_table = |table: &Path| {
            let found = character_tables.iter().find(|(name, _)| Path::new(name) == table);
            found.map(|(_, content)| content.to_vec()).ok_or_else(|| Error::format("it was not given with the spec"))
        };
        Self(parse::spec(Path::new("spec"), text.as_bytes(), &read_table).into())
    }

    /// The files that it was read from, which output must not replace.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// A first spec for a cartridge that is no supported game. Its one table is the cartridge's header.
    pub fn starter(found: &Verification) -> Option<String> {
        let mapping = found.mapping?.to_string().to_lowercase();
        let title = found.title.as_deref().filter(|title| !title.is_empty()).unwrap_or("Some Game");
        let (game, md5) = (serde_json::Value::from(title), &found.md5);
        Some(format!(
            "spec: 1
game: {game}
md5: [{md5}]
mapping: {mapping}
tables:
  header:
    at: $00:FFC0
    rows: 1
    fields:
      - {{name: title, type: text, length: 21}}
      - {{name: version, type: u8, offset: 27}}
"
        ))
    }
}
