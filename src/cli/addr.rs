use anyhow::{Context, Result};
use romdelve::number;
use romdelve::snes::{Address, COPIER_HEADER_SIZE, Location, Mapping, Offset};
use serde::Serialize;

use super::Answer;
use super::output::{self, Format, Output, tell};

/// Convert between an SNES address and a file offset
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  romdelve addr '$94:D95C'\n  romdelve addr 0xA595C\n  romdelve addr '$C1:2000' --mapping hirom"
)]
pub struct Args {
    /// An address such as '$94:D95C', or a file offset such as 0xA595C
    ///
    /// A number without a colon is an offset, unless it is $80:0000 or more, which no offset reaches.
    place: String,

    /// The cartridge's memory map: lorom, hirom, exhirom, exlorom, superfx or sa1. `verify` shows it
    #[arg(long, default_value = "lorom")]
    mapping: Mapping,

    /// Count a 512-byte copier header in the offset, whether it is given or printed
    #[arg(long)]
    header: bool,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Converted {
    address: Address,
    offset: usize,
}

/// The address that another command's argument gives, or that of the file offset which it gives.
pub fn place_in(text: &str, mapping: Mapping) -> Result<Address> {
    Args { place: text.to_owned(), mapping, header: false, output: Output { format: Format::Table } }.address()
}

impl Args {
    pub fn run(self) -> Result<Answer> {
        let address = self.address()?;
        let offset = self.offset_of(address)?;
        self.output.print(&Converted { address, offset }, || {
            output::fields(&[("address", address.to_string()), ("offset", format!("{offset:#X} ({offset})"))])
        })?;
        Ok(Answer::Yes)
    }

    fn address(&self) -> Result<Address> {
        match self.place().parse()? {
            Location::Address(address) => Ok(address),
            Location::Offset(offset) => {
                self.tell_other_reading(offset);
                self.address_of(offset as usize)
            }
        }
    }

    /// Windows' cmd.exe passes on the single quotes that other shells need around a `$`.
    fn place(&self) -> &str {
        self.place.trim().trim_matches('\'')
    }

    fn header_size(&self) -> usize {
        if self.header { COPIER_HEADER_SIZE } else { 0 }
    }

    fn offset_of(&self, address: Address) -> Result<usize> {
        Ok(self.mapping.offset(address)?.0 + self.header_size())
    }

    fn address_of(&self, offset: usize) -> Result<Address> {
        let in_image = offset.checked_sub(self.header_size());
        let in_image = in_image.with_context(|| format!("offset {offset} lies inside the copier header"))?;
        Ok(self.mapping.address(Offset(in_image))?)
    }

    /// Six hex digits are also how traces and disassemblies write an address.
    fn tell_other_reading(&self, number: u32) {
        let place = self.place();
        if number::hex_digits(place).is_none_or(|digits| digits.len() != 6) {
            return;
        }
        let address = Address::from_long(number);
        let meaning = match self.offset_of(address) {
            Ok(offset) => format!("is at offset {offset:#X}"),
            Err(_) => format!("is {}", self.mapping.describe(address)),
        };
        tell("note", format_args!("{place} is read as a file offset; the address {address}, with a colon, {meaning}"));
    }
}
