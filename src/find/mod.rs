//! Finding a table in a cartridge that nobody has mapped. See docs/specs.md.
//!
//! ```
//! use romdelve::find::Search;
//! use romdelve::snes::Mapping;
//! let image = std::fs::read("fixtures/spec/pond.sfc")?;
//! let found = Search::new(&image, Mapping::LoRom).column(&[12, 340, 75])?;
//! assert_eq!((found.hits[0].address.to_string(), found.hits[0].size), ("$80:9002".into(), Some(12)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bytes;
mod known;
mod numbers;
mod pointers;
mod rows;
mod spacing;
mod text;

use serde::Serialize;

pub use known::KnownRows;
pub use rows::{FoundField, Layout, Layouts, RowPlace};
pub use spacing::PointerList;

use crate::number::little_endian;
use crate::snes::{Address, Mapping, Offset};
use crate::{Error, Result, Verification};

/// What a table is called, until its finder gives it a name.
#[doc(hidden)]
pub const TABLE: &str = "found";
const MOST_HITS: usize = 1000;
/// More hits than this are too many to try one by one.
const FEW_HITS: usize = 20;
/// How many places one search may compare.
const MOST_WORK: u64 = if cfg!(fuzzing) { 1_000_000 } else { 200_000_000 };

/// The searches of one image.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    image: &'a [u8],
    mapping: Mapping,
}

crate::debug::briefly!(Search<'_> { mapping });

/// What a search has found.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Hits {
    /// The likeliest first, and no more than a thousand.
    pub hits: Vec<Hit>,
    /// How many there are in all.
    pub total: usize,
    /// What to try, if there are none or too many.
    pub hint: Option<&'static str>,
}

/// One place that fits.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// Its address.
    pub address: Address,
    /// Its position in the image.
    pub offset: usize,
    /// What is there, as a spec's type.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'static str>,
    /// The distance from one value to the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// How many pointers follow one another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<usize>,
    /// What else was learnt, for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    /// A character table for the alphabet that the text is in, as a `.tbl` file.
    #[serde(skip)]
    pub characters: Option<String>,
    /// Lines that read it, to paste under a spec's `tables`.
    pub spec: String,
}

impl Hit {
    /// All that was learnt of it, for a person.
    #[doc(hidden)]
    pub fn facts(&self) -> String {
        let facts = [
            self.kind.map(str::to_owned),
            self.size.map(|size| format!("{size} bytes apart")),
            self.rows.map(|rows| format!("{rows} pointers")),
            self.remark.clone(),
        ];
        Vec::from_iter(facts.into_iter().flatten()).join(", ")
    }

    /// A whole spec that reads it, for the cartridge that was `found`.
    #[doc(hidden)]
    pub fn to_spec(&self, found: &Verification) -> String {
        found.spec_heading() + &self.spec
    }
}

#[doc(hidden)]
impl Layouts {
    pub fn warnings(&self) -> Vec<String> {
        let left_out = |column| format!("left out {column}, which the rows do not store beside their other numbers");
        let tie = self.tied.then(|| "two layouts fit equally; add rows in which the columns differ".to_owned());
        self.left_out.iter().map(left_out).chain(tie).collect()
    }

    /// What to try, if no table was found.
    pub fn hint(&self) -> Option<&'static str> {
        match self.layouts.first() {
            None => Some("check each number, and leave out those that the game may work out, scale or pack"),
            Some(best) => {
                (!self.tied && !best.is_a_table()).then_some("no row size or list of pointers fits; add more rows")
            }
        }
    }
}

/// What a search says when it has found nothing, and when it has found too much.
struct Hints {
    none: &'static str,
    many: &'static str,
}

impl<'a> Search<'a> {
    /// How many bytes apart [`Self::values`] may lie, unless the user says.
    #[doc(hidden)]
    pub const USUALLY_WITHIN: usize = 32;

    /// The searches of `image`, which has no copier header.
    pub fn new(image: &'a [u8], mapping: Mapping) -> Self {
        // What no address reaches cannot be one of the game's tables.
        let reached =
            (0..image.len().div_ceil(0x8000)).take_while(|bank| mapping.address(Offset(bank * 0x8000)).is_ok());
        Self { image: &image[..image.len().min(reached.count() * 0x8000)], mapping }
    }

    fn address(&self, offset: usize) -> Address {
        self.mapping.address(Offset(offset)).expect("the image has been cut to what addresses reach")
    }

    /// A hit whose table has these `keys`, one to a line.
    fn hit(&self, offset: usize, keys: &[String]) -> Hit {
        let spec = keys.iter().fold(format!("  {TABLE}:\n"), |spec, key| format!("{spec}    {key}\n"));
        let (kind, size, rows, remark, characters) = Default::default();
        Hit { address: self.address(offset), offset, kind, size, rows, remark, characters, spec }
    }

    /// The little-endian number of `size` bytes at `offset`, if the image has those.
    fn number_at(&self, offset: usize, size: usize) -> Option<u32> {
        Some(little_endian(self.image.get(offset..offset + size)?) as u32)
    }
}

/// The lowest of `found`, each made into a hit.
fn best<T: Ord>(mut found: Vec<T>, hints: Hints, hit: impl Fn(T) -> Hit) -> Hits {
    let total = found.len();
    if total > MOST_HITS {
        found.select_nth_unstable(MOST_HITS);
        found.truncate(MOST_HITS);
    }
    found.sort_unstable();
    let hint = if total == 0 { Some(hints.none) } else { (total > FEW_HITS).then_some(hints.many) };
    Hits { hits: found.into_iter().map(hit).collect(), total, hint }
}

/// Every offset at which `image` has `bytes`, even where two overlap.
fn places<'a>(image: &'a [u8], bytes: &'a [u8]) -> impl Iterator<Item = usize> {
    let (finder, mut from) = (memchr::memmem::Finder::new(bytes), 0);
    std::iter::from_fn(move || {
        let found = from + finder.find(image.get(from..)?)?;
        from = found + 1;
        Some(found)
    })
}

/// What is left of the work that one search may do.
struct Budget(u64);

impl Budget {
    const FULL: Self = Self(MOST_WORK);

    fn spend(&mut self, work: usize) -> Result<()> {
        let too_common = || Error::format("these numbers are too common to search for; use larger or rarer ones");
        self.0 = self.0.checked_sub(work as u64 + 1).ok_or_else(too_common)?;
        Ok(())
    }
}

fn check_count(what: &str, count: usize, allowed: std::ops::RangeInclusive<usize>) -> Result<()> {
    if allowed.contains(&count) {
        return Ok(());
    }
    let allowed = format!("it must be from {} to {}", allowed.start(), allowed.end());
    Err(Error::invalid(format_args!("the number of {what},"), format_args!("{count},"), allowed))
}
