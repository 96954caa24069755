//! A number in a spec: from its bytes to what it means, and back.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::number::{little_endian, out_of_range};
use crate::picture::tiles;
use crate::snes::Address;
use crate::table::Shape;

/// A little-endian number.
#[derive(Debug, Clone, Copy)]
pub(super) struct Integer {
    pub size: usize,
    pub is_signed: bool,
}

pub(super) struct Number {
    pub integer: Integer,
    pub notation: Notation,
    /// Which of the integer's bits are this number's.
    pub bits: RangeInclusive<u32>,
    /// What those bits hold for null.
    pub none: Option<i64>,
    pub times: i64,
    pub plus: i64,
    /// Words for some numbers, after `times` and `plus`.
    pub names: BTreeMap<i64, String>,
    /// The table in which it stands for a row.
    pub target: Option<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Plain,
    /// A decimal digit in each four bits.
    Bcd,
    /// Five bits each of red, green and blue, written `#rrggbb`.
    Colour,
    /// Written `$C1:2000`.
    Address,
}

/// A table that a field refers to.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub name: &'static str,
    /// Its place among the spec's tables.
    pub index: usize,
    /// Whether the number is a row's address, and not its id.
    pub is_by_address: bool,
}

impl Integer {
    pub const NAMES: [&str; 8] = ["u8", "u16", "u24", "u32", "i8", "i16", "i24", "i32"];

    pub const fn unsigned(size: usize) -> Self {
        Self { size, is_signed: false }
    }

    pub fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self { size: index % 4 + 1, is_signed: index >= 4 })
    }

    pub fn range(self) -> RangeInclusive<i64> {
        range_of(8 * self.size as u32, self.is_signed)
    }

    pub fn read(self, bytes: &[u8]) -> i64 {
        wrapped(little_endian(&bytes[..self.size]) as i64, &self.range())
    }

    pub fn write(self, number: i64) -> Vec<u8> {
        number.to_le_bytes()[..self.size].to_vec()
    }
}

fn range_of(bits: u32, is_signed: bool) -> RangeInclusive<i64> {
    let values = 1 << bits;
    if is_signed { -values / 2..=values / 2 - 1 } else { 0..=values - 1 }
}

/// The number in `range` that has the same low bits as `number`.
pub(super) fn wrapped(number: i64, range: &RangeInclusive<i64>) -> i64 {
    ((number - range.start()) & (range.end() - range.start())) + range.start()
}

impl Number {
    pub const OTHER_TYPES: [&str; 4] = ["bcd8", "bcd16", "colour", "address"];

    /// A number of the type `name`, with all its bits and no other meaning.
    pub fn of_type(name: &str) -> Option<Self> {
        let (integer, notation) = match name {
            "bcd8" => (Integer::unsigned(1), Notation::Bcd),
            "bcd16" => (Integer::unsigned(2), Notation::Bcd),
            "colour" => (Integer::unsigned(2), Notation::Colour),
            "address" => (Integer::unsigned(3), Notation::Address),
            _ => (Integer::named(name)?, Notation::Plain),
        };
        let highest = if notation == Notation::Colour { 14 } else { 8 * integer.size as u32 - 1 };
        let names = BTreeMap::new();
        Some(Self { integer, notation, bits: 0..=highest, none: None, times: 1, plus: 0, names, target: None })
    }

    /// What its bits can hold.
    pub fn stored_range(&self) -> RangeInclusive<i64> {
        range_of(self.bits.end() - self.bits.start() + 1, self.integer.is_signed)
    }

    /// Its bits within the integer.
    pub fn mask(&self) -> i64 {
        (1 << (self.bits.end() + 1)) - (1 << self.bits.start())
    }

    pub fn scaled(&self, number: i64) -> i64 {
        number * self.times + self.plus
    }

    /// From the lowest number that it can mean to the highest.
    pub fn range(&self) -> RangeInclusive<i64> {
        let (lowest, highest) = match self.notation {
            Notation::Bcd => (0, 100_i64.pow(self.integer.size as u32) - 1),
            _ => self.stored_range().into_inner(),
        };
        let (one, other) = (self.scaled(lowest), self.scaled(highest));
        one.min(other)..=one.max(other)
    }

    pub fn shape(&self) -> Shape {
        match (self.target, self.notation) {
            (Some(target), _) => Shape::Ref(target.name.into()),
            (_, Notation::Colour | Notation::Address) => Shape::Text,
            _ if self.names.is_empty() => Shape::Number(self.range()),
            _ => Shape::Named { names: self.names.clone(), range: self.range() },
        }
    }

    /// The number that `bytes` mean, or `None` for null.
    pub fn read(&self, bytes: &[u8]) -> Result<Option<i64>, String> {
        let stored = wrapped(self.integer.read(bytes) >> self.bits.start(), &self.stored_range());
        let number = match self.notation {
            _ if Some(stored) == self.none => return Ok(None),
            Notation::Bcd => {
                let digits = format!("{stored:X}");
                digits.parse().map_err(|_| format!("is ${digits}, which is not decimal digits"))?
            }
            _ => stored,
        };
        Ok(Some(self.scaled(number)))
    }

    /// The integer `beneath` with `number` in this field's bits.
    pub fn write(&self, number: Option<i64>, beneath: &[u8]) -> Result<Vec<u8>, String> {
        let stored = match number {
            None => self.none.ok_or("it cannot be null")?,
            Some(number) => Some(self.stored(number)?)
                .filter(|&stored| Some(stored) != self.none)
                .ok_or("the game takes that number for nothing; write null")?,
        };
        let others = self.integer.read(beneath) & !self.mask();
        Ok(self.integer.write(others | stored << self.bits.start() & self.mask()))
    }

    fn stored(&self, number: i64) -> Result<i64, String> {
        let (range, step) = (self.range(), self.times.abs());
        if !range.contains(&number) {
            return Err(match self.target {
                Some(_) => format!("row {number} is out of reach; the field holds up to {}", range.end()),
                None => out_of_range(number, &range),
            });
        }
        let below = number - (number - range.start()) % step;
        if below != number {
            return Err(format!("the game stores it in steps of {step}; write {below} or {}", below + step));
        }
        let unscaled = (number - self.plus) / self.times;
        match self.notation {
            Notation::Bcd => Ok(i64::from_str_radix(&unscaled.to_string(), 16).expect("digits are hex digits")),
            _ => Ok(unscaled),
        }
    }

    /// `number` as text, if it is a colour or an address.
    pub fn spell(&self, number: i64) -> Option<String> {
        match self.notation {
            Notation::Colour => Some(colour_text(number as u16)),
            Notation::Address => Some(Address::from_long(number as u32).to_string()),
            Notation::Plain | Notation::Bcd => None,
        }
    }

    /// The number that a person means by `text`.
    pub fn parse(&self, text: &str) -> Result<i64, String> {
        let text = text.trim();
        let named = self.names.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        match (named, self.notation) {
            (Some((&number, _)), _) => Ok(number),
            (_, Notation::Colour) => colour_word(text).map(i64::from),
            (_, Notation::Address) if text.contains(':') => {
                text.parse().map(|address: Address| address.long().into()).map_err(|error| error.to_string())
            }
            _ => crate::number::parse(text).map_err(|error| error.to_string()),
        }
    }
}

fn colour_text(word: u16) -> String {
    format!("#{}", hex::encode(&tiles::colours(&word.to_le_bytes())[0][..3]))
}

/// Other tools write 31 as $F8 and not as $FF, so both are taken.
fn colour_word(text: &str) -> Result<u16, String> {
    let mut colour = [0; 4];
    hex::decode_to_slice(text.trim_start_matches('#'), &mut colour[..3])
        .map_err(|_| "write a colour as \"#rrggbb\", in quotes")?;
    let word = tiles::word(colour);
    if colour.iter().all(|level| level & 7 == 0 || level & 7 == level >> 5) {
        return Ok(word);
    }
    Err(format!("the console has only 32 levels of red, green and blue; a near colour is {}", colour_text(word)))
}
