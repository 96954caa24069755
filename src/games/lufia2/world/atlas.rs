//! The maps of one image, ready to be drawn.

use super::captions;
use super::marks::{self, Mark};
use super::zone_marks;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::derivation::Derivation;
use crate::{Diagnostic, IndexedPicture, Result};

/// Draws maps with their marks. What to mark is read once, for all of them.
///
/// ```
/// use romdelve::games::lufia2::{Lufia2, world::Atlas};
/// let game = Lufia2::demo()?;
/// let picture = Atlas::new(&game).picture(game.find_map("Fernby")?.map.id)?;
/// assert_eq!(picture.width(), 16 * usize::from(game.maps()?[3].width));
/// # Ok::<(), romdelve::Error>(())
/// ```
pub struct Atlas<'game> {
    game: &'game Lufia2,
    marks: Vec<Mark>,
    left_out: Vec<Diagnostic>,
}

crate::debug::briefly!(Atlas<'_> { left_out });

impl<'game> Atlas<'game> {
    /// Reads what is on the maps. Any kind of mark that cannot be read is left out.
    pub fn new(game: &'game Lufia2) -> Self {
        let kinds = [
            ("people", marks::people(game)),
            ("chests", marks::chests(game)),
            ("shops, gifts and set battles", marks::events(game)),
            ("monsters", marks::monsters(game)),
            ("zones", zone_marks::zones(game)),
        ];
        let mut atlas = Self { game, marks: Vec::new(), left_out: Vec::new() };
        for (kind, marks) in kinds {
            match marks {
                Ok(marks) => atlas.marks.extend(marks),
                Err(error) => atlas.left_out.push(Diagnostic::about(kind, error)),
            }
        }
        atlas.left_out.extend(game.prove(Derivation::Exits).err().map(|error| Diagnostic::about("exits", error)));
        atlas
    }

    /// Which kinds of mark the pictures lack, and why.
    pub fn left_out(&self) -> &[Diagnostic] {
        &self.left_out
    }

    /// [`Lufia2::map_picture`], with chests and gifts marked in yellow, exits in blue, monsters and zones in red, set
    /// battles in violet, shops and inns in green, and people in white.
    pub fn picture(&self, map: u16) -> Result<IndexedPicture> {
        let mut picture = self.game.map_picture(map)?;
        let exits = marks::exits(self.game, map)?;
        let marks: Vec<&Mark> = exits.iter().chain(self.marks.iter().filter(|mark| mark.map == map)).collect();
        captions::draw(&mut picture, &marks);
        Ok(picture)
    }
}
