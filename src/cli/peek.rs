use anyhow::{Result, ensure};
use romdelve::snes::{Address, Offset};
use romdelve::{Game, number};
use serde::Serialize;

use super::Answer;
use super::addr::place_in;
use super::output::{self, Output};
use super::source::Source;

const LARGEST_ROW: usize = 4096;
const MOST_BYTES: usize = 1 << 20;
/// How many of a row's fields a person is shown.
const FIELDS_SHOWN: usize = 6;

/// Show the bytes at a place in any SNES cartridge, a row to a line, with the fields that a spec has there
#[derive(clap::Args)]
#[command(
    override_usage = "romdelve peek [OPTIONS] <ROM|--demo> <ADDRESS>",
    mut_arg("rom", crate::cli::source::before_other_words),
    mut_args(crate::cli::source::showing_spec),
    after_help = "Example:\n  romdelve peek --demo '$80:FFC0' --rows 2"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// An address such as '$C1:2000', or a file offset such as 0x12000
    #[arg(index = 2, value_name = "ADDRESS")]
    place: Option<String>,

    /// Bytes in a row
    #[arg(long, value_name = "N", default_value = "16", value_parser = number::parse::<usize>)]
    size: usize,

    /// How many rows
    #[arg(long, value_name = "N", default_value = "8", value_parser = number::parse::<usize>)]
    rows: usize,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Peeked {
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    address: Address,
    offset: usize,
    bytes: String,
    /// As ASCII, with a dot for any other byte.
    text: String,
    fields: Vec<String>,
}

impl Args {
    pub fn run(mut self) -> Result<Answer> {
        let places = self.source.words(self.place.take());
        ensure!(places.len() == 1, "give a ROM or --demo, and then one address");
        ensure!((1..=LARGEST_ROW).contains(&self.size), "--size must be from 1 to {LARGEST_ROW}");
        ensure!(
            (1..=MOST_BYTES / self.size).contains(&self.rows),
            "--rows must be from 1 to {}",
            MOST_BYTES / self.size
        );
        let (game, mapping) = self.source.any_cartridge()?;
        let (first, image) = (place_in(&places[0], mapping)?, game.image());
        let start = mapping.offset(first)?.0;
        ensure!(start < image.len(), "{first} lies past the end of the image, which has {} bytes", image.len());

        let offsets = start..image.len().min(start + self.size * self.rows);
        let mut rows = Vec::new();
        for (offset, bytes) in offsets.clone().step_by(self.size).zip(image[offsets.clone()].chunks(self.size)) {
            let in_same_bank = Address::from_long(first.long() + (offset - start) as u32);
            let is_right = mapping.offset(in_same_bank).is_ok_and(|found| found.0 == offset);
            let address = if is_right { in_same_bank } else { mapping.address(Offset(offset))? };
            let letter = |&byte: &u8| if byte == b' ' || byte.is_ascii_graphic() { byte.into() } else { '.' };
            let digits: Vec<String> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            rows.push(Row {
                address,
                offset,
                bytes: digits.join(" "),
                text: bytes.iter().map(letter).collect(),
                fields: Vec::new(),
            });
        }
        if let Game::Spec(game) = &game {
            for field in game.fields_at(offsets) {
                rows[field.offsets.start.saturating_sub(start) / self.size].fields.push(field.path);
            }
        }
        let peeked = Peeked { rows };
        self.output.print(&peeked, || peeked.rows.iter().map(Row::line).collect())?;
        Ok(Answer::Yes)
    }
}

impl Row {
    fn line(&self) -> String {
        let mut fields: Vec<&str> = self.fields.iter().take(FIELDS_SHOWN).map(String::as_str).collect();
        fields.extend((self.fields.len() > FIELDS_SHOWN).then_some("..."));
        let line = format!("{}  {}  {}  {}", self.address, self.bytes, self.text, fields.join(", "));
        output::printable(line.trim_end()) + "\n"
    }
}
