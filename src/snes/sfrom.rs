//! The `.sfrom` wrapper, in which Nintendo's own emulators keep a ROM. Source: hakchi2's `SnesGame.cs`.

use std::io::Cursor;
use std::ops::Range;

use binrw::BinRead;

/// How the mini console's and the Wii U's files begin.
#[derive(BinRead)]
#[br(little, magic = 0x100_u32)]
struct Header {
    _file_size: u32,
    #[br(assert((0x30..=0x100).contains(&rom_start)))]
    rom_start: u32,
    rom_end: u32,
}

/// Where the ROM lies, if `file` starts as such a wrapper does.
pub(super) fn rom_in(file: &[u8]) -> Option<Range<usize>> {
    let header = Header::read(&mut Cursor::new(file)).ok()?;
    let (start, end) = (header.rom_start as usize, header.rom_end as usize);
    // A file that is cut short is still read, so that it can be called that.
    let end = if end > start { end.min(file.len()) } else { file.len() };
    (start < end).then_some(start..end)
}
