//! Finding a table through the instruction that reads it. Hacks move tables, and must mend that
//! instruction to run at all.

use std::fmt::Display;

use serde::Deserialize;

use super::Names;
use crate::snes::{Address, Cartridge};
use crate::{Error, Result};

const LOAD_IMMEDIATE: u8 = 0xA9;

/// A game whose tables are found through anchors.
pub(crate) trait Anchored {
    fn cartridge(&self) -> &Cartridge;

    /// The anchor that `specs/` calls `name`.
    fn anchor(&self, name: &str) -> &Anchor;

    fn names(&self) -> Names<'_>;

    /// The address of the table whose anchor is called `name`.
    fn locate(&self, name: &str) -> Result<Address> {
        self.anchor(name).resolve(name, self.cartridge())
    }

    /// How many rows the table whose anchor is called `name` has.
    fn row_count(&self, name: &str) -> Result<usize> {
        self.anchor(name).row_count(name, self.cartridge())
    }
}

/// An instruction operand that holds a table's address.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Anchor {
    operand: Address,
    /// The instruction that must stand before the operand, or the operand is something else.
    opcode: u8,
    /// Where the bank byte is, if the operand has only two bytes.
    bank: Option<Address>,
    /// Set if the operand is not the table's address, but that of a routine which reads the table.
    routine: Option<Routine>,
    /// How many rows the unmodified release has.
    #[serde(default)]
    pub rows: usize,
    /// The byte that tells the game how many rows there are, where hacks may change that.
    count: Option<Address>,
    /// Whether edits can add rows that the game does not count.
    #[serde(default)]
    pub grows: bool,
    /// Whether an image counts as sound if it does not hold.
    #[serde(default)]
    pub optional: bool,
}

/// Where in a routine the table's address is, in bytes from its start.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Routine {
    /// Each version of the routine has its two-byte operand at one of these.
    operands: Vec<usize>,
    opcode: u8,
    bank: usize,
}

impl Routine {
    fn table(&self, start: Address, code: &[u8]) -> Result<Address, String> {
        let table_at = |&operand: &usize| match *code.get(operand - 1..)? {
            [opcode, low, high, ..] if opcode == self.opcode => {
                Some(Address::new(*code.get(self.bank)?, u16::from_le_bytes([low, high])))
            }
            _ => None,
        };
        self.operands.iter().find_map(table_at).ok_or_else(|| format!("the routine at {start} is not a known one"))
    }
}

impl Anchor {
    pub fn resolve(&self, table: &str, cartridge: &Cartridge) -> Result<Address> {
        self.follow(cartridge).map_err(|problem| broken(table, self.operand, problem))
    }

    /// How many rows this image has.
    pub fn row_count(&self, table: &str, cartridge: &Cartridge) -> Result<usize> {
        let Some(count) = self.count else { return Ok(self.rows) };
        match cartridge.read::<[u8; 2]>(Address::from_long(count.long() - 1)) {
            Ok([LOAD_IMMEDIATE, rows]) => Ok(rows.into()),
            Ok([other, _]) => Err(broken(table, count, other_instruction(other, LOAD_IMMEDIATE))),
            Err(problem) => Err(broken(table, count, problem)),
        }
    }

    fn follow(&self, cartridge: &Cartridge) -> Result<Address, Box<dyn std::error::Error>> {
        let (opcode, within, next): (u8, u16, u8) = cartridge.read(Address::from_long(self.operand.long() - 1))?;
        if opcode != self.opcode {
            return Err(other_instruction(opcode, self.opcode).into());
        }
        let mut address = Address::new(self.bank.map_or(Ok(next), |bank| cartridge.read(bank))?, within);
        if let Some(routine) = &self.routine {
            address = routine.table(address, cartridge.rest(address)?)?;
        }
        cartridge.rest(address)?;
        // Records are found and written back by their LoROM offsets.
        if cartridge.mapping().offset(address)? != address.offset()? {
            return Err(format!("it leads to {address}, in the part of an ExLoROM image that is not supported").into());
        }
        Ok(address)
    }
}

fn other_instruction(found: u8, wanted: u8) -> String {
    format!("the instruction there is ${found:02X}, not ${wanted:02X}")
}

fn broken(table: &str, anchor: Address, problem: impl Display) -> Error {
    Error::Anchor { table: table.to_owned(), anchor: anchor.to_string(), problem: problem.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_found_in_either_version_of_a_called_routine() {
        let spec = r#"{operand: "$80:8001", opcode: 0x22, routine: {operands: [3, 4], opcode: 0xBC, bank: 1}}"#;
        let anchor: Anchor = crate::io::yaml::spec(spec);
        let resolve = |routine: &[u8]| {
            let cartridge = Cartridge::new([&[0x22, 0x04, 0x80, 0x80], routine, &[0; 64]].concat());
            anchor.resolve("names", &cartridge).map(|address| address.to_string()).map_err(|error| error.to_string())
        };
        assert_eq!(resolve(&[0xA9, 0x80, 0xBC, 0x20, 0x80]).unwrap(), "$80:8020");
        assert_eq!(resolve(&[0xA9, 0x80, 0xEA, 0xBC, 0x30, 0x80]).unwrap(), "$80:8030");
        assert!(resolve(&[0x6B]).unwrap_err().contains("the routine at $80:8004 is not a known one"));
    }
}
