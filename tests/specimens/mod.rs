//! Invented files in every form that romdelve reads. The fuzzer in `fuzz/` compiles this module too.

pub mod archipelago;
pub mod cartridge;
pub mod elf;
pub mod emulators;
pub mod golden_sun;
pub mod rogue;
pub mod slashem;

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// The odd blocks and then the even ones, as a Super Wild Card stores them.
pub fn interleaved(image: &[u8]) -> Vec<u8> {
    let every_other = |first| image.chunks(0x8000).skip(first).step_by(2);
    every_other(1).chain(every_other(0)).collect::<Vec<_>>().concat()
}
