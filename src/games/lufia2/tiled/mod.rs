//! The maps as files of the map editor Tiled, and back.
//!
//! ```
//! use romdelve::games::lufia2::{Lufia2, tiled::Exporter};
//! let game = Lufia2::demo()?;
//! let files = Exporter::new(&game).files(3, "003-fernby")?;
//! assert_eq!(files[0].0, "003-fernby.tmx");
//! # Ok::<(), romdelve::Error>(())
//! ```

mod contents;
mod export;
mod import;
mod tmx;

use std::path::{Path, PathBuf};

pub use export::Exporter;
pub(crate) use import::apply;

use super::Lufia2;
use crate::io::input;
use crate::{Error, Result};
use contents::Tiles;

/// The largest map takes a twentieth of this.
const FILE_LIMIT: u64 = 4 << 20;

/// The maps whose tiles or zones differ between two images.
pub(crate) fn changed_maps(old: &Lufia2, new: &Lufia2) -> Vec<u16> {
    let differs =
        |&map: &u16| Tiles::of(old, map).ok().zip(Tiles::of(new, map).ok()).is_some_and(|(old, new)| old != new);
    (0..old.map_count() as u16).filter(differs).collect()
}

/// Edited maps, as `.tmx` files that [`Exporter`] has written and Tiled has saved.
#[derive(Clone, Default)]
pub struct Maps {
    names: Vec<PathBuf>,
    contents: Vec<Vec<u8>>,
}

crate::debug::briefly!(Maps { names });

impl Maps {
    /// Reads files, and every `.tmx` file directly in a folder. What is wrong within them is reported when they are applied.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut maps = Self::default();
        for path in paths {
            for file in Self::files(path)? {
                let content = input::read(&file, input::BINARY_LIMIT)?;
                maps.add(file, content);
            }
        }
        Ok(maps)
    }

    /// Adds a map that is in no file, under the name that its file would have.
    pub fn add(&mut self, name: impl Into<PathBuf>, tmx: Vec<u8>) {
        self.names.push(name.into());
        self.contents.push(tmx);
    }

    /// The files that [`Maps::read`] reads for `path`, which output must not replace.
    pub fn files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        input::files_ending_in(path.as_ref(), "tmx")?
            .ok_or_else(|| Error::invalid("folder of maps", path.as_ref().display(), "it holds no .tmx file"))
    }
}
