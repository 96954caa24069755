//! Several patches on one dump, and the rules by which they are refused.

use super::merge::{self, Fate, Loss, Merge};
use super::signs::{self, Doubt, Sign};
use crate::diagnostic::At;
use crate::games::Game;
use crate::snes::{Offset, Patch, PatchBase, PatchFormat};
use crate::words::counted;
use crate::{Diagnostic, Error, Remedy, Result};

const USE_EDITS: &str = "make the change with edits, which find a table wherever it is";

/// One patch of a [`PatchStack`], with what its user has said about it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Layer {
    /// What messages call it.
    pub name: String,
    /// The patch.
    pub patch: Patch,
    /// Whether an IPS patch counts a copier header. If that is not said, and is in doubt, the patch is refused.
    pub base: Option<PatchBase>,
    /// Whether it may write over earlier patches, as an add-on does that was made to go on top of them.
    pub may_overlap: bool,
}

impl Layer {
    /// A patch about which nothing has been said.
    pub fn new(name: impl Into<String>, patch: Patch) -> Self {
        Self { name: name.into(), patch, base: None, may_overlap: false }
    }

    fn problem(&self, message: String, remedy: Option<Remedy>) -> Diagnostic {
        Diagnostic { remedy, ..At::file(self.name.as_ref()).says(message) }
    }
}

/// A dump with patches applied in turn, none of which spoils another's work.
///
/// ```
/// use romdelve::games::{Layer, PatchStack};
/// use romdelve::snes::Patch;
/// use romdelve::{Dump, Trust};
///
/// let demo = Dump::demo().open(Trust::KnownOnly)?;
/// let one = Layer::new("one", Patch::from_bytes(b"PATCH\x0A\x59\x5C\0\x01\x09EOF".to_vec())?);
/// let mut two = Layer::new("two", Patch::from_bytes(b"PATCH\x0A\x59\x5C\0\x01\x07EOF".to_vec())?);
/// assert!(PatchStack::new(demo.clone(), &[one.clone(), two.clone()]).is_err());
/// two.may_overlap = true;
/// assert_eq!(PatchStack::new(demo, &[one, two])?.images()[2].image()[0xA595C], 7);
/// # Ok::<(), romdelve::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct PatchStack {
    images: Vec<Game>,
    doubts: Vec<Option<String>>,
}

impl PatchStack {
    /// Applies `layers` to `dump`. [`Error::Patches`] lists all that is wrong with the first patch that is refused.
    pub fn new(dump: Game, layers: &[Layer]) -> Result<Self> {
        let mut images = vec![dump];
        let mut headers = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let applied = images[index].weighed(&layer.patch, layer.base.unwrap_or_default());
            let applied = applied.map_err(|error| not_applied(layer, &images, &error))?;
            headers.push((applied.doubt, applied.is_base_sure));
            images.push(applied.game);
        }

        // A known hash, or a patch that carries the checksum of its source, vouches for every step up to it.
        let vouches =
            |&index: &usize| layers[index].patch.format() != PatchFormat::Ips || images[index + 1].is_known_image();
        let first_unsure = (0..layers.len()).rfind(vouches).map_or(0, |index| index + 1);
        let mut doubts = vec![None; layers.len()];
        for (index, &(doubt, is_base_sure)) in headers.iter().enumerate().skip(first_unsure) {
            let step = Step { images: &images, layers, index };
            let problems = match step.header_problem(doubt, is_base_sure) {
                Some(problem) => vec![problem],
                None => step.problems(),
            };
            if !problems.is_empty() {
                return Err(Error::Patches { problems });
            }
            doubts[index] = doubt.map(|doubt| doubt.to_string());
        }
        Ok(Self { images, doubts })
    }

    /// The dump, and then the image after each patch.
    pub fn images(&self) -> &[Game] {
        &self.images
    }

    /// The same, to keep.
    pub fn into_images(self) -> Vec<Game> {
        self.images
    }

    /// For each patch, any sign that it is for another [`PatchBase`] than its [`Layer`] said.
    pub fn doubts(&self) -> &[Option<String>] {
        &self.doubts
    }
}

/// The refusal of a patch that cannot be applied to the last of `images`.
fn not_applied(layer: &Layer, images: &[Game], error: &Error) -> Error {
    let is_for_dump = images.len() > 1
        && layer.patch.format() == PatchFormat::Bps
        && images[0].patched(&layer.patch, PatchBase::Headerless).is_ok();
    let message = if is_for_dump {
        "the patch is for another source: the dump with no other patch; give it first, since a BPS patch fits only \
         the image that it was made from"
            .to_owned()
    } else {
        error.to_string()
    };
    Error::Patches { problems: vec![layer.problem(message, None)] }
}

/// One IPS patch of a stack that has been applied.
struct Step<'a> {
    images: &'a [Game],
    layers: &'a [Layer],
    index: usize,
}

impl Step<'_> {
    fn layer(&self) -> &Layer {
        &self.layers[self.index]
    }

    fn before(&self) -> &Game {
        &self.images[self.index]
    }

    fn after(&self) -> &Game {
        &self.images[self.index + 1]
    }

    fn header_problem(&self, doubt: Option<Doubt>, is_base_sure: bool) -> Option<Diagnostic> {
        let layer = self.layer();
        match doubt {
            Some(Doubt { sign: Sign::KnownImage, base }) => {
                let message = self.before().known_only_with(&layer.patch, base);
                Some(layer.problem(message, Some(Remedy::UseBase(base))))
            }
            _ if layer.base.is_some() => None,
            Some(doubt) => Some(layer.problem(doubt.to_string(), Some(Remedy::StateBase(Some(doubt.base))))),
            // Other patchers apply a patch to the file as it is, so its user may expect either.
            None if !is_base_sure && self.images[0].verification().copier_header => {
                let message = "the dump has a copier header, and nothing shows whether this patch was made for a dump \
                               with one; its readme should say";
                Some(layer.problem(message.to_owned(), Some(Remedy::StateBase(None))))
            }
            None => None,
        }
    }

    fn problems(&self) -> Vec<Diagnostic> {
        let made_for = self.made_for();
        let overlaps = self.overlaps();
        let has_overlap = !overlaps.is_empty();
        let mut problems = if self.layer().may_overlap { Vec::new() } else { overlaps };
        // Such a patch gives the very image that its author had.
        if made_for == Some(self.index) {
            return problems;
        }
        // An add-on would do something else to the dump than to the hack that it is for, so the two cannot be compared.
        let is_add_on = has_overlap && self.layer().may_overlap && made_for.is_none();
        if !is_add_on {
            problems.extend(self.lost_values(made_for.unwrap_or(0), has_overlap));
        }
        if problems.is_empty() && self.layers.len() > 1 {
            problems.extend(self.unreadable_tables(Remedy::ApplyAlone));
        }
        if problems.is_empty() && !self.layer().may_overlap {
            problems.extend(self.problems_with_the_dumps_hack());
        }
        problems
    }

    /// The first image for which the patch was made, if it shows that by the checksum that it writes.
    fn made_for(&self) -> Option<usize> {
        let Layer { patch, base, .. } = self.layer();
        self.images[..=self.index].iter().position(|source| {
            let target = source.image_after(source.file_start(base.unwrap_or_default()), patch);
            target.is_ok_and(|target| signs::is_made_for(source.image(), &target))
        })
    }

    /// A problem for each earlier patch whose bytes this one writes over.
    fn overlaps(&self) -> Vec<Diagnostic> {
        if self.index == 0 {
            return Vec::new();
        }
        let mut offsets = merge::overwritten(self.images[0].image(), self.before().image(), self.after().image());
        let mut problems = Vec::new();
        for earlier in (0..self.index).rev() {
            let (old, new) = (self.images[earlier].image(), self.images[earlier + 1].image());
            let its_own: Vec<usize> =
                offsets.extract_if(.., |&mut offset| old.get(offset) != new.get(offset)).collect();
            let bytes = match its_own[..] {
                [] => continue,
                [only] => format!("the byte at {}", self.place(only)),
                [first, .., last] => {
                    format!("{} bytes between {} and {}", its_own.len(), self.place(first), self.place(last))
                }
            };
            let message = format!(
                "it overlaps {}, and would write over {bytes} which that patch set; leave one of them out, or {USE_EDITS}",
                self.layers[earlier].name
            );
            problems.push(self.layer().problem(message, Some(Remedy::AllowOverlap)));
        }
        problems
    }

    /// What is lost of the values that this patch changes in image `base`, and of those that were changed since.
    fn lost_values(&self, base: usize, has_overlap: bool) -> Vec<Diagnostic> {
        let (layer, source) = (self.layer(), &self.images[base]);
        if base == self.index {
            return Vec::new();
        }
        let Ok(alone) = source.apply_after(source.file_start(layer.base.unwrap_or_default()), &layer.patch) else {
            return Vec::new();
        };
        let merge = Merge { base: source, earlier: self.before(), later: &alone, merged: self.after() };
        let mut problems = Vec::new();
        for loss in merge.losses() {
            let (values, earlier) = (values_of(&loss), self.patches_that_changed(loss.table, base));
            let (message, remedy) = match loss.fate {
                Fate::LaterLost => {
                    let cause = format!("it changes {values}, but {earlier} has moved that data");
                    (format!("{cause}, so the change would be lost; {USE_EDITS}"), None)
                }
                // These are overlaps of values, and need no second refusal.
                _ if has_overlap || layer.may_overlap => continue,
                Fate::EarlierLost => {
                    let cause = format!("it has moved {values} to a copy that lacks what {earlier} changed");
                    (format!("{cause}, so that would be lost; {USE_EDITS}"), Some(Remedy::AllowOverlap))
                }
                Fate::Mixed => {
                    let cause = format!("it overlaps {earlier} in {values}, which would get the value of neither");
                    (format!("{cause}; leave one of them out, or {USE_EDITS}"), Some(Remedy::AllowOverlap))
                }
            };
            problems.push(layer.problem(message, remedy));
        }
        problems
    }

    /// The names of the earlier patches since image `base` that moved or changed `table`, or else of them all.
    fn patches_that_changed(&self, table: &str, base: usize) -> String {
        let content = |index: usize| {
            let table = self.images[index].table(table).ok()?;
            Some((table.place().ok()?, serde_json::to_vec(&table.rows().ok()?).ok()?))
        };
        let mut steps: Vec<usize> = (base..self.index).filter(|&index| content(index) != content(index + 1)).collect();
        if steps.is_empty() {
            steps.extend(base..self.index);
        }
        steps.iter().map(|&index| self.layers[index].name.as_str()).collect::<Vec<_>>().join(" or ")
    }

    /// The tables that can be read before this patch, but neither after it nor at the end.
    fn unreadable_tables(&self, remedy: Remedy) -> Option<Diagnostic> {
        let mut tables = Vec::new();
        let mut first_cause = None;
        for table in self.after().tables() {
            let Err(cause @ (Error::Anchor { .. } | Error::Damaged { .. })) = table.rows() else { continue };
            let is_read_in = |game: &Game| game.table(table.name()).and_then(|table| table.rows()).is_ok();
            if is_read_in(self.before()) && !self.images.last().is_some_and(is_read_in) {
                tables.push(table.name());
                first_cause.get_or_insert(cause);
            }
        }
        let message = format!(
            "it would leave {} unreadable ({}), so it does not seem to fit this image; leave it out, or {USE_EDITS}",
            tables.join(", "),
            first_cause?
        );
        Some(self.layer().problem(message, Some(remedy)))
    }

    /// A dump that is a hack has an earlier patch in it. The release is not in hand, so less can be told.
    fn problems_with_the_dumps_hack(&self) -> Vec<Diagnostic> {
        let Game::Lufia2(dump) = &self.images[0] else { return Vec::new() };
        if dump.is_as_released() {
            return Vec::new();
        }
        let (before, after) = (self.before().image(), self.after().image());
        let is_for_another_image = signs::has_new_checksum(before, after);
        let mut changed: Vec<usize> =
            (0..before.len().min(after.len())).filter(|&at| before[at] != after[at]).collect();
        let shared = merge::shared_header_bytes(before);
        changed.retain(|offset| !shared.contains(offset));

        let mut problems = Vec::new();
        for (table, old_place) in dump.vacated_places() {
            let Some(first) = changed.extract_if(.., |offset| old_place.contains(offset)).min() else { continue };
            let message = format!(
                "it writes to {}, where the release has table {table}, but the dump is a hack that has moved that \
                 table, so the change would be lost; {USE_EDITS}",
                self.place(first)
            );
            problems.push(self.layer().problem(message, Some(Remedy::AllowOverlap)));
        }
        if is_for_another_image {
            problems.extend(self.unreadable_tables(Remedy::AllowOverlap));
        } else if !changed.is_empty() {
            // An add-on may put something new in a table's old place, and point at it from elsewhere.
            problems.clear();
        }
        problems
    }

    /// An offset as an address, where the image has one for it.
    fn place(&self, offset: usize) -> String {
        let offset = Offset(offset);
        match self.before().verification().mapping.map(|mapping| mapping.address(offset)) {
            Some(Ok(address)) => format!("{address} ({offset})"),
            _ => offset.to_string(),
        }
    }
}

/// Such as "table monsters (row 3, field hp, and 2 more rows)".
fn values_of(Loss { table, row, field, rows, .. }: &Loss) -> String {
    let more = if *rows > 1 { format!(", and {}", counted(rows - 1, "more row")) } else { String::new() };
    format!("table {table} (row {row}, field {field}{more})")
}
