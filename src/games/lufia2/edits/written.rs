//! The bytes that edits write, and what those do beyond their own fields.

use std::collections::{BTreeMap, BTreeSet};

use super::problems::{At, Problems};
use super::rows::RowEdit;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::tables::{self, Monster, Names, Piece, SpriteSize};
use crate::table::Row;
use crate::{EditProblem, Error};

/// Every byte of each changed piece by its offset, with the row that it belongs to.
#[derive(Default)]
pub(super) struct Written<'a>(BTreeMap<usize, (u8, &'a RowEdit<'a>)>);

impl<'a> Written<'a> {
    /// Returns any other row that has written something else in the piece's place.
    pub fn add(&mut self, piece: &Piece, row: &'a RowEdit<'a>) -> Option<&'a RowEdit<'a>> {
        (piece.offset..).zip(&piece.bytes).fold(None, |rival, (offset, &byte)| {
            self.0.insert(offset, (byte, row)).filter(|(other, _)| *other != byte).map(|(_, row)| row).or(rival)
        })
    }

    pub fn apply_to(&self, game: &Lufia2) -> Lufia2 {
        let mut image = game.image().to_vec();
        self.0.iter().for_each(|(&offset, &(byte, _))| image[offset] = byte);
        game.edited(image)
    }

    /// Each row that was changed, by its table and id.
    fn rows(&self) -> BTreeMap<(&'static str, u16), At<'a>> {
        self.0.values().map(|(_, row)| ((row.table, row.id), row.first_at())).collect()
    }

    /// Refuses edits that damage a table, as a script offset that points at no script does.
    pub fn check_readable(&self, before: &Lufia2, after: &Lufia2, problems: &mut Problems) {
        let rows = self.rows();
        let Some(first) = rows.values().next() else { return };
        for (old, new) in before.tables().iter().zip(after.tables()) {
            if let Some(error) = new.rows().err().filter(|_| old.rows().is_ok()) {
                let is_culprit = |id: u16| matches!(error, Error::Damaged { row, .. } if row == usize::from(id));
                let culprit = rows.iter().find(|((_, id), _)| is_culprit(*id)).map(|(_, at)| *at);
                problems.add(&culprit.unwrap_or(first.file_only()), format!("the edits would damage {error}"));
            }
        }
    }

    /// A note for each edited row whose bytes are also those of other rows.
    pub fn shared_records(&self, names: &Names) -> Vec<EditProblem> {
        let mut sharers: BTreeMap<(&str, u16), BTreeSet<u16>> = BTreeMap::new();
        let rows = self.rows();
        let tables: BTreeSet<&str> = rows.keys().map(|&(table, _)| table).collect();
        for codec in tables.into_iter().filter_map(tables::codec) {
            for slot in (codec.slots)(names.game).unwrap_or_default() {
                let pieces = (codec.read)(names, slot).ok().and_then(|record| record.pieces(names.game, slot).ok());
                for piece in pieces.unwrap_or_default() {
                    let written = self.0.range(piece.offset..piece.offset + piece.bytes.len());
                    for (_, (_, row)) in written.filter(|(_, (_, row))| row.table == codec.name && row.id != slot.id) {
                        sharers.entry((row.table, row.id)).or_default().insert(slot.id);
                    }
                }
            }
        }
        let note = |(row, others): (_, BTreeSet<u16>)| {
            let others: Vec<String> = others.iter().map(u16::to_string).collect();
            rows[&row]
                .says(format!("its record is shared with row {}, so the edit applies there too", others.join(", ")))
        };
        sharers.into_iter().map(note).collect()
    }

    /// A note for each monster whose palette or size no longer fits its picture.
    ///
    /// It is no refusal, since a later patch may bring the picture that does.
    pub fn spoilt_pictures(&self, before: &Lufia2, after: &Lufia2) -> Vec<EditProblem> {
        let rows = self.rows();
        let note = |(old, new): (Monster, Monster)| {
            let has_other_picture = (old.sprite, old.palette) != (new.sprite, new.palette);
            let own = rows.get(&(Monster::TABLE, new.id)).filter(|_| has_other_picture);
            let at = own.or(rows.get(&(SpriteSize::TABLE, new.sprite.into())))?;
            let error = after.sprite(&new).err().filter(|_| before.sprite(&old).is_ok())?;
            Some(at.says(format!("{} ({}) can no longer be drawn: {error}", new.name, new.id)))
        };
        let [old, new] = [before, after].map(|game| game.monsters().unwrap_or_default());
        old.into_iter().zip(new).filter_map(note).collect()
    }
}
