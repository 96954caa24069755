//! Files of edited pictures: finding them and reading them.

use std::path::{Path, PathBuf};

use crate::io::input;
use crate::{Error, Result};

/// Edited pictures of monsters, as PNG files whose names start with the monster's id, such as `023-garden-wyrm.png`.
///
/// See [`Lufia2::with_edits_and_sprites`](crate::games::lufia2::Lufia2::with_edits_and_sprites).
#[derive(Clone, Default)]
pub struct Sprites {
    pub(super) names: Vec<PathBuf>,
    /// Each file's bytes, or why they could not be read.
    pub(super) contents: Vec<Result<Vec<u8>, String>>,
}

crate::debug::briefly!(Sprites { names });

impl Sprites {
    /// Reads files, and every `.png` file directly in a folder.
    ///
    /// What is wrong within them is reported when they are applied, all together.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut sprites = Self::default();
        for path in paths {
            for file in Self::files(path)? {
                sprites.contents.push(match input::read(&file, input::BINARY_LIMIT) {
                    Err(error @ Error::Read { .. }) => return Err(error),
                    content => content.map_err(|error| error.to_string()),
                });
                sprites.names.push(file);
            }
        }
        Ok(sprites)
    }

    /// Adds a picture that is in no file, under the name that its file would have.
    pub fn add(&mut self, name: impl Into<PathBuf>, png: Vec<u8>) {
        self.names.push(name.into());
        self.contents.push(Ok(png));
    }

    /// The files that [`Sprites::read`] reads for `path`, which output must not replace.
    pub fn files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let path = path.as_ref();
        input::files_ending_in(path, "png")?
            .ok_or_else(|| Error::invalid("folder of pictures", path.display(), "it holds no .png file"))
    }
}

/// The id that a file's name starts with.
pub(super) fn monster_id(file: &Path) -> Option<u16> {
    let name = file.file_name()?.to_string_lossy();
    name.split(|letter: char| !letter.is_ascii_alphanumeric()).next()?.parse().ok()
}
