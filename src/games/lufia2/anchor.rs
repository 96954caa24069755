//! Finding a table through the instruction that reads it. Hacks move tables, and must mend that
//! instruction to run at all.

use serde::Deserialize;

use crate::snes::{Address, Cartridge};
use crate::{Error, Result};

/// An instruction operand that holds a table's address.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Anchor {
    operand: Address,
    /// The instruction that must stand before the operand, or the operand is something else.
    opcode: u8,
    /// Where the bank byte is, if the operand has only two bytes.
    bank: Option<Address>,
    /// How many rows the unmodified release has.
    pub rows: usize,
}

impl Anchor {
    pub fn resolve(&self, table: &str, cartridge: &Cartridge) -> Result<Address> {
        self.follow(cartridge).map_err(|problem| Error::Anchor {
            table: table.to_owned(),
            anchor: self.operand.to_string(),
            problem: problem.to_string(),
        })
    }

    fn follow(&self, cartridge: &Cartridge) -> Result<Address, Box<dyn std::error::Error>> {
        let (opcode, within, next): (u8, u16, u8) = cartridge.read(Address::from_long(self.operand.long() - 1))?;
        if opcode != self.opcode {
            return Err(format!("the instruction there is ${opcode:02X}, not ${:02X}", self.opcode).into());
        }
        let address = Address::new(self.bank.map_or(Ok(next), |bank| cartridge.read(bank))?, within);
        cartridge.rest(address)?;
        Ok(address)
    }
}
