use anyhow::{Context, Result};
use romdelve::number;
use romdelve::snes::{Address, COPIER_HEADER_SIZE, Offset};
use serde::Serialize;

use super::Answer;
use super::output::{self, Output};

/// Convert between a LoROM address and a file offset
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  romdelve addr '$94:D95C'\n  romdelve addr 0xA595C")]
pub struct Args {
    /// An address such as '$94:D95C', or a file offset such as 0xA595C
    ///
    /// A number without a colon is an offset, unless it is $80:0000 or more, which no offset reaches.
    place: String,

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

impl Args {
    pub fn run(self) -> Result<Answer> {
        let header = if self.header { COPIER_HEADER_SIZE } else { 0 };
        let address = if self.place.contains(':') {
            self.place.parse()?
        } else {
            match number::parse::<u32>(&self.place)? {
                long @ 0x80_0000..=0xFF_FFFF => Address::from_long(long),
                offset => {
                    let in_image = (offset as usize).checked_sub(header);
                    Offset(in_image.with_context(|| format!("offset {offset} lies inside the copier header"))?)
                        .address()?
                }
            }
        };
        let offset = address.offset()?.0 + header;
        self.output.print(&Converted { address, offset }, || {
            output::fields(&[("address", address.to_string()), ("offset", format!("{offset:#X} ({offset})"))])
        })?;
        Ok(Answer::Yes)
    }
}
